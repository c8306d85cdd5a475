import * as z from 'zod';
import {
  Contents,
  createSimulation,
  createSolids,
  openWorld,
  packBrushes,
  registerLayerKind,
} from '../../src/engine/index.ts';

// A layer kind made through the public API alone, as a user's would be.
registerLayerKind('solids', {
  load: () => ({
    schema: z.strictObject({ data: z.any() }),
    async load({ data }) {
      const solids = createSolids(data);
      return {
        bounds: solids.bounds,
        trace: (trace) => solids.trace(trace),
        contentsAt: (point) => solids.contentsAt(point),
        colliders: (bounds) => solids.colliders(bounds),
        geometry: async () => ({ meshes: [] }),
      };
    },
  }),
});

export async function simulateSolids(data, world = {}) {
  return createSimulation(await openWorld({ version: 1, layers: [{ kind: 'solids', data }], ...world }));
}

/** A low pyramid of four triangles around the origin. */
export function terrainLayer() {
  const positions = Float32Array.of(0, 0.8, 0, -2, 0, -2, -2, 0, 2, 2, 0, 2, 2, 0, -2);
  const patch = {
    positions,
    indices: Uint16Array.of(0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1),
    contents: Contents.Solid,
    material: 0,
  };
  return { kind: 'solids', data: { brushes: packBrushes([]), patches: [patch], materials: ['soil'] } };
}
