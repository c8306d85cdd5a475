import type { ModelBundle } from '../../../assets/model.ts';
import { InputError } from '../../../core/errors.ts';
import { type FileSystem, memoryFiles } from '../../../core/files.ts';
import type { JobRunner } from '../../../core/jobs.ts';
import type { ModelOptions } from '../../../world/model-name.ts';
import type { ModelReader } from '../../../world/registries.ts';
import type { MapContent } from '../map-content.ts';
import { createMaterialLibrary } from '../material-library.ts';
import { hasMeshes } from './model-files.ts';
import { isViewmodel, modelLibraryOf } from './model-library.ts';

/** The world model that goes with a viewmodel. */
function standInsFor(path: string): string[] {
  const beside = path.replace(/(^|\/)[vc]_([^/]*)$/, '$1w_$2');
  return beside === path ? [] : [beside, beside.replace(/\/[vc]_models\//, '/w_models/')];
}

/** Reads models that belong to no map. */
export function createMdlReader(files: FileSystem, runJob: JobRunner): ModelReader {
  const content: MapContent = {
    packed: memoryFiles({}),
    files,
    materials: createMaterialLibrary(files, runJob),
    missing: [],
  };
  const library = modelLibraryOf(content);

  async function read(path: string, options: ModelOptions): Promise<ModelBundle | undefined> {
    const opened = await library.open(path);
    if (!opened) return undefined;
    const { mdl } = opened.file;
    if (!hasMeshes(mdl))
      throw new InputError('It holds only animations for other models, and nothing to draw.', { file: mdl.data.file });
    // A map goes on without a model that cannot be drawn, but whoever asks for it by name is told why.
    await library.reader.geometry(opened.file);
    const { model, assembly, parts } = (await library.read(path, options))!;
    return { model: { ...model, isViewmodel: isViewmodel(opened) }, assembly, parts };
  }

  return {
    async read(path, options) {
      for (const candidate of [path, ...(options.view ? standInsFor(path) : [])]) {
        const bundle = await read(candidate, options);
        if (bundle && candidate !== path) library.reader.note(path);
        if (bundle) return bundle;
      }
      return undefined;
    },
    missing: () => [...content.missing, ...content.materials.missing()],
  };
}
