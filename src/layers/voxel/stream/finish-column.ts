import type { Column } from '../cells/column.ts';
import type { Traits } from '../cells/traits.ts';
import type { LightColumn } from '../light/levels.ts';
import { LightRegion } from '../light/light-region.ts';
import { meshChunk } from '../mesh/mesh-chunk.ts';
import { isBlank, neighbourhoodOf } from '../mesh/neighbourhood.ts';
import type { ChunkMesh } from '../mesh/quads.ts';

export interface FinishedColumn {
  light: LightColumn;
  meshes: (ChunkMesh | undefined)[];
}

/** Lights and meshes the middle of 3 × 3 columns, X fastest. */
export function finishColumn(columns: readonly Column[], traits: Traits): FinishedColumn {
  const region = new LightRegion(columns, traits);
  const meshes = columns[4].map((_, level) => {
    const chunks = neighbourhoodOf(columns, level);
    return isBlank(chunks, traits) ? undefined : meshChunk(chunks, traits, (out) => region.pad(out, level));
  });
  return { light: region.column(), meshes };
}
