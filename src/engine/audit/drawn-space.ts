import { Contents } from '../../collision/contents.ts';
import { type Brush, packBrushes, type TrianglePatch } from '../../collision/solid-data.ts';
import { createSolids } from '../../collision/solids.ts';
import { createTrace, resetTrace, setBoxShape } from '../../collision/trace.ts';
import type { Bounds } from '../../core/bounds.ts';
import { add, scale, subtract, toTriple, vec3 } from '../../core/vec3.ts';
import type { Layer } from '../../world/layer.ts';
import type { World } from '../../world/world.ts';

async function drawnSolids(layer: Layer) {
  if (layer.drawsSolids) return layer;
  const { meshes, scatters = [] } = await layer.geometry();
  const solid = { contents: Contents.Solid, material: 0 };
  const patches: TrianglePatch[] = meshes
    .filter(({ material, indices }) => material.shading !== 'sky' && indices.length > 0)
    .map(({ positions, indices }) => ({ positions, indices, ...solid }));
  const boxes: Brush[] = scatters.flatMap(({ copies }) =>
    copies.map(({ bounds }) => ({ min: toTriple(bounds.min), max: toTriple(bounds.max), ...solid })),
  );
  return createSolids({ brushes: packBrushes(boxes), patches, materials: [''] });
}

/** Gives a test of whether anything that the layers draw reaches into a box. A static model counts as its bounds. */
export async function loadDrawnSpace(world: World): Promise<(box: Bounds) => boolean> {
  const layers = await Promise.all(
    world.layers.map(async ({ layer, offset }) => ({ solids: await drawnSolids(layer), offset })),
  );
  const trace = createTrace();
  trace.stopInside = true;
  const half = vec3();
  return ({ min, max }) =>
    layers.some(({ solids, offset }) => {
      resetTrace(trace);
      setBoxShape(trace, scale(half, subtract(half, max, min), 0.5));
      subtract(trace.from, add(trace.from, min, half), offset);
      solids.trace(trace);
      return trace.hit;
    });
}
