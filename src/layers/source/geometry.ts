import type { Lightmap, Mesh, Texture } from '../../assets/surface.ts';
import { type FileSystem, normalizePath } from '../../core/files.ts';
import type { JobRunner } from '../../core/jobs.ts';
import type { Progress } from '../../world/layer.ts';
import type { MissingAsset } from '../../world/layer-assets.ts';
import type { LayerGeometry } from '../../world/layer-geometry.ts';
import { SurfaceFlag } from './formats/texture-lumps.ts';
import type { LoadedMap } from './load-map.ts';
import type { MapContent } from './map-content.ts';
import { createMaterialLibrary, type MaterialLibrary } from './material-library.ts';
import { dressSurface } from './materials.ts';
import { readDecals } from './picture/decals.ts';
import { readStylePatterns } from './picture/light-styles.ts';
import { loadReflections } from './picture/reflections.ts';
import { findSkyRoom } from './picture/sky-room.ts';
import { createVisibility } from './picture/visibility.ts';
import type { Tint } from './placements.ts';
import { SURFACE_LUMPS, type Surface, surfacesJob } from './surfaces.ts';

/** As many requests as a browser sends to one server at once. */
const LOADS_AT_ONCE = 6;
/** The share of the progress bar that meshing takes. */
const MESHING_SHARE = 0.2;
/** Without HDR, the games hold light up to twice white in gamma space. */
const LDR_CEILING = 4.59;
/** Towards our +X, −X, +Y, −Y, +Z and −Z. */
const SKY_SUFFIXES = ['rt', 'lf', 'up', 'dn', 'ft', 'bk'];

/** The meshes and lightmaps, with no materials yet, and what else the map's own file says of its picture. */
export async function loadSurfaces({ bsp, space, runJob }: LoadedMap, library?: MaterialLibrary) {
  const { visibility: visibilityLump } = await bsp.readLumps(['visibility']);
  const { placements, darkStyles, spawns, entities } = space;
  const { tree } = space.light;
  const sky = findSkyRoom(
    entities,
    tree,
    visibilityLump.bytes,
    spawns.map(({ position }) => position),
  );
  const decals = library && (await readDecals(entities, library));
  const lumps = await bsp.readLumps(SURFACE_LUMPS);
  bsp.forgetLumps();
  const surfaces = await runJob(surfacesJob, { lumps, placements, darkStyles, tree, skyLeafs: sky?.leafs, decals });
  for (const { shape } of bsp.hasLdr ? surfaces : []) if (shape.lightmap) shape.lightmap.ceiling = LDR_CEILING;
  const byModel = new Map<number | undefined, Surface[]>();
  for (const surface of surfaces)
    byModel
      .set(surface.model, byModel.get(surface.model) ?? [])
      .get(surface.model)!
      .push(surface);
  return {
    byModel,
    sky,
    visibility: createVisibility(tree, visibilityLump.bytes, sky?.leafs),
    patterns: readStylePatterns(entities),
  };
}

/** The world and its brush models share one atlas, so they are meshed together, once. */
const meshed = new WeakMap<MapContent, ReturnType<typeof loadSurfaces>>();

function surfacesOf(map: LoadedMap, content: MapContent): ReturnType<typeof loadSurfaces> {
  if (!meshed.has(content)) meshed.set(content, loadSurfaces(map, content.materials));
  return meshed.get(content)!;
}

function dress({ space }: LoadedMap, { materials }: MapContent, surface: Surface): Promise<Mesh | undefined> {
  return dressSurface(surface, materials, space.light.seeThroughMaterials.has(surface.texdata.name));
}

/** The meshes, in its own frame, of a brush model that the map does not draw in place. */
export async function brushModelMeshes(
  map: LoadedMap,
  content: MapContent,
  model: number,
  tint?: Tint,
): Promise<Mesh[]> {
  const surfaces = (await surfacesOf(map, content)).byModel.get(model) ?? [];
  const meshes = await Promise.all(surfaces.map((surface) => dress(map, content, { ...surface, tint })));
  return meshes.filter((mesh) => mesh !== undefined);
}

async function loadSkybox(name: string, files: FileSystem, runJob: JobRunner, missing: MissingAsset[]) {
  const library = createMaterialLibrary(files, runJob);
  const sides = await Promise.all(
    SKY_SUFFIXES.map(async (suffix): Promise<Texture | undefined> => {
      const parameters = (await library.material(`skybox/${name}${suffix}`))?.parameters;
      const textureName = parameters?.get('$basetexture') || parameters?.get('$hdrbasetexture');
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
  const { byModel, sky, visibility, patterns } = await surfacesOf(map, content);
  const surfaces = byModel.get(undefined) ?? [];
  const meshes = new Array<Mesh | undefined>(surfaces.length);
  const queue = surfaces.entries();
  let done = 0;
  async function workThroughQueue(): Promise<void> {
    for (const [index, surface] of queue) {
      meshes[index] = await dress(map, content, surface);
      const fraction = MESHING_SHARE + ((1 - MESHING_SHARE) * ++done) / surfaces.length;
      onProgress?.({ label: 'Loading textures', fraction: Math.min(fraction, 1) });
    }
  }
  await Promise.all(Array.from({ length: LOADS_AT_ONCE }, workThroughQueue));
  const reflections = await loadReflections(content);
  const missing = [...content.missing, ...content.materials.missing()];

  const showsSky = surfaces.some(({ flags }) => flags & SurfaceFlag.Sky);
  const skybox =
    showsSky && space.skyName ? await loadSkybox(space.skyName, content.files, runJob, missing) : undefined;
  const drawn = (inSky: boolean) =>
    meshes.filter((mesh, index): mesh is Mesh => !!mesh && !!surfaces[index].isInSky === inSky);
  const lightmaps = new Set([...byModel.values()].flat().map(({ shape }) => shape.lightmap));
  space.light.styleIsOn ??= Uint8Array.from({ length: 256 }, (_, style) => (space.darkStyles.has(style) ? 0 : 1));
  return {
    meshes: drawn(false),
    skybox,
    skyRoom: sky && { meshes: drawn(true), origin: sky.origin, scale: sky.scale, fog: sky.fog },
    visibility,
    lightStyles: {
      patterns,
      isOn: space.light.styleIsOn,
      lightmaps: [...lightmaps].filter((page): page is Lightmap => !!page?.styled),
    },
    reflections,
    missing,
  };
}
