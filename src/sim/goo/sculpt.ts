import { addScaled, cloneVec3, subtract, vec3 } from '../../core/vec3.ts';
import type { Sculpting } from '../../world/clay.ts';
import type { PlacedLayer } from '../../world/world.ts';
import type { Stage } from '../stage.ts';
import type { GooEdit } from './goo-state.ts';
import { unbury } from './unbury.ts';

/** In radii from a ball's middle. */
const FEELERS = [vec3(), ...[-1, 1].flatMap((way) => [vec3(way, 0, 0), vec3(0, way, 0), vec3(0, 0, way)])];

function touches({ layer, offset }: PlacedLayer, { center, radius }: Sculpting): boolean {
  const local = subtract(vec3(), center, offset);
  return FEELERS.some((feeler) => layer.contentsAt(addScaled(vec3(), local, feeler, radius)) !== 0);
}

/** Carving cuts every layer of clay. Added clay joins the first that it touches and that can grow, or else is free clay. */
export function sculpt(stage: Stage, sculpting: Sculpting, player = 0): GooEdit['layers'] {
  const { layers, clay } = stage.world;
  const { center, radius, adds } = sculpting;
  const targets: readonly PlacedLayer[] = adds
    ? [layers.find((placed) => placed.layer.clay?.grows && touches(placed, sculpting)) ?? clay.layer()]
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
