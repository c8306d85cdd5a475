import type { Column } from '../cells/column.ts';
import type { Traits } from '../cells/traits.ts';
import type { LightColumn } from '../light/levels.ts';
import { LightRegion } from '../light/light-region.ts';
import { createPaddedLight } from '../light/padded-light.ts';
import { meshChunk } from '../mesh/mesh-chunk.ts';
import { isBlank, neighbourhoodOf } from '../mesh/neighbourhood.ts';
import type { ChunkMesh } from '../mesh/quads.ts';

export interface FinishedColumn {
  light: LightColumn;
  meshes: (ChunkMesh | undefined)[];
}

const _light = createPaddedLight();

/** Lights and meshes the middle of 3 × 3 columns, X fastest. */
export function finishColumn(columns: readonly Column[], traits: Traits): FinishedColumn {
  const region = new LightRegion(columns, traits);
  const meshes = columns[4].map((_, level) => {
    const chunks = neighbourhoodOf(columns, level);
    return isBlank(chunks, traits) ? undefined : meshChunk(chunks, traits, region.pad(_light, level));
  });
  return { light: region.column(), meshes };
}
