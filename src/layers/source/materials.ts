import type { Material, Mesh } from '../../assets/surface.ts';
import { type Rgb, rgbFromHex, srgbToLinear } from '../../core/color.ts';
import { clamp, cos, DEGREE, sin } from '../../core/math.ts';
import { SurfaceFlag } from './formats/texture-lumps.ts';
import { colorParameter, numberParameter, transformParameter, type UvTransform, type Vmt } from './formats/vmt.ts';
import type { MaterialLibrary } from './material-library.ts';
import type { Surface } from './surfaces.ts';

const WHITE: Rgb = [1, 1, 1];
/** For a material that the compiler could not find either. */
const UNKNOWN_COLOR: Rgb = [0.3, 0.3, 0.3];
const WATER_COLOR = rgbFromHex(0x2d5f66);
/** Of glass, fences and foliage whose picture is missing. */
const GUESSED_OPACITY = 0.35;

const UNLIT_SHADER = /^(unlit|sky|sprite|monitorscreen|modulate|decalmodulate)/;
/** Tool textures are for the editor, apart from the plain ones that mappers use as paint. */
const UNSEEN_TOOL = /^tools\/(?!tools_?(black|white))/;

function multiply(a: Rgb, b: readonly number[]): Rgb {
  return [a[0] * b[0], a[1] * b[1], a[2] * b[2]];
}

/** Colours in materials are in gamma space, except that more than 1 is a plain factor. */
function linearColor(vmt: Vmt, name: string): Rgb | undefined {
  const color = colorParameter(vmt, name)?.map((part) => (part >= 1 ? part : srgbToLinear(part)));
  return color && [color[0], color[1], color[2]];
}

function averageColor({ texdata: { name, reflectivity } }: Surface): Rgb {
  return Math.max(...reflectivity) > 0 || name.includes('black') ? reflectivity : UNKNOWN_COLOR;
}

/** From what the compiler recorded. Undefined if the surface is not meant to be seen. */
function guessMaterial(surface: Surface, isSeeThrough: boolean): Material | undefined {
  const { name } = surface.texdata;
  if (UNSEEN_TOOL.test(name)) return undefined;
  if (surface.flags & SurfaceFlag.Water) return { name, shading: 'water', color: WATER_COLOR };
  const shading = surface.shape.lightmap ? 'baked' : 'unlit';
  const material: Material = { name, shading, color: averageColor(surface), missing: true };
  if (!isSeeThrough && !(surface.flags & SurfaceFlag.Translucent)) return material;
  return { ...material, blend: 'translucent', opacity: GUESSED_OPACITY };
}

async function readMaterial(surface: Surface, vmt: Vmt, library: MaterialLibrary): Promise<Material | undefined> {
  const { name } = surface.texdata;
  const isOn = (parameter: string) => numberParameter(vmt, parameter) !== 0;
  if (isOn('$no_draw') || isOn('%compilenodraw')) return undefined;
  const textureName = vmt.parameters.get('$basetexture') || undefined;
  if (vmt.shader.startsWith('water') || (surface.flags & SurfaceFlag.Water && !textureName)) {
    return { name, shading: 'water', color: linearColor(vmt, '$fogcolor') ?? WATER_COLOR };
  }

  const shading = surface.shape.lightmap && !UNLIT_SHADER.test(vmt.shader) ? 'baked' : 'unlit';
  const color = multiply(linearColor(vmt, '$color') ?? WHITE, linearColor(vmt, '$color2') ?? WHITE);
  if (vmt.shader.startsWith('refract')) {
    return { name, shading, color: linearColor(vmt, '$refracttint') ?? color, blend: 'translucent', opacity: 0.15 };
  }

  const material: Material = { name, shading, color, doubleSided: isOn('$nocull') };
  const opacity = clamp(numberParameter(vmt, '$alpha', 1), 0, 1);
  if (isOn('$additive')) material.blend = 'additive';
  else if (isOn('$translucent') || opacity < 1) material.blend = 'translucent';
  else if (isOn('$alphatest')) material.blend = 'cutout';
  if (material.blend) material.opacity = opacity;
  // "_rt_" names a picture that the game draws as it runs, such as a monitor's.
  if (!textureName || /^_rt_/i.test(textureName))
    return { ...material, color: textureName ? averageColor(surface) : color };

  const texture = await library.texture(textureName);
  if (texture) return { ...material, texture };
  if (UNSEEN_TOOL.test(name)) return undefined;
  if (material.blend === 'cutout') material.blend = 'translucent';
  if (material.blend) material.opacity = opacity * GUESSED_OPACITY;
  return { ...material, color: multiply(color, averageColor(surface)), missing: true };
}

function transformUvs(uvs: Float32Array, { center, scale, rotate, translate }: UvTransform): void {
  const sine = sin(rotate * DEGREE);
  const cosine = cos(rotate * DEGREE);
  for (let at = 0; at < uvs.length; at += 2) {
    const u = (uvs[at] - center[0]) * scale[0];
    const v = (uvs[at + 1] - center[1]) * scale[1];
    uvs[at] = u * cosine - v * sine + center[0] + translate[0];
    uvs[at + 1] = u * sine + v * cosine + center[1] + translate[1];
  }
}

/** Gives a surface its material, or the best guess at it. Undefined if it is not to be drawn. */
export async function dressSurface(
  surface: Surface,
  library: MaterialLibrary,
  isSeeThrough: boolean,
): Promise<Mesh | undefined> {
  const { shape, texdata, tint } = surface;
  if (surface.flags & SurfaceFlag.Sky)
    return { ...shape, material: { name: texdata.name, shading: 'sky', color: WHITE } };
  const vmt = await library.material(texdata.name);
  const material = vmt ? await readMaterial(surface, vmt, library) : guessMaterial(surface, isSeeThrough);
  if (!material) return undefined;

  const transform = vmt && material.texture && transformParameter(vmt, '$basetexturetransform');
  if (transform) transformUvs(shape.uvs, transform);
  if (tint) material.color = multiply(material.color, tint);
  if (tint && tint[3] < 1) {
    material.opacity = (material.opacity ?? 1) * tint[3];
    if (material.blend !== 'additive') material.blend = 'translucent';
  }
  return material.shading === 'baked'
    ? { ...shape, material }
    : { ...shape, lightmap: undefined, lightmapUvs: undefined, material };
}
