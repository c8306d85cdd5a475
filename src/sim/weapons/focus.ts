import { addScaled, distance, subtract, type Vec3, vec3 } from '../../core/vec3.ts';
import type { SimulationEvent } from '../events.ts';
import { anglesAlong, viewDirection } from '../view.ts';

/** Where a shooter believed their eye to be, and how many metres along their aim they saw someone hit. */
export interface Focus {
  eye: Readonly<Vec3>;
  range: number;
}

/** In metres. From further off than this, it is no longer the same shot. */
const FARTHEST = 2;

type Angles = { yaw: number; pitch: number };

/** From what one command caused on the shooter's screen. Undefined if it hit no player. */
export function focusOf(events: readonly SimulationEvent[]): Focus | undefined {
  const eye = events.find((event) => event.type === 'shot')?.position;
  if (!eye) return undefined;
  const ranges = events.flatMap((event) =>
    event.type === 'strike' && event.victim ? distance(eye, event.position) : [],
  );
  return ranges.length > 0 ? { eye, range: (Math.min(...ranges) + Math.max(...ranges)) / 2 } : undefined;
}

/**
 * Turns the aim of a shooter who has been shoved, and does not know it yet, onto the point that they aimed at.
 * The shot still leaves their true eye with its whole spread, so a false focus gains only what turning would.
 */
export function refocus(aim: Angles, eye: Readonly<Vec3>, focus: Focus | undefined): Angles {
  const off = focus ? distance(eye, focus.eye) : 0;
  if (!focus || off === 0 || off > FARTHEST) return aim;
  const way = subtract(vec3(), focus.eye, eye);
  return anglesAlong(addScaled(way, way, viewDirection(vec3(), aim), focus.range));
}
