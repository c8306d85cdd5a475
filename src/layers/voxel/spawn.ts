import { type Bounds, isEmptyBounds } from '../../core/bounds.ts';
import { vec3 } from '../../core/vec3.ts';
import type { Spawn } from '../../world/layer.ts';
import type { CellStore } from './cells/cell-store.ts';
import { BOTTOM, TOP } from './cells/column.ts';
import { landHeight, surveyLand, type Terrain } from './terrain/land.ts';
import { AIR, type BlockTable, isWater } from './types/block-table.ts';

/** Rings of places this far apart are tried, in metres, out to this many. */
const SEARCH_STEP = 6;
const SEARCH_RINGS = 300;
/** Each place that looks good from its height alone costs a column to make sure of. */
const MOST_TRIES = 40;

/** The land at these places from a spawn lies within so many metres of its height. */
const AHEAD = [
  [-12, -6],
  [12, -6],
  [-8, -18],
  [8, -18],
];
const GENTLE_RISE = 3;

function* placesAround(x: number, z: number): Generator<[number, number]> {
  yield [x, z];
  for (let ring = 1; ring <= SEARCH_RINGS; ring++) {
    for (let along = -ring; along < ring; along += Math.ceil(ring / 10)) {
      for (const [dx, dz] of [
        [along, -ring],
        [ring, along],
        [-along, ring],
        [-ring, -along],
      ])
        yield [x + dx * SEARCH_STEP, z + dz * SEARCH_STEP];
    }
  }
}

/** The cell above the highest solid or water there. */
export function topAt(store: CellStore, table: BlockTable, x: number, z: number): number | undefined {
  for (let y = TOP - 1; y >= BOTTOM; y--) {
    const id = store.get(x, y, z);
    if (id !== AIR && (isWater(id) || table.blocks[id].boxes.length > 0)) return y + 1;
  }
  return undefined;
}

/** Dry ground under open sky, near the middle. */
function findClearing(terrain: Terrain, store: CellStore, table: BlockTable): [number, number] {
  const { min, max } = terrain.bounds ?? { min: [-Infinity, 0, -Infinity], max: [Infinity, 0, Infinity] };
  const [middleX, middleZ] = [0, 2].map((axis) => Math.floor((min[axis] + max[axis]) / 2) || 0);
  let tries = 0;
  for (const [x, z] of placesAround(middleX, middleZ)) {
    const { biome, floor } = surveyLand(terrain, x, z);
    const isOnSlope = () =>
      AHEAD.some(([dx, dz]) => Math.abs(landHeight(terrain, x + dx, z + dz) - floor) > GENTLE_RISE);
    if (!biome || isOnSlope() || x < min[0] || x >= max[0] || z < min[2] || z >= max[2]) continue;
    if ([0, 2, 4, 6].every((ahead) => Math.abs((topAt(store, table, x, z - ahead) ?? Infinity) - floor) <= ahead / 4))
      return [x, z];
    if (++tries === MOST_TRIES) break;
  }
  return [middleX, middleZ];
}

/** Facing −Z: on the terrain, far enough from the structures to see them whole, or with no terrain on top of them. */
export function findSpawns(store: CellStore, table: BlockTable, built: Bounds): Spawn[] {
  const { terrain } = store;
  const { min, max } = built;
  const middleX = Math.floor((min.x + max.x) / 2);
  let place: [number, number] | undefined =
    terrain && isEmptyBounds(built) ? findClearing(terrain, store, table) : undefined;
  if (!isEmptyBounds(built)) {
    const standBack = Math.min(Math.max(max.x - min.x, max.y - min.y) * 0.6 + 4, 48);
    place = [middleX, Math.floor(terrain ? max.z + standBack : (min.z + max.z) / 2)];
  }
  const y = place && topAt(store, table, ...place);
  return place && y !== undefined ? [{ position: vec3(place[0] + 0.5, y + 0.01, place[1] + 0.5), yaw: 0 }] : [];
}
