import type { Mesh, Texture } from '../../assets/surface.ts';
import { InputError } from '../../core/errors.ts';
import { type FileSystem, normalizePath, stackFiles } from '../../core/files.ts';
import type { JobRunner } from '../../core/jobs.ts';
import type { LayerGeometry, MissingAsset, Progress } from '../../world/layer.ts';
import type { BspFile } from './formats/bsp-file.ts';
import { countStaticProps, readGameLump, STATIC_PROPS_ID } from './formats/game-lump.ts';
import { openPakfile } from './formats/pakfile.ts';
import { SurfaceFlag } from './formats/texture-lumps.ts';
import type { MapSpace } from './map-space.ts';
import { createMaterialLibrary } from './material-library.ts';
import { dressSurface } from './materials.ts';
import { SURFACE_LUMPS, type Surface, surfacesJob } from './surfaces.ts';

export interface LoadedMap {
  bsp: BspFile;
  space: MapSpace;
  mounts: FileSystem;
  runJob: JobRunner;
}

/** As many requests as a browser sends to one server at once. */
const LOADS_AT_ONCE = 6;
/** The share of the progress bar that meshing takes. */
const MESHING_SHARE = 0.2;
/** Towards our +X, −X, +Y, −Y, +Z and −Z. */
const SKY_SUFFIXES = ['rt', 'lf', 'up', 'dn', 'ft', 'bk'];

/** The meshes and lightmaps, with no materials yet. */
export async function loadSurfaces({ bsp, space, runJob }: LoadedMap): Promise<Surface[]> {
  const lumps = await bsp.readLumps(SURFACE_LUMPS);
  bsp.forgetLumps();
  return runJob(surfacesJob, { lumps, placements: space.placements, darkStyles: space.darkStyles });
}

async function loadSkybox(name: string, files: FileSystem, runJob: JobRunner, missing: MissingAsset[]) {
  const library = createMaterialLibrary(files, runJob);
  const sides = await Promise.all(
    SKY_SUFFIXES.map(async (suffix): Promise<Texture | undefined> => {
      const textureName = (await library.material(`skybox/${name}${suffix}`))?.parameters.get('$basetexture');
      const texture = textureName ? await library.texture(textureName) : undefined;
      return texture && { ...texture, clampU: true, clampV: true };
    }),
  );
  if (sides.every((side) => side !== undefined)) return sides as unknown as LayerGeometry['skybox'];
  const problem = library.missing().find((asset) => asset.problem)?.problem;
  missing.push({ kind: 'sky', path: normalizePath(`materials/skybox/${name}`), ...(problem && { problem }) });
  return undefined;
}

async function openContent({ bsp, mounts, runJob }: LoadedMap, missing: MissingAsset[]): Promise<FileSystem> {
  try {
    return stackFiles([await openPakfile(bsp.rawLump('pakfile'), runJob), mounts]);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    missing.push({ kind: 'material', path: `${bsp.source.name}#pakfile`, problem: error.problem });
    return mounts;
  }
}

/** Some maps are mostly models, and the user should know why they look empty. */
async function listStaticModels({ bsp, runJob }: LoadedMap): Promise<MissingAsset[]> {
  try {
    const { game } = await bsp.readLumps(['game']);
    const { props, models } = countStaticProps(await readGameLump(bsp.source, game, STATIC_PROPS_ID, runJob));
    if (props === 0) return [];
    return models.map((path) => ({
      kind: 'model',
      path: normalizePath(path),
      problem: 'Static props are not drawn or solid.',
    }));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [{ kind: 'model', path: `${bsp.source.name}#static-props`, problem: error.problem }];
  }
}

export async function loadGeometry(map: LoadedMap, onProgress?: (progress: Progress) => void): Promise<LayerGeometry> {
  const { space, runJob } = map;
  onProgress?.({ label: 'Building the map', fraction: 0 });
  const missing: MissingAsset[] = [];
  const [surfaces, files] = await Promise.all([loadSurfaces(map), openContent(map, missing)]);

  const library = createMaterialLibrary(files, runJob);
  const meshes = new Array<Mesh | undefined>(surfaces.length);
  const queue = surfaces.entries();
  let done = 0;
  async function workThroughQueue(): Promise<void> {
    for (const [index, surface] of queue) {
      meshes[index] = await dressSurface(surface, library, space.light.seeThroughMaterials.has(surface.texdata.name));
      const fraction = MESHING_SHARE + ((1 - MESHING_SHARE) * ++done) / surfaces.length;
      onProgress?.({ label: 'Loading textures', fraction: Math.min(fraction, 1) });
    }
  }
  await Promise.all(Array.from({ length: LOADS_AT_ONCE }, workThroughQueue));
  missing.push(...library.missing());

  const showsSky = surfaces.some(({ flags }) => flags & SurfaceFlag.Sky);
  const skybox = showsSky && space.skyName ? await loadSkybox(space.skyName, files, runJob, missing) : undefined;
  missing.push(...(await listStaticModels(map)));
  return { meshes: meshes.filter((mesh) => mesh !== undefined), skybox, missing };
}
