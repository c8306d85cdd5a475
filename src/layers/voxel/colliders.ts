import type { Collider, ColliderSource } from '../../collision/collider.ts';
import { Contents } from '../../collision/contents.ts';
import { type Bounds, emptyBounds, growBounds, isEmptyBounds } from '../../core/bounds.ts';
import { mixBits } from '../../core/hash.ts';
import { add, scale, subtract, type Triple, toTriple, vec3 } from '../../core/vec3.ts';
import type { CellStore } from './cells/cell-store.ts';
import { BOTTOM, CHUNK_BITS, TOP } from './cells/column.ts';
import { octantsOf, WHOLE } from './octants.ts';
import { AIR, type BlockTable, isWater } from './types/block-table.ts';

// Props get the exposed faces as triangles. Merged boxes throw a crate up at 3.6 m/s where two of them meet, and
// Rapier's own voxel shape crashes its step when a ball rolls on it.

const TILE_BITS = 3;
const TILE = 1 << TILE_BITS;
/** With a border of one cell. */
const PADDED = TILE + 2;
const STRIDES = [1, PADDED * PADDED, PADDED];
const MOST_KEPT = 4096;
const CORNERS = [0, 0, 1, 0, 1, 1, 0, 1];

/** It repeats every 8,000 km, so a tile that is found must be checked. */
const tileKey = (x: number, y: number, z: number) => ((x & 0xfffff) * 0x100000 + (z & 0xfffff)) * 128 + (y & 127);

/** Made from the piece itself, so that it depends neither on the cache nor on who has asked before. */
function keyOf(corner: Triple, numbers: readonly number[]): number {
  let [low, high] = [1, 2];
  for (const value of [...corner, ...numbers]) {
    low = mixBits(low ^ value);
    high = mixBits(high + low);
  }
  return (high >>> 11) * 0x100000000 + low;
}

/** The faces between solid and open eighths of cells. Corners are in half cells, and shared, so that edges are known. */
function exposedFaces(octants: Uint8Array): { corners: number[]; indices: number[] } {
  const corners: number[] = [];
  const indices: number[] = [];
  const known = new Map<number, number>();

  function addQuad(least: number[], axis: number, side: number, size: number): void {
    const quad = [0, 2, 4, 6].map((at) => {
      const point = [...least];
      point[axis] += side * size;
      point[(axis + 1) % 3] += CORNERS[at + 1 - side] * size;
      point[(axis + 2) % 3] += CORNERS[at + side] * size;
      const key = (point[0] << 12) | (point[1] << 6) | point[2];
      if (!known.has(key)) known.set(key, corners.push(...point) / 3 - 1);
      return known.get(key)!;
    });
    indices.push(quad[0], quad[1], quad[2], quad[0], quad[2], quad[3]);
  }

  for (let cell = 0; cell < TILE * TILE * TILE; cell++) {
    const [x, y, z] = [cell & (TILE - 1), cell >> (2 * TILE_BITS), (cell >> TILE_BITS) & (TILE - 1)];
    const at = x + 1 + (y + 1) * STRIDES[1] + (z + 1) * STRIDES[2];
    const own = octants[at];
    for (let face = 0; own !== 0 && face < 6; face++) {
      const [axis, side] = [face >> 1, face & 1];
      const next = octants[at + (side ? STRIDES[axis] : -STRIDES[axis])];
      if (own === WHOLE && next === 0) addQuad([x * 2, y * 2, z * 2], axis, side, 2);
      if (own === WHOLE && (next === 0 || next === WHOLE)) continue;
      for (let octant = 0; octant < 8; octant++) {
        const facing = ((octant >> axis) & 1) === side ? next : own;
        if ((own >> octant) & 1 && !((facing >> (octant ^ (1 << axis))) & 1))
          addQuad([x * 2 + (octant & 1), y * 2 + ((octant >> 1) & 1), z * 2 + (octant >> 2)], axis, side, 1);
      }
    }
  }
  return { corners, indices };
}

/** What props meet of the cells, a tile at a time. */
export class CellColliders implements ColliderSource {
  readonly #store: CellStore;
  readonly #table: BlockTable;
  readonly #tiles = new Map<number, { x: number; z: number; pieces: Collider[] }>();

  constructor(store: CellStore, table: BlockTable) {
    this.#store = store;
    this.#table = table;
    store.listen((x, y, z) => {
      if (this.#tiles.size === 0) return;
      for (let tileY = (y - 1) >> TILE_BITS; tileY <= (y + 1) >> TILE_BITS; tileY++)
        for (let tileZ = (z - 1) >> TILE_BITS; tileZ <= (z + 1) >> TILE_BITS; tileZ++)
          for (let tileX = (x - 1) >> TILE_BITS; tileX <= (x + 1) >> TILE_BITS; tileX++)
            this.#tiles.delete(tileKey(tileX, tileY, tileZ));
    });
  }

  colliders({ min, max }: Bounds): Collider[] {
    const found: Collider[] = [];
    if (this.#store.isEmpty) return found;
    const tileOf = (value: number) => Math.floor(value / TILE);
    for (let y = tileOf(Math.max(min.y, BOTTOM)); y <= tileOf(Math.min(max.y, TOP - 1)); y++)
      for (let z = tileOf(min.z); z <= tileOf(max.z); z++)
        for (let x = tileOf(min.x); x <= tileOf(max.x); x++) found.push(...this.#pieces(x, y, z));
    return found;
  }

  #pieces(x: number, y: number, z: number): Collider[] {
    const key = tileKey(x, y, z);
    let tile = this.#tiles.get(key);
    if (tile?.x !== x || tile.z !== z) {
      if (this.#tiles.size >= MOST_KEPT) this.#tiles.clear();
      tile = { x, z, pieces: this.#build([x * TILE, y * TILE, z * TILE]) };
      this.#tiles.set(key, tile);
    }
    return tile.pieces;
  }

  #build(corner: Triple): Collider[] {
    const column = this.#store.column(corner[0] >> CHUNK_BITS, corner[2] >> CHUNK_BITS);
    if (column[(corner[1] - BOTTOM) >> CHUNK_BITS] === AIR) return [];
    const octants = new Uint8Array(PADDED * PADDED * PADDED);
    const water = emptyBounds();
    for (let y = -1, at = 0; y <= TILE; y++) {
      for (let z = -1; z <= TILE; z++) {
        for (let x = -1; x <= TILE; x++, at++) {
          const id = this.#store.get(corner[0] + x, corner[1] + y, corner[2] + z);
          octants[at] = octantsOf(this.#table.blocks[id]);
          if (isWater(id) && (x | y | z) >>> TILE_BITS === 0) growBounds(water, vec3(x, y, z));
        }
      }
    }
    const pieces: Collider[] = [];
    const { corners, indices } = exposedFaces(octants);
    if (indices.length > 0) {
      const positions = Float64Array.from(corners, (half, index) => corner[index % 3] + half / 2);
      const shape = { type: 'triangles', positions, indices: Uint16Array.from(indices) } as const;
      pieces.push({ key: keyOf(corner, corners.concat(indices)), shape });
    }
    if (!isEmptyBounds(water)) {
      const half = scale(vec3(), add(vec3(), subtract(vec3(), water.max, water.min), vec3(1, 1, 1)), 0.5);
      const center = add(vec3(), add(vec3(), water.min, half), vec3(...corner));
      const key = keyOf(corner, [...toTriple(water.min), ...toTriple(water.max)]);
      pieces.push({ key, shape: { type: 'box', center, half }, contents: Contents.Water });
    }
    return pieces;
  }
}
