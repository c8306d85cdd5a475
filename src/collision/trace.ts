import { copyQuat, type Quat, quat, rotate } from '../core/quat.ts';
import { setVec3, type Vec3, vec3 } from '../core/vec3.ts';
import { Contents } from './contents.ts';

/** `box` is upright, like a player; `turnedBox` has a rotation. */
export type TraceShape = 'ray' | 'box' | 'turnedBox' | 'sphere';

/**
 * A shape moved along a straight line, and the first thing it meets. One trace is handed from layer to layer, and
 * each offers what it finds through `offerHit`. Question and answer share one reusable record, so no tick allocates.
 */
export interface Trace {
  shape: TraceShape;
  /** Half the size of the axis-aligned box around the shape: zero for a ray, the radius for a sphere. */
  readonly extent: Vec3;
  /** Half the size of a `turnedBox` along its own axes. */
  readonly half: Vec3;
  readonly rotation: Quat;
  /** Where the shape's centre starts. */
  readonly from: Vec3;
  readonly delta: Vec3;
  /** The `Contents` bits that stop it. */
  mask: number;
  /** The gap to leave before a surface, in metres. */
  skin: number;
  /** Whether a solid around the start is a hit at once. Otherwise it stops the shape only from going deeper. */
  stopInside: boolean;

  hit: boolean;
  /** The share of `delta` that is free; 1 without a hit. */
  fraction: number;
  readonly normal: Vec3;
  contents: number;
  material: string;
  /** What was met: an index into the world's layers or −1, and a prop's id or `''`. Layers leave both alone. */
  layer: number;
  prop: string;
  /** How far the start lies inside a solid, or 0, and the shortest way out of it. */
  depth: number;
  readonly escape: Vec3;
}

/** A contact on its way into a trace. */
export interface Contact {
  fraction: number;
  readonly normal: Vec3;
}

/** Anything that can be traced against. */
export interface Collision {
  /** Offers the trace whatever it meets within its present `fraction`. Never clears what it already holds. */
  trace(trace: Trace): void;
  /** The `Contents` bits of all that fills a point. With `mask`, other bits may be left out to save work. */
  contentsAt(point: Readonly<Vec3>, mask?: number): number;
}

export function createTrace(): Trace {
  return {
    shape: 'ray',
    extent: vec3(),
    half: vec3(),
    rotation: quat(),
    from: vec3(),
    delta: vec3(),
    mask: Contents.Solid,
    skin: 0,
    stopInside: false,
    hit: false,
    fraction: 1,
    normal: vec3(),
    contents: 0,
    material: '',
    layer: -1,
    prop: '',
    depth: 0,
    escape: vec3(),
  };
}

/** Forgets the last answer. */
export function resetTrace(trace: Trace): void {
  trace.hit = false;
  trace.fraction = 1;
  trace.contents = 0;
  trace.material = '';
  trace.layer = -1;
  trace.prop = '';
  trace.depth = 0;
}

export function setRayShape(trace: Trace): void {
  trace.shape = 'ray';
  setVec3(trace.extent, 0, 0, 0);
}

export function setSphereShape(trace: Trace, radius: number): void {
  trace.shape = 'sphere';
  setVec3(trace.extent, radius, radius, radius);
}

const _axis = vec3();

export function setBoxShape(trace: Trace, half: Readonly<Vec3>, rotation?: Readonly<Quat>): void {
  const { extent } = trace;
  if (!rotation) {
    trace.shape = 'box';
    setVec3(extent, half.x, half.y, half.z);
    return;
  }
  trace.shape = 'turnedBox';
  setVec3(trace.half, half.x, half.y, half.z);
  copyQuat(trace.rotation, rotation);
  setVec3(extent, 0, 0, 0);
  for (let axis = 0; axis < 3; axis++) {
    _axis.x = axis === 0 ? half.x : 0;
    _axis.y = axis === 1 ? half.y : 0;
    _axis.z = axis === 2 ? half.z : 0;
    rotate(_axis, _axis, rotation);
    extent.x += Math.abs(_axis.x);
    extent.y += Math.abs(_axis.y);
    extent.z += Math.abs(_axis.z);
  }
}

/** Contacts this close, as a share of the path, are at the same moment. */
const SAME_MOMENT = 1e-9;

/**
 * Keeps the contact if it comes before the trace's present hit, and says whether it did; the caller then sets
 * `contents` and `material`. Of two at the same moment the more head-on wins, so a floor beats the slope beside it.
 */
export function offerHit(trace: Trace, contact: Readonly<Contact>): boolean {
  const { delta, normal } = trace;
  const offered = contact.normal;
  if (contact.fraction > trace.fraction + (trace.hit ? SAME_MOMENT : 0)) return false;
  if (trace.hit && contact.fraction > trace.fraction - SAME_MOMENT) {
    const held = normal.x * delta.x + normal.y * delta.y + normal.z * delta.z;
    if (offered.x * delta.x + offered.y * delta.y + offered.z * delta.z >= held) return false;
  }
  trace.hit = true;
  trace.layer = -1;
  trace.prop = '';
  trace.fraction = Math.min(trace.fraction, contact.fraction);
  normal.x = offered.x;
  normal.y = offered.y;
  normal.z = offered.z;
  return true;
}
