import { type Triple, vec3 } from '../../core/vec3.ts';
import { around, BOTH_SIDES, ORIGIN } from '../kit.ts';
import type { Model } from '../model.ts';
import { addFacet } from '../shapes.ts';
import { box, cylinder, defineProp, hull, listedUnder, sideHull, spunHull } from './define.ts';
import { chipRock } from './rock.ts';

const listed = listedUnder('Yard');

const barrel = defineProp({
  listing: listed('Barrel', 'drum oil metal float'),
  size: [0.6, 0.9, 0.6],
  shapes: [cylinder(0.3, 0.9)],
  material: 'metal',
  body: { mass: 20, friction: 0.5, buoyancy: 3.5 },
  build(kit) {
    kit
      .use('paint', 'teal')
      .lathe([0, -0.425, 0.284, -0.425, 0.284, -0.15])
      .lathe([0.284, 0.15, 0.284, 0.425, 0, 0.425]);
    for (const y of [-0.15, 0.15]) kit.ring(0.282, 0.018, [0, y, 0]);
    kit.ring(0.2, 0.006, [0, 0.425, 0]).use('paint', 'white').lathe([0.284, -0.15, 0.284, 0.15]);
    const drop = [
      [0, 0.085],
      [-0.045, -0.005],
      [-0.048, -0.04],
      [-0.022, -0.07],
      [0.022, -0.07],
      [0.048, -0.04],
      [0.045, -0.005],
    ] as const;
    kit.use('paint', 'orange').prism(drop, 0.571);
    kit
      .use('metal', 'steel')
      .disc(0.04, 0.024, [0.15, 0.432, -0.06], { sides: 6 })
      .disc(0.022, 0.02, [-0.16, 0.43, 0.05]);
    for (const end of BOTH_SIDES) kit.ring(0.285, 0.015, [0, end * 0.437, 0]);
  },
});

const pallet = defineProp({
  listing: listed('Pallet', 'wood platform float'),
  size: [1.2, 0.15, 1],
  material: 'wood',
  body: { mass: 18, friction: 0.8, buoyancy: 2.6 },
  build(kit) {
    for (let n = 0; n < 6; n++) {
      kit.use('timber', undefined, 1.1 + ((n * 2) % 5) * 0.07).box([1.2, 0.024, 0.13], [0, 0.063, (n - 2.5) * 0.174]);
    }
    for (const n of [-1, 0, 1]) {
      kit
        .use('timber')
        .box([1.2, 0.024, 0.13], [0, -0.063, n * 0.435])
        .box([0.13, 0.024, 1], [n * 0.535, 0.039, 0]);
      for (const z of [-0.435, 0, 0.435]) kit.use('paint', 'blue').box([0.125, 0.08, 0.125], [n * 0.535, -0.012, z]);
    }
  },
});

const cone = defineProp({
  listing: listed('Traffic cone', 'road pylon plastic'),
  size: [0.4, 0.7, 0.4],
  shapes: [box([0.4, 0.04, 0.4], [0, -0.33, 0]), spunHull([0.145, -0.31, 0.03, 0.35])],
  material: 'plastic',
  body: { mass: 3, friction: 0.9, buoyancy: 1.3 },
  build(kit) {
    const heights = [-0.29, -0.11, -0.01, 0.07, 0.19, 0.335];
    const at = (y: number) => [0.14 - (y + 0.29) * 0.172, y];
    for (let n = 1; n < heights.length; n++) {
      kit.use('enamel', n & 1 ? 'orange' : 'white', 1.1).lathe([...at(heights[n - 1]), ...at(heights[n])]);
    }
    kit.lathe([0.165, -0.31, 0.14, -0.29]).lathe([...at(0.335), 0.026, 0.35, 0.018, 0.35, 0, 0.3]);
    kit.use('enamel', 'ink', 1.5).rounded([0.4, 0.042, 0.4], 0.02, [0, -0.329, 0]);
  },
});

const tyre = defineProp({
  listing: listed('Tyre', 'tire rubber ring bounce'),
  size: [0.8, 0.26, 0.8],
  shapes: [cylinder(0.4, 0.26)],
  material: 'rubber',
  body: { mass: 11, friction: 1.1, bounce: 0.55, buoyancy: 1.25 },
  build(kit) {
    const wall = [0.3, 0, 0.27, -0.08, 0.21, -0.09, 0.215, -0.11, 0.28, -0.13, 0.35, -0.12, 0.384, -0.08];
    const mirrored = wall.map((_, n) => (n & 1 ? -wall[wall.length - n] : wall[wall.length - 2 - n]));
    kit.use('rubber', 'ink', 1.6).lathe([...wall, ...mirrored], ORIGIN, { smooth: true, sides: 28 });
    for (const { angle, x, y } of around(20)) {
      for (const side of BOTH_SIDES) {
        kit.box([0.036, 0.1, 0.06], [x * 0.38, side * 0.052, -y * 0.38], { turn: [angle, side * 0.45, 0], bevel: 0 });
      }
    }
    for (const side of BOTH_SIDES) {
      kit.use('rubber', 'cream').ring(0.285, 0.018, [0, side * 0.127, 0], { stretch: [1, 1, 0.3], sides: 28 });
    }
  },
});

const bin = defineProp({
  listing: listed('Dustbin', 'trash garbage rubbish can metal'),
  size: [0.58, 0.84, 0.58],
  shapes: [spunHull([0.235, -0.42, 0.29, 0.3, 0.27, 0.33, 0.08, 0.42], 16)],
  material: 'metal',
  body: { mass: 8, friction: 0.5, buoyancy: 3 },
  build(kit) {
    kit.use('paint', 'steel', 1.2).lathe([0, -0.41, 0.22, -0.41, 0.262, 0.28]);
    for (const { x, y } of around(16)) kit.rod([x * 0.22, -0.32, y * 0.22], [x * 0.249, 0.17, y * 0.249], 0.014);
    kit.use('paint', 'slate', 1.3).disc(0.236, 0.05, [0, -0.395, 0]).ring(0.258, 0.009, [0, 0.21, 0]);
    kit
      .use('paint', 'leaf', 1.1)
      .lathe([0.25, 0.265, 0.29, 0.265, 0.29, 0.305, 0.25, 0.315, 0.21, 0.345, 0.1, 0.365, 0, 0.368]);
    kit.use('metal', 'slate').tube(
      [
        [-0.08, 0.36, 0],
        [-0.06, 0.409, 0],
        [0.06, 0.409, 0],
        [0.08, 0.36, 0],
      ],
      0.011,
    );
    for (const side of BOTH_SIDES) {
      kit.tube(
        [
          [side * 0.25, 0.19, -0.06],
          [side * 0.279, 0.11, -0.06],
          [side * 0.279, 0.11, 0.06],
          [side * 0.25, 0.19, 0.06],
        ],
        0.009,
      );
    }
  },
});

const BARRIER_FOOT = [
  [-0.3, -0.425],
  [0.3, -0.425],
  [0.3, -0.32],
  [0.13, -0.12],
  [-0.13, -0.12],
  [-0.3, -0.32],
] as const;
const BARRIER_WALL = [
  [-0.13, -0.12],
  [0.13, -0.12],
  [0.09, 0.4],
  [0.07, 0.425],
  [-0.07, 0.425],
  [-0.09, 0.4],
] as const;

const barrier = defineProp({
  listing: listed('Barrier', 'concrete road wall heavy'),
  size: [1.8, 0.85, 0.6],
  shapes: [sideHull(BARRIER_FOOT, 1.8), sideHull(BARRIER_WALL, 1.8)],
  material: 'concrete',
  body: { mass: 350, friction: 0.9, bounce: 0, buoyancy: 0.4 },
  build(kit) {
    kit.use('stone', 'concrete', 1.2).prism(BARRIER_WALL, 1.8, ORIGIN, { axis: 'x' });
    kit.prism(
      BARRIER_FOOT.map(([z, y]) => [z, y + 0.3]),
      1.8,
      [0, -0.3, 0],
      { axis: 'x' },
    );
    for (const side of BOTH_SIDES) {
      kit.use('stone', 'ink').box([0.24, 0.06, 0.604], [side * 0.45, -0.394, 0], { bevel: 0 });
      const turn = [0, -side * 0.077, 0] as const;
      kit.use('paint', 'white').box([1.62, 0.24, 0.008], [0, 0.21, side * 0.105], { turn });
      for (let n = -2; n <= 2; n++) {
        const stripe = [
          [-0.14, -0.115],
          [0.01, -0.115],
          [0.14, 0.115],
          [-0.01, 0.115],
        ] as const;
        kit.use('paint', 'red').prism(stripe, 0.008, [n * 0.31, 0.21, side * 0.107], { turn });
      }
    }
  },
});

const LOGS = [-2.5, -1.5, -0.5, 0.5, 1.5, 2.5];

const raft = defineProp({
  listing: listed('Raft', 'boat float water logs wood'),
  size: [1.8, 0.36, 2.4],
  material: 'wood',
  body: { mass: 110, friction: 0.9, buoyancy: 3.2 },
  build(kit) {
    LOGS.forEach((place, n) => {
      const [x, length] = [place * 0.298, 2.4 - ((n * 2) % 3) * 0.07];
      const along = { axis: 'z', sides: 12 } as const;
      kit.use('timber', undefined, 0.42 + (n % 3) * 0.07).disc(0.148, length - 0.01, [x, -0.03, 0], along);
      kit.use('timber', undefined, 1.5).disc(0.122, length, [x, -0.03, 0], along);
      kit.use('timber', undefined, 1.05).disc(0.05, length + 0.004, [x, -0.03, 0], along);
      for (const z of [-0.95, 0.95])
        kit.use('cloth', 'sand').ring(0.143, 0.014, [x, -0.025, z], { ...along, stretch: [1, 1, 2] });
    });
    for (let n = -3; n <= 3; n++) {
      kit
        .use('timber', undefined, 1.15 + (n & 1) * 0.15)
        .box([1.74, 0.06, 0.225], [0, 0.15, n * 0.24], { turn: [((n * n) % 3) * 0.012, 0, 0] });
    }
  },
});

const DINGHY = { tube: 0.19, bow: -0.62, stern: 1.23 };

const dinghy = defineProp({
  listing: listed('Dinghy', 'boat float water rubber sit'),
  size: [1.52, 0.44, 2.76],
  shapes: [
    box([1.14, 0.12, 2.1], [0, -0.16, 0.05]),
    ...BOTH_SIDES.map((side) => box([0.36, 0.38, 2.05], [side * 0.57, 0.02, 0.33])),
    hull(
      [-0.17, 0.21].flatMap((y) =>
        BOTH_SIDES.flatMap((side): Triple[] => [
          [side * 0.74, y, -0.72],
          [side * 0.52, y, -1.15],
          [side * 0.15, y, -1.37],
        ]),
      ),
    ),
    box([0.8, 0.3, 0.4], [0, 0.02, 0.88]),
  ],
  seat: vec3(0, 0.27, 0.8),
  material: 'rubber',
  body: { mass: 45, friction: 0.7, bounce: 0.25, buoyancy: 7 },
  build(kit) {
    const { tube, bow, stern } = DINGHY;
    const curve = around(12)
      .slice(0, 7)
      .map(({ x, y }): Triple => [x * 0.57, 0.02, bow - y * 0.57]);
    kit.use('enamel', 'orange').tube([[0.57, 0.02, stern - 0.1], ...curve, [-0.57, 0.02, stern - 0.1]], tube);
    for (const side of BOTH_SIDES) {
      kit.use('enamel', 'slate').rod([side * 0.57, 0.02, stern - 0.1], [side * 0.57, 0.02, 1.38], tube, 0.06);
      for (const z of [-0.4, 0.5])
        kit.use('enamel', 'white').disc(tube + 0.004, 0.12, [side * 0.57, 0.02, z], { axis: 'z' });
      const rope = [-0.4, -0.15, 0.25, 0.5].map(
        (z, n): Triple => (n % 3 ? [side * 0.748, 0.1, z] : [side * 0.68, 0.19, z]),
      );
      kit.use('enamel', 'cream').tube(rope, 0.012);
    }
    kit.use('enamel', 'slate').rounded([1.14, 0.12, 1.8], 0.058, [0, -0.16, 0.2]).disc(0.57, 0.118, [0, -0.16, bow]);
    kit.use('timber', undefined, 1.2).box([0.9, 0.34, 0.05], [0, 0.03, 1.06]).box([0.96, 0.04, 0.36], [0, 0.17, 0.86]);
    for (const x of [-0.24, 0, 0.24]) kit.box([0.2, 0.02, 1.7], [x, -0.095, 0.1]);
  },
});

const BOULDER_SIZE: Triple = [1.3, 1.1, 1.2];
const rock = chipRock(BOULDER_SIZE, 30, 7);

const boulder = defineProp({
  listing: listed('Boulder', 'rock stone heavy'),
  size: BOULDER_SIZE,
  shapes: [hull(rock.corners)],
  material: 'stone',
  body: { preset: 'boulder' },
  build(kit) {
    rock.faces.forEach((face, n) => {
      const mossy = face.every(([x, y]) => y > 0.27 + x * 0.25);
      addFacet(kit.use('stone', mossy ? 'straw' : 'stone', 0.72 + ((n * 7) % 5) * 0.05).builder, face, 0, 0.9);
    });
  },
});

const bottle = defineProp({
  listing: listed('Bottle', 'glass target'),
  size: [0.12, 0.4, 0.12],
  shapes: [cylinder(0.06, 0.26, [0, -0.07, 0]), spunHull([0.052, 0.06, 0.022, 0.12, 0.022, 0.2], 8)],
  material: 'glass',
  body: { mass: 0.7, friction: 0.5, bounce: 0.2, buoyancy: 1.8 },
  build(kit) {
    const outline = [
      0, -0.2, 0.045, -0.2, 0.058, -0.185, 0.058, 0.02, 0.05, 0.06, 0.028, 0.095, 0.02, 0.13, 0.02, 0.18,
    ];
    kit.use('glass', 'leaf', 0.8).lathe(outline, ORIGIN, { smooth: true, sides: 16 });
    kit.use('enamel', 'cream').disc(0.06, 0.12, [0, -0.075, 0], { sides: 16 });
    kit.use('enamel', 'red').disc(0.024, 0.04, [0, 0.18, 0]).ball([0.028, 0.032, 0.064], [0, -0.075, 0]);
  },
});

export const YARD_THINGS: Record<string, Model> = {
  barrel,
  pallet,
  cone,
  tyre,
  bin,
  barrier,
  bottle,
  raft,
  dinghy,
  boulder,
};
