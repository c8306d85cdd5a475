import { HALF_PI } from '../../core/math.ts';
import type { Triple } from '../../core/vec3.ts';
import { around, BOTH_SIDES, type Kit, ORIGIN } from '../kit.ts';
import type { Model } from '../model.ts';
import { box, defineProp, hull, listedUnder, sphere, spunHull } from './define.ts';

const listed = listedUnder('Toys');

const pin = defineProp({
  listing: listed('Bowling pin', 'skittle target'),
  size: [0.17, 0.54, 0.17],
  shapes: [
    box([0.085, 0.04, 0.085], [0, -0.25, 0]),
    spunHull([0.055, -0.24, 0.085, -0.13, 0.078, -0.05, 0.036, 0.08]),
    spunHull([0.034, 0.08, 0.052, 0.21, 0.025, 0.27], 8),
  ],
  material: 'wood',
  body: { mass: 2, friction: 0.4, bounce: 0.1, buoyancy: 1.7 },
  build(kit) {
    const outline = [
      0.044, -0.27, 0.064, -0.225, 0.08, -0.17, 0.085, -0.115, 0.078, -0.055, 0.058, 0, 0.039, 0.05, 0.032, 0.095,
      0.036, 0.14, 0.047, 0.185, 0.05, 0.22, 0.04, 0.252, 0.02, 0.267, 0, 0.27,
    ];
    kit.use('enamel', 'white', 1.1).lathe(outline, ORIGIN, { smooth: true }).lathe([0, -0.27, 0.044, -0.27]);
    kit.use('enamel', 'red').lathe([0.0402, 0.05, 0.0366, 0.074]).lathe([0.0332, 0.095, 0.0354, 0.119]);
  },
});

/** For one to six, the places of the pips on a grid of three by three. */
const PIPS = [[4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

function pipsOf(count: number, spacing: number): [number, number][] {
  return PIPS[count - 1].map((cell) => [((cell % 3) - 1) * spacing, (Math.floor(cell / 3) - 1) * spacing]);
}

const domino = defineProp({
  listing: listed('Domino', 'topple tile game'),
  size: [0.4, 0.8, 0.1],
  material: 'plastic',
  body: { mass: 5, friction: 0.45, bounce: 0.05, buoyancy: 1.4 },
  build(kit) {
    kit.use('enamel', 'white').rounded([0.4, 0.8, 0.097], 0.022);
    kit
      .use('enamel', 'slate')
      .box([0.32, 0.012, 0.1])
      .use('enamel', 'yellow')
      .disc(0.016, 0.102, ORIGIN, { axis: 'z' });
    for (const [count, middle, color] of [
      [5, 0.2, 'teal'],
      [3, -0.2, 'orange'],
    ] as const) {
      for (const [x, y] of pipsOf(count, 0.105))
        kit.use('enamel', color).disc(0.04, 0.102, [x, y + middle, 0], { axis: 'z', sides: 16 });
    }
  },
});

const die = defineProp({
  listing: listed('Die', 'dice cube game'),
  size: [0.4, 0.4, 0.4],
  material: 'plastic',
  body: { mass: 4, friction: 0.7, bounce: 0.4, buoyancy: 2.5 },
  build(kit) {
    kit.use('enamel', 'red').rounded([0.397, 0.397, 0.397], 0.045).use('enamel', 'white', 1.1);
    (['x', 'y', 'z'] as const).forEach((axis, n) => {
      for (const side of BOTH_SIDES) {
        for (const pip of pipsOf(side > 0 ? 6 - n : n + 1, 0.1)) {
          const [x, y, z] = pip.toSpliced(n, 0, side * 0.196);
          kit.disc(0.036, 0.008, [x, y, z], { axis, sides: 16 });
        }
      }
    });
  },
});

const duckBody = [-0.2, -0.1, 0.04].flatMap((y, level) =>
  around(10).map(({ x, y: z }): Triple => (level === 1 ? [x * 0.2, y, z * 0.25] : [x * 0.14, y, z * 0.18])),
);

const duck = defineProp({
  listing: listed('Rubber duck', 'bath float bird'),
  size: [0.41, 0.48, 0.6],
  shapes: [
    hull([
      ...duckBody,
      [0.1, -0.24, 0.13],
      [-0.1, -0.24, 0.13],
      [0.1, -0.24, -0.13],
      [-0.1, -0.24, -0.13],
      [0, 0.06, 0.3],
    ]),
    sphere(0.125, [0, 0.115, -0.11]),
  ],
  material: 'rubber',
  body: { mass: 1.5, friction: 0.9, bounce: 0.5, buoyancy: 2.2 },
  build(kit) {
    const belly = [0, -0.24, 0.1, -0.24, 0.155, -0.205, 0.185, -0.13, 0.172, -0.05, 0.12, 0.01, 0.06, 0.03, 0, 0.035];
    kit.use('enamel', 'yellow', 1.15).lathe(belly, ORIGIN, { smooth: true, stretch: [1, 1.3, 1] });
    kit.ball(0.125, [0, 0.115, -0.11]).ball([0.085, 0.06, 0.13], [0, -0.02, 0.2], { turn: [0, -0.8, 0] });
    for (const side of BOTH_SIDES) {
      kit.use('enamel', 'yellow', 0.95).ball([0.04, 0.07, 0.13], [side * 0.164, -0.085, 0.03], { turn: [0, -0.3, 0] });
      kit.use('enamel', 'ink').ball([0.018, 0.024, 0.018], [side * 0.062, 0.15, -0.203]);
      kit.use('enamel', 'white', 1.2).ball(0.006, [side * 0.066, 0.16, -0.217]);
    }
    kit.use('enamel', 'orange').ball([0.062, 0.022, 0.07], [0, 0.098, -0.23], { turn: [0, 0.15, 0] });
    kit.ball([0.05, 0.016, 0.055], [0, 0.072, -0.222], { turn: [0, -0.15, 0] });
  },
});

/** How wide the vane is, from the quill to the tip. */
const VANE = [0.028, 0.046, 0.056, 0.06, 0.059, 0.053, 0.043, 0.028];

/** The shaft is an arch, so the vane stands clear of the ground. */
function shaftAt(z: number): Triple {
  return [0, 0.026 - 1.07 * z * z, z];
}

function addBarbs(kit: Kit, side: number): void {
  VANE.forEach((width, n) => {
    const barb = [
      [-0.5, -0.036],
      [0.42, 0],
      [0.5, 0.036],
      [-0.5, 0.006],
    ].map(([x, y]) => [side * x * width, y] as const);
    const [, y, z] = shaftAt(0.096 - n * 0.04);
    kit.use('cloth', n > 5 ? 'teal' : n > 4 ? 'ice' : 'white', 1.1);
    kit.prism(barb, 0.002, [(side * width) / 2, y, z], { turn: [0, 2.1 * z - HALF_PI, 0] });
  });
}

const feather = defineProp({
  listing: listed('Feather', 'light slow drift'),
  size: [0.12, 0.06, 0.44],
  material: 'cloth',
  body: { preset: 'feather' },
  build(kit) {
    for (const side of BOTH_SIDES) addBarbs(kit, side);
    kit.use('cloth', 'sand').tube([0.22, 0.15, 0.08, 0, -0.08, -0.15, -0.19].map(shaftAt), 0.0035);
  },
});

export const TOYS: Record<string, Model> = { pin, domino, die, duck, feather };
