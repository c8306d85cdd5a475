import { Contents } from '../collision/contents.ts';
import { createTrace, resetTrace } from '../collision/trace.ts';
import { add, subtract, type Vec3, vec3 } from '../core/vec3.ts';
import type { Surroundings } from '../world/layer.ts';
import type { PlacedLayer } from '../world/world.ts';
import { holdsPlayer, holdsProp } from './occupancy.ts';
import type { Stage } from './stage.ts';

const _trace = createTrace();

function isWalled({ world }: Stage, own: PlacedLayer, from: Readonly<Vec3>, to: Readonly<Vec3>): boolean {
  resetTrace(_trace);
  _trace.mask = Contents.BlocksProps;
  _trace.stopInside = true;
  subtract(_trace.delta, to, from);
  for (const other of world.layers) {
    if (other === own) continue;
    subtract(_trace.from, add(_trace.from, from, own.offset), other.offset);
    other.layer.trace(_trace);
  }
  return _trace.hit;
}

function surroundingsOf(stage: Stage, placed: PlacedLayer): Surroundings {
  return {
    tick: stage.state.tick,
    seconds: stage.world.tick,
    isWalled: (from, to) => isWalled(stage, placed, from, to),
    isOccupied({ min, max }) {
      const box = { min: add(vec3(), min, placed.offset), max: add(vec3(), max, placed.offset) };
      return holdsPlayer(stage, box) || holdsProp(stage, box);
    },
  };
}

/** One tick of the layers that change by themselves. */
export function stepLayers(stage: Stage): void {
  const { layers } = stage.world;
  for (let index = 0; index < layers.length; index++) layers[index].layer.step?.(surroundingsOf(stage, layers[index]));
}
