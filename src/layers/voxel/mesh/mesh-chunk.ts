import { CHUNK_CELLS } from '../cells/column.ts';
import type { Traits } from '../cells/traits.ts';
import type { LightFiller } from '../light/padded-light.ts';
import { fetchLight } from './face-light.ts';
import { joinStrips, takeQuads } from './greedy.ts';
import { MIDDLE, type Neighbourhood, readRows } from './neighbourhood.ts';
import type { ChunkMesh } from './quads.ts';
import { addOtherFaces, addPlants, findOtherRows } from './shapes.ts';
import { SIDES } from './sides.ts';
import { addSolidFaces, findSolidRows } from './solid-faces.ts';
import { forgetDrops } from './water.ts';

const _uniform = new Uint8Array(CHUNK_CELLS);

/** The quads of the middle chunk, if it has any. Without `light`, all is in full sun. */
export function meshChunk(chunks: Neighbourhood, traits: Traits, light?: LightFiller): ChunkMesh | undefined {
  const middle = chunks[MIDDLE];
  const ids =
    typeof middle === 'number' ? (middle > 255 ? new Uint16Array(CHUNK_CELLS) : _uniform).fill(middle) : middle;
  const input = { chunks, ids, traits, isLit: light !== undefined, mixedLines: readRows(chunks, traits) };
  findSolidRows(input.isLit);
  findOtherRows(input);
  if (light) fetchLight(light);
  if (input.mixedLines.length > 0) forgetDrops();
  for (const side of SIDES) joinStrips(addOtherFaces(input, side, addSolidFaces(input, side)), traits, side);
  joinStrips(addPlants(input), traits);
  return takeQuads();
}
