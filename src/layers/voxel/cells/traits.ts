import { type Block, type BlockTable, isWater } from '../types/block-table.ts';

/**
 * All that light and meshes need of each block, by id, as plain data for workers.
 * Bits 0-5: the faces that it seals, in the order +X, −X, +Y, −Y, +Z, −Z. 6-7: half levels of sun lost in falling
 * through it. 8-11: the light that it gives. 12-13: its `Pass`. 14-15: its `Kind`. 16-23: the eighths of its cell that
 * it fills, numbered x + 2y + 4z.
 */
export type Traits = Int32Array;

export const Pass = { Opaque: 0, Cutout: 1, Translucent: 2 } as const;
/** `Solid` is an opaque cube. */
export const Kind = { Air: 0, Solid: 1, Other: 2, Water: 3 } as const;

export const ALL_FACES = 63;
/** For each face, the eighths of a cell that touch it. */
const EIGHTHS_AT = Uint8Array.of(0xaa, 0x55, 0xcc, 0x33, 0xf0, 0x0f);

export const dimmingOf = (trait: number): number => (trait >> 6) & 3;
export const glowOf = (trait: number): number => (trait >> 8) & 15;
export const passOf = (trait: number): number => (trait >> 12) & 3;
export const kindOf = (trait: number): number => (trait >> 14) & 3;
export const eighthsOf = (trait: number): number => trait >> 16;

function traitOf({ id, shape, look, boxes, light }: Block): number {
  if (shape === 'none') return 0;
  let eighths = 0;
  for (let eighth = 0; eighth < 8; eighth++) {
    const middle = [0, 1, 2].map((axis) => 0.25 + ((eighth >> axis) & 1) / 2);
    if (boxes.some((box) => middle.every((at, axis) => at > box[axis] && at < box[axis + 3]))) eighths |= 1 << eighth;
  }
  const pass =
    look === 'translucent' ? Pass.Translucent : look === 'cutout' || shape === 'plant' ? Pass.Cutout : Pass.Opaque;
  const sealed = EIGHTHS_AT.reduce(
    (faces, at, face) => (pass === Pass.Opaque && (eighths & at) === at ? faces | (1 << face) : faces),
    0,
  );
  const kind = isWater(id) ? Kind.Water : sealed === ALL_FACES ? Kind.Solid : Kind.Other;
  const dimming = isWater(id) ? 1 : pass === Pass.Cutout && eighths !== 0 ? 2 : 0;
  return sealed | (dimming << 6) | (light << 8) | (pass << 12) | (kind << 14) | (eighths << 16);
}

const known = new WeakMap<BlockTable, Traits>();

/** Ask again after an edit, since the table grows. */
export function traitsOf(table: BlockTable): Traits {
  const before = known.get(table);
  if (before?.length === table.blocks.length) return before;
  const traits = Int32Array.from(table.blocks, (block, id) => before?.[id] ?? traitOf(block));
  known.set(table, traits);
  return traits;
}
