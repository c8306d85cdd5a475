import { readYaml } from '../core/document.ts';
import { InputError } from '../core/errors.ts';
import { type ByteSource, type FileSystem, memoryFiles } from '../core/files.ts';
import { runJobHere } from '../core/jobs.ts';
import { isRecord } from '../core/schema.ts';
import { toTriple } from '../core/vec3.ts';
import { readScript } from '../sim/script.ts';
import { checkConnections, checkProps } from '../world/check-world.ts';
import { ModelLoader } from '../world/model-loader.ts';
import {
  kindForFile,
  kindForSource,
  layerKinds,
  type ModelFormat,
  modelEnding,
  modelFormats,
} from '../world/registries.ts';
import { readWeaponFile } from '../world/weapon-files.ts';
import { prepareWorld } from './build-world.ts';
import { readCameraPath } from './camera-path.ts';
import { isWorldFile } from './open-world.ts';
import { isSave, readSave } from './save-file.ts';

async function inspectYaml(source: ByteSource): Promise<Record<string, unknown>> {
  const document = await readYaml(source);
  if (isRecord(document.data) && Array.isArray(document.data.steps)) {
    await readScript(source);
    return { type: 'script', version: 1, steps: document.data.steps.length };
  }
  if (isRecord(document.data) && Array.isArray(document.data.keys)) {
    const { fps, frames } = await readCameraPath(source);
    return { type: 'camera path', version: 1, keys: document.data.keys.length, fps, frames: frames.length };
  }
  const isWeapon = isRecord(document.data) && ('base' in document.data || 'damage' in document.data);
  if (isWeapon || /\.weapon\.(ya?ml|json)\s*$/i.test(source.name))
    return { type: 'weapon', version: 1, ...(await readWeaponFile(source)).weapon };
  const { checked, catalog } = await prepareWorld(
    document,
    new ModelLoader(async () => undefined, memoryFiles({}), runJobHere),
  );
  const { definition, layers, entities } = checked;
  checkProps(document, definition, catalog);
  // A layer's entities are known only once it has loaded, and the world file's may lead to them.
  if (layers.every(({ name }) => name === 'blocks')) checkConnections(document, entities, entities.length);
  return {
    type: 'world',
    version: definition.version,
    layers: layers.map(({ id, name }) => ({ id, kind: name })),
    props: definition.props.length,
    entities: entities.length,
  };
}

async function inspectSave(source: ByteSource): Promise<Record<string, unknown>> {
  const { version, name, files, state } = (await readSave(source)).save;
  const { tick, players, props, constraints, thrusters } = state;
  return {
    type: 'save',
    version,
    name,
    tick,
    players: players.length,
    props: props.length,
    constraints: constraints.length,
    thrusters: thrusters.length,
    files,
  };
}

async function inspectModel(
  source: ByteSource,
  format: ModelFormat,
  files: FileSystem,
): Promise<Record<string, unknown>> {
  const reader = await format.createReader({ ...files, open: async () => source }, runJobHere);
  const { model } = (await reader.read(source.name, {}))!;
  const triangles = model.meshes().reduce((sum, { indices }) => sum + indices.length / 3, 0);
  return {
    type: 'model',
    size: toTriple(model.size),
    triangles,
    colliders: model.shapes.map(({ type }) => type),
    mass: model.body?.mass,
  };
}

export interface InspectOptions {
  /** The folder that the file is in, for a model that is made of several. */
  files?: FileSystem;
}

/** Facts about a file of any kind that Propyard reads, as plain JSON data. Its ending says which kind it is. */
export async function inspectFile(
  source: ByteSource,
  { files = memoryFiles({}) }: InspectOptions = {},
): Promise<Record<string, unknown>> {
  if (await isSave(source)) return inspectSave(source);
  const ending = modelEnding(source.name);
  const format = ending ? modelFormats.get(ending) : undefined;
  if (format?.inspect) return format.inspect(source, files);
  const name = (await kindForSource(source)) ?? kindForFile(source.name, 'otherFiles');
  if (name === undefined && !format && isWorldFile(source.name)) return inspectYaml(source);
  const kind = name === undefined ? undefined : await layerKinds.get(name).load();
  const asWorld = await kind?.inspect?.(source, files);
  // A file that may be either is a world if it says where players start.
  if (format && !asWorld?.spawns) return inspectModel(source, format, files);
  if (asWorld) return asWorld;

  const endings = layerKinds.names().flatMap((known) => {
    const { worldFiles = [], otherFiles = [] } = layerKinds.get(known);
    return [...worldFiles, ...otherFiles];
  });
  const problem = `Propyard does not read this kind of file. It reads: ${[...new Set([...endings, ...modelFormats.names(), '.yaml', '.json'])].join(', ')}.`;
  throw new InputError(problem, { file: source.name });
}
