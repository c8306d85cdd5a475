import { Contents } from '../../collision/contents.ts';
import { createTrace, resetTrace, setBoxShape, setRayShape, setSphereShape } from '../../collision/trace.ts';
import { addScaled, copyVec3, dot, length, scale, subtract, vec3 } from '../../core/vec3.ts';
import type { ActiveProp } from '../physics/region.ts';
import type { Stage } from '../stage.ts';
import type { PropState } from '../state.ts';

// Rapier stops a fast body at fixed colliders by itself. Its CCD between bodies lets two that both have it pass
// through each other, so those meetings are found and settled here, before its step.

/** Blows that one prop may take in a tick. After the last it is stopped, as it is caught between two things. */
const MAX_BLOWS = 4;

const _trace = createTrace();
const _closing = vec3();
const _normal = vec3();
const _vector = vec3();
const _point = vec3();
const _first = { fraction: 1, normal: vec3() };

/** Closing by more than this in a step, a prop could end it too deep in another to be pushed back the right way. */
function safeTravel({ size }: PropState): number {
  return Math.min(size.x, size.y, size.z) / 4;
}

function isFast(prop: PropState, tick: number): boolean {
  return prop.role === 'prop' && length(prop.velocity) * tick > safeTravel(prop);
}

/** The first prop that this one would meet hard in the next step. The moment and the normal are left in `_first`. */
function findBlow(stage: Stage, { prop, shape }: ActiveProp): PropState | undefined {
  const { tick } = stage.world;
  const travel = safeTravel(prop);
  let first: PropState | undefined;
  _first.fraction = 1;
  _trace.mask = Contents.BlocksProps;
  if (shape.hulls.length === 0) setSphereShape(_trace, shape.radius);
  else setBoxShape(_trace, scale(_vector, prop.size, 0.5), prop.rotation);

  for (const other of stage.state.props) {
    if (other === prop || other.role === 'pickup' || !(other.blocks & Contents.BlocksProps)) continue;
    scale(_trace.delta, subtract(_closing, prop.velocity, other.velocity), tick);
    if (dot(_trace.delta, _trace.delta) <= travel * travel) continue;
    if (prop.collision === 'continuous' && isFast(other, tick)) continue;
    // A mover's state is already where this step will take it.
    addScaled(_trace.from, prop.position, other.velocity, other.role === 'mover' ? tick : 0);
    resetTrace(_trace);
    stage.props.traceOne(_trace, other.id);
    if (!_trace.hit || _trace.fraction >= _first.fraction || -dot(_trace.delta, _trace.normal) <= travel) continue;
    if (stage.links.of(prop.id).some(({ a, b, type }) => type !== 'rope' && (a === other.id || b === other.id)))
      continue;
    first = other;
    _first.fraction = _trace.fraction;
    copyVec3(_first.normal, _trace.normal);
  }
  return first;
}

/** Whether a layer is in the way before the blow. */
function isShielded({ world }: Stage, { position, velocity }: PropState): boolean {
  resetTrace(_trace);
  setRayShape(_trace);
  copyVec3(_trace.from, position);
  scale(_trace.delta, velocity, world.tick * _first.fraction);
  world.trace(_trace);
  return _trace.hit;
}

/** Brings the two into contact and exchanges their momentum. The step then carries them apart. */
function settleBlow(stage: Stage, { prop, shape }: ActiveProp, other: PropState): void {
  const { region, world } = stage;
  const normal = copyVec3(_normal, _first.normal);
  const time = world.tick * _first.fraction;
  const yields = other.role === 'prop' && !other.frozen;
  subtract(_closing, prop.velocity, other.velocity);
  const bothTravel = yields && isFast(other, world.tick);
  addScaled(prop.position, prop.position, bothTravel ? prop.velocity : _closing, time);
  region.followState(prop.id);
  if (bothTravel) {
    addScaled(other.position, other.position, other.velocity, time);
    region.followState(other.id);
  }

  const speed = -dot(_closing, normal);
  const impulse = ((1 + Math.max(prop.bounce, other.bounce)) * speed) / (1 / prop.mass + (yields ? 1 / other.mass : 0));
  addScaled(_point, prop.position, normal, -safeTravel(prop) * 2);
  region.applyImpulse(prop.id, scale(_vector, normal, impulse));
  if (yields) region.applyImpulse(other.id, scale(_vector, normal, -impulse), _point);
  stage.events.push({
    type: 'impact',
    prop: prop.id,
    position: { ..._point },
    material: shape.material,
    speed: impulse / prop.mass,
    mass: prop.mass,
  });
}

/** Keeps a continuous prop from passing through other props in the next step. */
export function guardFastProp(stage: Stage, active: ActiveProp): void {
  const { prop } = active;
  for (let blows = 0; ; blows++) {
    const other = findBlow(stage, active);
    if (!other || isShielded(stage, prop) || (isFast(other, stage.world.tick) && isShielded(stage, other))) return;
    if (blows === MAX_BLOWS) {
      stage.region.setMotion(prop.id, other.velocity, prop.spin);
      return;
    }
    settleBlow(stage, active, other);
  }
}
