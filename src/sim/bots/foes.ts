import { type Vec3, vec3 } from '../../core/vec3.ts';
import type { Slime } from '../goo/goo-state.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';
import type { BotState } from './bot-state.ts';

/** What a bot needs to know of something that it fights. A slime goes by the negative of its id. */
export type Foe = Readonly<Pick<PlayerState, 'id' | 'position' | 'velocity' | 'eyeHeight' | 'grounded' | 'mode'>>;

export function isEnemy(player: PlayerState, other: PlayerState): boolean {
  return other !== player && other.respawnIn === 0 && (player.team === '' || other.team !== player.team);
}

function foeOf({ id, position, velocity, radius, grounded }: Slime): Foe {
  const feet: Vec3 = vec3(position.x, position.y - radius, position.z);
  return { id: -id, position: feet, velocity, eyeHeight: radius * 1.4, grounded, mode: 'walk' };
}

/** Living players of other teams, and slimes that chase. Guards leave slimes alone: they share a dungeon. */
export function foesOf({ state: { players, goo } }: Stage, bot: BotState, player: PlayerState): Foe[] {
  const foes: Foe[] = players.filter((other) => isEnemy(player, other));
  if (!bot.guards) for (const slime of goo.slimes) if (slime.chases) foes.push(foeOf(slime));
  return foes;
}

/** The foe that a bot sees, once it has had time to react. */
export function engagedBy({ state: { players, goo, tick } }: Stage, bot: BotState): Foe | undefined {
  if (!bot.sees || tick < bot.readyAt) return undefined;
  if (bot.enemy > 0) return players.find(({ id, respawnIn }) => id === bot.enemy && respawnIn === 0);
  const slime = goo.slimes.find(({ id }) => id === -bot.enemy);
  return slime && foeOf(slime);
}
