import { Contents } from '../../collision/contents.ts';
import { createTrace, resetTrace, setBoxShape, setRayShape, setSphereShape } from '../../collision/trace.ts';
import { addScaled, dot, readVec3, scale, type Vec3, vec3 } from '../../core/vec3.ts';
import type { Stage } from '../stage.ts';
import type { PropState } from '../state.ts';
import { toWorld } from './pose.ts';

/** Speed into a surface, in m/s, that is left to the rigid-body engine, so that the prop presses and pivots on it. */
const PRESS_SPEED = 0.6;
/** Enough for a corner. */
const PASSES = 3;

const _trace = createTrace();
const _corner = vec3();

/** For the shape in `_trace`, centred on a point in the prop's own space. */
function clip({ world, props }: Stage, prop: Readonly<PropState>, center: Readonly<Vec3>, velocity: Vec3): void {
  _trace.mask = Contents.BlocksProps;
  toWorld(_trace.from, center, prop);
  for (let pass = 0; pass < PASSES; pass++) {
    resetTrace(_trace);
    scale(_trace.delta, velocity, world.tick);
    world.trace(_trace);
    props.trace(_trace, prop.id, true);
    const excess = _trace.hit ? -dot(velocity, _trace.normal) * (1 - _trace.fraction) - PRESS_SPEED : 0;
    if (excess <= 1e-9) return;
    addScaled(velocity, velocity, _trace.normal, excess);
  }
}

/**
 * Cuts a driven prop's velocity down to what brings it up to a layer, a mover or a frozen prop within the step.
 * Rapier sees a contact only after the step that makes it, so a prop driven hard at one would sink in, or pass.
 */
export function keepClearOfFixtures(stage: Stage, prop: Readonly<PropState>, velocity: Vec3): void {
  const { pieces, hulls } = stage.props.shapeOf(prop.id);
  for (const piece of pieces) {
    if (piece.type === 'box') setBoxShape(_trace, piece.half, prop.rotation);
    else if (piece.type === 'sphere') setSphereShape(_trace, piece.radius);
    else continue;
    clip(stage, prop, piece.center, velocity);
  }
  if (pieces.every(({ type }) => type === 'box' || type === 'sphere')) return;

  // Layers are swept by boxes and spheres only, so any other shape is felt for by its corners.
  setRayShape(_trace);
  for (const { vertices } of hulls) {
    for (let i = 0; i < vertices.length; i += 3)
      clip(stage, prop, scale(_corner, readVec3(_corner, vertices, i), 0.98), velocity);
  }
}
