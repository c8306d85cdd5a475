import type { Mesh, Texture } from '../../assets/surface.ts';
import { type FileSystem, normalizePath } from '../../core/files.ts';
import type { JobRunner } from '../../core/jobs.ts';
import type { Progress } from '../../world/layer.ts';
import type { MissingAsset } from '../../world/layer-assets.ts';
import type { LayerGeometry } from '../../world/layer-geometry.ts';
import { SurfaceFlag } from './formats/texture-lumps.ts';
import type { LoadedMap } from './load-map.ts';
import type { MapContent } from './map-content.ts';
import { createMaterialLibrary } from './material-library.ts';
import { dressSurface } from './materials.ts';
import { SURFACE_LUMPS, type Surface, surfacesJob } from './surfaces.ts';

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

export async function loadGeometry(
  map: LoadedMap,
  content: MapContent,
  onProgress?: (progress: Progress) => void,
): Promise<LayerGeometry> {
  const { space, runJob } = map;
  onProgress?.({ label: 'Building the map', fraction: 0 });
  const { files, materials: library } = content;
  const missing: MissingAsset[] = [];
  const surfaces = await loadSurfaces(map);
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
  missing.push(...content.missing, ...library.missing());

  const showsSky = surfaces.some(({ flags }) => flags & SurfaceFlag.Sky);
  const skybox = showsSky && space.skyName ? await loadSkybox(space.skyName, files, runJob, missing) : undefined;
  return { meshes: meshes.filter((mesh) => mesh !== undefined), skybox, missing };
}
