// The `propyard/level` entry point.

import { memoryFiles } from '../../core/files.ts';
import type { LayerKind } from '../../world/layer.ts';
import { levelFileKind } from './file-kinds.ts';
import { inspectRules } from './inspect.ts';
import { loadLevelLayer } from './layer.ts';
import { dressJob } from './look/geometry.ts';
import { generateJob } from './obtain-level.ts';
import { type LevelOptions, levelLayerSchema } from './options.ts';
import type { levelToGlb as writeGlb } from './write-glb.ts';

export { levelOf } from './layer.ts';

/** A level as a binary glTF scene. `files` holds its tiles' models. The writer is loaded on the first call. */
export const levelToGlb: typeof writeGlb = async (level, files) =>
  (await import('./write-glb.ts')).levelToGlb(level, files);

/** The `level` layer: a generated level, or a Tiled or LDtk map, as a place to walk in. See docs/levels.md. */
export const levelKind: LayerKind<LevelOptions> = {
  schema: levelLayerSchema,
  load: loadLevelLayer,
  jobs: { generate: generateJob, dress: dressJob },
  optionsForFile: async (path, source) => ((await levelFileKind(source)) === 'rules' ? { rules: path } : { map: path }),
  async inspect(source, files = memoryFiles({})) {
    if ((await levelFileKind(source)) === 'rules') return inspectRules(source, files);
    return (await import('../../generate/maps/index.ts')).inspectMapFile(source, files);
  },
};
