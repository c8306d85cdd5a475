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

const bare = new WeakMap<MapContent, MapContent>();

/** The same models, but no materials, cubemaps or baked light for props. What it misses is not worth reporting. */
export function withoutTextures({ runJob }: LoadedMap, content: MapContent): MapContent {
  if (!bare.has(content)) {
    const none = memoryFiles({});
    const isLook = (path: string) => /\.(vmt|vtf)$/i.test(path);
    const files: FileSystem = { ...none, open: async (path) => (isLook(path) ? undefined : content.files.open(path)) };
    bare.set(content, { packed: none, files, materials: createMaterialLibrary(none, runJob), missing: [] });
  }
  return bare.get(content)!;
}
