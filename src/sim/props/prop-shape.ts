import type { Model, ModelShape } from '../../assets/model.ts';
import { boxHull, type Hull } from '../../collision/hull.ts';
import type { Sphere } from '../../collision/touch-posed.ts';
import { add, length, subtract, type Vec3, vec3 } from '../../core/vec3.ts';

type Piece = Extract<ModelShape, { type: 'box' | 'sphere' }>;

/** A model's collision at one prop's size. */
export interface PropShape {
  /** For the rigid-body engine. */
  readonly pieces: readonly Piece[];
  /** The same pieces, for our own casts. */
  readonly hulls: readonly Hull[];
  readonly spheres: readonly Sphere[];
  /** Of a ball around the prop's centre that holds all of it. */
  readonly radius: number;
  readonly material: string;
}

export function createPropShape(model: Model, size: Readonly<Vec3>): PropShape {
  const stretch = ({ x, y, z }: Vec3) =>
    vec3((x / model.size.x) * size.x, (y / model.size.y) * size.y, (z / model.size.z) * size.z);
  const pieces = model.shapes
    .filter((shape) => shape.type === 'box' || shape.type === 'sphere')
    .map(
      (shape): Piece =>
        shape.type === 'box'
          ? { type: 'box', center: stretch(shape.center), half: stretch(shape.half) }
          : { type: 'sphere', center: stretch(shape.center), radius: (shape.radius / model.size.x) * size.x },
    );
  return {
    pieces,
    hulls: pieces
      .filter((piece) => piece.type === 'box')
      .map(({ center, half }) => boxHull(subtract(vec3(), center, half), add(vec3(), center, half))),
    spheres: pieces.filter((piece) => piece.type === 'sphere'),
    radius: Math.max(
      ...pieces.map((piece) => length(piece.center) + (piece.type === 'box' ? length(piece.half) : piece.radius)),
    ),
    material: model.material,
  };
}
