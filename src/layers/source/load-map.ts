import type { FileSystem } from '../../core/files.ts';
import type { JobRunner } from '../../core/jobs.ts';
import type { LayerContext } from '../../world/layer.ts';
import { type BspFile, openBsp } from './formats/bsp-file.ts';
import { type MapSpace, SPACE_LUMPS, spaceJob } from './map-space.ts';

export interface LoadedMap {
  bsp: BspFile;
  space: MapSpace;
  mounts: FileSystem;
  runJob: JobRunner;
}

export async function loadMap(path: string, context: LayerContext): Promise<LoadedMap> {
  const { mounts, runJob } = context;
  context.onProgress({ label: 'Reading the map', fraction: 0 });
  const bsp = await openBsp(await context.openFile(path), runJob);
  const lumps = await bsp.readLumps(SPACE_LUMPS);
  context.onProgress({ label: 'Building collision', fraction: 0.6 });
  const space = await runJob(spaceJob, { lumps, fileName: path, isLit: bsp.hasLdr || bsp.hasHdr });
  context.onProgress({ label: 'Building collision', fraction: 1 });
  return { bsp, space, mounts, runJob };
}
