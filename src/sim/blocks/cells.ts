import type { Bounds } from '../../core/bounds.ts';
import { type Triple, type Vec3, vec3 } from '../../core/vec3.ts';
import type { PlacedLayer } from '../../world/world.ts';

const WHOLE_CELL = [0, 0, 0, 1, 1, 1];

/** The cell of a layer that holds a point of the world. */
export function cellAt({ offset }: PlacedLayer, { x, y, z }: Readonly<Vec3>): Triple {
  return [Math.floor(x - offset.x) + 0, Math.floor(y - offset.y) + 0, Math.floor(z - offset.z) + 0];
}

/** In the world. `share` is how far across the cell, on each axis. */
export function pointIn({ offset }: PlacedLayer, [x, y, z]: Triple, share = 0.5): Vec3 {
  return vec3(offset.x + x + share, offset.y + y + share, offset.z + z + share);
}

/** In the world: the whole cell, or the part of it that `box` gives, as a block's `boxes` do. */
export function boundsIn(layer: PlacedLayer, [x, y, z]: Triple, box: readonly number[] = WHOLE_CELL): Bounds {
  return {
    min: pointIn(layer, [x + box[0], y + box[1], z + box[2]], 0),
    max: pointIn(layer, [x + box[3], y + box[4], z + box[5]], 0),
  };
}

/** The least and the greatest cell of the box around them. */
export function spanOf(cells: readonly (readonly [number, number, number, ...unknown[]])[]): [Triple, Triple] {
  const ends = (pick: typeof Math.min): Triple => [
    pick(...cells.map((cell) => cell[0])),
    pick(...cells.map((cell) => cell[1])),
    pick(...cells.map((cell) => cell[2])),
  ];
  return [ends(Math.min), ends(Math.max)];
}
