import type { Material, Mesh } from '../assets/surface.ts';
import { Contents } from '../collision/contents.ts';
import { packBrushes } from '../collision/solid-data.ts';
import { createSolids } from '../collision/solids.ts';
import { InputError } from '../core/errors.ts';
import { cross, normalize, readVec3, subtract, vec3 } from '../core/vec3.ts';
import type { Layer } from './layer.ts';

/** Triangles, counter-clockwise from the front. */
export interface MeshInput {
  /** Three numbers for each vertex, as are `normals` and the linear `colors`. */
  positions: ArrayLike<number>;
  /** Without them, each three vertices are a triangle. */
  indices?: ArrayLike<number>;
  /** Without them, triangles that share a vertex are shaded smoothly. */
  normals?: ArrayLike<number>;
  uvs?: ArrayLike<number>;
  colors?: ArrayLike<number>;
  /** Its `name` is what casts report and steps sound like. Lit and white by default. */
  material?: Partial<Material>;
  /** Nothing collides with it. */
  isScenery?: boolean;
}

function smoothNormals(positions: Float32Array, indices: Uint32Array): Float32Array {
  const normals = new Float32Array(positions.length);
  const [a, b, c] = [vec3(), vec3(), vec3()];
  for (let corner = 0; corner < indices.length; corner += 3) {
    readVec3(a, positions, 3 * indices[corner]);
    subtract(b, readVec3(b, positions, 3 * indices[corner + 1]), a);
    subtract(c, readVec3(c, positions, 3 * indices[corner + 2]), a);
    cross(a, b, c);
    for (let n = corner; n < corner + 3; n++) {
      normals[3 * indices[n]] += a.x;
      normals[3 * indices[n] + 1] += a.y;
      normals[3 * indices[n] + 2] += a.z;
    }
  }
  for (let at = 0; at < normals.length; at += 3) {
    const { x, y, z } = normalize(a, readVec3(a, normals, at));
    normals.set([x, y, z], at);
  }
  return normals;
}

/** Checks triangles, and fills in all else that drawing needs. Throws `InputError`. */
export function createMesh({ material, isScenery, ...lists }: MeshInput): Mesh {
  const positions = Float32Array.from(lists.positions);
  const count = positions.length / 3;
  if (!Number.isInteger(count) || !positions.every(Number.isFinite))
    throw new InputError("A mesh's positions are three finite numbers for each vertex.");
  const indices = lists.indices ? Uint32Array.from(lists.indices) : Uint32Array.from({ length: count }, (_, n) => n);
  if (indices.length % 3 !== 0 || indices.some((index) => index >= count))
    throw new InputError(`A mesh's indices are three for each triangle, each below its ${count} vertices.`);
  const perVertex = (key: 'normals' | 'uvs' | 'colors', size: number) => {
    const list = lists[key];
    if (list && list.length !== size * count)
      throw new InputError(`A mesh's ${key} are ${size} numbers for each of its ${count} vertices.`);
    return list && Float32Array.from(list);
  };
  return {
    positions,
    indices,
    normals: perVertex('normals', 3) ?? smoothNormals(positions, indices),
    uvs: perVertex('uvs', 2) ?? new Float32Array(2 * count),
    colors: perVertex('colors', 3),
    isScenery,
    material: { name: 'stone', shading: 'lit', color: [1, 1, 1], ...material },
  };
}

/** A layer that is those triangles: drawn, walked on, shot at, and solid to props. Spread it to add more members. */
export function createMeshLayer(inputs: readonly MeshInput[]): Layer {
  const meshes = inputs.map(createMesh);
  const solid = meshes.filter(({ isScenery, indices }) => !isScenery && indices.length > 0);
  const solids = createSolids({
    brushes: packBrushes([]),
    patches: solid.map(({ positions, indices }, material) => ({
      positions,
      indices,
      contents: Contents.Solid,
      material,
    })),
    materials: solid.map(({ material }) => material.name),
  });
  return {
    bounds: solids.bounds,
    trace: (trace) => solids.trace(trace),
    contentsAt: (point, mask) => solids.contentsAt(point, mask),
    colliders: (bounds) => solids.colliders(bounds),
    geometry: async () => ({ meshes }),
  };
}
