import { cloneVec3, scale, vec3 } from '../../core/vec3.ts';
import { strikeSlime } from '../goo/slimes.ts';
import { damagePlayer, damageProp } from '../health.ts';
import type { Stage } from '../stage.ts';
import type { Strike } from './combat-types.ts';

/** The most speed that one blow gives a prop or a falling body, in m/s. A full impulse would fire a can out of sight. */
const MOST_GAIN = 12;
/** What a killing blow's impulse is divided by, to throw the body, in kilograms. */
const BODY_MASS = 6;

/** Deals one blow to the player, prop or slime that it names. */
export function strike(stage: Stage, blow: Readonly<Strike>): void {
  const { attacker, weapon, position, normal, material, victim, zone, prop: id, slime, direction, damage } = blow;
  const mark = { position: cloneVec3(position), normal: cloneVec3(normal), material, victim, zone, prop: id, slime };
  stage.events.push({ type: 'strike', player: attacker, weapon, ...mark });
  if (!stage.isAuthority) return;
  stage.rules.strike?.(stage.game, blow);
  const harm = { attacker, weapon, zone };
  const player = victim ? stage.state.players.find((player) => player.id === victim) : undefined;
  const prop = stage.props.find(id);
  if (player) {
    damagePlayer(stage, player, damage, harm, scale(vec3(), direction, Math.min(MOST_GAIN, blow.impulse / BODY_MASS)));
  } else if (slime) {
    const struck = stage.state.goo.slimes.find(({ id }) => id === slime);
    if (struck) strikeSlime(stage, struck, { point: position, direction, damage, by: attacker });
  } else if (prop) {
    const impulse = Math.min(blow.impulse, prop.mass * MOST_GAIN);
    if (prop.role === 'prop' && !prop.frozen && impulse > 0)
      stage.region.applyImpulse(id, scale(vec3(), direction, impulse), position);
    if (damage > 0) damageProp(stage, prop, damage, attacker, harm);
  }
}
