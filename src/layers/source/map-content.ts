import { InputError } from '../../core/errors.ts';
import { type FileSystem, memoryFiles, stackFiles } from '../../core/files.ts';
import type { MissingAsset } from '../../world/layer-assets.ts';
import { openPakfile } from './formats/pakfile.ts';
import type { LoadedMap } from './load-map.ts';
import { createMaterialLibrary, type MaterialLibrary } from './material-library.ts';

/** The files that a map can use. */
export interface MapContent {
  packed: FileSystem;
  /** The packed ones, then the mounts. */
  files: FileSystem;
  materials: MaterialLibrary;
  /** What could not be had so far, apart from materials and textures. */
  missing: MissingAsset[];
}

export function openMapContent({ bsp, mounts, runJob }: LoadedMap): MapContent {
  const missing: MissingAsset[] = [];
  let opening: Promise<FileSystem> | undefined;
  // A server never looks at the pakfile of a map that has no models.
  const pakfile = () =>
    (opening ??= openPakfile(bsp.rawLump('pakfile'), runJob).catch((error) => {
      if (!(error instanceof InputError)) throw error;
      missing.push({ kind: 'material', path: `${bsp.source.name}#pakfile`, problem: error.problem });
      return memoryFiles({});
    }));
  const packed: FileSystem = {
    open: async (path) => (await pakfile()).open(path),
    list: async (folder) => (await pakfile()).list(folder),
  };
  const files = stackFiles([packed, mounts]);
  return { packed, files, materials: createMaterialLibrary(files, runJob), missing };
}
