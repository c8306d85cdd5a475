import { blame, type Document, documentOf, readYaml } from '../core/document.ts';
import { InputError } from '../core/errors.ts';
import { type ByteSource, baseName, type FileSystem, memoryFiles, stackFiles } from '../core/files.ts';
import { type JobRunner, runJobHere } from '../core/jobs.ts';
import { describeUnknown } from '../core/suggest.ts';
import { checkState } from '../sim/save/check-state.ts';
import type { WorldOrigin } from '../sim/world-origin.ts';
import type { LayerContext, Progress } from '../world/layer.ts';
import { noSuchFile, type OpenFile } from '../world/model-loader.ts';
import { kindForFile, kindForSource, layerKinds } from '../world/registries.ts';
import type { World } from '../world/world.ts';
import type { WorldFile } from '../world/world-file.ts';
import { buildWorld } from './build-world.ts';
import { builtInWorlds } from './built-ins.ts';
import { type FileFinders, findNeededFiles } from './needed-files.ts';
import { checkMountedModels, isSave, readSave, type Save } from './save-file.ts';
import { type WorldChanges, withChanges } from './world-changes.ts';

export interface OpenWorldOptions extends WorldChanges {
  /** Where the world's file is, and the files that it names. */
  files?: FileSystem;
  /** Game content, first to last in order of precedence. */
  mounts?: readonly FileSystem[];
  /** For a save: gives the file with that SHA-256, if the host has kept it. */
  findByHash?(hash: string): Promise<ByteSource | undefined>;
  /** Runs heavy work, in a worker for instance. By default it runs in place. */
  runJob?: JobRunner;
  onProgress?(progress: Progress): void;
}

type Host = Omit<LayerContext, 'openFile'>;

const WORLD_FILE_ENDING = /(\.world)?\.(ya?ml|json)$/i;

export function isWorldFile(path: string): boolean {
  return WORLD_FILE_ENDING.test(path.trim());
}

async function build(name: string, document: Document, host: Host, openOwn: OpenFile) {
  const openFile = async (path: string) => {
    const source = (await openOwn(path)) ?? (await host.mounts.open(path));
    if (source) return source;
    throw noSuchFile(path);
  };
  const built = await buildWorld(name, document, { ...host, openFile }, openOwn);
  // Rules may add clay in any tick. A tick cannot wait for its code.
  if (Object.keys(built.origin.rules).length > 0) await built.world.clay.prepare();
  return built;
}

function hostOf({ mounts = [], runJob = runJobHere, onProgress = () => {} }: OpenWorldOptions): Host {
  return { mounts: stackFiles(mounts), runJob, onProgress };
}

/** The world and its layers' edits. `finish` may refuse it. */
async function buildSaved(
  save: Pick<Save, 'name' | 'world' | 'layers'>,
  document: Document,
  host: Host,
  open: OpenFile,
  changes: WorldChanges = {},
  finish?: (world: World, origin: WorldOrigin) => void,
): Promise<World> {
  const embedded: Document = {
    data: save.world,
    error: (path, problem) => document.error(['world', ...path], problem),
  };
  const { world, origin } = await build(save.name, withChanges(embedded, changes), host, open);
  try {
    for (const { id, layer } of world.layers) {
      if (Object.hasOwn(save.layers, id)) blame(document, ['layers', id], () => layer.loadState?.(save.layers[id]));
    }
    finish?.(world, origin);
    return world;
  } catch (error) {
    world.dispose();
    throw error;
  }
}

/** A world as a save has it, but without the state: for a client, or a recording. `file` is what messages call it. */
export function openSavedWorld(
  save: Pick<Save, 'name' | 'world' | 'layers'>,
  open: OpenFile,
  file: string,
  options: OpenWorldOptions,
): Promise<World> {
  return buildSaved(save, documentOf(save, file), hostOf(options), open);
}

async function openSave(source: ByteSource, host: Host, finders: FileFinders, changes: WorldChanges): Promise<World> {
  const { save, document } = await readSave(source);
  const files = await findNeededFiles(save, finders, source.name);
  await checkMountedModels(save, host.mounts, source.name);
  // The game may have gained a sound or an avatar since the save was made.
  const open = async (path: string) => files.get(path) ?? finders.open(path).catch(() => undefined);
  return buildSaved(save, document, host, open, changes, (world, origin) => {
    checkState(document, save.state, world);
    const players = save.state.players.map(({ id }) => id);
    if (changes.rules === undefined && origin.rules.isState?.(save.state.game, players) === false)
      throw document.error(['state', 'game'], 'It is not a state of this game. The save is damaged.');
    origin.saved = save.state;
    origin.hasNewRules = changes.rules !== undefined;
  });
}

/** A world with one layer, for a file such as a map. */
async function documentForFile(path: string, source: ByteSource, kind: string | undefined): Promise<Document> {
  const options = kind && (await (await layerKinds.get(kind).load()).optionsForFile?.(path, source));
  if (options) return documentOf({ version: 1, layers: [{ kind, ...options }] }, source.name);
  const endings = layerKinds.names().flatMap((name) => layerKinds.get(name).worldFiles ?? []);
  const problem = `This is not a world or a save. A world's file ends in one of: ${['.yaml', '.json', ...endings].join(', ')}.`;
  throw new InputError(problem, { file: source.name });
}

/**
 * Loads a built-in world by name; a world file, a map or a save by its path in `files`; or a world given as data.
 * Bad input throws an `InputError` that names the file and the place.
 */
export async function openWorld(world: string | WorldFile = 'yard', options: OpenWorldOptions = {}): Promise<World> {
  const { files = memoryFiles({}), findByHash } = options;
  const host = hostOf(options);
  const beside = (folder: string) => (path: string) => files.open(/^([a-z]:)?[\\/]/i.test(path) ? path : folder + path);
  const openFrom = (folder: string) => async (path: string) =>
    (await beside(folder)(path)) ?? (await host.mounts.open(path));
  const open = async (name: string, document: Document, folder = '') =>
    (await build(name, withChanges(document, options), host, beside(folder))).world;

  if (typeof world !== 'string') return open('world', documentOf(world, 'world'));
  const builtIn = builtInWorlds.find(world);
  if (builtIn) return open(world.trim().toLowerCase(), documentOf(await builtIn.load(), world));

  const source = await openFrom('')(world);
  if (!source && /[./\\]/.test(world)) throw new InputError('There is no such file.', { file: world });
  if (!source) throw new InputError(describeUnknown('world', world, builtInWorlds.names()));
  const file = baseName(world);
  const folder = world.slice(0, world.length - file.length);
  if (await isSave(source)) return openSave(source, host, { open: openFrom(folder), findByHash }, options);
  const kind = kindForFile(world, 'worldFiles') ?? (await kindForSource(source));
  if (!kind && isWorldFile(world)) return open(file.replace(WORLD_FILE_ENDING, ''), await readYaml(source), folder);
  return open(file.replace(/(\.[a-z0-9]+)+$/i, ''), await documentForFile(world, source, kind));
}
