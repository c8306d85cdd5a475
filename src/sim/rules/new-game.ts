import { removePickup } from '../entities/loose-pickups.ts';
import { removeOrigin } from '../goo/blobs.ts';
import { removePlayer } from '../players.ts';
import type { Stage } from '../stage.ts';

/** Readies a saved scene for other rules: what was built stays, and the players and all of the old game go. */
export function clearOldGame(stage: Stage): void {
  const { state, rules } = stage;
  // Entities' slimes and beams have negative origins. Without rules, the rest are a player's own.
  const conjured = state.game === null ? [] : [...state.goo.slimes, ...state.goo.beams];
  for (const { origin } of conjured) if (origin > 0) removeOrigin(stage, origin);
  state.game = rules.state?.() ?? null;
  for (const player of [...state.players]) removePlayer(stage, player);
  // Or someone who plays alone would come back as Player 2.
  state.nextPlayerId = 1;
  for (const { id } of [...state.pickups]) removePickup(stage, id);
  state.projectiles.length = 0;
}
