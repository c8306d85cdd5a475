import { type Affine, composeAffine, createAffine, transformPoints } from '../../../assets/affine.ts';
import type { Bounds } from '../../../core/bounds.ts';
import { DEGREE } from '../../../core/math.ts';
import { type Quat, quat } from '../../../core/quat.ts';
import { fromSourcePoint } from '../../../core/units.ts';
import { toTriple, type Vec3, vec3 } from '../../../core/vec3.ts';
import { quatFromEuler } from '../formats/animation-values.ts';
import type { StaticPropRecord } from '../formats/game-lump.ts';
import { boundsOf, cornersOf, toPoints } from '../models/model-shapes.ts';

export interface Placement {
  position: Vec3;
  rotation: Quat;
  /** Both, and the scale. */
  place: Affine;
}

export function placementOf({ origin, angles: [pitch, yaw, roll], scale }: StaticPropRecord): Placement {
  const position = fromSourcePoint(vec3(), ...origin);
  const { x, y, z, w } = quatFromEuler(quat(), roll * DEGREE, pitch * DEGREE, yaw * DEGREE);
  const rotation = quat(x, z, -y, w);
  const place = composeAffine(createAffine(), position, rotation).map((value, n) =>
    n % 4 === 3 ? value : value * scale,
  );
  return { position, rotation, place };
}

export function boxPoints(bounds: Bounds): Float64Array {
  return Float64Array.from(cornersOf(bounds).flatMap(toTriple));
}

export function placedBounds(place: Affine, points: Float64Array): Bounds {
  return boundsOf(toPoints(transformPoints(place, points)));
}
