import { stageOf } from '../../sim/create-simulation.ts';
import { findPlayer, teleport } from '../../sim/players.ts';
import type { Game } from '../game.ts';

/** Puts the player of a world that has been opened again where they were, unless that is now inside something. */
export function keepPlace(old: Game | undefined, game: Game): void {
  if (!old?.isAlone || !game.isAlone || old.me.respawnIn > 0) return;
  const stage = stageOf(game.simulation);
  const player = findPlayer(stage, game.player);
  const { position, yaw, pitch, mode } = old.me;
  const start = { ...player.position };
  if (mode === 'noclip') player.mode = mode;
  if (teleport(stage, player, position)) Object.assign(player, { yaw, pitch });
  else teleport(stage, player, start);
  game.view.afterStep();
}
