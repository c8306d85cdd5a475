import type { Triple } from '../../core/vec3.ts';
import type { Drawn } from './l-system.ts';

/** A plant reaches no further than this from its root, level, in cells. */
const PLANT_REACH = 8;

/** The cells that a drawn plant fills at that height, with its root in (0, 0, 0). Wood is joined face to face. */
export function plantCells(
  { stems, leaves }: Drawn,
  height: number,
  leaf: number,
): { wood: Triple[]; foliage: Triple[] } {
  const greatest = (valueAt: (point: Triple) => number) =>
    stems.reduce((most, { to }) => Math.max(most, valueAt(to)), 1e-6);
  const spread = greatest(([x, , z]) => Math.max(Math.abs(x), Math.abs(z)));
  const scale = Math.min((height - Math.max(leaf, 1.5)) / greatest(([, y]) => y), (PLANT_REACH - leaf - 0.5) / spread);
  // A branch that droops to the ground creeps along it.
  const cellOf = ([x, y, z]: Triple) => [x, Math.max(y, 0), z].map((part) => Math.round(part * scale) + 0);
  const wood = new Map<string, Triple>([['0,0,0', [0, 0, 0]]]);
  const foliage = new Map<string, Triple>();
  const add = (cells: Map<string, Triple>, [x, y, z]: number[]) =>
    y >= 0 &&
    y <= height &&
    Math.max(Math.abs(x), Math.abs(z)) <= PLANT_REACH &&
    !wood.has(`${x},${y},${z}`) &&
    cells.set(`${x},${y},${z}`, [x, y, z]);
  for (const { from, to } of stems) {
    const [at, end] = [cellOf(from), cellOf(to)];
    for (
      let left = end.map((part, axis) => part - at[axis]);
      left.some(Boolean);
      left = end.map((part, axis) => part - at[axis])
    ) {
      const axis = left.map(Math.abs).indexOf(Math.max(...left.map(Math.abs)));
      at[axis] += Math.sign(left[axis]);
      add(wood, at);
    }
  }
  const reach = Math.floor(leaf);
  const side = 2 * reach + 1;
  for (const [x, y, z] of new Map(leaves.map(cellOf).map((cell) => [cell.join(), cell])).values()) {
    for (let at = 0; at < side * side * side; at++) {
      const [dx, dy, dz] = [at % side, Math.floor(at / side) % side, Math.floor(at / side / side)].map(
        (part) => part - reach,
      );
      if (dx * dx + dy * dy + dz * dz <= leaf * leaf) add(foliage, [x + dx, y + dy, z + dz]);
    }
    // A leaf too small to get past its own stem sits on it.
    add(foliage, [x, y + 1, z]);
  }
  return { wood: [...wood.values()], foliage: [...foliage.values()] };
}
