import type * as z from 'zod';
import type { Trace } from '../../collision/trace.ts';
import { InputError } from '../../core/errors.ts';
import { clamp, cos, sin, TWO_PI } from '../../core/math.ts';
import {
  addScaled,
  cloneVec3,
  distance,
  dot,
  fromTriple,
  isZero,
  normalize,
  setVec3,
  subtract,
  toTriple,
  type Vec3,
  vec3,
} from '../../core/vec3.ts';
import type { slimeSchema } from '../../world/goo-definition.ts';
import { fireOutput } from '../entities/signals.ts';
import type { Stage } from '../stage.ts';
import type { Activator } from '../state.ts';
import { chance, cube, cubeRoot, newBlobId, removeBlobs } from './blobs.ts';
import { addDrip } from './drips.ts';
import { type GooEvent, MOST_BLOBS, type Slime } from './goo-state.ts';

export const MOST_WOUNDS = 4;
/** The radius of half a ball, as a share of the whole one's. */
const HALF = cubeRoot(0.5);
/** Halves stay apart for this long. */
const APART_SECONDS = 4;

export interface SlimeStrike {
  point: Readonly<Vec3>;
  direction: Readonly<Vec3>;
  damage: number;
  by?: Activator;
}

export interface SlimeHit {
  slime: Slime;
  /** The share of `delta` before it. */
  fraction: number;
  normal: Vec3;
}

const _offset = vec3();

type Action = Extract<GooEvent, { type: 'slime' }>['action'];

export function announce(stage: Stage, slime: Slime, action: Action, by: Activator = 0, last = false): void {
  const { id, name, position, radius } = slime;
  const player = typeof by === 'number' ? by : 0;
  stage.events.push({ type: 'slime', action, slime: id, name, player, position: cloneVec3(position), radius, last });
}

export function addSlime(stage: Stage, origin: number, definition: z.output<typeof slimeSchema>): Slime {
  const { at, radius, color, name, chases, damage, toughness, splits } = definition;
  const { tick, goo } = stage.state;
  if (goo.slimes.length >= MOST_BLOBS.slimes)
    throw new InputError(`A world holds at most ${MOST_BLOBS.slimes} slimes.`);
  const id = newBlobId(stage);
  const slime: Slime = {
    id,
    origin,
    position: fromTriple(at),
    velocity: vec3(),
    radius,
    yaw: (chance(stage, id, 0) - 0.5) * TWO_PI,
    color,
    name,
    home: fromTriple(at),
    grounded: false,
    hopAt: tick + stage.ticksIn(1 + chance(stage, id, 1)),
    biteAt: 0,
    mergeAt: 0,
    chases,
    damage: damage / radius,
    toughness,
    hurt: 0,
    smallest: radius * cubeRoot(0.9 / (1 << splits)),
    wounds: [],
  };
  goo.slimes.push(slime);
  return slime;
}

/** The first slime that a ray meets, or with `radius` a ball. One that holds the start is met at once. */
export function traceSlimes(
  { state }: Pick<Stage, 'state'>,
  from: Readonly<Vec3>,
  delta: Trace['delta'],
  radius = 0,
): SlimeHit | undefined {
  const squared = dot(delta, delta);
  let found: Slime | undefined;
  let first = 1;
  for (const slime of state.goo.slimes) {
    const reach = slime.radius + radius;
    const outside = dot(subtract(_offset, from, slime.position), _offset) - reach * reach;
    const along = dot(_offset, delta);
    const room = along * along - squared * outside;
    if (outside > 0 && (along >= 0 || room < 0)) continue;
    const fraction = outside > 0 ? (-along - Math.sqrt(room)) / squared : 0;
    if (fraction > first) continue;
    found = slime;
    first = fraction;
  }
  if (!found) return undefined;
  const normal = subtract(vec3(), addScaled(_offset, from, delta, first), found.position);
  return { slime: found, fraction: first, normal: isZero(normal) ? vec3(0, 1, 0) : normalize(normal, normal) };
}

/** `outward` is in the world's axes. */
function wound(slime: Slime, outward: Readonly<Vec3>, size: number): void {
  const [c, s] = [cos(slime.yaw), sin(slime.yaw)];
  const direction = vec3(outward.x * c - outward.z * s, outward.y, outward.x * s + outward.z * c);
  if (isZero(direction)) direction.y = 1;
  if (slime.wounds.push({ direction: normalize(direction, direction), size }) > MOST_WOUNDS) slime.wounds.shift();
}

export function killSlime(stage: Stage, slime: Slime, by: Activator = 0): void {
  const { slimes } = stage.state.goo;
  if (removeBlobs(slimes, (other) => other === slime).length === 0) return;
  const last = !slimes.some(({ name }) => name === slime.name);
  announce(stage, slime, 'die', by, last);
  if (!last || slime.name === '') return;
  for (const entity of stage.entities.all) {
    const { type, id, name = id } = entity.definition;
    if (type === 'slime' && name === slime.name) fireOutput(stage, entity, 'died', by);
  }
  const killer = stage.state.players.find(({ id }) => id === by);
  stage.rules.slimeDeath?.(stage.game, slime.name, killer);
}

function burst(stage: Stage, slime: Slime, by: Activator | undefined): void {
  const drops = 6;
  const radius = clamp(slime.radius * 0.3, 0.05, 0.4);
  for (let drop = 0; drop < drops; drop++) {
    const angle = ((drop + chance(stage, slime.id, drop)) / drops) * TWO_PI;
    const out = vec3(cos(angle), 0, sin(angle));
    addDrip(stage, slime.origin, {
      at: toTriple(addScaled(_offset, slime.position, out, slime.radius * 0.7)),
      velocity: [out.x * 1.6, 2 + 2 * chance(stage, slime.id, drop + drops), out.z * 1.6],
      liquid: 'slime',
      radius,
      color: slime.color,
    });
  }
  killSlime(stage, slime, by);
}

/** The halves fly to either side of the blow. */
function split(stage: Stage, slime: Slime, { direction, by }: SlimeStrike): void {
  announce(stage, slime, 'split', by);
  const side = vec3(-direction.z, 0, direction.x);
  if (dot(side, side) < 1e-6) setVec3(side, 1, 0, 0);
  normalize(side, side);
  slime.radius *= HALF;
  slime.hurt = 0;
  slime.grounded = false;
  slime.mergeAt = stage.state.tick + stage.ticksIn(APART_SECONDS);
  slime.velocity.y = Math.max(slime.velocity.y, 3);
  const other: Slime = {
    ...slime,
    id: newBlobId(stage),
    position: cloneVec3(slime.position),
    velocity: cloneVec3(slime.velocity),
    home: cloneVec3(slime.home),
    wounds: [],
  };
  stage.state.goo.slimes.push(other);
  const speed = 1.5 + 1.5 * slime.radius;
  addScaled(slime.velocity, slime.velocity, side, speed);
  addScaled(other.velocity, other.velocity, side, -speed);
  wound(other, side, 0.35);
}

/** Wounds it and knocks it back. With enough damage it splits in two or, if it is too small for that, bursts. */
export function strikeSlime(stage: Stage, slime: Slime, strike: SlimeStrike): void {
  const { point, direction, damage, by } = strike;
  const { slimes } = stage.state.goo;
  if (!(damage > 0) || !slimes.includes(slime)) return;
  const share = damage / (slime.toughness * slime.radius);
  wound(slime, subtract(vec3(), point, slime.position), clamp(0.2 + 0.3 * share, 0.2, 0.42));
  if (!isZero(direction)) {
    const push = Math.min(5, (damage * 0.015) / cube(slime.radius));
    addScaled(slime.velocity, slime.velocity, normalize(_offset, direction), push);
    slime.grounded = false;
  }
  slime.hurt += Math.min(damage, 1e9);
  if (slime.hurt < slime.toughness * slime.radius) announce(stage, slime, 'wound', by);
  else if (slime.radius * HALF < slime.smallest || slimes.length >= MOST_BLOBS.slimes) burst(stage, slime, by);
  else split(stage, slime, strike);
}

/** Strikes each slime in reach, the less the further it is. */
export function blastSlimes(
  stage: Stage,
  center: Readonly<Vec3>,
  radius: number,
  damage: number,
  by?: Activator,
): void {
  for (const slime of [...stage.state.goo.slimes]) {
    const strength = 1 - Math.max(0, distance(center, slime.position) - slime.radius) / radius;
    if (!(strength > 0)) continue;
    const direction = subtract(vec3(), slime.position, center);
    direction.y += slime.radius;
    strikeSlime(stage, slime, { point: center, direction, damage: damage * strength, by });
  }
}
