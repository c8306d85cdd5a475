import { Contents } from '../../collision/contents.ts';
import { boxHull, type Hull } from '../../collision/hull.ts';
import { createTouch, offerTouch, TOUCHING } from '../../collision/touch.ts';
import { touchHull } from '../../collision/touch-hull.ts';
import { touchPlanes } from '../../collision/touch-planes.ts';
import type { Collision, Trace } from '../../collision/trace.ts';
import { copyVec3, type Vec3, vec3 } from '../../core/vec3.ts';
import type { CellStore } from './cells/cell-store.ts';
import { BOTTOM, TOP } from './cells/column.ts';
import { AIR, type Block, type BlockTable, FALLING_WATER, isWater, WATER } from './types/block-table.ts';

/** Level metres that a cast goes through terrain. Each 32 may have to be generated, so an endless one cannot be. */
const TERRAIN_REACH = 512;
/** The same where there is no terrain. */
const EMPTY_REACH = 8192;

const _touch = createTouch();
const _from = vec3();
const hullsByBlock = new WeakMap<Block, Hull[]>();

function hullsOf(block: Block): Hull[] {
  let hulls = hullsByBlock.get(block);
  if (!hulls) {
    hulls = block.boxes.map(([x0, y0, z0, x1, y1, z1]) => boxHull(vec3(x0, y0, z0), vec3(x1, y1, z1)));
    hullsByBlock.set(block, hulls);
  }
  return hulls;
}

/** How much of its cell water of this id fills. */
function waterHeight(id: number): number {
  return Math.min(id / WATER, 1);
}

const WATER_HULLS = Array.from({ length: FALLING_WATER + 1 }, (_, id) => [
  boxHull(vec3(), vec3(1, waterHeight(id), 1)),
]);

/** Casts against cells. Each cell is met in its own coordinates, so a cast is as exact far away as at the origin. */
export class CellCollision implements Collision {
  readonly #store: CellStore;
  readonly #table: BlockTable;

  constructor(store: CellStore, table: BlockTable) {
    this.#store = store;
    this.#table = table;
  }

  /** Goes a slice of cells at a time across the path's main axis, so no speed skips one and none is met twice. */
  trace(trace: Trace): void {
    if (!(trace.mask & (Contents.Solid | Contents.Water)) || this.#store.isEmpty) return;
    const { from, delta, extent } = trace;
    const pad = trace.skin + TOUCHING;
    const longest = Math.max(Math.abs(delta.x), Math.abs(delta.y), Math.abs(delta.z));
    const axis = Math.abs(delta.x) === longest ? 0 : Math.abs(delta.y) === longest ? 1 : 2;
    const start = axis === 0 ? from.x : axis === 1 ? from.y : from.z;
    const travel = axis === 0 ? delta.x : axis === 1 ? delta.y : delta.z;
    const reach = (axis === 0 ? extent.x : axis === 1 ? extent.y : extent.z) + pad;
    const way = travel < 0 ? -1 : 1;
    const level = Math.max(Math.abs(delta.x), Math.abs(delta.z));
    const furthest = Math.min((this.#store.terrain ? TERRAIN_REACH : EMPTY_REACH) / level, 1);

    let first = Math.floor(start - way * reach);
    let last = Math.floor(start + travel * furthest + way * reach);
    if (axis === 1) {
      first = way > 0 ? Math.max(first, BOTTOM) : Math.min(first, TOP - 1);
      last = way > 0 ? Math.min(last, TOP - 1) : Math.max(last, BOTTOM);
    }
    for (let slice = first; (last - slice) * way >= 0; slice += way) {
      // The part of the path during which the shape is level with this slice.
      const enter = longest === 0 ? 0 : Math.max((slice + (way < 0 ? 1 + reach : -reach) - start) / travel, 0);
      const leave = longest === 0 ? 0 : Math.min((slice + (way < 0 ? -reach : 1 + reach) - start) / travel, 1);
      if (enter > trace.fraction) return;
      const minX =
        axis === 0 ? slice : Math.floor(from.x + Math.min(delta.x * enter, delta.x * leave) - extent.x - pad);
      const maxX =
        axis === 0 ? slice : Math.floor(from.x + Math.max(delta.x * enter, delta.x * leave) + extent.x + pad);
      const minY =
        axis === 1 ? slice : Math.floor(from.y + Math.min(delta.y * enter, delta.y * leave) - extent.y - pad);
      const maxY =
        axis === 1 ? slice : Math.floor(from.y + Math.max(delta.y * enter, delta.y * leave) + extent.y + pad);
      const minZ =
        axis === 2 ? slice : Math.floor(from.z + Math.min(delta.z * enter, delta.z * leave) - extent.z - pad);
      const maxZ =
        axis === 2 ? slice : Math.floor(from.z + Math.max(delta.z * enter, delta.z * leave) + extent.z + pad);
      for (let y = Math.max(minY, BOTTOM); y <= maxY && y < TOP; y++) {
        for (let z = minZ; z <= maxZ; z++) {
          for (let x = minX; x <= maxX; x++) {
            const id = this.#store.get(x, y, z);
            if (id !== AIR) this.#traceCell(trace, this.#table.blocks[id], x, y, z);
          }
        }
      }
    }
  }

  contentsAt({ x, y, z }: Readonly<Vec3>): number {
    const cellX = Math.floor(x);
    const cellY = Math.floor(y);
    const cellZ = Math.floor(z);
    const id = this.#store.get(cellX, cellY, cellZ);
    if (isWater(id)) return y - cellY <= waterHeight(id) ? Contents.Water : Contents.Empty;
    const { boxes } = this.#table.blocks[id];
    for (let index = 0; index < boxes.length; index++) {
      const box = boxes[index];
      const isLevel = y - cellY >= box[1] && y - cellY <= box[4];
      if (isLevel && x - cellX >= box[0] && x - cellX <= box[3] && z - cellZ >= box[2] && z - cellZ <= box[5])
        return Contents.Solid;
    }
    return Contents.Empty;
  }

  #traceCell(trace: Trace, block: Block, x: number, y: number, z: number): void {
    if (!(block.contents & trace.mask)) return;
    const hulls = isWater(block.id) ? WATER_HULLS[block.id] : hullsOf(block);
    const { from } = trace;
    copyVec3(_from, from);
    from.x -= x;
    from.y -= y;
    from.z -= z;
    for (let index = 0; index < hulls.length; index++) {
      const hull = hulls[index];
      const touches =
        trace.shape === 'box'
          ? touchPlanes(_touch, trace, hull.planes, 6, trace.extent)
          : touchHull(_touch, trace, hull);
      if (!touches || !offerTouch(trace, _touch)) continue;
      trace.contents = block.contents;
      trace.material = block.material;
    }
    copyVec3(from, _from);
  }
}
