import { InputError } from '../core/errors.ts';
import type { ByteSource, FileSystem } from '../core/files.ts';
import { type OpenWorldOptions, openWorld, prepareModel } from '../engine/index.ts';
import { openPlayback } from '../engine/recordings.ts';
import type { MissingAsset } from '../world/layer-assets.ts';
import type { World } from '../world/world.ts';
import { isReplayName } from './manifest.ts';

/** Notes each file that is found, under the path as it was asked for. */
export function noting(files: FileSystem, found: Map<string, ByteSource>): FileSystem {
  return {
    list: (folder) => files.list(folder),
    stock: files.stock,
    async open(path) {
      const source = await files.open(path);
      if (source) found.set(path, source);
      return source;
    },
  };
}

async function open(name: string, options: OpenWorldOptions): Promise<World> {
  const recording = isReplayName(name) && (await options.files?.open(name));
  if (!recording) return openWorld(name, options);
  if (options.rules !== undefined || options.seed !== undefined)
    throw new InputError('A recording is shown as it was played, so it takes no --rules or --seed.', { file: name });
  return (await openPlayback(recording, options)).mirror.stage.world;
}

/** Opens a world or a recording as a page would, which checks it and asks for every file that it needs. Gives what is missing. */
export async function surveyWorld(
  name: string,
  options: OpenWorldOptions,
  isThorough = false,
): Promise<MissingAsset[]> {
  const world = await open(name, options);
  try {
    const missing: MissingAsset[][] = [];
    for (const { layer } of world.layers) missing.push((await layer.geometry()).missing ?? []);
    if (!isThorough) return missing.flat();
    // A server gives these out when they are asked for. A built site has only what is asked for now.
    const layers = world.layers.flatMap(({ layer }) => Object.keys(layer.models ?? {}));
    for (const model of new Set([
      ...layers,
      ...world.props.map(({ model }) => model),
      ...world.catalog.entries().map(({ name }) => name),
    ]))
      await prepareModel(world.catalog, model);
    for (const entity of world.entities) if (entity.type === 'sound') await world.readSound(entity.sound);
    return missing.flat();
  } finally {
    world.dispose();
  }
}
