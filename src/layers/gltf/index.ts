import * as z from 'zod';
import { outsideFiles } from '../../assets/gltf/open-glb.ts';
import type { Model } from '../../assets/model.ts';
import { readPicture } from '../../assets/pictures.ts';
import { createSolids } from '../../collision/solids.ts';
import { InputError } from '../../core/errors.ts';
import { type ByteSource, baseName, type FileSystem, readAll } from '../../core/files.ts';
import { runJobHere } from '../../core/jobs.ts';
import { toTriple } from '../../core/vec3.ts';
import { DEFAULT_ENVIRONMENT } from '../../world/default-environment.ts';
import type { Layer, LayerContext, LayerKind } from '../../world/layer.ts';
import { lightFromFloor } from './floor-light.ts';
import { lookJob, spaceJob } from './jobs.ts';
import type { Look } from './look.ts';
import { LEVEL_LIMITS, type SceneFiles } from './scene.ts';
import { modelName } from './space.ts';
import { findSpawn } from './spawn.ts';

const schema = z.strictObject({
  scene: z.string().min(1),
  /** A PNG or JPEG of baked light, for the second UV set. */
  lightmap: z.string().min(1).optional(),
  /** Multiplies baked light. */
  brightness: z.number().min(0).max(1000).default(1),
});

type Options = z.output<typeof schema>;

async function readFiles(path: string, { openFile }: Pick<LayerContext, 'openFile'>): Promise<SceneFiles> {
  const source = await openFile(path);
  const file = source.name;
  let left = LEVEL_LIMITS.megabytes * 1024 * 1024;
  const read = (part: typeof source) => {
    left -= part.size;
    if (left < 0) throw new InputError(`It is over the limit of ${LEVEL_LIMITS.megabytes} MB for a level.`, { file });
    return readAll(part);
  };
  const bytes = await read(source);
  const resources: SceneFiles['resources'] = {};
  let addresses: string[] = [];
  try {
    addresses = outsideFiles(bytes);
  } catch {
    // The job says what is wrong with it.
  }
  for (const address of addresses) {
    const near = async () => openFile(path.slice(0, path.length - baseName(path).length) + decodeURIComponent(address));
    // A picture that is not there is drawn as missing, and the job refuses a scene without its geometry.
    const part = await near().catch(() => undefined);
    if (part) resources[address] = new Uint8Array(await read(part));
  }
  return { file, bytes, resources };
}

async function load({ scene, lightmap, brightness }: Options, context: LayerContext): Promise<Layer> {
  const { runJob, layerId = 'gltf' } = context;
  context.onProgress({ label: `Reading ${baseName(scene)}`, fraction: 0 });
  const files = await readFiles(scene, context);
  const picture = lightmap === undefined ? undefined : await context.openFile(lightmap);
  const { solids: data, spawns, props, entities, models, sun } = await runJob(spaceJob, { ...files, layerId });
  const solids = createSolids(data);
  const environment = { ...DEFAULT_ENVIRONMENT, sun: sun ?? DEFAULT_ENVIRONMENT.sun };
  let look: Look | undefined;
  let looking: Promise<Look> | undefined;
  const prepare = () => {
    const read = async () => {
      look = await runJob(lookJob, {
        ...files,
        environment,
        brightness,
        lightmap: picture && (await readPicture(picture)),
      });
      return look;
    };
    looking ??= read();
    return looking;
  };
  const modelOf = (key: string): Model => ({
    ...models[key],
    prepare: () =>
      prepare().then(
        () => {},
        () => {},
      ),
    meshes: () => look?.models[key] ?? [],
  });
  return {
    bounds: solids.bounds,
    spawns: spawns.length > 0 ? spawns : findSpawn(solids),
    ...{ props, entities, environment },
    models: Object.fromEntries(Object.keys(models).map((key) => [modelName(layerId, key), modelOf(key)])),
    trace: (trace) => solids.trace(trace),
    contentsAt: (point, mask) => solids.contentsAt(point, mask),
    colliders: (bounds) => solids.colliders(bounds),
    async geometry(onProgress) {
      onProgress?.({ label: 'Lighting the level', fraction: 0 });
      const { meshes, missing } = await prepare();
      return { meshes, missing };
    },
    lightAt: (out, point) => look !== undefined && lightFromFloor(out, look.floorLight, point),
  };
}

async function inspect(source: ByteSource, folder?: FileSystem): Promise<Record<string, unknown>> {
  const scene = baseName(source.name);
  const openFile = async (path: string) => (path === scene ? source : ((await folder?.open(path)) ?? Promise.reject()));
  const files = await readFiles(scene, { openFile });
  const { solids, spawns, props, entities } = await runJobHere(spaceJob, { ...files, layerId: 'gltf' });
  const { min, max } = createSolids(solids).bounds;
  return {
    ...{ type: 'scene', min: toTriple(min), max: toTriple(max), spawns: spawns.length },
    ...{ props: props.map(({ id }) => id), entities: entities.map(({ type, id }) => `${type} ${id}`) },
  };
}

/** The `gltf` layer: a level made in Blender or the like. See docs/gltf.md. */
export const gltfKind: LayerKind<Options> = {
  schema,
  load,
  inspect,
  jobs: { space: spaceJob, look: lookJob },
  optionsForFile: (scene) => ({ scene }),
};
