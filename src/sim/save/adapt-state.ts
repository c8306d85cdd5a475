import { catalogName } from '../../world/catalog.ts';
import { entityModel, isSolidEntity } from '../../world/entity-definition.ts';
import { modelEnding } from '../../world/registries.ts';
import type { World } from '../../world/world.ts';
import { blocksOf } from '../entities/entity-prop.ts';
import type { SimulationState } from '../state.ts';

/**
 * A layer's models depend on what is mounted, which may have changed since the save. A mover takes the model that
 * its entity now has, and a prop whose model was the layer's and has gone becomes a crate.
 */
export function adaptState(state: SimulationState, world: World): void {
  const solids = new Map(world.entities.filter(isSolidEntity).map((entity) => [entity.id, entity]));
  const wasMounted = (model: string) => {
    try {
      return !world.catalog.model(model);
    } catch {
      return modelEnding(model) !== undefined && world.layers.some(({ layer }) => layer.models);
    }
  };
  // The file that was being placed is not kept with a save.
  for (const { builder } of state.players) builder.paste = null;
  for (const prop of state.props) {
    const entity = prop.role === 'mover' ? solids.get(prop.id) : undefined;
    if (!entity && wasMounted(prop.model)) prop.model = 'crate';
    if (!entity || prop.model === catalogName(entityModel(entity))) continue;
    prop.model = catalogName(entityModel(entity));
    prop.hidden = !entity.visible;
    prop.blocks = blocksOf({ definition: entity });
    [prop.size.x, prop.size.y, prop.size.z] = entity.size;
  }
}
