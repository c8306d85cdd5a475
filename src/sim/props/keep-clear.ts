import { Contents } from '../../collision/contents.ts';
import { createTrace, resetTrace, setBoxShape, setSphereShape } from '../../collision/trace.ts';
import { rotate } from '../../core/quat.ts';
import { add, addScaled, dot, scale, type Vec3 } from '../../core/vec3.ts';
import type { Stage } from '../stage.ts';
import type { PropState } from '../state.ts';

/** Speed into a surface, in m/s, that is left to the rigid-body engine, so that the prop presses and pivots on it. */
const PRESS_SPEED = 0.6;
/** Enough for a corner. */
const PASSES = 3;

const _trace = createTrace();

/**
 * Cuts a driven prop's velocity down to what brings it up to a layer within the step. Rapier sees a contact only
 * after the step that makes it, so a prop that is driven hard at a wall would sink in up to its centre.
 */
export function keepClearOfLayers({ world, props }: Stage, prop: Readonly<PropState>, velocity: Vec3): void {
  const trace = _trace;
  trace.mask = Contents.BlocksProps;
  for (const piece of props.shapeOf(prop.id).pieces) {
    if (piece.type === 'box') setBoxShape(trace, piece.half, prop.rotation);
    else setSphereShape(trace, piece.radius);
    add(trace.from, rotate(trace.from, piece.center, prop.rotation), prop.position);

    for (let pass = 0; pass < PASSES; pass++) {
      resetTrace(trace);
      scale(trace.delta, velocity, world.tick);
      world.trace(trace);
      const excess = trace.hit ? -dot(velocity, trace.normal) * (1 - trace.fraction) - PRESS_SPEED : 0;
      if (excess <= 1e-9) break;
      addScaled(velocity, velocity, trace.normal, excess);
    }
  }
}
