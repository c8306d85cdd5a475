import type { Model, ModelShape } from '../../assets/model.ts';
import type { Hull } from '../../collision/hull.ts';
import { hullOfPoints, hullOfShape } from '../../collision/shape-hull.ts';
import type { Sphere } from '../../collision/touch-posed.ts';
import { type Bounds, emptyBounds, growBounds } from '../../core/bounds.ts';
import { cos, sin, TWO_PI } from '../../core/math.ts';
import { length, readVec3, type Vec3, vec3 } from '../../core/vec3.ts';
import type { PropState } from '../state.ts';

/** A model's collision at one prop's size. */
export interface PropShape {
  /** For the rigid-body engine. */
  readonly pieces: readonly ModelShape[];
  /** The same pieces, for our own casts. */
  readonly hulls: readonly Hull[];
  readonly hullBounds: readonly Bounds[];
  readonly spheres: readonly Sphere[];
  /** Of a ball around the prop's centre that holds all of it. */
  readonly radius: number;
  readonly material: string;
}

/** Our casts take a cylinder as a prism with this many sides, which is within 2% of its radius. */
const PRISM_SIDES = 16;
/** Sizes remembered per model. Most props share a few. */
const MAX_REMEMBERED = 64;

const remembered = new WeakMap<Model, Map<string, PropShape>>();

function stretchShape(shape: ModelShape, model: Model, size: Readonly<Vec3>): ModelShape {
  const stretch = ({ x, y, z }: Vec3) =>
    vec3((x / model.size.x) * size.x, (y / model.size.y) * size.y, (z / model.size.z) * size.z);
  if (shape.type === 'hull') {
    const factors = [size.x / model.size.x, size.y / model.size.y, size.z / model.size.z];
    return { type: 'hull', points: shape.points.map((value, index) => value * factors[index % 3]) };
  }
  const center = stretch(shape.center);
  if (shape.type === 'box') return { type: 'box', center, half: stretch(shape.half) };
  const { x: radius, y: halfHeight } = stretch(vec3(shape.radius, shape.type === 'cylinder' ? shape.halfHeight : 0));
  return shape.type === 'sphere'
    ? { type: 'sphere', center, radius }
    : { type: 'cylinder', center, radius, halfHeight };
}

function hullOfPiece(piece: ModelShape): Hull | undefined {
  if (piece.type !== 'cylinder') return hullOfShape(piece);
  const { center, radius, halfHeight } = piece;
  const corners = Array.from({ length: PRISM_SIDES * 2 }, (_, n) => {
    const angle = ((n >> 1) / PRISM_SIDES) * TWO_PI;
    return [
      center.x + cos(angle) * radius,
      center.y + (n & 1 ? halfHeight : -halfHeight),
      center.z + sin(angle) * radius,
    ];
  });
  return hullOfPoints(corners.flat());
}

function buildShape(model: Model, size: Readonly<Vec3>): PropShape {
  const pieces = model.shapes.map((shape) => stretchShape(shape, model, size));
  const hulls = pieces.flatMap((piece) => hullOfPiece(piece) ?? []);
  const spheres = pieces.filter((piece) => piece.type === 'sphere');
  let radius = Math.max(0, ...spheres.map((sphere) => length(sphere.center) + sphere.radius));
  const hullBounds = hulls.map(({ vertices }) => {
    const bounds = emptyBounds();
    for (let i = 0; i < vertices.length; i += 3) {
      const corner = readVec3(vec3(), vertices, i);
      radius = Math.max(radius, length(corner));
      growBounds(bounds, corner);
    }
    return bounds;
  });
  return { pieces, hulls, hullBounds, spheres, radius, material: model.material };
}

export function createPropShape(model: Model, size: Readonly<Vec3>): PropShape {
  const shapes = remembered.get(model) ?? new Map<string, PropShape>();
  remembered.set(model, shapes);
  const key = `${size.x} ${size.y} ${size.z}`;
  if (!shapes.has(key)) {
    if (shapes.size >= MAX_REMEMBERED) shapes.clear();
    shapes.set(key, buildShape(model, size));
  }
  return shapes.get(key)!;
}

/** A prop's flat-sided pieces, in its own space. */
export function propHulls(sim: { model(name: string): Model }, prop: Readonly<PropState>): readonly Hull[] {
  return createPropShape(sim.model(prop.model), prop.size).hulls;
}
