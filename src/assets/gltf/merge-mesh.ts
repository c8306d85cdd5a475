import type { Accessor } from '@gltf-transform/core';
import { cos, sin } from '../../core/math.ts';
import { cross, isFiniteVec3, isZero, normalize, readVec3, subtract, vec3 } from '../../core/vec3.ts';
import type { Mesh } from '../surface.ts';
import type { TextureUse } from './materials.ts';
import { type Matrix, mirrors, transformNormal, transformPoint } from './matrix.ts';
import { damaged, type OpenGlb, pick } from './open-glb.ts';
import { Mode, type Placed } from './scene.ts';

/** Positions stay doubles until the model is centred, since it may lie far from its file's origin. */
export interface Gathered extends Omit<Mesh, 'material' | 'positions'> {
  positions: Float64Array;
}

interface Lists {
  positions: number[];
  normals: number[];
  uvs: number[];
  lightmapUvs: number[];
  colors: number[];
  indices: number[];
}

/** Hears of each vertex that is kept, in order, by its number in its primitive. */
type OnVertex = (placed: Placed, vertex: number) => void;

const WHITE = [1, 1, 1];

/** Which entries of the index list make up a triangle. */
function cornersOf(mode: number, n: number): number[] {
  if (mode === Mode.strip) return n & 1 ? [n + 1, n, n + 2] : [n, n + 1, n + 2];
  return mode === Mode.fan ? [0, n + 1, n + 2] : [3 * n, 3 * n + 1, 3 * n + 2];
}

function blendJoints(joints: Matrix[], which: number[], weights: number[]): Matrix | undefined {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  if (!(total > 0)) return undefined;
  const blend = new Array<number>(16).fill(0);
  weights.forEach((weight, n) => {
    if (weight === 0) return;
    const joint = pick(joints, which[n], 'joint');
    for (let cell = 0; cell < 16; cell++) blend[cell] += (joint[cell] * weight) / total;
  });
  return blend;
}

function gather(
  out: Lists,
  { accessors }: OpenGlb,
  placed: Placed,
  texture: TextureUse | undefined,
  lightmapSet?: number,
  onVertex?: OnVertex,
): void {
  const { primitive, joints, vertices } = placed;
  const attribute = (name: string, ...sizes: number[]): Accessor | undefined => {
    if (primitive.attributes[name] === undefined) return undefined;
    const accessor = pick(accessors, primitive.attributes[name], 'accessor');
    if (accessor.getCount() >= vertices && sizes.includes(accessor.getElementSize())) return accessor;
    throw damaged(`it is not one ${name} for each vertex`, `accessors.${primitive.attributes[name]}`);
  };
  const transform = texture?.extensions?.KHR_texture_transform;
  const { offset, scale, rotation } = transform ?? { offset: [0, 0], scale: [1, 1], rotation: 0 };
  const [sine, cosine] = [sin(rotation), cos(rotation)];
  const positions = attribute('POSITION', 3)!;
  const normals = attribute('NORMAL', 3);
  const uvs = texture && attribute(`TEXCOORD_${transform?.texCoord ?? texture.texCoord}`, 2);
  const baked = lightmapSet === undefined ? undefined : attribute(`TEXCOORD_${lightmapSet}`, 2);
  const colors = attribute('COLOR_0', 3, 4);
  const [which, weights] = [attribute('JOINTS_0', 4), attribute('WEIGHTS_0', 4)];
  const indices = primitive.indices === undefined ? undefined : accessors[primitive.indices];
  const [point, normal] = [vec3(), vec3()];
  const element: number[] = [];

  const addVertex = (vertex: number): number => {
    const skinned =
      joints && which && weights && blendJoints(joints, which.getElement(vertex, []), weights.getElement(vertex, []));
    const matrix = skinned ?? placed.matrix;
    transformPoint(readVec3(point, positions.getElement(vertex, element), 0), matrix);
    if (!isFiniteVec3(point)) throw damaged('a position is not a number', `accessors.${primitive.attributes.POSITION}`);
    if (normals) normalize(normal, transformNormal(readVec3(normal, normals.getElement(vertex, element), 0), matrix));
    out.normals.push(normal.x, normal.y, normal.z);
    const uv = uvs?.getElement(vertex, element);
    const [u, v] = [(uv?.[0] || 0) * scale[0], (uv?.[1] || 0) * scale[1]];
    out.uvs.push(offset[0] + u * cosine + v * sine, offset[1] - u * sine + v * cosine);
    const spot = baked?.getElement(vertex, element);
    if (lightmapSet !== undefined) out.lightmapUvs.push(spot?.[0] || 0, spot?.[1] || 0);
    const color = colors?.getElement(vertex, element) ?? WHITE;
    out.colors.push(color[0] || 0, color[1] || 0, color[2] || 0);
    onVertex?.(placed, vertex);
    return out.positions.push(point.x, point.y, point.z) / 3 - 1;
  };

  // Without normals a mesh is flat shaded, so its triangles share no vertices.
  const known = new Map<number, number>();
  const mirrored = mirrors(joints?.[0] ?? placed.matrix);
  for (let triangle = 0; triangle < placed.triangles; triangle++) {
    const corners = cornersOf(primitive.mode, triangle);
    for (const corner of mirrored ? corners.reverse() : corners) {
      const vertex = indices ? indices.getScalar(corner) : corner;
      if (!(Number.isInteger(vertex) && vertex >= 0 && vertex < vertices)) {
        throw damaged(`a triangle uses vertex ${vertex} of ${vertices}`, `accessors.${primitive.indices}`);
      }
      const index = known.get(vertex) ?? addVertex(vertex);
      if (normals) known.set(vertex, index);
      out.indices.push(index);
    }
  }
}

/** Gives each vertex with no usable normal that of a triangle it is in. */
function fillNormals({ positions, normals, indices }: Lists): void {
  const [a, b, c, normal] = [vec3(), vec3(), vec3(), vec3()];
  indices.forEach((vertex, corner) => {
    readVec3(normal, normals, 3 * vertex);
    if (isFiniteVec3(normal) && !isZero(normal)) return;
    const first = corner - (corner % 3);
    readVec3(a, positions, 3 * indices[first]);
    subtract(b, readVec3(b, positions, 3 * indices[first + 1]), a);
    subtract(c, readVec3(c, positions, 3 * indices[first + 2]), a);
    normalize(normal, cross(normal, b, c));
    const usable = isFiniteVec3(normal) && !isZero(normal);
    normals[3 * vertex] = usable ? normal.x : 0;
    normals[3 * vertex + 1] = usable ? normal.y : 1;
    normals[3 * vertex + 2] = usable ? normal.z : 0;
  });
}

/** One mesh, in the scene's space, from primitives that share a material. */
export function mergeMesh(
  glb: OpenGlb,
  group: readonly Placed[],
  texture: TextureUse | undefined,
  lightmapSet?: number,
  onVertex?: OnVertex,
): Gathered {
  const lists: Lists = { positions: [], normals: [], uvs: [], lightmapUvs: [], colors: [], indices: [] };
  for (const placed of group) gather(lists, glb, placed, texture, lightmapSet, onVertex);
  fillNormals(lists);
  return {
    positions: Float64Array.from(lists.positions),
    normals: Float32Array.from(lists.normals),
    uvs: Float32Array.from(lists.uvs),
    ...(lightmapSet !== undefined && { lightmapUvs: Float32Array.from(lists.lightmapUvs) }),
    colors: Float32Array.from(lists.colors),
    indices: Uint32Array.from(lists.indices),
  };
}
