import { InputError } from '../../../core/errors.ts';
import type { Mdl, MdlMesh } from './mdl.ts';
import { MODEL_LIMITS, ModelBytes } from './mdl-bytes.ts';
import { checkChecksum } from './vvd.ts';

const VERSION = 7;
const VERTEX_BYTES = 9;
const IS_TRIANGLE_STRIP = 2;

/** Later compilers add eight bytes to each strip group and strip, and nothing in the file says so. */
const SHORT = { group: 25, strip: 27 };
const LONG = { group: 33, strip: 35 };

export interface StripGroup {
  bodyPart: number;
  model: number;
  /** A column of the skin table. */
  material: number;
  /** Indices into the VVD. */
  vertices: Uint32Array;
  /** Into `vertices`: triangles, clockwise from the front. */
  indices: Uint16Array;
}

function readIndices(data: ModelBytes, at: number, vertexCount: number, stripBytes: number): Uint16Array {
  const count = data.count(at, data.i32(at + 8), 'triangle corners', MODEL_LIMITS.triangles * 3);
  const first = count === 0 ? 0 : data.check(at + data.i32(at + 12), count * 2);
  const indices = new Uint16Array(count);
  for (let n = 0; n < count; n++) {
    indices[n] = data.view.getUint16(first + n * 2, true);
    if (indices[n] >= vertexCount) throw data.damaged(first + n * 2, `It uses vertex ${indices[n]} of ${vertexCount}.`);
  }
  const strips = data.list(at + 16, at, stripBytes, 'strips');
  const isStrip = (strip: number) => data.u8(strip + 18) === IS_TRIANGLE_STRIP;
  if (strips.length === 0 || !isStrip(strips[0])) {
    if (count % 3 !== 0) throw data.damaged(at, `Its ${count} corners do not make whole triangles.`);
    return indices;
  }
  const corners: number[] = [];
  for (const strip of strips) {
    const run = indices.subarray(data.i32(strip + 4), data.i32(strip + 4) + data.i32(strip));
    data.count(strip, run.length, 'strip corners', MODEL_LIMITS.triangles);
    for (let n = 0; n + 2 < run.length; n++) corners.push(run[n + (n & 1)], run[n + 1 - (n & 1)], run[n + 2]);
  }
  return Uint16Array.from(corners);
}

function readGroup(data: ModelBytes, at: number, mesh: MdlMesh, vvdCount: number, stripBytes: number) {
  const count = data.count(at, data.i32(at), 'vertices', MODEL_LIMITS.vertices);
  const first = count === 0 ? 0 : data.check(at + data.i32(at + 4), count * VERTEX_BYTES);
  const vertices = new Uint32Array(count);
  for (let n = 0; n < count; n++) {
    const vertex = mesh.firstVertex + data.view.getUint16(first + n * VERTEX_BYTES + 4, true);
    if (vertex < 0 || vertex >= vvdCount) throw data.damaged(at, `It uses vertex ${vertex} of ${vvdCount}.`);
    vertices[n] = vertex;
  }
  const indices = readIndices(data, at, count, stripBytes);
  if (count > 0 && indices.length === 0) throw data.damaged(at, 'A strip group has vertices but no triangles.');
  return { vertices, indices };
}

function readGroups(data: ModelBytes, mdl: Mdl, vvdCount: number, layout: typeof SHORT): StripGroup[] {
  const groups: StripGroup[] = [];
  for (const [bodyPart, partAt] of data.list(28, 0, 8, 'body parts').entries()) {
    for (const [model, modelAt] of data.list(partAt, partAt, 8, 'body models').entries()) {
      const [lod] = data.list(modelAt, modelAt, 12, 'levels of detail');
      if (lod === undefined) continue;
      for (const [index, meshAt] of data.list(lod, lod, 9, 'meshes').entries()) {
        const mesh = mdl.bodyParts[bodyPart]?.models[model]?.[index];
        if (!mesh) throw data.damaged(meshAt, 'It has a mesh that the .mdl file lacks.');
        for (const at of data.list(meshAt, meshAt, layout.group, 'strip groups'))
          groups.push({
            bodyPart,
            model,
            material: mesh.material,
            ...readGroup(data, at, mesh, vvdCount, layout.strip),
          });
      }
    }
  }
  return groups;
}

/** The most detailed level's strip groups, of every body model, in the order that baked vertex light has too. */
export function readVtx(data: ModelBytes, mdl: Mdl, vvdCount: number): StripGroup[] {
  if (data.i32(0) !== VERSION)
    throw new InputError(`This is not a model's triangle file of version ${VERSION}.`, { file: data.file });
  checkChecksum(data, 16, mdl);
  const attempts = (mdl.version === 49 ? [LONG, SHORT] : [SHORT, LONG]).values();
  let best: StripGroup[] | undefined;
  let failure: unknown;
  for (const layout of attempts) {
    try {
      const groups = readGroups(new ModelBytes(data.bytes, data.file), mdl, vvdCount, layout);
      // The wrong layout can also land on zeros, which read as an empty group.
      if (groups.every(({ indices }) => indices.length > 0)) return groups;
      best ??= groups;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failure ??= error;
    }
  }
  if (best) return best;
  throw failure;
}
