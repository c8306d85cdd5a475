import { copyVec3, vec3 } from '../core/vec3.ts';
import { type Contact, offerHit, type Trace } from './trace.ts';

/** An overlap of less than this, in metres, is only touching: feet placed exactly on a floor are not inside it. */
export const TOUCHING = 1e-7;

/** Closing on a surface by less than this, in metres over a whole trace, is rounding error and not approach. */
export const PARALLEL = 1e-11;

/** How a trace meets one convex solid. */
export interface Touch extends Contact {
  /** False if the shape starts inside and is on its way out. */
  blocks: boolean;
  /** How far inside it starts; `normal` is then the way out. */
  depth: number;
  /** Set by `touchPlanes`: the index of the plane that was met. */
  plane: number;
}

export function createTouch(): Touch {
  return { fraction: 1, normal: vec3(), blocks: false, depth: 0, plane: 0 };
}

/** Records the touch in the trace, and says whether it is now the trace's hit. */
export function offerTouch(trace: Trace, touch: Readonly<Touch>): boolean {
  const inside = touch.depth > TOUCHING;
  if (inside && touch.depth > trace.depth) {
    trace.depth = touch.depth;
    copyVec3(trace.escape, touch.normal);
  }
  return (touch.blocks || (inside && trace.stopInside)) && offerHit(trace, touch);
}
