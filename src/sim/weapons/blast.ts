import type { Trace } from '../../collision/trace.ts';
import { clamp } from '../../core/math.ts';
import { rotate, UP } from '../../core/quat.ts';
import {
  add,
  addScaled,
  cloneVec3,
  distance,
  length,
  normalize,
  scale,
  subtract,
  type Vec3,
  vec3,
} from '../../core/vec3.ts';
import { blastGoo } from '../goo/step-goo.ts';
import { gooEdit } from '../goo/undo.ts';
import { damagePlayer, damageProp, isSpared } from '../health.ts';
import { leaveGround } from '../movement/move.ts';
import { toLocal } from '../props/pose.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState, PropState } from '../state.ts';
import { recordEdit } from '../tools/history.ts';
import type { Blast } from './combat-types.ts';
import { meetSolid } from './sight.ts';

/** Props up to this many kilograms are thrown at a blast's full speed. */
const THROWN_MASS = 40;
/** Shares of a player's height at which a blast looks for them. */
const HEIGHTS = [0.1, 0.5, 0.9];
/** Things are thrown as if from this many metres below the centre, so that they leave the ground. */
const LIFT = 0.3;

interface Reached<Target> {
  target: Target;
  /** Of the blast's full strength. */
  share: number;
  /** The way that it is thrown, of unit length. */
  way: Vec3;
}

/** The share of `points` that nothing but the prop `own` hides from the centre. */
function exposure(stage: Stage, from: Readonly<Vec3>, points: readonly Vec3[], own?: string): number {
  // What holds the centre, such as a barrel that blows up, is no cover.
  const around = meetSolid(stage, stage, { from, direction: UP, range: 1e-6 })?.prop;
  const cover = { props: { trace: (trace: Trace) => stage.props.trace(trace, around) } };
  const seen = points.filter((point) => {
    const direction = subtract(vec3(), point, from);
    const range = length(direction);
    const met = range > 0 && meetSolid(stage, cover, { from, direction: normalize(direction, direction), range });
    return !met || met.prop === own || met.distance > range - 0.01;
  });
  return seen.length / points.length;
}

function wayFrom(center: Readonly<Vec3>, point: Readonly<Vec3>): Vec3 {
  const way = subtract(vec3(), point, center);
  way.y += LIFT;
  return normalize(way, way);
}

function reachPlayer(stage: Stage, { center, radius }: Blast, target: PlayerState): Reached<PlayerState> | [] {
  const { hullWidth, crouchHeight, standHeight } = stage.state.movement;
  const { x, y, z } = target.position;
  const [half, height] = [hullWidth / 2, target.crouched ? crouchHeight : standHeight];
  const nearest = vec3(
    clamp(center.x, x - half, x + half),
    clamp(center.y, y, y + height),
    clamp(center.z, z - half, z + half),
  );
  const near = 1 - distance(center, nearest) / radius;
  if (near <= 0 || target.respawnIn > 0) return [];
  const points = HEIGHTS.map((share) => vec3(x, y + share * height, z));
  const own = target.mode === 'seated' ? target.groundProp : undefined;
  const share = near * exposure(stage, center, points, own);
  return share > 0 ? { target, share, way: wayFrom(center, points[1]) } : [];
}

function reachProp(
  stage: Stage,
  { center, radius }: Blast,
  target: PropState,
): (Reached<PropState> & { at: Vec3 }) | [] {
  const { position, size, role, frozen, health } = target;
  const isAffected = role !== 'pickup' && (health !== null || (role === 'prop' && !frozen));
  if (!isAffected || distance(center, position) > radius + length(size) / 2) return [];
  const at = toLocal(vec3(), center, target);
  for (const axis of ['x', 'y', 'z'] as const) at[axis] = clamp(at[axis], -size[axis] / 2, size[axis] / 2);
  add(at, rotate(at, at, target.rotation), position);
  const near = 1 - distance(center, at) / radius;
  const share = near > 0 ? near * exposure(stage, center, [position, at], target.id) : 0;
  return share > 0 ? { target, share, way: wayFrom(center, position), at } : [];
}

/** Hurts and throws all that it can see, then leaves its crater. */
export function blast(stage: Stage, explosion: Readonly<Blast>): void {
  if (!stage.isAuthority) return;
  const { center, radius, damage, push = 0, crater = 0, attacker = 0, weapon = 'blast', selfDamage = 1 } = explosion;
  const harm = { attacker, weapon, zone: '' } as const;
  stage.events.push({ type: 'blast', player: attacker, weapon, position: cloneVec3(center), radius });
  // Cover is judged first, so that a crate shields you from the blast that breaks it.
  const players = stage.state.players.flatMap((player) => reachPlayer(stage, explosion, player));
  const props = stage.state.props.flatMap((prop) => reachProp(stage, explosion, prop));

  for (const { target, share, way } of players) {
    if (isSpared(stage, target, attacker)) continue;
    const thrown = scale(vec3(), way, push * share);
    if (target.mode !== 'seated' && target.mode !== 'noclip') {
      add(target.velocity, target.velocity, thrown);
      if (thrown.y > 0.5) leaveGround(target);
    }
    damagePlayer(stage, target, damage * share * (target.id === attacker ? selfDamage : 1), harm);
  }
  for (const { target, share, way, at } of props) {
    if (stage.props.find(target.id) !== target) continue;
    if (target.role === 'prop' && !target.frozen && push > 0) {
      // A little off its centre, so that it tumbles.
      const point = addScaled(vec3(), target.position, subtract(at, at, target.position), 0.3);
      const impulse = scale(vec3(), way, push * share * Math.min(target.mass, THROWN_MASS));
      stage.region.applyImpulse(target.id, impulse, point);
    }
    if (damage > 0) damageProp(stage, target, damage * share, attacker, harm);
  }
  blastGoo(stage, { center, radius, damage, by: attacker });
  if (crater > 0 && stage.state.combat.craters) dig(stage, center, crater, attacker);
}

/** Where there are tools, the attacker can undo a crater in a layer that says how. */
function dig(stage: Stage, center: Readonly<Vec3>, radius: number, attacker: number): void {
  const layers = stage.world.layers.flatMap(({ id, layer, offset }) => {
    const edit = layer.blast?.(subtract(vec3(), center, offset), radius);
    return edit ? { layer: id, edit } : [];
  });
  const player = stage.state.players.find(({ id }) => id === attacker);
  if (player && layers.length > 0 && stage.rules.allow?.tools !== false)
    recordEdit(player, { label: 'crater', goo: gooEdit({ layers }) });
}
