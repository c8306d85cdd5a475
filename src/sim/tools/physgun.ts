import { clamp } from '../../core/math.ts';
import { invertQuat, multiplyQuat, quat, quatFromAngles, rotate, rotationVector, unrotate } from '../../core/quat.ts';
import { SOURCE_UNIT } from '../../core/units.ts';
import { addScaled, length, scale, subtract, type Vec3, vec3 } from '../../core/vec3.ts';
import type { Hit } from '../cast-types.ts';
import { castRay } from '../casts.ts';
import { Button } from '../command.ts';
import { keepClearOfLayers } from '../props/keep-clear.ts';
import type { Stage } from '../stage.ts';
import type { Grip, PlayerState, PropState } from '../state.ts';
import { eyePosition, viewDirection } from '../view.ts';
import type { Tool } from './tool.ts';

const RANGE = 4096 * SOURCE_UNIT;
const LEAST_DISTANCE = 40 * SOURCE_UNIT;
const WHEEL_STEP = 10 * SOURCE_UNIT;
/** The prop's velocity is set to close the gap to its target in this many seconds. */
const ARRIVAL_TIME = 0.05;
const MAX_SPEED = 5000 * SOURCE_UNIT;
/** Radians per second. Rapier allows no more than 45° a step. */
const MAX_SPIN = 40;

const _eye = vec3();
const _aim = vec3();
const _offset = vec3();
const _velocity = vec3();
const _spin = vec3();
const _goal = quat();
const _error = quat();

function limit(vector: Vec3, most: number): Vec3 {
  const size = length(vector);
  return size > most ? scale(vector, vector, most / size) : vector;
}

function aimedProp(stage: Stage, player: PlayerState): { prop: PropState; hit: Hit } | undefined {
  const hit = castRay(stage, {
    from: eyePosition(_eye, player),
    direction: viewDirection(_aim, player),
    maxDistance: RANGE,
  });
  const prop = hit?.prop === undefined ? undefined : stage.props.find(hit.prop);
  return hit && prop ? { prop, hit } : undefined;
}

function setFrozen({ region, events }: Stage, player: PlayerState, prop: PropState, frozen: boolean): void {
  if (prop.frozen === frozen) return;
  region.setFrozen(prop.id, frozen);
  events.push({ type: frozen ? 'freeze' : 'unfreeze', player: player.id, prop: prop.id });
}

function grab(stage: Stage, player: PlayerState): void {
  const aimed = aimedProp(stage, player);
  if (!aimed) return;
  const { prop, hit } = aimed;
  if (prop.id === player.groundProp || stage.state.players.some(({ grip }) => grip?.prop === prop.id)) return;
  setFrozen(stage, player, prop, false);
  player.grip = {
    prop: prop.id,
    anchor: unrotate(vec3(), subtract(_offset, hit.position, prop.position), prop.rotation),
    distance: Math.max(hit.distance, LEAST_DISTANCE),
    rotation: multiplyQuat(quat(), quatFromAngles(_goal, -player.yaw), prop.rotation),
  };
  stage.events.push({ type: 'grab', player: player.id, prop: prop.id });
}

/** Lets go. The prop keeps its velocity, which is all that a throw is. */
export function releaseGrip(stage: Stage, player: PlayerState): void {
  if (!player.grip) return;
  stage.events.push({ type: 'release', player: player.id, prop: player.grip.prop });
  player.grip = null;
  player.triggerSpent = true;
}

/** Steers by velocity and never by position, so the prop still collides with everything on its way. */
function carry(stage: Stage, player: PlayerState, grip: Grip, prop: PropState): void {
  const { region, world } = stage;
  const rate = 1 / Math.max(ARRIVAL_TIME, world.tick);
  multiplyQuat(_goal, quatFromAngles(_goal, player.yaw), grip.rotation);
  rotationVector(_spin, multiplyQuat(_error, _goal, invertQuat(_error, prop.rotation)));

  addScaled(_velocity, eyePosition(_eye, player), viewDirection(_aim, player), grip.distance);
  subtract(_velocity, _velocity, rotate(_offset, grip.anchor, _goal));
  scale(_velocity, subtract(_velocity, _velocity, prop.position), rate);
  // Half a step of gravity is what the step takes away, on average.
  _velocity.y += (world.gravity * world.tick) / 2;
  keepClearOfLayers(stage, prop, limit(_velocity, MAX_SPEED));
  region.setMotion(prop.id, _velocity, limit(scale(_spin, _spin, rate), MAX_SPIN));
}

export const physgun: Tool = {
  use(stage, player, { buttons, wheel }, pressed) {
    if (!(buttons & Button.fire)) {
      releaseGrip(stage, player);
      player.triggerSpent = false;
      const aimed = pressed & Button.reload ? aimedProp(stage, player) : undefined;
      if (aimed) setFrozen(stage, player, aimed.prop, false);
      return;
    }
    if (!player.grip && !player.triggerSpent) grab(stage, player);
    const { grip } = player;
    const prop = grip && stage.props.find(grip.prop);
    if (!grip || !prop) return;

    if (buttons & Button.altfire) {
      setFrozen(stage, player, prop, true);
      releaseGrip(stage, player);
    } else if (player.groundProp === prop.id) {
      // Riding the held prop would be flying.
      releaseGrip(stage, player);
    } else {
      grip.distance = clamp(grip.distance + wheel * WHEEL_STEP, LEAST_DISTANCE, RANGE);
      carry(stage, player, grip, prop);
    }
  },
  putAway: releaseGrip,
};
