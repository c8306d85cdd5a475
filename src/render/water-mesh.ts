import * as THREE from 'three';
import type { Mesh } from '../assets/surface.ts';

/** For all of a world's water, beyond the triangles that it came with. */
export const WATER_TRIANGLE_BUDGET = 48_000;
/** In metres. */
const FINEST_CELL = 0.55;
/** Corners within about this many metres of each other are one. */
const WELD = 0.001;
/** A triangle is a surface, and not a side, if its normal's y exceeds this. */
const LEVEL = 0.99;

export interface WaterMesh extends Mesh {
  /** For each vertex, 1 if waves move it. The outline stays put, so that no gap opens at a wall or a seam. */
  swell: Float32Array;
}

type Corners = [THREE.Vector3, THREE.Vector3, THREE.Vector3];

const _uv = new THREE.Vector2();

function trianglesOf({
  positions,
  indices,
  material,
}: Mesh): { corners: Corners; normal: THREE.Vector3; first: number }[] {
  const all = Array.from({ length: indices.length / 3 }, (_, n) => {
    const corners = [0, 1, 2].map((k) => new THREE.Vector3().fromArray(positions, 3 * indices[3 * n + k])) as Corners;
    return { corners, normal: THREE.Triangle.getNormal(...corners, new THREE.Vector3()), first: 3 * n };
  });
  // A map gives each surface an underside, but ours are drawn from both sides already.
  return material.water ? all.filter(({ normal }) => normal.y > -LEVEL) : all;
}

/**
 * Halves the longest edge until none exceeds `cell`, or `emit` returns false. Neighbours cut a shared edge at the
 * same points, since whether an edge is halved depends on nothing but its length.
 */
function bisect([a, b, c]: Corners, cell: number, emit: (corners: Corners) => boolean): boolean {
  const [ab, bc, ca] = [a.distanceToSquared(b), b.distanceToSquared(c), c.distanceToSquared(a)];
  if (bc > ab || ca > ab) return bisect(bc >= ca ? [b, c, a] : [c, a, b], cell, emit);
  if (!(ab > cell * cell && ab < Infinity)) return emit([a, b, c]);
  const middle = a.clone().add(b).multiplyScalar(0.5);
  return bisect([a, middle, c], cell, emit) && bisect([middle, b, c], cell, emit);
}

/** The longest edge, in metres, at which these meshes keep to the budget. */
export function waterCellSize(meshes: readonly Mesh[]): number {
  const surfaces = meshes.flatMap(trianglesOf).filter(({ normal }) => Math.abs(normal.y) > LEVEL);
  const area = surfaces.reduce((sum, { corners }) => sum + new THREE.Triangle(...corners).getArea(), 0);
  for (let cell = Math.max(FINEST_CELL, Math.sqrt((4 * area) / WATER_TRIANGLE_BUDGET)); ; cell *= 1.4) {
    let left = WATER_TRIANGLE_BUDGET + surfaces.length;
    if (surfaces.every(({ corners }) => bisect(corners, cell, () => left-- > 0))) return cell;
  }
}

/** Cuts flat water into triangles small enough for waves to move. */
export function subdivideWater(mesh: Mesh, cell: number): WaterMesh {
  const positions: number[] = [];
  const normals: number[] = [];
  const uvs: number[] = [];
  const indices: number[] = [];
  const known = new Map<string, number>();
  const pinned = new Set<number>();
  for (const { corners, normal, first } of trianglesOf(mesh)) {
    const cornerUvs = [0, 1, 2].map((k) => new THREE.Vector2().fromArray(mesh.uvs, 2 * mesh.indices[first + k]));
    const isSurface = Math.abs(normal.y) > LEVEL;
    const side = isSurface ? Math.sign(normal.y) : normal.toArray();
    bisect(corners, isSurface ? cell : Infinity, (piece) => {
      for (const point of piece) {
        const { x, y, z } = point;
        const key = `${Math.round(x / WELD)} ${Math.round(y / WELD)} ${Math.round(z / WELD)} ${side}`;
        if (!known.has(key)) {
          known.set(key, known.size);
          positions.push(x, y, z);
          THREE.Triangle.getInterpolation(point, ...corners, cornerUvs[0], cornerUvs[1], cornerUvs[2], _uv);
          uvs.push(_uv.x, _uv.y);
          normals.push(normal.x, normal.y, normal.z);
        }
        indices.push(known.get(key)!);
        if (!isSurface) pinned.add(known.get(key)!);
      }
      return true;
    });
  }

  const count = known.size;
  const ends = indices.map((_, n) => indices[n % 3 === 2 ? n - 2 : n + 1]);
  const edges = new Set(indices.map((start, n) => start * count + ends[n]));
  for (const [n, start] of indices.entries()) if (!edges.has(ends[n] * count + start)) pinned.add(start).add(ends[n]);
  return {
    positions: Float32Array.from(positions),
    normals: Float32Array.from(normals),
    uvs: Float32Array.from(uvs),
    indices: Uint32Array.from(indices),
    swell: Float32Array.from({ length: count }, (_, n) => (pinned.has(n) ? 0 : 1)),
    material: mesh.material,
  };
}
