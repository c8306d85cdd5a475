import * as z from 'zod';
import type { LayerKind } from '../../world/layer.ts';
import { bzip2Job, lzmaJob } from './formats/compression.ts';
import { pixelsJob } from './formats/vtf.ts';
import { inspectSourceFile } from './inspect.ts';
import { createMapLayer } from './layer.ts';
import { loadMap } from './load-map.ts';
import { spaceJob } from './map-space.ts';
import { surfacesJob } from './surfaces.ts';

export { openGma } from './formats/gma.ts';
export { readVmt, type Vmt } from './formats/vmt.ts';
export { openVpk } from './formats/vpk.ts';
export { readTexture } from './formats/vtf.ts';
export { type MountOptions, mountFolder } from './mounts/index.ts';

export interface SourceOptions {
  /** The path of a `.bsp` or `.bsp.bz2` file. */
  map: string;
}

/** The `source` layer: a compiled Source engine map. */
export const sourceKind: LayerKind<SourceOptions> = {
  schema: z.strictObject({ map: z.string().min(1) }),
  load: async ({ map }, context) => createMapLayer(await loadMap(map, context)),
  optionsForFile: (path) => ({ map: path }),
  inspect: inspectSourceFile,
  jobs: { bzip2: bzip2Job, lzma: lzmaJob, pixels: pixelsJob, space: spaceJob, surfaces: surfacesJob },
};
