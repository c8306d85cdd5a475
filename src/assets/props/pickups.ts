import { HALF_PI } from '../../core/math.ts';
import { around, BOTH_SIDES } from '../kit.ts';
import type { Model } from '../model.ts';
import { box, defineProp } from './define.ts';

const coin = defineProp({
  size: [0.4, 0.4, 0.06],
  material: 'metal',
  body: { mass: 2, buoyancy: 0.1 },
  build(kit) {
    const rim = [
      0.16, -0.018, 0.168, -0.03, 0.192, -0.03, 0.2, -0.022, 0.2, 0.022, 0.192, 0.03, 0.168, 0.03, 0.16, 0.018,
    ];
    kit.use('enamel', 'yellow', 1.2).lathe(rim, [0, 0, 0], { axis: 'z', sides: 32 });
    for (const { angle, x, y } of around(5)) {
      const ray = [
        [0, 0.075],
        [-0.034, -0.005],
        [0, -0.052],
        [0.034, -0.005],
      ] as const;
      kit.prism(ray, 0.056, [-y * 0.052, x * 0.052, 0], { turn: [0, 0, angle] });
    }
    kit.use('enamel', [0.85, 0.36, 0.03]).disc(0.17, 0.036, [0, 0, 0], { axis: 'z' });
  },
});

const medkit = defineProp({
  size: [0.44, 0.36, 0.18],
  material: 'plastic',
  body: { mass: 2, buoyancy: 3 },
  build(kit) {
    kit.use('enamel', 'white').rounded([0.43, 0.3, 0.17], 0.035, [0, -0.028, 0]);
    kit.use('enamel', 'leaf', 1.6).rounded([0.44, 0.308, 0.04], 0.02, [0, -0.026, 0]);
    for (const roll of [0, HALF_PI])
      kit.box([0.19, 0.065, 0.18 - roll * 0.001], [0, -0.028, 0], { turn: [0, 0, roll], bevel: 0.004 });
    kit.use('enamel', 'slate').tube(
      [
        [-0.08, 0.12, 0],
        [-0.065, 0.168, 0],
        [0.065, 0.168, 0],
        [0.08, 0.12, 0],
      ],
      0.012,
    );
    for (const side of BOTH_SIDES) kit.box([0.04, 0.02, 0.08], [side * 0.14, 0.125, 0]);
  },
});

const FLAG = { columns: 6, rows: 4, cell: 0.14, pole: -0.34 };

const flag = defineProp({
  size: [1, 2.2, 0.32],
  shapes: [
    box([0.32, 0.08, 0.32], [FLAG.pole, -1.06, 0]),
    box([0.06, 2.12, 0.06], [FLAG.pole, 0.04, 0]),
    box([0.84, 0.56, 0.08], [0.08, 0.7, 0]),
  ],
  material: 'metal',
  body: { mass: 8, buoyancy: 0.5 },
  build(kit) {
    const { columns, rows, cell, pole } = FLAG;
    kit
      .use('enamel', 'slate')
      .lathe([0, -1.1, 0.16, -1.1, 0.16, -1.06, 0.06, -1.02, 0.035, -0.94, 0, -0.94], [pole, 0, 0]);
    kit.use('enamel', 'white').rod([pole, -1, 0], [pole, 1.02, 0], 0.022);
    kit.use('enamel', 'yellow').ball(0.05, [pole, 1.05, 0]);
    for (let column = 0; column < columns; column++) {
      const fold = column % 2 ? 0.3 : -0.3;
      for (let row = 0; row < rows; row++) {
        kit.use('cloth', (row + column) % 2 ? 'white' : 'orange');
        kit.box([cell * 1.047, cell, 0.006], [pole + (column + 0.5) * cell, 0.91 - row * cell, 0], {
          turn: [fold, 0, 0],
          bevel: 0,
        });
      }
    }
  },
});

/** What games place; the spawn menu leaves them out. */
export const PICKUPS: Record<string, Model> = { coin, medkit, flag };
