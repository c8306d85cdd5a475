import { hashCell } from '../../../core/hash.ts';
import { BOTTOM, CHUNK, CHUNK_CELLS, type Chunk, type Column, emptyColumn } from '../cells/column.ts';
import { AIR, WATER } from '../types/block-table.ts';
import { Channel, isCaveMouth, landCover, landHeight, type Terrain } from './land.ts';
import { TERRAIN_HEIGHT } from './terrain-settings.ts';
import { growTrees } from './trees.ts';
import { carveCaves, scatterOres } from './underground.ts';

export type { Terrain };

const LAYER = CHUNK * CHUNK;
/** Heights are found one cell past each side, for the slopes. */
const PADDED = CHUNK + 2;
const SOIL_DEPTH = 3;
/** Caves stay this far below the surface, apart from their mouths, so that no sea drains into one. */
const ROOF = 6;
const TALLEST_TREE = 14;

const _cells = new Uint16Array(TERRAIN_HEIGHT * LAYER);
const _bytes = new Int32Array(CHUNK_CELLS / 4);

function compact(cells: Uint16Array): Chunk {
  // Four cells at a time, narrowed to bytes on the way.
  const pairs = new Int32Array(cells.buffer, cells.byteOffset, cells.length / 2);
  const first = cells[0] | (cells[0] << 16);
  let differences = 0;
  let bits = 0;
  for (let at = 0; at < _bytes.length; at++) {
    const low = pairs[at * 2];
    const high = pairs[at * 2 + 1];
    differences |= (low ^ first) | (high ^ first);
    bits |= low | high;
    _bytes[at] = ((low | (low >> 8)) & 0xffff) | ((high | (high >> 8)) << 16);
  }
  return differences === 0 ? cells[0] : bits & 0xff00ff00 ? cells.slice() : new Uint8Array(_bytes.slice().buffer);
}

/** A cell counts as inside a box if its middle is. */
function cutAway({ bounds, clear }: Terrain, cells: Uint16Array, minX: number, minZ: number): void {
  const near = clear.filter(
    ({ min, max }) => min[0] < minX + CHUNK && max[0] > minX && min[2] < minZ + CHUNK && max[2] > minZ,
  );
  for (let place = 0; place < LAYER && (bounds || near.length > 0); place++) {
    const [x, z] = [minX + (place & 31) + 0.5, minZ + (place >> 5) + 0.5];
    const covers = ({ min, max }: Terrain['clear'][0]) => x > min[0] && x < max[0] && z > min[2] && z < max[2];
    const empty = (from: number, to: number) => {
      for (let y = Math.max(Math.round(from), 0); y < Math.round(to) && y * LAYER < cells.length; y++)
        cells[y * LAYER + place] = AIR;
    };
    for (const box of near) if (covers(box)) empty(box.min[1], box.max[1]);
    if (bounds) empty(0, covers(bounds) ? bounds.min[1] : Infinity);
    if (bounds) empty(bounds.max[1], Infinity);
  }
}

/** The terrain of the column at (`cx`, `cz`), counted in chunks. It depends on nothing else. */
export function generateColumn(terrain: Terrain, cx: number, cz: number): Column {
  const { seed, sea, ids } = terrain;
  const [minX, minZ] = [cx * CHUNK, cz * CHUNK];
  const heights = new Float64Array(PADDED * PADDED);
  let [lowest, highest] = [TERRAIN_HEIGHT, sea];
  for (let at = 0; at < heights.length; at++) {
    heights[at] = landHeight(terrain, minX + (at % PADDED) - 1, minZ + Math.floor(at / PADDED) - 1);
    lowest = Math.min(lowest, heights[at]);
    highest = Math.max(highest, heights[at]);
  }
  // A tree may stand on higher ground just outside.
  const chunks = Math.min(Math.ceil((highest + 2 * TALLEST_TREE) / CHUNK), TERRAIN_HEIGHT / CHUNK);
  const cells = _cells.subarray(0, chunks * CHUNK_CELLS).fill(AIR);
  const roofs = new Int16Array(LAYER);
  const allStone = Math.max(Math.floor(lowest) - 1 - SOIL_DEPTH, 1);
  cells.fill(ids.stone, LAYER, allStone * LAYER);
  const plants = new Map(terrain.biomes.map((biome) => [biome, Object.entries(biome.plants)]));

  for (let place = 0; place < LAYER; place++) {
    const [x, z] = [minX + (place & 31), minZ + (place >> 5)];
    const at = ((place >> 5) + 1) * PADDED + (place & 31) + 1;
    const height = heights[at];
    const rise = Math.max(
      Math.abs(heights[at + 1] - heights[at - 1]),
      Math.abs(heights[at + PADDED] - heights[at - PADDED]),
    );
    const { surface, soil, biome } = landCover(terrain, x, z, height, rise);
    const floor = Math.floor(height);
    for (let y = allStone; y < floor - 1; y++) cells[y * LAYER + place] = y < floor - 1 - SOIL_DEPTH ? ids.stone : soil;
    cells[place] = ids.bedrock;
    cells[(floor - 1) * LAYER + place] = surface;
    for (let y = floor; y < sea; y++) cells[y * LAYER + place] = WATER;

    const isMouth = isCaveMouth(terrain, x, z, height);
    roofs[place] = isMouth ? floor : floor - ROOF - Math.ceil(rise);
    let luck = hashCell(x, 0, z, seed + Channel.Plants);
    for (const [plant, chance] of biome && !isMouth ? plants.get(biome)! : []) {
      if (luck >= 0 && luck < chance) cells[floor * LAYER + place] = ids[plant];
      luck -= chance;
    }
  }
  scatterOres(terrain, cells, cx, cz);
  carveCaves(terrain, cells, minX, minZ, roofs);
  growTrees(terrain, minX, minZ, CHUNK, (x, y, z, id, isTrunk) => {
    const at = y * LAYER + (z - minZ) * CHUNK + x - minX;
    if (x >> 5 === cx && z >> 5 === cz && (isTrunk || cells[at] === AIR)) cells[at] = id;
  });

  cutAway(terrain, cells, minX, minZ);

  // Bedrock goes on down, so the terrain has no underside to draw.
  const first = -BOTTOM / CHUNK;
  const column = emptyColumn().fill(terrain.bounds ? AIR : ids.bedrock, 0, first);
  for (let chunk = 0; chunk < chunks; chunk++)
    column[first + chunk] = compact(cells.subarray(chunk * CHUNK_CELLS, (chunk + 1) * CHUNK_CELLS));
  return column;
}
