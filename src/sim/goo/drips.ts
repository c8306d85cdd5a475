import type * as z from 'zod';
import { Contents } from '../../collision/contents.ts';
import { type Rgb, rgbFromHex } from '../../core/color.ts';
import {
  addScaled,
  cloneVec3,
  copyVec3,
  distance,
  dot,
  fromTriple,
  scale,
  setVec3,
  subtract,
  toTriple,
  type Vec3,
  vec3,
} from '../../core/vec3.ts';
import type { dripSchema, Liquid, lavaSchema } from '../../world/goo-definition.ts';
import type { Stage } from '../stage.ts';
import { cube, cubeRoot, hasFallen, mixColors, newBlobId, removeBlobs, sweep } from './blobs.ts';
import { addSmoke } from './effects.ts';
import { type Drip, MOST_BLOBS } from './goo-state.ts';
import { PUDDLE_DEPTH, spreadOf } from './measures.ts';

const COLORS: Record<Liquid, Rgb> = {
  water: rgbFromHex(0x3fb4d8),
  slime: rgbFromHex(0x62c94e),
  lava: rgbFromHex(0xff6a1a),
};
const STEAM: Rgb = [0.9, 0.9, 0.9];
/** The share of its speed that a drop on a slope loses each second. */
const DRAG: Record<Liquid, number> = { water: 2.5, slime: 6, lava: 8 };
/** A drop comes to rest on ground whose normal is more upright than this. */
const LEVEL = 0.985;
/** Puddles dry by their area, in metres of depth each second. So one under a spout stops growing. */
const DRYING = 0.0006;
const SMALLEST = 0.025;
/** Puddles dry and look for their ground once in this many ticks, which keeps the state still between. */
const SLOW_TICKS = 20;
/** Metres that a drop rides above the ground, clear of a ray's rounding. */
const LIFT = 0.01;
const PROBE = vec3(0, -0.15, 0);

const _delta = vec3();

function add({ state: { goo } }: Stage, drip: Drip): void {
  if (goo.drips.length >= MOST_BLOBS.drips) {
    const oldest = goo.drips.findIndex(({ phase }) => phase !== 'pool');
    goo.drips.splice(Math.max(0, oldest), 1);
  }
  goo.drips.push(drip);
}

export function addDrip(stage: Stage, origin: number, drip: z.output<typeof dripSchema>): void {
  const { liquid, radius, color = COLORS[liquid] } = drip;
  const [position, velocity] = [fromTriple(drip.at), fromTriple(drip.velocity)];
  const id = newBlobId(stage);
  add(stage, { id, origin, position, velocity, radius, liquid, color, phase: 'drop', normal: vec3(0, 1, 0) });
}

export function addLava(stage: Stage, origin: number, lava: z.output<typeof lavaSchema>, normal = vec3(0, 1, 0)): void {
  add(stage, {
    id: newBlobId(stage),
    origin,
    position: fromTriple(lava.at),
    velocity: vec3(),
    radius: cubeRoot(0.75 * PUDDLE_DEPTH * lava.radius * lava.radius),
    liquid: 'lava',
    color: COLORS.lava,
    phase: 'pool',
    normal: cloneVec3(normal),
  });
}

/** Whether a ball touches a drop or a puddle. */
export function touchesDrip(drip: Readonly<Drip>, center: Readonly<Vec3>, radius: number): boolean {
  const apart = distance(center, drip.position);
  if (apart > spreadOf(drip) + radius) return false;
  const height = dot(subtract(_delta, center, drip.position), drip.normal);
  // A pool fills the hollow under it.
  const depth = drip.phase === 'pool' ? spreadOf(drip) / 2 : PUDDLE_DEPTH;
  return drip.phase === 'drop' || (height < radius + PUDDLE_DEPTH && height > -radius - depth);
}

function fall(stage: Stage, drip: Drip): void {
  const { position, velocity } = drip;
  const { tick, gravity } = stage.world;
  velocity.y -= gravity * tick;
  const { hit, fraction, normal } = sweep(stage, position, scale(_delta, velocity, tick), 0);
  addScaled(position, position, _delta, fraction);
  if (!hit) return;
  addScaled(position, position, normal, LIFT);
  if (normal.y > LEVEL) {
    drip.phase = 'puddle';
    copyVec3(drip.normal, normal);
    setVec3(velocity, 0, 0, 0);
    return;
  }
  addScaled(velocity, velocity, normal, -dot(velocity, normal));
  // It meets the slope only every few ticks, as it falls through `LIFT`.
  scale(velocity, velocity, Math.max(0, 1 - DRAG[drip.liquid] * tick * 3));
}

function tendPuddle(stage: Stage, drip: Drip): void {
  if (!sweep(stage, drip.position, PROBE, 0).hit) drip.phase = 'drop';
  const spread = spreadOf(drip);
  const lost = 0.75 * spread * spread * DRYING * SLOW_TICKS * stage.world.tick;
  drip.radius = cubeRoot(Math.max(1e-9, cube(drip.radius) - lost));
}

/** `into` takes the other's volume. A puddle stays on its own ground. */
function join(into: Drip, other: Drip): void {
  const volume = cube(into.radius) + cube(other.radius);
  const share = cube(other.radius) / volume;
  other.radius = 0;
  if (into.phase === 'pool') return;
  if (into.phase === 'drop') {
    addScaled(into.velocity, into.velocity, subtract(_delta, other.velocity, into.velocity), share);
  } else if (other.phase === 'puddle') {
    subtract(_delta, other.position, into.position);
    addScaled(into.position, into.position, addScaled(_delta, _delta, into.normal, -dot(_delta, into.normal)), share);
  }
  into.color = mixColors(into.color, other.color, share);
  into.radius = cubeRoot(volume);
}

const RANK = { drop: 0, puddle: 1, pool: 2 };

function meet(drip: Drip, other: Drip): void {
  if (other === drip || other.liquid !== drip.liquid || other.radius === 0 || drip.radius === 0) return;
  const isGreater = (RANK[drip.phase] - RANK[other.phase] || drip.radius - other.radius) > 0;
  const into = isGreater ? drip : other;
  const lesser = isGreater ? other : drip;
  // Two puddles are drawn as one well before they are one.
  const reach = lesser.phase === 'drop' ? lesser.radius / 2 : 0;
  if (lesser.phase !== 'pool' && touchesDrip(into, lesser.position, reach)) join(into, lesser);
}

function boil(stage: Stage, drip: Drip): void {
  const { position, radius, origin } = drip;
  if (!stage.state.goo.drips.some((lava) => lava.liquid === 'lava' && touchesDrip(lava, position, radius))) return;
  drip.radius = 0;
  addSmoke(stage, origin, {
    at: toTriple(position),
    radius: Math.min(3 * radius, 1),
    color: STEAM,
    seconds: 1.5,
    rise: 1,
  });
}

export function stepDrips(stage: Stage): void {
  const { drips } = stage.state.goo;
  for (const drip of drips) {
    if (drip.phase === 'pool' || drip.radius === 0) continue;
    if (drip.phase === 'drop') fall(stage, drip);
    else if ((stage.state.tick + drip.id) % SLOW_TICKS === 0) tendPuddle(stage, drip);
    else continue;
    if (stage.world.contentsAt(drip.position, Contents.Water) & Contents.Water) drip.radius = 0;
    for (const other of drips) meet(drip, other);
    if (drip.liquid !== 'lava' && drip.radius > 0) boil(stage, drip);
  }
  removeBlobs(drips, (drip) => drip.radius < SMALLEST || hasFallen(stage, drip));
}
