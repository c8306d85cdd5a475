import { Contents } from '../../collision/contents.ts';
import { createTrace, resetTrace } from '../../collision/trace.ts';
import { clamp } from '../../core/math.ts';
import { rotate } from '../../core/quat.ts';
import { add, addScaled, scale, setVec3, vec3 } from '../../core/vec3.ts';
import type { ActiveProp } from '../physics/region.ts';
import type { Stage } from '../stage.ts';

/** Shares of speed and of spin lost per second, fully under water. */
const WATER_DRAG = 3;
const WATER_SPIN_DRAG = 3;
/** More drag for each m/s. Without it a light prop that has plunged in leaps out again. */
const PLUNGE_DRAG = 2.5;
/** Falling in faster than this, in m/s, makes a splash. */
export const SPLASH_SPEED = 2;

const _trace = createTrace();
const _point = vec3();
const _center = vec3();
const _velocity = vec3();
const _spin = vec3();
const _axes = [vec3(), vec3(), vec3()];

/** The height of the water's surface over a prop that is at least partly in it. */
function surfaceOver({ world }: Stage, { prop: { position }, shape: { radius } }: ActiveProp): number {
  resetTrace(_trace);
  _trace.mask = Contents.Water;
  _trace.stopInside = true;
  setVec3(_trace.from, position.x, position.y + radius, position.z);
  setVec3(_trace.delta, 0, -2 * radius, 0);
  world.trace(_trace);
  return _trace.from.y + _trace.delta.y * _trace.fraction;
}

/** Lifts each eighth of the prop's box by how much of it is under water, so a plank lies flat and a boat rights itself. */
export function floatProp(stage: Stage, active: ActiveProp): void {
  const { world, region } = stage;
  const { prop } = active;
  const { position, size, velocity } = prop;
  setVec3(_point, position.x, position.y - Math.min(size.x, size.y, size.z) * 0.49, position.z);
  if (!(world.contentsAt(_point, Contents.Water) & Contents.Water)) return;

  const surface = surfaceOver(stage, active);
  if (velocity.y < -SPLASH_SPEED && _point.y - velocity.y * world.tick > surface) {
    stage.events.push({ type: 'splash', position: vec3(position.x, surface, position.z), speed: -velocity.y });
  }
  rotate(_axes[0], setVec3(_axes[0], size.x / 4, 0, 0), prop.rotation);
  rotate(_axes[1], setVec3(_axes[1], 0, size.y / 4, 0), prop.rotation);
  rotate(_axes[2], setVec3(_axes[2], 0, 0, size.z / 4), prop.rotation);
  const height = 2 * (Math.abs(_axes[0].y) + Math.abs(_axes[1].y) + Math.abs(_axes[2].y));
  let under = 0;
  setVec3(_center, 0, 0, 0);
  for (let eighth = 0; eighth < 8; eighth++) {
    setVec3(_point, 0, 0, 0);
    for (let axis = 0; axis < 3; axis++) addScaled(_point, _point, _axes[axis], (eighth >> axis) & 1 ? 1 : -1);
    const share = clamp((surface - position.y - _point.y) / height + 0.5, 0, 1) / 8;
    addScaled(_center, _center, _point, share);
    under += share;
  }
  if (under === 0) return;

  scale(_velocity, velocity, 1 / (1 + (WATER_DRAG + PLUNGE_DRAG * Math.abs(velocity.y)) * under * world.tick));
  scale(_spin, prop.spin, 1 / (1 + WATER_SPIN_DRAG * under * world.tick));
  region.setMotion(prop.id, _velocity, _spin, false);
  const lift = prop.mass * world.gravity * prop.gravityScale * prop.buoyancy * under * world.tick;
  region.applyImpulse(
    prop.id,
    setVec3(_velocity, 0, lift, 0),
    add(_center, scale(_center, _center, 1 / under), position),
    false,
  );
}
