import { behaviourOf } from './entities/behaviours.ts';
import { rouse } from './entities/entities.ts';
import type { UseAction } from './entities/entity.ts';
import { canSitIn, leaveSeat, takeSeat } from './seats.ts';
import type { Stage } from './stage.ts';
import type { PlayerState, PropState } from './state.ts';
import { aimOf, USE_RANGE } from './tools/aim.ts';

/** What is under a player's crosshair. */
export interface AimedAt {
  /** The id of the prop, if it is one. */
  prop?: string;
  /** Whether the physgun could take it. */
  grabbable: boolean;
  /** What `use` would do, if anything. */
  use?: UseAction;
}

function useOf(stage: Stage, prop: PropState): UseAction | undefined {
  const entity = stage.entities.get(prop.id);
  const offered = entity?.state.enabled ? behaviourOf(entity).offers?.(entity) : undefined;
  return offered ?? (prop.role === 'prop' && canSitIn(stage, prop) ? 'sit' : undefined);
}

export function describeAim(stage: Stage, player: PlayerState): AimedAt {
  if (player.mode === 'seated') return { grabbable: false, use: 'stand' };
  const { hit, prop } = aimOf(stage, player) ?? {};
  if (!hit || !prop) return { grabbable: false };
  return {
    prop: prop.id,
    grabbable: prop.role === 'prop' && prop.id !== player.groundProp,
    use: hit.distance <= USE_RANGE && player.respawnIn === 0 ? useOf(stage, prop) : undefined,
  };
}

export function useAimedThing(stage: Stage, player: PlayerState): void {
  const { prop = '', use } = describeAim(stage, player);
  if (use === 'stand') leaveSeat(stage, player);
  else if (use === 'sit') takeSeat(stage, player, stage.props.find(prop)!);
  else if (use) {
    const entity = rouse(stage, prop)!;
    behaviourOf(entity).use?.(stage, entity, player);
  }
}
