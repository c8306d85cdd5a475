import type { Model, ModelShape } from '../../../assets/model.ts';
import type { Mesh } from '../../../assets/surface.ts';
import { Contents } from '../../../collision/contents.ts';
import { brushHull, hullShape } from '../../../collision/hull.ts';
import type { BrushSet } from '../../../collision/solid-data.ts';
import { InputError } from '../../../core/errors.ts';
import { clamp } from '../../../core/math.ts';
import { fromTriple, subtract, toTriple, vec3 } from '../../../core/vec3.ts';
import { type Entity, numberOf, numbersOf, tripleOf } from '../formats/entities.ts';
import { boxOf, originOf, type Point, rotationOf, scaled, sum, toRotate, turned } from './keys.ts';

/** A model, and how an entity wears it. */
export interface Look {
  model: string;
  size: Point;
  /** Where its centre is in the entity's own frame. */
  center: Point;
  /** `Contents` bits. */
  blocks: number;
  visible: boolean;
  color?: string;
}

/** What stands in for a model that is missing, where nothing is better than a guess. */
export const NO_MODEL: Model = { size: vec3(0.1, 0.1, 0.1), shapes: [], material: '', meshes: () => [] };

/** In kg/m³: about that of a wooden crate with something in it. */
const DENSITY = 300;

const toSize = ([x, y, z]: Point): Point => [clamp(x, 0.001, 1e4), clamp(y, 0.001, 1e4), clamp(z, 0.001, 1e4)];

function shapesOf(brushes: BrushSet, center: Point): ModelShape[] {
  return [...brushes.contents.keys()].flatMap((index): ModelShape[] => {
    const hull = brushHull(brushes, index);
    const shape = hull && hullShape(hull);
    if (shape?.type === 'box') return [{ ...shape, center: subtract(vec3(), shape.center, fromTriple(center)) }];
    return hull ? [{ type: 'hull', points: hull.vertices.map((part, at) => part - center[at % 3]) }] : [];
  });
}

/** A brush entity as a model. Its hulls and meshes are made when they are first needed. */
export function createBrushModel(
  brushes: BrushSet,
  material: string,
  loadMeshes: (isSketch: boolean) => Promise<Mesh[]>,
) {
  const { min, max } = boxOf(brushes);
  const center = scaled(sum(min, max), 0.5);
  const size = toSize(sum(max, scaled(min, -1)));
  let shapes: ModelShape[] | undefined;
  let meshes: Mesh[] = [];
  let loading: Promise<void> | undefined;
  let sketching: Promise<void> | undefined;
  const load = async (isSketch: boolean) => {
    const loaded = await loadMeshes(isSketch).catch((error) => {
      // The map's own geometry reports a damaged lump.
      if (error instanceof InputError) return [];
      throw error;
    });
    if (isSketch && meshes.length > 0) return;
    meshes = loaded.map((mesh) => ({ ...mesh, positions: mesh.positions.map((part, at) => part - center[at % 3]) }));
  };
  const model: Model = {
    size: fromTriple(size),
    get shapes() {
      shapes ??= shapesOf(brushes, center);
      return shapes;
    },
    material,
    body: { mass: clamp(size[0] * size[1] * size[2] * DENSITY, 0.5, 50_000) },
    meshes: () => meshes,
    prepare: () => (loading ??= load(false)),
    sketch: () => (sketching ??= load(true)),
  };
  const blocks = brushes.contents.reduce((all, contents) => all | contents, 0) & Contents.Solid;
  return { model, look: { size, center, blocks } };
}

export function studioLook(entity: Entity, name: string, model: Model, center = vec3()): Look {
  const stretch = clamp(numberOf(entity, 'modelscale') || 1, 0.01, 100);
  const bytes = numbersOf(entity, 'rendercolor').slice(0, 3);
  const isTinted = bytes.length === 3 && bytes.some((byte) => byte > 0);
  const hex = bytes.map((byte) =>
    Math.round(clamp(byte, 0, 255))
      .toString(16)
      .padStart(2, '0'),
  );
  return {
    model: name,
    size: toSize(scaled(toTriple(model.size), stretch)),
    center: scaled(toTriple(center), stretch),
    blocks: Contents.Solid,
    visible: true,
    color: isTinted ? `#${hex.join('')}` : undefined,
  };
}

/** The keys that a prop and a solid entity share. */
export function placeLook(entity: Entity, { model, size, center, color }: Look) {
  const rotation = rotationOf(tripleOf(entity, 'angles'));
  return { model, size, color, at: sum(originOf(entity), turned(center, rotation)), rotate: toRotate(rotation) };
}

export function solidKeys(entity: Entity, look: Look) {
  const kinds = [
    ['players', Contents.BlocksPlayers],
    ['props', Contents.BlocksProps],
    ['rays', Contents.BlocksRays],
  ] as const;
  const blocks = kinds.filter(([, bit]) => look.blocks & bit).map(([kind]) => kind);
  return Object.assign(placeLook(entity, look), { visible: look.visible, blocks });
}
