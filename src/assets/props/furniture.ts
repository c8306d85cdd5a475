import { type Triple, vec3 } from '../../core/vec3.ts';
import { around, BOTH_SIDES, type ColorName, FOUR_CORNERS } from '../kit.ts';
import type { Model } from '../model.ts';
import { box, cylinder, defineProp, listedUnder, spunHull } from './define.ts';

const listed = listedUnder('Furniture');

const chair = defineProp({
  listing: listed('Chair', 'wood seat sit'),
  size: [0.48, 0.92, 0.5],
  shapes: [
    box([0.48, 0.09, 0.5], [0, -0.055, 0]),
    box([0.46, 0.47, 0.05], [0, 0.225, 0.22]),
    ...FOUR_CORNERS.map(([x, z]) => box([0.05, 0.36, 0.05], [x * 0.205, -0.28, z * 0.215])),
  ],
  seat: vec3(0, 0.07, -0.05),
  material: 'wood',
  body: { mass: 6, buoyancy: 1.8 },
  build(kit) {
    kit.use('timber', undefined, 1.25).box([0.48, 0.035, 0.5], [0, -0.028, 0]).box([0.47, 0.1, 0.05], [0, 0.41, 0.22]);
    kit.use('paint', 'teal').box([0.42, 0.055, 0.44], [0, -0.072, 0]);
    for (const [x, z] of FOUR_CORNERS)
      kit.rod([x * 0.21, -0.46, z * 0.22], [x * 0.195, -0.05, z * 0.205], 0.018, 0.026);
    for (const side of BOTH_SIDES) {
      kit.rod([side * 0.204, -0.3, -0.21], [side * 0.204, -0.3, 0.21], 0.012);
      kit.rod([side * 0.195, -0.02, 0.21], [side * 0.205, 0.38, 0.22], 0.023, 0.018);
    }
    for (const z of [-0.21, 0.21]) kit.rod([-0.2, -0.24, z], [0.2, -0.24, z], 0.012);
    for (const x of [-0.1, 0, 0.1]) kit.box([0.045, 0.39, 0.016], [x, 0.175, 0.218]);
  },
});

const stool = defineProp({
  listing: listed('Stool', 'seat sit round'),
  size: [0.42, 0.5, 0.42],
  shapes: [cylinder(0.19, 0.09, [0, 0.205, 0]), spunHull([0.21, -0.25, 0.135, 0.16], 4)],
  seat: vec3(0, 0.33, 0),
  material: 'metal',
  body: { mass: 4, buoyancy: 0.8 },
  build(kit) {
    const cushion = [0.17, 0.18, 0.19, 0.195, 0.19, 0.225, 0.16, 0.245, 0, 0.25];
    kit.use('cloth', 'orange', 1.1).lathe(cushion, undefined, { smooth: true });
    kit.use('metal', 'steel').disc(0.18, 0.025, [0, 0.172, 0]).ring(0.166, 0.01, [0, -0.09, 0]);
    for (const { x, y } of around(4)) {
      kit.use('metal', 'steel').rod([x * 0.19, -0.235, y * 0.19], [x * 0.12, 0.17, y * 0.12], 0.014);
      kit.use('metal', 'ink').disc(0.02, 0.03, [x * 0.19, -0.235, y * 0.19]);
    }
  },
});

const table = defineProp({
  listing: listed('Table', 'wood desk'),
  size: [1.6, 0.76, 0.9],
  shapes: [
    box([1.6, 0.12, 0.9], [0, 0.32, 0]),
    ...FOUR_CORNERS.map(([x, z]) => box([0.08, 0.64, 0.08], [x * 0.7, -0.06, z * 0.36])),
  ],
  material: 'wood',
  body: { mass: 28, buoyancy: 1.8 },
  build(kit) {
    for (let n = 0; n < 5; n++) {
      kit.use('timber', undefined, 1.1 + ((n * 2) % 3) * 0.1).box([1.6, 0.045, 0.18], [0, 0.3575, (n - 2) * 0.18]);
    }
    kit.use('paint', 'white').box([1.42, 0.09, 0.74], [0, 0.292, 0]);
    const leg = [0, -0.38, 0.024, -0.38, 0.044, 0.1, 0.028, 0.125, 0.046, 0.15, 0.028, 0.175, 0.04, 0.2];
    for (const [x, z] of FOUR_CORNERS) {
      kit.lathe(leg, [x * 0.7, 0, z * 0.36], { sides: 12 }).box([0.085, 0.14, 0.085], [x * 0.7, 0.267, z * 0.36]);
    }
    for (const side of BOTH_SIDES) {
      kit.use('paint', 'teal').box([0.44, 0.062, 0.765], [side * 0.3, 0.292, 0]);
      kit.use('paint', 'yellow').disc(0.014, 0.81, [side * 0.3, 0.292, 0], { axis: 'z' });
    }
  },
});

const bench = defineProp({
  listing: listed('Park bench', 'wood seat sit'),
  size: [1.7, 0.86, 0.6],
  shapes: [
    box([1.7, 0.07, 0.48], [0, -0.025, -0.05]),
    box([1.7, 0.4, 0.1], [0, 0.23, 0.24]),
    ...BOTH_SIDES.map((side) => box([0.06, 0.66, 0.56], [side * 0.78, -0.1, -0.01])),
  ],
  seat: vec3(0, 0.09, -0.06),
  material: 'wood',
  body: { mass: 35, buoyancy: 1.2 },
  build(kit) {
    for (let n = 0; n < 4; n++) {
      kit.use('timber', undefined, 1.1 + (n % 2) * 0.15).box([1.7, 0.035, 0.1], [0, -0.01, -0.24 + n * 0.118]);
      if (n < 3) kit.box([1.7, 0.1, 0.03], [0, 0.135 + n * 0.122, 0.198 + n * 0.022], { turn: [0, 0.18, 0] });
    }
    kit.use('paint', 'leaf', 0.45).rod([-0.78, -0.26, 0.23], [0.78, -0.26, 0.23], 0.014);
    for (const side of BOTH_SIDES) {
      const path = (...points: number[][]) => points.map(([y, z]): Triple => [side * 0.78, y, z]);
      kit.tube(path([-0.42, 0.265], [-0.05, 0.195], [0.41, 0.278]), 0.022);
      kit.tube(path([-0.42, -0.265], [-0.05, -0.235], [0.15, -0.265], [0.21, -0.2], [0.2, 0.23]), 0.022);
      kit.box([0.05, 0.04, 0.46], [side * 0.78, -0.045, -0.02]);
      for (const z of [-0.265, 0.265]) kit.box([0.07, 0.025, 0.07], [side * 0.78, -0.4175, z]);
    }
  },
});

const sofa = defineProp({
  listing: listed('Sofa', 'couch seat sit cloth soft'),
  size: [1.9, 0.86, 0.88],
  shapes: [
    box([1.86, 0.45, 0.86], [0, -0.205, 0]),
    box([1.6, 0.41, 0.28], [0, 0.225, 0.29]),
    ...BOTH_SIDES.map((side) => box([0.2, 0.19, 0.86], [side * 0.85, 0.115, 0])),
  ],
  seat: vec3(0.36, 0.09, -0.12),
  material: 'cloth',
  body: { mass: 45, friction: 0.8, bounce: 0.05, buoyancy: 1.7 },
  build(kit) {
    kit.use('cloth', 'teal', 0.8).rounded([1.7, 0.2, 0.82], 0.04, [0, -0.22, 0]);
    kit.rounded([1.7, 0.66, 0.17], 0.07, [0, 0.03, 0.355]);
    for (const side of BOTH_SIDES) {
      kit.use('cloth', 'teal', 0.8).rounded([0.21, 0.54, 0.88], 0.085, [side * 0.845, -0.06, 0]);
      kit.use('cloth', 'teal', 1.15).rounded([0.74, 0.16, 0.68], 0.06, [side * 0.37, -0.06, -0.09]);
      kit.rounded([0.73, 0.44, 0.18], 0.08, [side * 0.37, 0.21, 0.24], { turn: [0, 0.18, 0] });
    }
    kit.use('cloth', 'yellow').rounded([0.34, 0.34, 0.11], 0.054, [-0.56, 0.18, 0.09], { turn: [-0.45, 0.35, 0.08] });
    for (const [x, z] of FOUR_CORNERS)
      kit.use('timber').rod([x * 0.85, -0.427, z * 0.36], [x * 0.83, -0.3, z * 0.34], 0.022, 0.04);
  },
});

const BOOK_COLORS: ColorName[] = ['red', 'cream', 'teal', 'yellow', 'slate', 'blue', 'orange'];
const SHELF_LEVELS = [-0.8, -0.38, 0.04, 0.46];

const shelf = defineProp({
  listing: listed('Bookshelf', 'wood shelves bookcase cupboard'),
  size: [1, 1.76, 0.36],
  shapes: [
    ...BOTH_SIDES.map((side) => box([0.04, 1.76, 0.36], [side * 0.48, 0, 0])),
    box([0.92, 1.76, 0.04], [0, 0, 0.16]),
    box([0.92, 0.52, 0.32], [0, -0.62, -0.02]),
    ...[0.04, 0.46, 0.86].map((y) => box([0.92, 0.04, 0.32], [0, y, -0.02])),
  ],
  material: 'wood',
  body: { mass: 38, buoyancy: 1.6 },
  build(kit) {
    kit.use('timber', undefined, 1.15).box([1, 0.04, 0.36], [0, 0.86, 0]);
    for (const side of BOTH_SIDES) kit.box([0.04, 1.72, 0.35], [side * 0.475, -0.02, 0]);
    for (const y of SHELF_LEVELS) kit.box([0.92, 0.035, 0.33], [0, y, 0]);
    kit.use('timber', undefined, 0.6).box([0.92, 1.72, 0.02], [0, -0.01, 0.16]).box([0.92, 0.07, 0.28], [0, -0.845, 0]);
    for (const side of BOTH_SIDES) {
      kit.use('paint', 'white').box([0.44, 0.37, 0.025], [side * 0.226, -0.59, -0.145]);
      kit.use('paint', 'slate').ball(0.016, [side * 0.05, -0.52, -0.164]);
    }
    SHELF_LEVELS.slice(1).forEach((level, row) => {
      const side = row % 2 ? 1 : -1;
      for (let n = 0, x = 0.45; n < 8 - row * 2 + (row >> 1) * 3; n++) {
        const [width, height] = [0.04 + ((n * 5 + row) % 3) * 0.014, 0.22 + ((n * 3 + row) % 4) * 0.03];
        const at: Triple = [side * (x - width / 2), level + 0.018 + height / 2, 0.03];
        kit.use('paint', BOOK_COLORS[(n + row * 3) % BOOK_COLORS.length]).box([width, height, 0.22], at, { bevel: 0 });
        kit.use('paint', 'white').box([width * 0.6, 0.03, 0.224], [at[0], at[1] + height * 0.25, at[2]], { bevel: 0 });
        x -= width + 0.003;
      }
    });
  },
});

export const FURNITURE: Record<string, Model> = { chair, stool, table, bench, sofa, shelf };
