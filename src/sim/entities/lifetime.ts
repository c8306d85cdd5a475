import type { Stage } from '../stage.ts';
import type { Entity } from './entity.ts';

/** Takes an entity out of the world, with its prop and all that it carries. */
export function removeEntity(stage: Stage, { state, carried }: Entity): void {
  if (state.removed) return;
  state.removed = true;
  if (stage.props.find(state.id)) stage.remove([state.id]);
  for (const child of carried) removeEntity(stage, child);
}
