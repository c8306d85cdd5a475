import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';

/** Lets go. The prop keeps its velocity, which is all that a throw is. */
export function releaseGrip(stage: Stage, player: PlayerState): void {
  if (!player.grip) return;
  stage.events.push({ type: 'release', player: player.id, prop: player.grip.prop });
  player.grip = null;
  player.triggerSpent = true;
}
