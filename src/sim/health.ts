import { clamp } from '../core/math.ts';
import { cloneVec3 } from '../core/vec3.ts';
import { leaveSeat } from './seats.ts';
import type { Stage } from './stage.ts';
import type { PlayerState, PropState } from './state.ts';
import { releaseGrip } from './tools/grip.ts';

export const FULL_HEALTH = 100;
const RESPAWN_SECONDS = 2;

/** Lets the rules change an amount of damage. Healing is not put to them. */
function ruleOn({ rules, game }: Stage, target: PlayerState | PropState, amount: number): number {
  const ruled = amount > 0 ? (rules.hit?.(game, target, amount) ?? amount) : amount;
  return Number.isNaN(ruled) ? 0 : ruled;
}

export function killPlayer(stage: Stage, player: PlayerState): void {
  if (player.respawnIn > 0) return;
  releaseGrip(stage, player);
  leaveSeat(stage, player);
  player.health = 0;
  player.respawnIn = stage.ticksIn(RESPAWN_SECONDS);
  stage.events.push({ type: 'death', player: player.id });
  stage.rules.death?.(stage.game, player);
}

/** A negative amount heals. */
export function damagePlayer(stage: Stage, player: PlayerState, amount: number): void {
  if (player.respawnIn > 0) return;
  const health = clamp(player.health - ruleOn(stage, player, amount), 0, FULL_HEALTH);
  if (health < player.health) stage.events.push({ type: 'damage', player: player.id, amount: player.health - health });
  player.health = health;
  if (health === 0) killPlayer(stage, player);
}

export function damageProp(stage: Stage, prop: PropState, amount: number): void {
  if (prop.health === null || stage.props.find(prop.id) !== prop) return;
  prop.health = clamp(prop.health - ruleOn(stage, prop, amount), 0, 1e9);
  if (prop.health > 0) return;
  const { material } = stage.world.catalog.model(prop.model);
  stage.events.push({ type: 'break', prop: prop.id, position: cloneVec3(prop.position), material });
  stage.remove([prop.id]);
}
