import { fitCollider } from '../../assets/fit/fit-collider.ts';
import { GLB_LIMITS } from '../../assets/gltf/limits.ts';
import { type Matrix, multiplyMatrix } from '../../assets/gltf/matrix.ts';
import { mergeMesh } from '../../assets/gltf/merge-mesh.ts';
import type { Placed } from '../../assets/gltf/scene.ts';
import type { Model } from '../../assets/model.ts';
import { findSurfaceKind } from '../../assets/sounds/surface-kinds.ts';
import { check, documentOf } from '../../core/document.ts';
import { InputError } from '../../core/errors.ts';
import { hashData } from '../../core/hash.ts';
import { parseJson } from '../../core/json.ts';
import { clamp, cos, DEGREE, sin } from '../../core/math.ts';
import { memberOf, sameWord } from '../../core/schema.ts';
import { add, scale, subtract, toTriple, vec3 } from '../../core/vec3.ts';
import { type EntityFile, entitySchema } from '../../world/entity-definition.ts';
import { type PropFile, propSchema } from '../../world/prop-definition.ts';
import type { Part, Scene } from './scene.ts';
import { boundsOf, boundsOfEmpty, originOf, yawOf } from './shapes.ts';

/** In kilograms for each cubic metre, as for a model's file. */
const DENSITY = 200;
const WITH_MODELS = ['prop', 'door', 'platform', 'button', 'rotor'];

export type ModelBody = Pick<Model, 'size' | 'shapes' | 'material' | 'body'>;

/** A part that moves, as a model: its primitives around its centre, with its yaw taken out. */
export interface Moving {
  /** The same for copies that differ only in place and yaw. */
  key: string;
  primitives: Placed[];
  center: readonly [number, number, number];
  size: readonly [number, number, number];
}

export function movingOf({ glb }: Scene, { role, matrix, primitives }: Part): Moving | undefined {
  if (!WITH_MODELS.includes(role.kind) || primitives.length === 0 || memberOf(role.keys, 'model')) return undefined;
  const [sine, cosine, origin] = [sin(yawOf(matrix)), cos(yawOf(matrix)), originOf(matrix)];
  const shift = (x: number, y: number, z: number): Matrix => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];
  const through = (first: Matrix, list: readonly Placed[]) =>
    list.map((placed) => ({ ...placed, joints: undefined, matrix: multiplyMatrix(first, placed.matrix) }));
  const unturn = multiplyMatrix(
    [cosine, 0, sine, 0, 0, 1, 0, 0, -sine, 0, cosine, 0, 0, 0, 0, 1],
    shift(-origin.x, -origin.y, -origin.z),
  );
  const upright = through(unturn, primitives);
  const { min, max } = boundsOf([mergeMesh(glb, upright, undefined)]);
  const { x, y, z } = scale(vec3(), add(vec3(), min, max), 0.5);
  const centred = through(shift(-x, -y, -z), upright);
  const [width, height, depth] = toTriple(subtract(vec3(), max, min)).map((side) =>
    Math.max(side, GLB_LIMITS.thickness),
  );
  return {
    key: hashData(centred.map(({ primitive, matrix: own }) => [primitive, own.map((cell) => Math.round(cell * 1e4))])),
    primitives: centred,
    center: [origin.x + cosine * x + sine * z, origin.y + y, origin.z - sine * x + cosine * z],
    size: [width, height, depth],
  };
}

export function bodyOf({ glb }: Scene, { primitives, size }: Moving): ModelBody {
  const { positions, indices } = mergeMesh(glb, primitives, undefined);
  const { shapes, volume } = fitCollider(
    [{ positions: Float32Array.from(positions), indices }],
    vec3(...size),
    GLB_LIMITS,
  );
  const material =
    findSurfaceKind(glb.description.materials[primitives[0].primitive.material ?? -1]?.name ?? '') ?? 'plastic';
  return {
    size: vec3(...size),
    shapes,
    material,
    body: { mass: Math.round(clamp(volume * DENSITY, 0.2, 2000) * 10) / 10 },
  };
}

/** Of a node's custom properties, those that a schema has. Blender has no nesting, so text that is JSON is read as such. */
function keysFor(shape: object, keys: Record<string, unknown>): Record<string, unknown> {
  const parsed = (value: unknown) => {
    try {
      return typeof value === 'string' && /^\s*[[{]/.test(value) ? parseJson(value, String) : value;
    } catch {
      return value;
    }
  };
  const names = Object.keys(shape).filter((name) => name !== 'type');
  return Object.fromEntries(
    Object.entries(keys).flatMap(([written, value]) =>
      names.flatMap((name) => (sameWord(name, written) ? [[name, parsed(value)]] : [])),
    ),
  );
}

function checked<Written>(written: Written, schema: Parameters<typeof check>[1], { role }: Part): Written {
  try {
    check(documentOf(written, ''), schema);
    return written;
  } catch (error) {
    const { problem, place } = error as InputError;
    throw new InputError(problem, { place: `node ${JSON.stringify(role.id)}${place ? `, ${place}` : ''}` });
  }
}

export function propOf(part: Part, id: string, moving: Moving | undefined, model: string): PropFile {
  const { role, matrix } = part;
  const named = memberOf(role.keys, 'prop');
  const own = moving
    ? { model, at: moving.center }
    : { model: typeof named === 'string' ? named : undefined, at: toTriple(originOf(matrix)) };
  const written = { id, ...own, rotate: [0, yawOf(matrix) / DEGREE, 0], ...keysFor(propSchema.shape, role.keys) };
  return checked(written, propSchema, part) as PropFile;
}

export function entityOf(
  { glb }: Scene,
  part: Part,
  id: string,
  moving: Moving | undefined,
  model: string,
): EntityFile {
  const { role, matrix, primitives } = part;
  const { shape } = entitySchema.options.find((option) =>
    option.shape.type.options.some((type) => type === role.kind),
  )!;
  const { min, max } =
    primitives.length > 0 ? boundsOf([mergeMesh(glb, primitives, undefined)]) : boundsOfEmpty(matrix);
  const at = moving?.center ?? toTriple(originOf(matrix));
  const all = {
    ...{ id, at, min: toTriple(min), max: toTriple(max), yaw: yawOf(matrix) / DEGREE },
    ...{
      size: moving?.size ?? toTriple(subtract(vec3(), max, min)),
      model: moving && model,
      pivot: toTriple(originOf(matrix)),
    },
  };
  // A mapper knows how far a thing should go, and not where its centre is.
  const move = memberOf(role.keys, 'move');
  const path = Array.isArray(move) ? [at.map((part, axis) => part + move[axis])] : undefined;
  const written = { type: role.kind, ...keysFor(shape, { ...all, path }), ...keysFor(shape, role.keys) };
  return checked(written, entitySchema, part) as EntityFile;
}
