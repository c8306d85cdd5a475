// What stands about in a level. Each is built around its foot, or where it meets the wall, with its back to −Z.

import { around, BOTH_SIDES, Kit } from '../../../assets/kit.ts';
import { cellValue } from '../../../assets/noise.ts';
import type { Mesh } from '../../../assets/surface.ts';
import type { Rgb } from '../../../core/color.ts';
import type { Triple } from '../../../core/vec3.ts';
import { DECK_THICKNESS, hatchOf, JAMB } from '../fittings.ts';
import { PILLAR_HALF, SLAB, type Space } from '../space.ts';
import { beamMesh, flameMesh } from './glows.ts';

/** A piece may also give meshes that the kit cannot make. */
// biome-ignore lint/suspicious/noConfusingVoidType: most give none.
type Design = (kit: Kit, space: Space) => Mesh[] | void;

const STONE: Rgb = [0.26, 0.27, 0.29];
const ROCK: Rgb = [0.3, 0.23, 0.18];
const OAK: Rgb = [0.42, 0.45, 0.55];
const GATE_HEIGHT = 4.6;

const chance = (n: number, channel: number) => cellValue(n, 7, channel);
const gateHeight = ({ isRoofed, height }: Space) => (isRoofed ? height - 0.45 : GATE_HEIGHT);

function addStones(kit: Kit, color: Rgb, count: number, size: number, spread: Triple): void {
  for (let n = 0; n < count; n++) {
    const radius = size * (n === 0 ? 1 : 0.3 + chance(n, 1) * 0.5);
    const [x, y, z] = spread.map((reach, axis) => (n === 0 ? 0 : (chance(n, 2 + axis) * 2 - 1) * reach));
    kit.use('stone', color, 0.75 + chance(n, 5) * 0.5);
    kit.box([radius * 2, radius * 1.4, radius * 1.7], [x, y + radius * 0.25, z], {
      bevel: radius * 0.42,
      turn: [n * 2.1, 0.3 + n, n * 0.7],
    });
  }
}

function addKerb(kit: Kit, length: number): void {
  for (let n = 0; n < 4; n++)
    kit
      .use('paint', n % 2 ? 'white' : 'red')
      .box([length / 4, 0.08, 0.45], [((n - 1.5) * length) / 4, 0.01, 0], { bevel: 0.03 });
}

const DESIGNS = {
  torch(kit) {
    kit.use('metal', 'ink').box([0.14, 0.34, 0.04], [0, -0.3, 0.02]).rod([0, -0.36, 0], [0, -0.24, 0.2], 0.016);
    kit.lathe([0.03, -0.1, 0.085, 0.02, 0.075, 0.02, 0, -0.02], [0, 0, 0.28], { sides: 8 });
    kit.use('timber', OAK, 0.5).rod([0, -0.5, 0.13], [0, -0.05, 0.275], 0.02, 0.034);
    return [flameMesh([[0, -0.02, 0.28]], 0.52)];
  },
  chandelier(kit, { height }) {
    const drop = -Math.min(1.1, height - 2.2);
    const candles = around(6).map(({ x, y }): Triple => [x * 0.5, drop, y * 0.5]);
    kit.use('metal', 'ink').ring(0.5, 0.025, [0, drop, 0], { sides: 12 });
    for (const [n, at] of candles.entries()) if (n % 2) kit.rod(at, [0, 0, 0], 0.01);
    for (const [x, y, z] of candles) kit.use('enamel', 'cream').box([0.05, 0.16, 0.05], [x, y + 0.09, z], { bevel: 0 });
    return [
      flameMesh(
        candles.map(([x, y, z]) => [x, y + 0.16, z]),
        0.2,
      ),
    ];
  },
  crystals(kit) {
    addStones(kit, ROCK, 4, 0.24, [0.3, 0.25, 0]);
    for (const [n, { x, y }] of around(7).entries()) {
      const [length, radius] = [0.3 + chance(n, 6) * 0.35, 0.05 + chance(n, 7) * 0.04];
      kit.use('glow', [1, 1, 1], 0.25 + chance(n, 8) * 0.75);
      kit.lathe([radius * 0.7, 0, radius, length * 0.75, 0, length], [x * 0.12, y * 0.12, 0.05], {
        axis: 'z',
        sides: 5,
        turn: [x * 0.7, -y * 0.7, 0],
      });
    }
  },
  pillar(kit, { level: { cell }, height }) {
    const [side, radius] = [cell * PILLAR_HALF * 2, cell * PILLAR_HALF * 0.7];
    kit
      .use('stone', STONE)
      .box([side, 0.5, side], [0, 0.25, 0], { bevel: 0.05 })
      .box([side, 0.3, side], [0, height - 0.15, 0], { bevel: 0.05 });
    kit.lathe([radius * 1.35, 0.5, radius * 1.3, 0.6, radius, 0.72], undefined, { sides: 12 });
    kit.lathe([radius * 0.9, height - 0.62, radius * 1.35, height - 0.3], undefined, { sides: 12 });
    for (let drum = 0; drum < 4; drum++) {
      const [from, to] = [drum, drum + 1].map((n) => 0.7 + (n * (height - 1.3)) / 4);
      const girth = radius * (1 - drum * 0.025);
      kit.use('stone', STONE, 0.85 + chance(drum, 9) * 0.4);
      kit.lathe([girth - 0.03, from, girth, from + 0.025, girth, to - 0.025, girth - 0.03, to], undefined, {
        sides: 12,
      });
    }
  },
  pilaster(kit, { height }) {
    kit.use('stone', STONE).box([0.44, height, 0.2], [0, height / 2, 0], { bevel: 0.03 });
    kit.use('stone', STONE, 0.8).box([0.58, 0.45, 0.3], [0, 0.2, 0], { bevel: 0.04 });
    for (const step of [1, 2])
      kit.box([0.56, 0.2, 0.2 + step * 0.2], [0, height - 0.7 + step * 0.2, 0], { bevel: 0.03 });
  },
  beam(kit, { level: { cell }, height }) {
    kit.use('timber', OAK, 0.35).box([cell, 0.3, 0.3], [0, height - 0.13, 0], { bevel: 0 });
  },
  frame(kit, { level: { cell }, doorHeight }) {
    for (let n = 0; n < 10; n++) {
      const at: Triple = [(BOTH_SIDES[n % 2] * cell * (1 - JAMB)) / 2, ((n >> 1) + 0.5) * (doorHeight / 5), 0];
      kit
        .use('stone', STONE, 0.9 + chance(n, 10) * 0.5)
        .box([cell * JAMB, doorHeight / 5, (n >> 1) % 2 ? 0.36 : 0.5], at, { bevel: 0.025 });
    }
    kit
      .box([cell, 0.22, 0.5], [0, doorHeight + 0.02, 0], { bevel: 0.03 })
      .box([cell, 0.04, 0.5], [0, 0, 0], { bevel: 0.015 });
  },
  banner(kit, { height }) {
    const top = height - 0.55;
    kit.use('metal', 'ink').rod([-0.52, top, 0.08], [0.52, top, 0.08], 0.02);
    kit.use('cloth', 'red', 0.45).prism(
      [
        [-0.42, 0.8],
        [-0.42, -0.7],
        [0, -1.05],
        [0.42, -0.7],
        [0.42, 0.8],
      ],
      0.015,
      [0, top - 0.8, 0.07],
    );
    kit.use('cloth', 'yellow', 0.7).box([0.84, 0.06, 0.02], [0, top - 0.18, 0.072], { bevel: 0 });
    kit.box([0.3, 0.3, 0.02], [0, top - 0.8, 0.072], { bevel: 0, turn: [0, 0, Math.PI / 4] });
  },
  urns(kit) {
    for (const [x, size] of [
      [-0.3, 1],
      [0.12, 0.7],
    ]) {
      const outline = [0.1, 0, 0.19, 0.2, 0.2, 0.36, 0.1, 0.52, 0.13, 0.6, 0.09, 0.6, 0, 0.45].map(
        (metres) => metres * size,
      );
      kit.use('stone', [0.26, 0.14, 0.1], 0.5 + size * 0.5).lathe(outline, [x, 0, 0.22], { sides: 10, smooth: true });
    }
  },
  rubble: (kit) => addStones(kit, STONE, 6, 0.15, [0.55, 0, 0.2]),
  boulders: (kit) => addStones(kit, ROCK, 6, 0.3, [0.8, 0, 0.12]),
  stalactites(kit) {
    for (let n = 0; n < 5; n++) {
      const length = 0.3 + chance(n, 11) * 0.8;
      kit.use('stone', ROCK, 0.8 + chance(n, 12) * 0.5);
      kit.lathe(
        [0, -length, length * 0.1, -length * 0.45, length * 0.26, 0],
        [chance(n, 13) * 1.2 - 0.6, 0, chance(n, 14) * 0.8 - 0.4],
        { sides: 6 },
      );
    }
  },
  bones(kit) {
    kit
      .use('stone', 'cream', 0.8)
      .ball([0.09, 0.085, 0.11], [0.2, 0.085, 0], { sides: 10 })
      .box([0.1, 0.05, 0.08], [0.2, 0.03, 0.08]);
    for (let n = 0; n < 5; n++)
      kit.box([0.42, 0.03, 0.035], [chance(n, 15) * 0.6 - 0.5, 0.02 + n * 0.004, chance(n, 16) * 0.6 - 0.3], {
        turn: [n * 1.3, 0, 0],
      });
    for (const side of BOTH_SIDES)
      kit.use('rubber', 'ink').ball(0.024, [0.2 + side * 0.036, 0.095, 0.088], { sides: 6 });
  },
  scroll(kit) {
    kit.use('cloth', 'cream').box([0.3, 0.01, 0.42], [0, 0.01, 0], { bevel: 0 });
    for (const side of BOTH_SIDES) kit.rod([-0.17, 0.03, side * 0.21], [0.17, 0.03, side * 0.21], 0.028);
    kit.use('enamel', 'cream').disc(0.035, 0.2, [0.32, 0.1, 0]);
    return [flameMesh([[0.32, 0.19, 0]], 0.2)];
  },
  spikes(kit, { level: { cell } }) {
    kit.use('metal', 'steel', 0.6);
    for (let n = 0; n < 16; n++)
      kit.lathe(
        [cell * 0.04, 0, 0, cell * (0.3 + chance(n, 17) * 0.15)],
        [((n % 4) - 1.5) * cell * 0.24, 0, ((n >> 2) - 1.5) * cell * 0.24],
        { sides: 5 },
      );
  },
  ladder(kit, { level: { cell, view }, height }) {
    const [tall, wide] = [view === 'side' ? cell : height + SLAB, Math.min(0.45, cell * 0.4)];
    const rungs = Math.round(tall / 0.33);
    kit.use('timber');
    for (const side of BOTH_SIDES) kit.box([0.08, tall, 0.1], [side * wide, tall / 2, 0.05], { bevel: 0 });
    for (let n = 0; n < rungs; n++)
      kit.box([wide * 2, 0.055, 0.05], [0, ((n + 0.5) * tall) / rungs, 0.06], { bevel: 0 });
  },
  deck(kit, { level, depth }) {
    const { cell } = level;
    const board = (depth - hatchOf(level)) / 8;
    for (let n = 0; n < 8; n++)
      kit
        .use('timber', OAK, 1.1 + chance(n, 18) * 0.6)
        .box([cell, DECK_THICKNESS, board - 0.015], [0, -DECK_THICKNESS / 2, hatchOf(level) + (n + 0.5) * board]);
  },
  /** One cell of a post, against the wall. */
  post(kit, { level: { cell } }) {
    kit.use('timber', OAK).box([0.28, cell, 0.26], [0, cell / 2, 0.03], { bevel: 0.02 });
  },
  /** The beam across two posts, around its top. */
  lintel(kit, { depth }) {
    kit.use('timber', OAK).box([0.3, 0.16, depth], [0, -0.08, 0], { bevel: 0.02 });
    for (const side of BOTH_SIDES)
      kit.box([0.16, 0.16, 0.9], [0, -0.36, side * (depth / 2 - 0.38)], { turn: [0, (side * Math.PI) / 4, 0] });
  },
  rails(kit, { level: { cell } }) {
    for (let n = 0; n < 3; n++)
      kit
        .use('timber', OAK, 0.6)
        .box([0.2, 0.05, 1.2], [((n - 1) * cell) / 3, 0.015, 0], { turn: [chance(n, 19) * 0.12 - 0.06, 0, 0] });
    for (const side of BOTH_SIDES)
      kit.use('metal', 'slate', 1.6).box([cell, 0.06, 0.05], [0, 0.065, side * 0.4], { bevel: 0 });
  },
  wayIn(kit, { level: { cell } }) {
    const radius = Math.min(0.8, cell * 0.4);
    kit
      .use('metal', 'yellow', 0.5)
      .ring(radius, 0.025, undefined, { sides: 24 })
      .ring(radius * 0.7, 0.015, undefined, { sides: 24 });
  },
  wayOut(kit, { level: { cell }, height, isRoofed }) {
    const radius = Math.min(0.85, cell * 0.42);
    kit.use('stone', STONE).disc(radius + 0.1, 0.08);
    kit
      .use('glow')
      .ring(radius, 0.035, [0, 0.04, 0])
      .ring(radius * 0.45, 0.02, [0, 0.04, 0]);
    for (const { angle, x, y } of around(8))
      kit.box([radius * 0.22, 0.02, 0.05], [x * radius * 0.72, 0.04, y * radius * 0.72], {
        turn: [-angle, 0, 0],
        bevel: 0,
      });
    return [beamMesh(radius, isRoofed ? height : 9)];
  },
  tree(kit) {
    kit.use('timber', OAK, 0.6).lathe([0.24, -0.1, 0.15, 2.4], undefined, { sides: 6 });
    for (let n = 0; n < 5; n++) {
      const radius = n === 0 ? 1.4 : 0.8 + chance(n, 20) * 0.4;
      const { x, y } = around(4)[n % 4];
      kit.use('stone', 'leaf', 0.9 + chance(n, 21) * 0.7);
      kit.box(
        [radius * 2, radius * 1.8, radius * 2],
        n === 0 ? [0, 3.7, 0] : [x * 0.95, 2.6 + chance(n, 22) * 0.6, y * 0.95],
        { bevel: radius * 0.55, turn: [n, n * 0.4, 0] },
      );
    }
  },
  fir(kit) {
    kit.use('timber', OAK, 0.5).lathe([0.2, -0.1, 0.14, 1.4], undefined, { sides: 6 });
    for (let n = 0; n < 4; n++)
      kit
        .use('stone', 'leaf', 0.5 + n * 0.14)
        .lathe([0, 1.2 + n * 1.1, 1.55 - n * 0.3, 1 + n * 1.1, 0, 3.1 + n * 1.05], undefined, { sides: 9 });
  },
  kerb: (kit, { level }) => addKerb(kit, level.cell),
  longKerb: (kit, { level }) => addKerb(kit, level.cell * Math.SQRT2),
  gatePost(kit, space) {
    const tall = gateHeight(space) + 0.45;
    kit.use('paint', 'white').box([0.3, tall, 0.3], [0, tall / 2, 0], { bevel: 0.04 });
    kit.use('paint', 'slate').box([0.5, 0.6, 0.5], [0, 0.3, 0], { bevel: 0.06 });
  },
  checkpoint(kit, space) {
    const { cell } = space.level;
    kit
      .use('paint', 'teal')
      .box([cell, 0.7, 0.12], [0, gateHeight(space), 0], { bevel: 0 })
      .box([cell * 0.6, 0.02, 0.25], undefined, { bevel: 0 });
    kit.use('paint', 'white').prism(
      [
        [-0.3, 0.16],
        [0, -0.2],
        [0.3, 0.16],
      ],
      0.14,
      [0, gateHeight(space), 0],
    );
  },
  finish(kit, space) {
    const square = space.level.cell / 4;
    for (let n = 0; n < 8; n++) {
      const [x, y] = [((n % 4) - 1.5) * square, ((n >> 2) - 0.5) * square];
      kit.use('paint', (n + (n >> 2)) % 2 ? 'ink' : 'white');
      kit
        .box([square, square, 0.12], [x, gateHeight(space) + y, 0], { bevel: 0 })
        .box([square, 0.02, square], [x, 0, y], { bevel: 0 });
    }
  },
} satisfies Record<string, Design>;

export type PieceName = keyof typeof DESIGNS;

export interface Placement {
  /** A built-in piece, or the tile whose model it is. */
  piece: PieceName | number;
  at: Triple;
  yaw: number;
  scale?: number;
}

export function buildPiece(name: PieceName, space: Space): Mesh[] {
  const kit = new Kit();
  const more = (DESIGNS[name] as Design)(kit, space) ?? [];
  return [...kit.meshes(), ...more];
}
