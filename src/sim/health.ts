import { clamp } from '../core/math.ts';
import { cloneVec3, type Vec3, vec3 } from '../core/vec3.ts';
import { removeEntity } from './entities/lifetime.ts';
import { fireOutput, offerOutput } from './entities/signals.ts';
import { leaveSeat } from './seats.ts';
import type { Stage } from './stage.ts';
import type { Activator, PlayerState, PropState } from './state.ts';
import { releaseGrip } from './tools/grip.ts';
import { type Harm, NO_HARM } from './weapons/combat-types.ts';

export const FULL_HEALTH = 100;
const RESPAWN_SECONDS = 2;
/** A year: in effect, until the rules bring the player back. */
const LONGEST_WAIT = 3e7;
const NO_PUSH = vec3();

/** Lets the rules change an amount of damage. Healing is not put to them. */
function ruleOn({ rules, game }: Stage, target: PlayerState | PropState, amount: number, harm: Readonly<Harm>): number {
  const ruled = amount > 0 ? (rules.hit?.(game, target, amount, harm) ?? amount) : amount;
  return Number.isNaN(ruled) ? 0 : ruled;
}

function middleOf({ position, eyeHeight }: PlayerState): Vec3 {
  return vec3(position.x, position.y + eyeHeight * 0.6, position.z);
}

/** Whether the attacker is a team-mate, and friendly fire is off. */
export function isSpared({ state }: Stage, { id, team }: PlayerState, attacker: number): boolean {
  if (team === '' || attacker === id || state.combat.friendlyFire) return false;
  return state.players.some((other) => other.id === attacker && other.team === team);
}

/** `push` is the velocity that the blow gives the body. */
export function killPlayer(stage: Stage, player: PlayerState, harm = NO_HARM, push: Readonly<Vec3> = NO_PUSH): void {
  if (player.respawnIn > 0) return;
  const { rules, game } = stage;
  releaseGrip(stage, player);
  leaveSeat(stage, player);
  player.health = 0;
  player.respawnIn = 1;
  const delay = rules.respawnDelay?.(game, player, harm) ?? RESPAWN_SECONDS;
  player.respawnIn = stage.ticksIn(Math.min(delay, LONGEST_WAIT)) || 1;
  stage.events.push({ type: 'death', player: player.id, position: middleOf(player), push: cloneVec3(push), ...harm });
  rules.death?.(game, player, harm);
}

/** A negative amount heals. */
export function damagePlayer(
  stage: Stage,
  player: PlayerState,
  amount: number,
  harm = NO_HARM,
  push: Readonly<Vec3> = NO_PUSH,
): void {
  if (player.respawnIn > 0 || (amount > 0 && isSpared(stage, player, harm.attacker))) return;
  const health = clamp(player.health - ruleOn(stage, player, amount, harm), 0, Math.max(FULL_HEALTH, player.health));
  const lost = player.health - health;
  if (lost > 0)
    stage.events.push({ type: 'damage', player: player.id, amount: lost, position: middleOf(player), ...harm });
  player.health = health;
  if (health === 0) killPlayer(stage, player, harm, push);
}

export function breakProp(stage: Stage, prop: PropState, by: Activator = 0): void {
  const { material } = stage.world.catalog.model(prop.model);
  const entity = stage.entities.get(prop.id);
  stage.events.push({ type: 'break', prop: prop.id, position: cloneVec3(prop.position), material });
  stage.remove([prop.id]);
  if (!entity) return;
  fireOutput(stage, entity, 'broken', by);
  removeEntity(stage, entity);
}

export function damageProp(stage: Stage, prop: PropState, amount: number, by: Activator = 0, harm = NO_HARM): void {
  if (prop.health === null || stage.props.find(prop.id) !== prop) return;
  const entity = stage.entities.get(prop.id);
  prop.health = clamp(prop.health - ruleOn(stage, prop, amount, harm), 0, 1e9);
  if (entity) offerOutput(stage, entity, 'damaged', by, prop.health);
  if (prop.health === 0) breakProp(stage, prop, by);
}
