import { atan2 } from '../../core/math.ts';
import { vec3 } from '../../core/vec3.ts';
import { around, BOTH_SIDES, FOUR_CORNERS, ORIGIN } from '../kit.ts';
import type { Model } from '../model.ts';
import { box, cylinder, defineProp, listedUnder, sideHull } from './define.ts';

const listed = listedUnder('Building');

const plank = defineProp({
  listing: listed('Plank', 'wood board bridge'),
  size: [2.4, 0.06, 0.3],
  material: 'wood',
  body: { mass: 14, buoyancy: 2.5 },
  build(kit) {
    kit.use('timber', undefined, 1.2).box([2.396, 0.057, 0.297]);
    for (const end of BOTH_SIDES) {
      kit.use('metal', 'slate').box([0.05, 0.059, 0.3], [end * 1.1, 0, 0]);
      kit.use('paint', 'orange').box([0.008, 0.05, 0.285], [end * 1.196, 0, 0]);
      for (const z of [-0.09, 0.09]) kit.use('metal', 'steel').disc(0.012, 0.062, [end * 1.1, 0, z]);
    }
  },
});

const beam = defineProp({
  listing: listed('Steel beam', 'metal girder heavy'),
  size: [3, 0.24, 0.2],
  material: 'metal',
  body: { mass: 75, bounce: 0.05, buoyancy: 0.15 },
  build(kit) {
    kit.use('paint', 'red').box([2.99, 0.2, 0.03]);
    for (const side of BOTH_SIDES) kit.box([3, 0.028, 0.2], [0, side * 0.106, 0]);
    for (const x of [-1.485, -0.5, 0.5, 1.485]) kit.box([0.024, 0.19, 0.18], [x, 0, 0]);
    kit.use('metal', 'steel');
    for (const x of [-1.38, -1.27, -0.06, 0.06, 1.27, 1.38]) {
      for (const y of [-0.045, 0.045]) kit.disc(0.017, 0.055, [x, y, 0], { axis: 'z', sides: 6 });
    }
  },
});

const plate = defineProp({
  listing: listed('Steel plate', 'metal chassis platform sheet'),
  size: [1.2, 0.08, 1.8],
  material: 'metal',
  body: { mass: 60, bounce: 0.05, buoyancy: 0.3 },
  build(kit) {
    kit.use('paint', 'steel', 1.15).box([1.12, 0.062, 1.72]);
    for (let row = -5; row <= 5; row++) {
      for (let column = -3; column <= 3; column++) {
        const turn = [(row + column) & 1 ? 0.8 : -0.8, 0, 0] as const;
        kit.use('paint', 'steel', 1.7).box([0.09, 0.072, 0.018], [column * 0.14, 0, row * 0.14], { turn, bevel: 0 });
      }
    }
    kit.use('paint', 'teal');
    for (const side of BOTH_SIDES) {
      kit.box([0.06, 0.076, 1.6], [side * 0.568, 0, 0]).box([1, 0.076, 0.06], [0, 0, side * 0.868]);
    }
    for (const [x, z] of FOUR_CORNERS) {
      kit.use('paint', 'yellow').box([0.12, 0.078, 0.12], [x * 0.54, 0, z * 0.84]);
      kit.use('paint', 'slate').disc(0.025, 0.082, [x * 0.54, 0, z * 0.84], { sides: 6 });
    }
  },
});

const pane = defineProp({
  listing: listed('Window', 'glass pane wall'),
  size: [1.2, 1.2, 0.08],
  material: 'glass',
  body: { mass: 18, friction: 0.4, buoyancy: 0.5 },
  build(kit) {
    kit.use('paint', 'white').box([0.03, 1.1, 0.04]).box([1.1, 0.03, 0.038]);
    for (const side of BOTH_SIDES) {
      kit.box([0.07, 1.2, 0.08], [side * 0.565, 0, 0]).box([1.08, 0.07, 0.076], [0, side * 0.565, 0]);
    }
    kit.use('glass', 'ice').box([1.08, 1.08, 0.01], ORIGIN, { bevel: 0 });
  },
});

const wheel = defineProp({
  listing: listed('Wheel', 'tyre tire car cart round'),
  size: [0.7, 0.22, 0.7],
  shapes: [cylinder(0.35, 0.22)],
  material: 'rubber',
  body: { mass: 12, friction: 1.2, bounce: 0.2, buoyancy: 1.8 },
  build(kit) {
    const tyre = [0.2, -0.085, 0.24, -0.11, 0.3, -0.105, 0.334, -0.07, 0.334, 0.07, 0.3, 0.105, 0.24, 0.11, 0.2, 0.085];
    kit.use('rubber', 'ink', 1.5).lathe(tyre, ORIGIN, { smooth: true });
    for (const [n, { angle, x, y }] of around(32).entries()) {
      const at = [x * 0.33, n & 1 ? 0.045 : -0.045, -y * 0.33] as const;
      kit.box([0.04, 0.1, 0.07], at, { turn: [angle, 0, 0], bevel: 0 });
    }
    const rim = [
      0, -0.035, 0.17, -0.035, 0.185, -0.097, 0.212, -0.097, 0.212, 0.097, 0.185, 0.097, 0.17, 0.035, 0, 0.035,
    ];
    kit.use('enamel', 'yellow').lathe(rim);
    for (const { angle, x, y } of around(5)) {
      kit.box([0.14, 0.15, 0.045], [x * 0.115, 0, -y * 0.115], { turn: [angle, 0, 0] });
    }
    kit.use('enamel', 'slate').disc(0.172, 0.08).disc(0.062, 0.19);
    kit.use('enamel', 'steel').disc(0.028, 0.22, ORIGIN, { sides: 6 });
  },
});

const seat = defineProp({
  listing: listed('Driving seat', 'chair car cart vehicle sit'),
  size: [0.62, 0.9, 0.7],
  shapes: [box([0.6, 0.38, 0.6], [0, -0.26, -0.04]), box([0.58, 0.6, 0.14], [0, 0.15, 0.28])],
  seat: vec3(0, 0, -0.04),
  material: 'plastic',
  body: { mass: 12, buoyancy: 1.5 },
  build(kit) {
    kit.use('metal', 'slate');
    for (const side of BOTH_SIDES) {
      const x = side * 0.24;
      kit.box([0.07, 0.04, 0.66], [x, -0.43, -0.02]);
      kit.rod([x, -0.42, -0.27], [x, -0.22, 0.2], 0.018).rod([x * 0.86, -0.22, -0.27], [x * 0.96, -0.42, 0.24], 0.018);
    }
    const lean = { turn: [0, 0.1, 0] } as const;
    kit.use('enamel', 'orange').rounded([0.6, 0.09, 0.64], 0.04, [0, -0.2, -0.03]);
    kit.rounded([0.58, 0.68, 0.07], 0.034, [0, 0.11, 0.283], lean);
    for (const side of BOTH_SIDES) {
      kit.rounded([0.08, 0.17, 0.54], 0.038, [side * 0.27, -0.13, 0]);
      kit.rounded([0.07, 0.42, 0.16], 0.034, [side * 0.27, 0.05, 0.22], lean);
    }
    kit.use('cloth', 'slate');
    for (const z of [-0.25, -0.09, 0.07]) kit.rounded([0.46, 0.08, 0.17], 0.035, [0, -0.125, z]);
    for (const y of [-0.02, 0.14, 0.3]) kit.rounded([0.46, 0.17, 0.07], 0.033, [0, y, 0.228 + y * 0.1], lean);
  },
});

const pipe = defineProp({
  listing: listed('Pipe', 'metal tube cylinder roller'),
  size: [0.36, 1.6, 0.36],
  shapes: [cylinder(0.18, 1.6)],
  material: 'metal',
  body: { mass: 35, buoyancy: 0.2 },
  build(kit) {
    kit.use('paint', 'blue').lathe([0.145, -0.76, 0.145, 0.76]);
    kit.use('paint', 'white').lathe([0.147, 0.36, 0.147, 0.44]).lathe([0.147, 0.48, 0.147, 0.505]);
    kit.use('metal', 'ink').lathe([0.122, 0.79, 0.122, -0.79]);
    for (const end of BOTH_SIDES) {
      kit
        .use('paint', 'blue', 0.7)
        .lathe([0.122, -0.022, 0.18, -0.022, 0.18, 0.022, 0.122, 0.022], [0, end * 0.768, 0]);
      kit.ring(0.146, 0.012, [0, end * 0.735, 0]).use('metal', 'steel');
      for (const { x, y } of around(8)) kit.disc(0.013, 0.064, [x * 0.16, end * 0.768, y * 0.16], { sides: 6 });
    }
  },
});

const pole = defineProp({
  listing: listed('Pole', 'rod stick axle post'),
  size: [0.12, 2.4, 0.12],
  shapes: [cylinder(0.06, 2.4)],
  material: 'metal',
  body: { mass: 9, buoyancy: 0.6 },
  build(kit) {
    for (let n = 0; n < 7; n++) {
      kit
        .use('paint', n & 1 ? 'white' : 'orange')
        .lathe([0.052, -0.16, 0.052, 0.16], [0, (n - 3) * 0.32, 0], { sides: 16 });
    }
    for (const end of BOTH_SIDES) kit.use('paint', 'slate').disc(0.06, 0.09, [0, end * 1.155, 0], { sides: 16 });
  },
});

const RAMP = { width: 1.4, rise: 0.7, run: 2 };

const ramp = defineProp({
  listing: listed('Ramp', 'wedge slope jump wood'),
  size: [RAMP.width, RAMP.rise, RAMP.run],
  shapes: [
    sideHull(
      [
        [1, -0.35],
        [-1, -0.35],
        [-1, 0.35],
      ],
      RAMP.width,
    ),
  ],
  material: 'wood',
  body: { mass: 70, friction: 0.9, buoyancy: 2 },
  build(kit) {
    const slope = RAMP.rise / RAMP.run;
    const turn = [0, atan2(RAMP.rise, RAMP.run), 0] as const;
    const onSlope = (x: number, z: number, below: number) => [x, -z * slope - below, z] as const;
    // Spun about X, the outline's x runs towards −Z.
    const side = [
      [-1.3, -0.2],
      [0.59, -0.2],
      [0.59, 0.46],
    ] as const;
    kit.use('paint', 'teal').prism(side, RAMP.width - 0.04, [0, -0.15, -0.4], { axis: 'x' });
    for (let n = 0; n < 8; n++) {
      kit.use('timber', undefined, 1.15 + ((n * 3) % 4) * 0.07);
      kit.box([RAMP.width, 0.03, 0.225], onSlope(0, -0.888 + n * 0.218, 0.016), { turn });
    }
    for (const x of [-0.67, 0.67])
      kit.box([0.06, 0.65, 0.07], [x, -0.025, -0.965]).box([0.058, 0.06, 1.66], [x, -0.32, -0.12]);
    kit.use('paint', 'steel').box([RAMP.width, 0.008, 0.27], onSlope(0, 0.872, 0), { turn });
    for (const z of [-0.55, -0.05]) {
      for (const arm of BOTH_SIDES) {
        kit.use('paint', 'white').prism(
          [
            [-arm * 0.16, 0.16],
            [arm * 0.16, -0.03],
            [arm * 0.16, -0.16],
            [-arm * 0.16, 0.03],
          ],
          0.006,
          onSlope(arm * 0.16, z, 0),
          { turn, axis: 'y' },
        );
      }
    }
  },
});

const brick = defineProp({
  listing: listed('Brick', 'stone wall stack'),
  size: [0.4, 0.15, 0.2],
  material: 'stone',
  body: { mass: 12, friction: 0.9, bounce: 0, buoyancy: 0.5 },
  build(kit) {
    kit.use('stone', 'brick', 1.2).box([0.4, 0.15, 0.2], ORIGIN, { bevel: 0.01 });
    for (const x of [-0.11, 0, 0.11])
      kit.use('stone', 'brick', 0.2).disc(0.032, 0.152, [x, 0, 0], { sides: 16, stretch: [1.1, 1.3, 1] });
  },
});

export const BUILDING_PARTS: Record<string, Model> = {
  plank,
  beam,
  plate,
  wheel,
  seat,
  pipe,
  pole,
  ramp,
  brick,
  window: pane,
};
