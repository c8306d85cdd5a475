import { cloneVec3, subtract, vec3 } from '../../core/vec3.ts';
import type { Sculpting } from '../../world/clay.ts';
import type { PlacedLayer } from '../../world/world.ts';
import type { Stage } from '../stage.ts';
import type { GooEdit } from './goo-state.ts';
import { unbury } from './unbury.ts';

/** Carving cuts every layer of clay. Adding builds on the layer with the id `onto` if it can, or else in free clay. */
export function sculpt(stage: Stage, sculpting: Sculpting, player = 0, onto?: string): GooEdit['layers'] {
  const { layers, clay } = stage.world;
  const { center, radius, adds } = sculpting;
  const targets: readonly PlacedLayer[] = adds
    ? [layers.find(({ id, layer }) => id === onto && layer.clay?.grows) ?? clay.layer()]
    : layers;
  const undoing = targets.flatMap(({ id, layer, offset }) => {
    const edit = layer.clay?.sculpt({ center: subtract(vec3(), center, offset), radius, adds });
    return edit ? [{ layer: id, edit }] : [];
  });
  if (adds) unbury(stage);
  if (undoing.length > 0)
    stage.events.push({ type: 'clay', action: adds ? 'add' : 'carve', player, position: cloneVec3(center), radius });
  return undoing;
}
