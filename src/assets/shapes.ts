import { cos, sin, TWO_PI } from '../core/math.ts';
import { cross, dot, fromTriple, normalize, subtract, type Triple, toTriple, vec3 } from '../core/vec3.ts';
import type { MeshBuilder } from './mesh-builder.ts';

const AXES = [0, 1, 2];
const SIGNS = [-1, 1];

/** A flat face of a convex solid around the origin, in either winding. The texture's u runs along the `grain` axis. */
export function addFacet(builder: MeshBuilder, corners: Triple[], grain: number, repeat: number): void {
  const [a, b, c] = corners.map(fromTriple);
  const normal = normalize(vec3(), cross(vec3(), subtract(b, b, a), subtract(c, c, a)));
  const sign = dot(normal, a) < 0 ? -1 : 1;
  const facing: Triple = [normal.x * sign, normal.y * sign, normal.z * sign];
  const main = AXES.reduce((best, axis) => (Math.abs(facing[axis]) > Math.abs(facing[best]) ? axis : best));
  const along = main !== grain ? grain : grain === 0 ? 2 : 0;
  const across = 3 - main - along;
  const vertices = corners.map((at) => builder.vertex(at, facing, at[along] / repeat, at[across] / repeat));
  builder.fan(sign < 0 ? vertices.reverse() : vertices);
}

/** A box around the origin. `bevel` cuts its edges back; `repeat` is the metres across one texture. */
export function addBox(
  builder: MeshBuilder,
  size: Triple,
  { bevel = 0, repeat = 1, grain = size.indexOf(Math.max(...size)) } = {},
): void {
  /** The corner on the sides `signs`, listed from `axis` on, as it lies in the face across `face`. */
  const corner = (axis: number, signs: number[], face: number): Triple => {
    const [x, y, z] = AXES.map((n) => signs[(n + 3 - axis) % 3] * (size[n] / 2 - (n === face % 3 ? 0 : bevel)));
    return [x, y, z];
  };
  const facet = (corners: Triple[]) => addFacet(builder, corners, grain, repeat);
  for (const axis of AXES) {
    for (const a of SIGNS) {
      facet([0, 1, 3, 2].map((n) => corner(axis, [a, SIGNS[n & 1], SIGNS[n >> 1]], axis)));
      if (bevel === 0) continue;
      for (const b of SIGNS) {
        facet([0, 1, 3, 2].map((n) => corner(axis, [a, b, SIGNS[n & 1]], axis + (n >> 1))));
        if (axis === 0) for (const c of SIGNS) facet(AXES.map((face) => corner(0, [a, b, c], face)));
      }
    }
  }
}

/** A point of an outline that is spun about the Z axis. */
export type LathePoint = readonly [radius: number, z: number];

/**
 * Spins an outline about the Z axis. An outline that runs towards +Z faces outward. Its corners stay sharp unless
 * `smooth`. The texture's u runs around, and v along the outline.
 */
export function addLathe(
  builder: MeshBuilder,
  outline: readonly LathePoint[],
  { sides = 24, smooth = false } = {},
): void {
  const last = outline.length - 1;
  const addRing = (point: number, before: number, after: number): number[] => {
    const [radius, z] = outline[point];
    const [from, to] = [outline[Math.max(before, 0)], outline[Math.min(after, last)]];
    const outward = smooth && radius < 1e-9 ? 0 : to[1] - from[1];
    return Array.from({ length: sides + 1 }, (_, side) => {
      const angle = ((side % sides) / sides) * TWO_PI;
      const normal = normalize(vec3(), vec3(outward * cos(angle), outward * sin(angle), from[0] - to[0]));
      return builder.vertex(
        [radius * cos(angle), radius * sin(angle), z],
        toTriple(normal),
        side / sides,
        point / last,
      );
    });
  };
  let far: number[] | undefined;
  for (let point = 0; point < last; point++) {
    const near = smooth && far ? far : addRing(point, point, point + 1);
    far = addRing(point + 1, point, point + (smooth ? 2 : 1));
    for (let side = 0; side < sides; side++) {
      if (outline[point][0] > 1e-9) builder.fan([near[side], near[side + 1], far[side + 1]]);
      if (outline[point + 1][0] > 1e-9) builder.fan([near[side], far[side + 1], far[side]]);
    }
  }
}

export function addSphere(builder: MeshBuilder, radius: number, sides = 32): void {
  const rings = sides / 2;
  const outline = Array.from({ length: rings + 1 }, (_, ring): LathePoint => {
    const angle = (ring / rings) * Math.PI;
    return [radius * sin(angle), -radius * cos(angle)];
  });
  addLathe(builder, outline, { sides, smooth: true });
}

/** Where a rounded box's grid lines cross one axis: in from each side by a share of the radius. */
const ROUNDING_STEPS = [0, 0.586, 1];

/** A box around the origin whose edges are rounded and shaded smooth. */
export function addRoundedBox(builder: MeshBuilder, size: Triple, radius: number, repeat = 1): void {
  const core = size.map((side) => Math.max(side / 2 - radius, 1e-4));
  const lines = AXES.map((axis) => {
    const upper = ROUNDING_STEPS.map((step) => core[axis] + radius * (1 - step));
    return [...upper.map((line) => -line), ...upper.reverse()];
  });
  const count = lines[0].length;
  for (const axis of AXES) {
    const [along, across] = [(axis + 1) % 3, (axis + 2) % 3];
    for (const sign of SIGNS) {
      const grid = lines[across].flatMap((v) =>
        lines[along].map((u) => {
          const flat = AXES.map((n) => (n === axis ? sign * (core[n] + radius) : n === along ? u : v));
          const inner = AXES.map((n) => Math.min(Math.max(flat[n], -core[n]), core[n]));
          const out = toTriple(normalize(vec3(), vec3(...AXES.map((n) => flat[n] - inner[n]))));
          const [x, y, z] = AXES.map((n) => inner[n] + out[n] * radius);
          return builder.vertex([x, y, z], out, u / repeat, v / repeat);
        }),
      );
      for (let row = 1; row < count; row++) {
        for (let column = 1; column < count; column++) {
          const at = row * count + column;
          const quad = [grid[at - count - 1], grid[at - count], grid[at], grid[at - 1]];
          builder.fan(sign > 0 ? quad : quad.reverse());
        }
      }
    }
  }
}

/** A convex outline in the XY plane, with the origin inside it, drawn out along Z. */
export function addPrism(
  builder: MeshBuilder,
  outline: readonly (readonly [x: number, y: number])[],
  depth: number,
  repeat = 1,
): void {
  const [back, front] = SIGNS.map((sign) => outline.map(([x, y]): Triple => [x, y, (sign * depth) / 2]));
  for (const end of [back, front]) addFacet(builder, end, 0, repeat);
  outline.forEach((_, n) => {
    const next = (n + 1) % outline.length;
    addFacet(builder, [back[n], back[next], front[next], front[n]], 2, repeat);
  });
}

/** The outline of a cylinder with its edges cut back. */
export function band(radius: number, from: number, to: number, bevel = 0.004): LathePoint[] {
  return [
    [0, from],
    [radius - bevel, from],
    [radius, from + bevel],
    [radius, to - bevel],
    [radius - bevel, to],
    [0, to],
  ];
}
