export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** A vector as files write it. */
export type Triple = readonly [number, number, number];

// A plain object, but with a hidden class of its own. All `{ x, y, z }` literals share one, and once any of them,
// anywhere in the page, holds something that is not a number, V8 allocates for every store into all the rest.
function Vector(this: Vec3, x: number, y: number, z: number): void {
  this.x = x;
  this.y = y;
  this.z = z;
}
Vector.prototype = Object.prototype;

export function vec3(x = 0, y = 0, z = 0): Vec3 {
  return new (Vector as unknown as new (x: number, y: number, z: number) => Vec3)(x, y, z);
}

export function cloneVec3(v: Readonly<Vec3>): Vec3 {
  return vec3(v.x, v.y, v.z);
}

export function fromTriple(triple: Triple): Vec3 {
  return vec3(triple[0], triple[1], triple[2]);
}

export function toTriple(v: Readonly<Vec3>): [number, number, number] {
  return [v.x, v.y, v.z];
}

export function setVec3(out: Vec3, x: number, y: number, z: number): Vec3 {
  out.x = x;
  out.y = y;
  out.z = z;
  return out;
}

export function copyVec3(out: Vec3, v: Readonly<Vec3>): Vec3 {
  out.x = v.x;
  out.y = v.y;
  out.z = v.z;
  return out;
}

/** Reads three numbers starting at `offset`. */
export function readVec3(out: Vec3, values: ArrayLike<number>, offset: number): Vec3 {
  out.x = values[offset];
  out.y = values[offset + 1];
  out.z = values[offset + 2];
  return out;
}

export function add(out: Vec3, a: Readonly<Vec3>, b: Readonly<Vec3>): Vec3 {
  out.x = a.x + b.x;
  out.y = a.y + b.y;
  out.z = a.z + b.z;
  return out;
}

export function subtract(out: Vec3, a: Readonly<Vec3>, b: Readonly<Vec3>): Vec3 {
  out.x = a.x - b.x;
  out.y = a.y - b.y;
  out.z = a.z - b.z;
  return out;
}

export function scale(out: Vec3, v: Readonly<Vec3>, factor: number): Vec3 {
  out.x = v.x * factor;
  out.y = v.y * factor;
  out.z = v.z * factor;
  return out;
}

/** `a + b × factor`. */
export function addScaled(out: Vec3, a: Readonly<Vec3>, b: Readonly<Vec3>, factor: number): Vec3 {
  out.x = a.x + b.x * factor;
  out.y = a.y + b.y * factor;
  out.z = a.z + b.z * factor;
  return out;
}

export function dot(a: Readonly<Vec3>, b: Readonly<Vec3>): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

export function cross(out: Vec3, a: Readonly<Vec3>, b: Readonly<Vec3>): Vec3 {
  const x = a.y * b.z - a.z * b.y;
  const y = a.z * b.x - a.x * b.z;
  out.z = a.x * b.y - a.y * b.x;
  out.x = x;
  out.y = y;
  return out;
}

export function length(v: Readonly<Vec3>): number {
  return Math.sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
}

export function distance(a: Readonly<Vec3>, b: Readonly<Vec3>): number {
  const x = a.x - b.x;
  const y = a.y - b.y;
  const z = a.z - b.z;
  return Math.sqrt(x * x + y * y + z * z);
}

/** A zero vector stays zero. */
export function normalize(out: Vec3, v: Readonly<Vec3>): Vec3 {
  const size = Math.sqrt(v.x * v.x + v.y * v.y + v.z * v.z) || 1;
  out.x = v.x / size;
  out.y = v.y / size;
  out.z = v.z / size;
  return out;
}

export function isZero(v: Readonly<Vec3>): boolean {
  return v.x === 0 && v.y === 0 && v.z === 0;
}

export function isFiniteVec3(v: Readonly<Vec3>): boolean {
  return Number.isFinite(v.x) && Number.isFinite(v.y) && Number.isFinite(v.z);
}
