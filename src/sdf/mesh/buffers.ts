import { InputError } from '../../core/errors.ts';
import { SHAPE_LIMITS } from '../tree.ts';

/** Triangles run anticlockwise from outside and share their vertices. Colours are in linear light. */
export interface ShapeMesh {
  positions: Float32Array;
  normals: Float32Array;
  colors: Float32Array;
  indices: Uint32Array;
}

export function enlarged<Values extends Float32Array | Uint32Array | Int32Array | Uint8Array>(
  old: Values,
  length: number,
): Values {
  if (length <= old.length) return old;
  const values = new (old.constructor as new (length: number) => Values)(Math.max(length, 2 * old.length));
  values.set(old);
  return values;
}

/** A mesh as it grows. */
export class MeshBuffers {
  positions = new Float32Array(0);
  normals = new Float32Array(0);
  colors = new Float32Array(0);
  /** 1 for a vertex on a crease or corner. */
  sharp = new Uint8Array(0);
  indices = new Uint32Array(0);
  vertexCount = 0;
  indexCount = 0;
  /** For each cell of each brick with vertices: its first vertex times 256, plus its pattern. */
  cells = new Int32Array(0);

  /** Makes room for that many more. */
  reserve(vertices: number, indices: number): void {
    if (this.vertexCount > SHAPE_LIMITS.vertices)
      throw new InputError(`The mesh would have over ${SHAPE_LIMITS.vertices} vertices. Lower the resolution.`);
    const total = this.vertexCount + vertices;
    if (total <= this.sharp.length && this.indexCount + indices <= this.indices.length) return;
    this.sharp = enlarged(this.sharp, total);
    this.positions = enlarged(this.positions, 3 * this.sharp.length);
    this.normals = enlarged(this.normals, 3 * this.sharp.length);
    this.colors = enlarged(this.colors, 3 * this.sharp.length);
    this.indices = enlarged(this.indices, this.indexCount + indices);
  }

  take(): ShapeMesh {
    const [positions, normals, colors] = [this.positions, this.normals, this.colors].map((values) =>
      values.slice(0, 3 * this.vertexCount),
    );
    return { positions, normals, colors, indices: this.indices.slice(0, this.indexCount) };
  }
}

export function withoutUnusedVertices(mesh: ShapeMesh): ShapeMesh {
  const places = new Int32Array(mesh.positions.length / 3).fill(-1);
  const kept: number[] = [];
  const indices = mesh.indices.map((vertex) => {
    if (places[vertex] < 0) places[vertex] = kept.push(vertex) - 1;
    return places[vertex];
  });
  const [positions, normals, colors] = [mesh.positions, mesh.normals, mesh.colors].map((values) => {
    const result = new Float32Array(3 * kept.length);
    for (let at = 0; at < result.length; at++) result[at] = values[3 * kept[(at / 3) | 0] + (at % 3)];
    return result;
  });
  return { positions, normals, colors, indices };
}
