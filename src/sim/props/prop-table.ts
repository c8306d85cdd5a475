import { sweptBounds } from '../../collision/box-tree-walk.ts';
import { Contents } from '../../collision/contents.ts';
import { createTouch, offerTouch } from '../../collision/touch.ts';
import { touchPosedHull, touchPosedSphere } from '../../collision/touch-posed.ts';
import type { Trace } from '../../collision/trace.ts';
import { boundsOverlap, emptyBounds } from '../../core/bounds.ts';
import { unrotate } from '../../core/quat.ts';
import { vec3 } from '../../core/vec3.ts';
import type { PoseTable } from '../movement/move.ts';
import type { PropState } from '../state.ts';
import { toLocal } from './pose.ts';
import type { PropShape } from './prop-shape.ts';

export interface PropEntry {
  readonly prop: PropState;
  readonly shape: PropShape;
  /** Its place in the table's packed list, or −1 for a pickup, which nothing collides with. */
  slot: number;
}

const _touch = createTouch();
const _reach = emptyBounds();
const _localReach = emptyBounds();
const _from = vec3();
const _delta = vec3();

/** Short sweeps look only at the props within this many metres of a recent one. */
const NEAR = 6;

/** A box, in a prop's own space, around all that the trace can touch. */
function findLocalReach({ from, delta, extent, skin }: Trace, prop: PropState): void {
  const pad = skin + 1e-3 + Math.sqrt(extent.x * extent.x + extent.y * extent.y + extent.z * extent.z);
  const { min, max } = _localReach;
  toLocal(_from, from, prop);
  unrotate(_delta, delta, prop.rotation);
  min.x = _from.x + Math.min(_delta.x, 0) - pad;
  min.y = _from.y + Math.min(_delta.y, 0) - pad;
  min.z = _from.z + Math.min(_delta.z, 0) - pad;
  max.x = _from.x + Math.max(_delta.x, 0) + pad;
  max.y = _from.y + Math.max(_delta.y, 0) + pad;
  max.z = _from.z + Math.max(_delta.z, 0) + pad;
}

/** Whether the path passes the ball around the prop. */
function isNearPath({ from, delta, extent, skin, fraction }: Trace, { prop: { position }, shape }: PropEntry): boolean {
  const x = position.x - from.x;
  const y = position.y - from.y;
  const z = position.z - from.z;
  const squaredLength = delta.x * delta.x + delta.y * delta.y + delta.z * delta.z || 1;
  const along = Math.min(Math.max((x * delta.x + y * delta.y + z * delta.z) / squaredLength, 0), fraction);
  const reach = shape.radius + skin + Math.sqrt(extent.x * extent.x + extent.y * extent.y + extent.z * extent.z);
  return (
    Math.abs(x - delta.x * along) <= reach &&
    Math.abs(y - delta.y * along) <= reach &&
    Math.abs(z - delta.z * along) <= reach
  );
}

function offerProp(trace: Trace, { prop, shape }: PropEntry): void {
  if (!offerTouch(trace, _touch)) return;
  trace.prop = prop.id;
  trace.contents = prop.blocks;
  trace.material = shape.material;
}

function traceEntry(trace: Trace, entry: PropEntry): void {
  if (!isNearPath(trace, entry)) return;
  const { prop, shape } = entry;
  const isCompound = shape.hulls.length > 2;
  if (isCompound) findLocalReach(trace, prop);
  for (let i = 0; i < shape.hulls.length; i++) {
    if (isCompound && !boundsOverlap(_localReach, shape.hullBounds[i])) continue;
    if (touchPosedHull(_touch, trace, shape.hulls[i], prop)) offerProp(trace, entry);
  }
  for (let i = 0; i < shape.spheres.length; i++) {
    if (touchPosedSphere(_touch, trace, shape.spheres[i], prop)) offerProp(trace, entry);
  }
}

/** Casts against props where their state says they are, with no help from the rigid-body engine. */
export class PropTable implements PoseTable {
  readonly #byId = new Map<string, PropEntry>();
  readonly #solid: PropEntry[] = [];
  /** x, z and radius for each of `#solid`. Scanning these touches far less memory than visiting the props. */
  #circles = new Float64Array(3 * 64);
  /** The slots, in rising order, of all that reaches the square around `#middle`. A count of −1 is out of date. */
  #near = new Int32Array(64);
  #nearCount = -1;
  readonly #middle = vec3();

  add(prop: PropState, shape: PropShape): PropEntry {
    const entry = { prop, shape, slot: prop.role === 'pickup' ? -1 : this.#solid.length };
    this.#byId.set(prop.id, entry);
    if (entry.slot < 0) return entry;
    if (this.#solid.push(entry) * 3 > this.#circles.length) {
      const old = this.#circles;
      this.#circles = new Float64Array(old.length * 2);
      this.#circles.set(old);
      this.#near = new Int32Array(this.#circles.length / 3);
    }
    this.#nearCount = -1;
    this.noteMoved(entry);
    return entry;
  }

  remove(id: string): void {
    const slot = this.#byId.get(id)?.slot ?? -1;
    this.#byId.delete(id);
    if (slot < 0) return;
    this.#nearCount = -1;
    const last = this.#solid.pop()!;
    if (slot === this.#solid.length) return;
    this.#solid[slot] = last;
    last.slot = slot;
    this.noteMoved(last);
  }

  noteMoved({ prop: { position }, shape, slot }: PropEntry): void {
    const wasNear = this.#nearCount < 0 || this.#isNear(slot);
    this.#circles[slot * 3] = position.x;
    this.#circles[slot * 3 + 1] = position.z;
    this.#circles[slot * 3 + 2] = shape.radius;
    if (!wasNear && this.#isNear(slot)) this.#nearCount = -1;
  }

  /** Call after changing the pose of a prop that has no body. */
  follow(id: string): void {
    const entry = this.#byId.get(id);
    if (entry && entry.slot >= 0) this.noteMoved(entry);
  }

  find(id: string): PropState | undefined {
    return this.#byId.get(id)?.prop;
  }

  shapeOf(id: string): PropShape {
    return this.#byId.get(id)!.shape;
  }

  /** With `fixedOnly`, only movers and frozen props count. */
  trace(trace: Trace, ignoredId = '', fixedOnly = false): void {
    const count = this.#solid.length;
    if (count === 0 || !(trace.mask & Contents.Solid)) return;
    sweptBounds(_reach, trace);
    const { min, max } = _reach;
    const circles = this.#circles;
    const middleX = (min.x + max.x) / 2;
    const middleZ = (min.z + max.z) / 2;
    const halfX = max.x - middleX;
    const halfZ = max.z - middleZ;
    const isShort = halfX < NEAR / 2 && halfZ < NEAR / 2;
    const middle = this.#middle;
    if (
      isShort &&
      (this.#nearCount < 0 ||
        Math.abs(middleX - middle.x) + halfX > NEAR ||
        Math.abs(middleZ - middle.z) + halfZ > NEAR)
    ) {
      middle.x = middleX;
      middle.z = middleZ;
      this.#nearCount = 0;
      for (let slot = 0; slot < count; slot++) if (this.#isNear(slot)) this.#near[this.#nearCount++] = slot;
    }
    for (let i = 0, end = isShort ? this.#nearCount : count; i < end; i++) {
      const slot = isShort ? this.#near[i] : i;
      const radius = circles[slot * 3 + 2];
      if (
        Math.abs(circles[slot * 3] - middleX) > halfX + radius ||
        Math.abs(circles[slot * 3 + 1] - middleZ) > halfZ + radius
      )
        continue;
      const entry = this.#solid[slot];
      const { id, role, frozen, blocks } = entry.prop;
      if (blocks & trace.mask && id !== ignoredId && (!fixedOnly || frozen || role === 'mover'))
        traceEntry(trace, entry);
    }
  }

  /** Traces one prop, whatever the mask. */
  traceOne(trace: Trace, id: string): void {
    const entry = this.#byId.get(id);
    if (entry) traceEntry(trace, entry);
  }

  #isNear(slot: number): boolean {
    const circles = this.#circles;
    const reach = NEAR + circles[slot * 3 + 2];
    return (
      Math.abs(circles[slot * 3] - this.#middle.x) <= reach && Math.abs(circles[slot * 3 + 1] - this.#middle.z) <= reach
    );
  }
}
