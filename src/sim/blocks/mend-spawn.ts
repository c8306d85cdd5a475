import { vec3 } from '../../core/vec3.ts';
import { isGridLayer } from '../../world/world-blocks.ts';
import { createCasts } from '../casts.ts';
import { spawnOf } from '../players.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';
import { cellAt } from './cells.ts';

/** Lays a block under a spawn that has been dug away to nothing, or whoever fell from it would do so for ever. */
export function mendSpawn(stage: Stage, player: PlayerState): void {
  const placed = stage.world.layers.find(isGridLayer);
  const { position } = spawnOf(stage, player);
  if (!placed || createCasts(stage).checkGround({ position, reach: position.y - stage.world.bounds.min.y + 1 })) return;
  placed.layer.grid.set(...cellAt(placed, vec3(position.x, position.y - 0.5, position.z)), 'stone');
}
