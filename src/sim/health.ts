import { clamp } from '../core/math.ts';
import { cloneVec3 } from '../core/vec3.ts';
import { removeEntity } from './entities/lifetime.ts';
import { fireOutput, offerOutput } from './entities/signals.ts';
import { leaveSeat } from './seats.ts';
import type { Stage } from './stage.ts';
import type { Activator, PlayerState, PropState } from './state.ts';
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
  const health = clamp(player.health - ruleOn(stage, player, amount), 0, Math.max(FULL_HEALTH, player.health));
  if (health < player.health) stage.events.push({ type: 'damage', player: player.id, amount: player.health - health });
  player.health = health;
  if (health === 0) killPlayer(stage, player);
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

export function damageProp(stage: Stage, prop: PropState, amount: number, by: Activator = 0): void {
  if (prop.health === null || stage.props.find(prop.id) !== prop) return;
  const entity = stage.entities.get(prop.id);
  prop.health = clamp(prop.health - ruleOn(stage, prop, amount), 0, 1e9);
  if (entity) offerOutput(stage, entity, 'damaged', by, prop.health);
  if (prop.health === 0) breakProp(stage, prop, by);
}
