import type { BlockType } from '../../world/block-grid.ts';

export const WHOLE = 0xff;

/** Which eighths of its cell a block fills. Bit n is the one that is high in X if n has bit 0, in Y bit 1, in Z bit 2. */
export function octantsOf({ shape, boxes }: BlockType): number {
  if (shape === 'cube') return WHOLE;
  let bits = 0;
  for (const box of boxes) {
    for (let octant = 0; octant < 8; octant++) {
      if ([0, 1, 2].every((axis) => ((octant >> axis) & 1 ? box[axis + 3] > 0.5 : box[axis] < 0.5)))
        bits |= 1 << octant;
    }
  }
  return bits;
}
