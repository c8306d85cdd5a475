import { hashCell, mixBits } from '../../../core/hash.ts';
import { simplex3 } from '../../../core/simplex.ts';
import { CHUNK } from '../cells/column.ts';
import { AIR } from '../types/block-table.ts';
import { Channel, type Terrain } from './land.ts';

/** Noise is sampled this many cells apart, on a lattice that all columns share, and blended between. */
const STEP = 4;
const POINTS = CHUNK / STEP + 1;
const LAYER = CHUNK * CHUNK;
const LOWEST_CAVE = 4;
const CRYSTAL_CHANCE = 0.012;
/** More than blending can be out by. */
const ROUNDING = 1e-9;

function staysBeyond(field: Float64Array, layer: number, limit: number): boolean {
  return field[layer] > 0
    ? field[layer] > limit && field[layer + 1] > limit
    : field[layer] < -limit && field[layer + 1] < -limit;
}

/** Tunnels run where two noises are both near zero. Caverns open where a third is high. */
function sampleLattice({ seed, caves }: Terrain, minX: number, minZ: number, layers: number): Float64Array[] {
  const fields = [0, 1, 2].map(() => new Float64Array(layers * POINTS * POINTS));
  for (let at = 0; at < fields[0].length; at++) {
    const x = (minX + (at % POINTS) * STEP) / caves.size;
    const z = (minZ + (Math.floor(at / POINTS) % POINTS) * STEP) / caves.size;
    const y = (Math.floor(at / (POINTS * POINTS)) * STEP * 1.5) / caves.size;
    fields[0][at] = simplex3(seed + Channel.Tunnels, x, y, z);
    fields[1][at] = simplex3(seed + Channel.Tunnels + 1, x + 0.37, y + 0.51, z + 0.23);
    fields[2][at] = simplex3(seed + Channel.Caverns, x * 0.8, y * 1.2, z * 0.8);
  }
  return fields;
}

/** `cells` holds layers of 32 × 32 from height 0. Nothing is carved at or above `roofs`, which has one layer. */
export function carveCaves(terrain: Terrain, cells: Uint16Array, minX: number, minZ: number, roofs: Int16Array): void {
  const { amount } = terrain.caves;
  if (amount === 0) return;
  const layers = Math.ceil(roofs.reduce((most, roof) => Math.max(most, roof), 0) / STEP) + 1;
  const fields = sampleLattice(terrain, minX, minZ, layers);
  const [a, b, c] = fields.map(() => new Float64Array(layers));
  const squaredWidth = 0.05 * amount;
  const cavernLevel = 0.92 - 0.5 * amount;
  const clearOfTunnels = Math.sqrt(squaredWidth) + ROUNDING;
  for (let place = 0; place < LAYER; place++) {
    const x = place & 31;
    const z = place >> 5;
    const u = (x % STEP) / STEP;
    const v = (z % STEP) / STEP;
    for (let field = 0; field < 3; field++) {
      const from = fields[field];
      const to = field === 0 ? a : field === 1 ? b : c;
      for (let layer = 0, at = (z >> 2) * POINTS + (x >> 2); layer < layers; layer++, at += POINTS * POINTS) {
        const near = from[at] + (from[at + 1] - from[at]) * u;
        to[layer] = near + (from[at + POINTS] + (from[at + POINTS + 1] - from[at + POINTS]) * u - near) * v;
      }
    }
    for (let y = LOWEST_CAVE; y < roofs[place]; y++) {
      const layer = y >> 2;
      // Most of the rock is far from any cave, which the two ends of a step are enough to show.
      if (
        (y & 3) === 0 &&
        Math.max(c[layer], c[layer + 1]) < cavernLevel - ROUNDING &&
        (staysBeyond(a, layer, clearOfTunnels) || staysBeyond(b, layer, clearOfTunnels))
      ) {
        y += STEP - 1;
        continue;
      }
      const share = (y & 3) / STEP;
      const first = a[layer] + (a[layer + 1] - a[layer]) * share;
      const second = b[layer] + (b[layer + 1] - b[layer]) * share;
      // Caverns close up towards the surface and the bedrock.
      const closing = Math.max(y - terrain.ground + 30, 12 - y, 0) / 30;
      if (
        first * first + second * second > squaredWidth &&
        c[layer] + (c[layer + 1] - c[layer]) * share < cavernLevel + closing
      )
        continue;
      const at = y * LAYER + place;
      const isFloor = cells[at - LAYER] === terrain.ids.stone && y < roofs[place] - 12;
      cells[at] =
        isFloor && hashCell(minX + x, y, minZ + z, terrain.seed + Channel.Crystals) < CRYSTAL_CHANCE
          ? terrain.ids.crystal
          : AIR;
    }
  }
}

/** Each vein is a short random walk through stone, inside its own chunk. */
export function scatterOres({ seed, ores, ids }: Terrain, cells: Uint16Array, cx: number, cz: number): void {
  ores.forEach(({ block, below, veins, size }, ore) => {
    for (let cy = 0; cy * CHUNK < below && cy * CHUNK * LAYER < cells.length; cy++) {
      const chance = hashCell(cx, cy, cz, seed + Channel.Ores + ore);
      let bits = Math.floor(chance * 0x100000000);
      for (let vein = Math.floor(veins + chance); vein > 0; vein--) {
        bits = mixBits(bits + 1);
        for (let left = size, cell = bits & 0x7fff; left > 0; left--) {
          const at = cy * CHUNK * LAYER + cell;
          if (cells[at] === ids.stone && at < below * LAYER) cells[at] = ids[block];
          bits = mixBits(bits + 1);
          const shift = (bits % 3) * 5;
          const along = ((cell >> shift) & 31) + (bits & 256 ? 1 : -1);
          if (along >= 0 && along < CHUNK) cell = (cell & ~(31 << shift)) | (along << shift);
        }
      }
    }
  });
}
