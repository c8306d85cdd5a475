import { type Document, documentOf, readYaml } from '../core/document.ts';
import { InputError } from '../core/errors.ts';
import { type ByteSource, baseName, type FileSystem, memoryFiles, stackFiles } from '../core/files.ts';
import { type JobRunner, runJobHere } from '../core/jobs.ts';
import { describeUnknown } from '../core/suggest.ts';
import type { Progress } from '../world/layer.ts';
import { loadWorld } from '../world/load-world.ts';
import { kindForFile, layerKinds } from '../world/registries.ts';
import type { World } from '../world/world.ts';
import type { WorldFile } from '../world/world-file.ts';
import { builtInWorlds } from './built-ins.ts';

export interface OpenWorldOptions {
  /** Where the world's file is, and the files that it names. */
  files?: FileSystem;
  /** Game content, first to last in order of precedence. */
  mounts?: readonly FileSystem[];
  /** Runs heavy work, in a worker for instance. By default it runs in place. */
  runJob?: JobRunner;
  onProgress?(progress: Progress): void;
}

const WORLD_FILE_ENDING = /(\.world)?\.(ya?ml|json)$/i;

export function isWorldFile(path: string): boolean {
  return WORLD_FILE_ENDING.test(path.trim());
}

interface Opened {
  name: string;
  document: Document;
  /** What paths in the document are relative to: empty, or ending in a slash. */
  folder: string;
}

async function resolve(
  world: string | WorldFile,
  open: (path: string) => Promise<ByteSource | undefined>,
): Promise<Opened> {
  if (typeof world !== 'string') return { name: 'world', document: documentOf(world, 'world'), folder: '' };
  const builtIn = builtInWorlds.find(world);
  if (builtIn) return { name: world.trim().toLowerCase(), document: documentOf(await builtIn(), world), folder: '' };

  const file = baseName(world);
  const source = await open(world);
  if (!source) {
    if (/[./\\]/.test(world)) throw new InputError('There is no such file.', { file: world });
    throw new InputError(describeUnknown('world', world, builtInWorlds.names()));
  }
  if (isWorldFile(world)) {
    const folder = world.slice(0, world.length - file.length);
    return { name: file.replace(WORLD_FILE_ENDING, ''), document: await readYaml(source), folder };
  }
  const kind = kindForFile(world, 'worldFiles');
  const options = kind && (await layerKinds.get(kind).load()).optionsForFile?.(world);
  if (!options) {
    const endings = layerKinds.names().flatMap((name) => layerKinds.get(name).worldFiles ?? []);
    const problem = `This is not a world. A world's file ends in one of: ${['.yaml', '.json', ...endings].join(', ')}.`;
    throw new InputError(problem, { file: source.name });
  }
  const document = documentOf({ version: 1, layers: [{ kind, ...options }] }, source.name);
  return { name: file.replace(/(\.[a-z0-9]+)+$/i, ''), document, folder: '' };
}

/**
 * Loads a built-in world by name, a world file or a map by its path in `files`, or a world given as data.
 * Bad input throws an `InputError` that names the file and the place.
 */
export async function openWorld(world: string | WorldFile = 'yard', options: OpenWorldOptions = {}): Promise<World> {
  const { files = memoryFiles({}), runJob = runJobHere, onProgress = () => {} } = options;
  const mounts = stackFiles(options.mounts ?? []);
  const open = async (path: string, folder = '') => {
    const absolute = /^([a-z]:)?[\\/]/i.test(path);
    return (await files.open(absolute ? path : folder + path)) ?? (await mounts.open(path));
  };
  const { name, document, folder } = await resolve(world, open);

  return loadWorld(name, document, {
    mounts,
    runJob,
    onProgress,
    async openFile(path) {
      const source = await open(path, folder);
      if (source) return source;
      throw new InputError(`There is no file ${JSON.stringify(path)} beside the world file or in a mount.`);
    },
  });
}
