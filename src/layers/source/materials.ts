import type { Material, Mesh } from '../../assets/surface.ts';
import type { Rgb } from '../../core/color.ts';
import type { FileSystem } from '../../core/files.ts';
import { runJobHere } from '../../core/jobs.ts';
import { SurfaceFlag } from './formats/texture-lumps.ts';
import { isFileName, type Vmt } from './formats/vmt.ts';
import type { MapContent } from './map-content.ts';
import { createMaterialLibrary, type MaterialLibrary, materialPath, texturePath } from './material-library.ts';
import { GUESSED_WATER, materialFromVmt, multiply, WHITE } from './picture/vmt-material.ts';
import type { Surface } from './surfaces.ts';

/** For a material that the compiler could not find either. */
const UNKNOWN_COLOR: Rgb = [0.3, 0.3, 0.3];
/** Of glass, fences and foliage whose picture is missing. */
const GUESSED_OPACITY = 0.35;

/** Tool textures are for the editor, apart from the plain ones that mappers use as paint. */
const UNSEEN_TOOL = /^tools\/(?!tools_?(black|white))/;
const TEXTURE_PARAMETER =
  /^\$(basetexture[2-4]?|texture2|hdr(base|compressed)texture[0-2]?|bumpmap2?|bumpmask|normalmap2?|detail2?|envmap|envmapmask2?|blendmodulatetexture|selfillum(mask|texture)|(light|phong|fresnel)warptexture|phongexponenttexture|refracttinttexture|iris|corneatexture|ambientoccltexture|flowmap|flow_noise_texture|tintmasktexture)$/;
const MATERIAL_PARAMETERS = ['$bottommaterial', '$crackmaterial', '$underwateroverlay'];

function averageColor({ texdata: { name, reflectivity } }: Surface): Rgb {
  return Math.max(...reflectivity) > 0 || name.includes('black') ? reflectivity : UNKNOWN_COLOR;
}

/** A material whose base texture is lost, in the colour that is guessed for it. */
function withoutPicture(material: Material, color: Rgb): Material | undefined {
  const { blend, opacity = 1 } = material;
  if (blend?.startsWith('modulate')) return undefined;
  const guessed = { ...material, color: multiply(material.color, color) };
  if (!blend) return guessed;
  return { ...guessed, blend: blend === 'cutout' ? 'translucent' : blend, opacity: opacity * GUESSED_OPACITY };
}

/** From what the compiler recorded. Undefined if the surface is not meant to be seen. */
function guessMaterial(surface: Surface, isSeeThrough: boolean): Material | undefined {
  const { name } = surface.texdata;
  if (UNSEEN_TOOL.test(name)) return undefined;
  if (surface.flags & SurfaceFlag.Water) return { name, ...GUESSED_WATER };
  const shading = surface.shape.lightmap ? 'baked' : 'unlit';
  const material: Material = { name, shading, color: averageColor(surface), missing: true };
  if (!isSeeThrough && surface.decal === undefined && !(surface.flags & SurfaceFlag.Translucent)) return material;
  return { ...material, blend: 'translucent', opacity: GUESSED_OPACITY };
}

async function readMaterial(surface: Surface, vmt: Vmt, library: MaterialLibrary): Promise<Material | undefined> {
  const { name } = surface.texdata;
  const textureName = vmt.parameters.get('$basetexture');
  const isWater = vmt.shader.startsWith('water') || (surface.flags & SurfaceFlag.Water && !textureName);
  const shading = isWater ? 'water' : surface.shape.lightmap ? 'baked' : 'unlit';
  const material = await materialFromVmt(name, vmt, library, shading);
  if (material?.missing) return UNSEEN_TOOL.test(name) ? undefined : withoutPicture(material, averageColor(surface));
  // A picture that the game draws as it runs, such as a monitor's.
  if (material && !isWater && textureName && !isFileName(textureName)) material.color = averageColor(surface);
  return material;
}

/** Gives a surface its material, or the best guess at it. Undefined if it is not to be drawn. */
export async function dressSurface(
  surface: Surface,
  library: MaterialLibrary,
  isSeeThrough: boolean,
): Promise<Mesh | undefined> {
  const { shape, texdata, tint, decal } = surface;
  if (surface.flags & SurfaceFlag.Sky)
    return { ...shape, material: { name: texdata.name, shading: 'sky', color: WHITE } };
  const vmt = await library.material(texdata.name);
  const material = vmt ? await readMaterial(surface, vmt, library) : guessMaterial(surface, isSeeThrough);
  if (!material) return undefined;

  if (decal !== undefined) material.decal = decal;
  if (tint) material.color = multiply(material.color, tint);
  if (tint && tint[3] < 1) {
    material.opacity = (material.opacity ?? 1) * tint[3];
    if (!material.blend || material.blend === 'cutout') material.blend = 'translucent';
  }
  return material.shading === 'baked'
    ? { ...shape, material }
    : { ...shape, lightmap: undefined, lightmapUvs: undefined, lightmapSteps: undefined, material };
}

/**
 * A model's material, from the first of the names that exists. If none does, the first is noted as missing and a grey
 * stand-in comes back. Undefined if the material is not to be drawn.
 */
export async function modelMaterial(
  names: readonly string[],
  { materials: library }: Pick<MapContent, 'materials'>,
): Promise<Material | undefined> {
  const name = (await library.firstFound(names)) ?? names[0] ?? '';
  const vmt = name ? await library.material(name) : undefined;
  if (!vmt) return { name, shading: 'lit', color: UNKNOWN_COLOR, missing: true };
  const material = await materialFromVmt(name, vmt, library, 'lit');
  return material?.missing ? withoutPicture(material, UNKNOWN_COLOR) : material;
}

/** The path of every file that a material leads to, its own first, whether or not they exist. */
export async function materialFiles(
  name: string,
  files: FileSystem,
): Promise<{ materials: string[]; textures: string[] }> {
  const library = createMaterialLibrary(files, runJobHere);
  const materials = new Set<string>();
  const textures = new Set<string>();
  // The set grows as it is walked.
  const roots = new Set([materialPath(name)]);
  for (const root of roots) {
    for (
      let path: string | undefined = root;
      path && !materials.has(path);
      path = (await library.unpatched(path))?.include
    ) {
      materials.add(path);
    }
    for (const [key, value] of (await library.material(root.slice('materials/'.length)))?.parameters ?? []) {
      if (!isFileName(value)) continue;
      if (TEXTURE_PARAMETER.test(key)) textures.add(texturePath(value));
      else if (MATERIAL_PARAMETERS.includes(key)) roots.add(materialPath(value));
    }
  }
  return { materials: [...materials], textures: [...textures] };
}
