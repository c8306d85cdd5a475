import type { Rgb } from '../core/color.ts';
import { copyQuat, type Quat, quat, rotate } from '../core/quat.ts';
import { add, normalize, setVec3, type Triple, vec3 } from '../core/vec3.ts';
import type { Material, Mesh } from './surface.ts';

const WHITE: Rgb = [1, 1, 1];

/** Gathers triangles of one material. */
export class MeshBuilder {
  /** Given to the vertices that follow. */
  color: Rgb = WHITE;
  readonly #origin = vec3();
  readonly #rotation = quat();
  #stretch: Triple = [1, 1, 1];
  readonly #positions: number[] = [];
  readonly #normals: number[] = [];
  readonly #uvs: number[] = [];
  readonly #colors: number[] = [];
  readonly #indices: number[] = [];

  get isEmpty(): boolean {
    return this.#indices.length === 0;
  }

  /** Stretches, turns and then moves the vertices that follow. */
  place(origin: Triple, rotation: Readonly<Quat> = quat(), stretch: Triple = [1, 1, 1]): this {
    this.#stretch = stretch;
    setVec3(this.#origin, ...origin);
    copyQuat(this.#rotation, rotation);
    return this;
  }

  /** Gives the new vertex's index. `shade` multiplies the colour. */
  vertex(position: Triple, normal: Triple, u: number, v: number, shade = 1): number {
    const [x, y, z] = this.#stretch;
    const point = vec3(position[0] * x, position[1] * y, position[2] * z);
    const facing = vec3(normal[0] / x, normal[1] / y, normal[2] / z);
    normalize(facing, facing);
    add(point, rotate(point, point, this.#rotation), this.#origin);
    rotate(facing, facing, this.#rotation);
    this.#positions.push(point.x, point.y, point.z);
    this.#normals.push(facing.x, facing.y, facing.z);
    this.#colors.push(this.color[0] * shade, this.color[1] * shade, this.color[2] * shade);
    return this.#uvs.push(u, v) / 2 - 1;
  }

  /** Triangles that spread from the first vertex, counter-clockwise. */
  fan(vertices: readonly number[]): void {
    for (let n = 2; n < vertices.length; n++) this.#indices.push(vertices[0], vertices[n - 1], vertices[n]);
  }

  build(material: Material): Mesh {
    return {
      positions: Float32Array.from(this.#positions),
      normals: Float32Array.from(this.#normals),
      uvs: Float32Array.from(this.#uvs),
      colors: Float32Array.from(this.#colors),
      indices: Uint32Array.from(this.#indices),
      material,
    };
  }
}
