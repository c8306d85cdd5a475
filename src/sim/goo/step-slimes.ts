import { Contents } from '../../collision/contents.ts';
import { createTrace, resetTrace, setSphereShape } from '../../collision/trace.ts';
import { atan2, clamp, cos, sin, TWO_PI } from '../../core/math.ts';
import {
  addScaled,
  copyVec3,
  distance,
  dot,
  length,
  scale,
  setVec3,
  subtract,
  type Vec3,
  vec3,
} from '../../core/vec3.ts';
import { damagePlayer } from '../health.ts';
import type { Stage } from '../stage.ts';
import {
  canBeTouched,
  chance,
  cube,
  cubeRoot,
  hasFallen,
  mixColors,
  nearestOfPlayer,
  removeBlobs,
  sweep,
} from './blobs.ts';
import type { Slime } from './goo-state.ts';
import { SLIME_SEAT } from './measures.ts';
import { announce, killSlime, MOST_WOUNDS, strikeSlime } from './slimes.ts';

/** Metres within which a slime notices a player to chase, and that a tame one strays from its home. */
const SIGHT = 40;
const ROAMING = 3.5;
/** At rest it turns to a player within this many metres. */
const WATCHING = 15;
/** It sticks to ground whose normal is more upright than this. */
const FOOTING = 0.6;
const BITE_SECONDS = 0.5;
/** Between hops out of water. */
const SWIM_SECONDS = 1.5;
/** A prop faster than this, in m/s, is a blow. */
const BLOW_SPEED = 5;
/** Wounds heal, and a slime at rest looks for its ground, once in this many ticks. */
const SLOW_TICKS = 10;
const HEALING_SECONDS = 20;
/** Merging stops here, in metres. */
const LARGEST = 8;
const PROBE = vec3(0, -0.05, 0);

const _delta = vec3();
const _touch = createTrace();

function nearestPlayer({ state }: Stage, slime: Slime, within: number): Vec3 | undefined {
  let found: Vec3 | undefined;
  let least = within + slime.radius;
  for (const player of state.players) {
    const apart = distance(player.position, slime.position);
    if (!canBeTouched(player) || apart >= least) continue;
    found = player.position;
    least = apart;
  }
  return found;
}

/** Its pieces look for each other. */
function nearestKin({ state: { goo, tick } }: Stage, slime: Slime): Vec3 | undefined {
  if (tick < slime.mergeAt) return undefined;
  const isKin = (other: Slime) => other !== slime && other.origin === slime.origin && other.name === slime.name;
  return goo.slimes.find((other) => isKin(other) && distance(other.position, slime.position) < SIGHT)?.position;
}

function hop(stage: Stage, slime: Slime): void {
  const { position, velocity, radius, id } = slime;
  const prey = slime.chases ? nearestPlayer(stage, slime, SIGHT) : undefined;
  const hasStrayed = distance(position, slime.home) > ROAMING + radius;
  const goal = prey ?? nearestKin(stage, slime) ?? (hasStrayed ? slime.home : undefined);
  const rise = Math.sqrt(2 * Math.abs(stage.world.gravity) * (0.3 + 0.45 * radius + 0.3 * chance(stage, id, 2)));
  const flight = Math.max(0.2, (2 * rise) / Math.max(1, stage.world.gravity));
  let speed = (prey ? 3.2 : 1.2) + 0.6 * radius;
  if (goal) {
    setVec3(_delta, goal.x - position.x, 0, goal.z - position.z);
    slime.yaw = atan2(-_delta.x, -_delta.z);
    speed = Math.min(speed, length(_delta) / flight);
  } else {
    slime.yaw = (chance(stage, id, 3) - 0.5) * TWO_PI;
  }
  setVec3(velocity, -sin(slime.yaw) * speed, rise, -cos(slime.yaw) * speed);
  slime.grounded = false;
  announce(stage, slime, 'hop');
}

function land(stage: Stage, slime: Slime): void {
  const rest = (slime.chases ? 0.35 : 1) * (1 + 2 * chance(stage, slime.id, 4));
  if (slime.velocity.y < -1.5) announce(stage, slime, 'land');
  slime.hopAt = stage.state.tick + stage.ticksIn(rest);
  slime.grounded = true;
  const watched = nearestPlayer(stage, slime, WATCHING);
  if (watched) slime.yaw = atan2(slime.position.x - watched.x, slime.position.z - watched.z);
  setVec3(slime.velocity, 0, 0, 0);
}

function fly(stage: Stage, slime: Slime): void {
  const { position, velocity } = slime;
  const { tick, gravity } = stage.world;
  const floats = stage.world.contentsAt(position, Contents.Water) & Contents.Water;
  if (floats && stage.state.tick >= slime.hopAt) {
    hop(stage, slime);
    slime.hopAt = stage.state.tick + stage.ticksIn(SWIM_SECONDS);
  }
  velocity.y += (floats ? gravity / 2 : -gravity) * tick;
  if (floats) scale(velocity, velocity, 1 - Math.min(1, 2 * tick));
  let left = tick;
  for (let bounce = 0; bounce < 3; bounce++) {
    const trace = sweep(stage, position, scale(_delta, velocity, left), slime.radius * SLIME_SEAT);
    addScaled(position, position, _delta, trace.fraction);
    if (trace.depth > 0) addScaled(position, position, trace.escape, trace.depth);
    if (!trace.hit) return;
    // Wedged between two slopes, it has stopped too.
    if (velocity.y <= 0 && (trace.normal.y > FOOTING || bounce === 2)) {
      land(stage, slime);
      return;
    }
    addScaled(velocity, velocity, trace.normal, -1.1 * dot(velocity, trace.normal));
    left *= 1 - trace.fraction;
  }
}

function meetPlayers(stage: Stage, slime: Slime): void {
  const { tick, players } = stage.state;
  for (const player of players) {
    if (!canBeTouched(player)) continue;
    const apart = distance(nearestOfPlayer(stage, player, slime.position), slime.position);
    if (apart > slime.radius) continue;
    // It gives way to a player, so that nobody is ever inside one for long.
    setVec3(_delta, slime.position.x - player.position.x, 0, slime.position.z - player.position.z);
    const level = length(_delta);
    if (level < 1e-6) setVec3(_delta, 1, 0, 0);
    else scale(_delta, _delta, 1 / level);
    const lacking = Math.max(0, dot(player.velocity, _delta)) + 1.5 - dot(slime.velocity, _delta);
    if (lacking > 0) addScaled(slime.velocity, slime.velocity, _delta, lacking);
    if (slime.grounded) slime.velocity.y = 2;
    slime.grounded = false;
    if (slime.damage === 0 || tick < slime.biteAt) continue;
    slime.biteAt = tick + stage.ticksIn(BITE_SECONDS);
    damagePlayer(stage, player, slime.damage * slime.radius, { attacker: 0, weapon: 'slime', zone: '' });
  }
}

function meetProps(stage: Stage, slime: Slime): void {
  resetTrace(_touch);
  setSphereShape(_touch, slime.radius);
  copyVec3(_touch.from, slime.position);
  _touch.stopInside = true;
  stage.props.trace(_touch);
  const prop = _touch.hit ? stage.props.find(_touch.prop) : undefined;
  if (prop?.role !== 'prop') return;
  const speed = length(prop.velocity);
  if (speed < BLOW_SPEED) return;
  const damage = speed * clamp(prop.mass / 8, 0.2, 10);
  const direction = copyVec3(vec3(), prop.velocity);
  // The slime soaks up the throw, so that one throw is one blow.
  stage.region.setMotion(prop.id, scale(_delta, direction, (0.5 * BLOW_SPEED) / speed), prop.spin);
  strikeSlime(stage, slime, { point: prop.position, direction, damage });
}

function heal({ world }: Stage, slime: Slime): void {
  const share = (SLOW_TICKS * world.tick) / HEALING_SECONDS;
  slime.hurt = Math.max(0, slime.hurt - slime.toughness * slime.radius * share);
  for (const wound of slime.wounds) wound.size -= 0.4 * share;
  removeBlobs(slime.wounds, ({ size }) => size <= 0);
}

function merge(stage: Stage, into: Slime, other: Slime): void {
  const volume = cube(into.radius) + cube(other.radius);
  const share = cube(other.radius) / volume;
  const radius = cubeRoot(volume);
  // It moves as far towards the other as the scenery lets it, and grows upward, out of the ground.
  scale(_delta, subtract(_delta, other.position, into.position), share).y += (radius - into.radius) * SLIME_SEAT;
  addScaled(
    into.position,
    into.position,
    _delta,
    sweep(stage, into.position, _delta, into.radius * SLIME_SEAT).fraction,
  );
  addScaled(into.velocity, into.velocity, subtract(_delta, other.velocity, into.velocity), share);
  into.radius = radius;
  into.color = mixColors(into.color, other.color, share);
  into.hurt += other.hurt;
  into.wounds = [...other.wounds, ...into.wounds].slice(-MOST_WOUNDS);
  into.grounded = false;
  other.radius = 0;
  announce(stage, into, 'merge');
}

function mergeAll(stage: Stage): void {
  const { tick, goo } = stage.state;
  const { slimes } = goo;
  for (let i = 1; i < slimes.length; i++) {
    for (let j = 0; j < i && slimes[i].radius > 0; j++) {
      const a = slimes[j];
      const b = slimes[i];
      if (a.radius === 0 || distance(a.position, b.position) > 0.75 * (a.radius + b.radius)) continue;
      if (a.name !== b.name || a.chases !== b.chases || tick < Math.max(a.mergeAt, b.mergeAt)) continue;
      if (cube(a.radius) + cube(b.radius) > cube(LARGEST) * 1.001) continue;
      if (a.radius >= b.radius) merge(stage, a, b);
      else merge(stage, b, a);
    }
  }
  removeBlobs(slimes, ({ radius }) => radius === 0);
}

export function stepSlimes(stage: Stage): void {
  const { tick, goo, props } = stage.state;
  for (const slime of [...goo.slimes]) {
    if ((tick + slime.id) % SLOW_TICKS === 0) {
      if (slime.hurt > 0 || slime.wounds.length > 0) heal(stage, slime);
      slime.grounded &&= sweep(stage, slime.position, PROBE, slime.radius * SLIME_SEAT).hit;
    }
    if (slime.grounded && tick >= slime.hopAt) hop(stage, slime);
    meetPlayers(stage, slime);
    if (!slime.grounded) fly(stage, slime);
    if (props.length > 0) meetProps(stage, slime);
    if (hasFallen(stage, slime)) killSlime(stage, slime);
  }
  mergeAll(stage);
}
