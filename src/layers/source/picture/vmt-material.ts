import type { DetailMode, Material, Reflection, Texture } from '../../../assets/surface.ts';
import { type Rgb, rgbFromHex, srgbToLinear } from '../../../core/color.ts';
import { clamp } from '../../../core/math.ts';
import { SOURCE_UNIT } from '../../../core/units.ts';
import { colorParameter, isFileName, numberParameter, type Vmt } from '../formats/vmt.ts';
import type { MaterialLibrary } from '../material-library.ts';
import { frameRateOf, mappingOf, scaleMapping } from './vmt-motion.ts';

export const WHITE: Rgb = [1, 1, 1];
/** For water whose material is missing. It is lit, since nobody chose it to suit the map. */
export const GUESSED_WATER = {
  shading: 'water',
  color: rgbFromHex(0x2d5f66),
  water: { fogStart: 0, fogEnd: 300 * SOURCE_UNIT, reflectTint: WHITE, isLit: true },
} as const;

const UNLIT_SHADER = /^(unlit|sky|sprite|monitorscreen|modulate|decalmodulate|wireframe)/;
/** By `$detailblendmode`. The later modes are masks and bumps, which would only stain the colour. */
const DETAIL_MODES: DetailMode[] = ['double', 'add', 'over', 'fade', 'under', 'glow', 'glow', 'double', 'multiply'];
const DETAIL_SCALE = 4;
const REFRACT_OPACITY = 0.15;

export function multiply(a: Rgb, b: readonly number[]): Rgb {
  return [a[0] * b[0], a[1] * b[1], a[2] * b[2]];
}

/** Colours in materials are in gamma space, except that more than 1 is a plain factor. */
function linearColor(vmt: Vmt, name: string): Rgb | undefined {
  const color = colorParameter(vmt, name)?.map((part) => (part >= 1 ? part : srgbToLinear(part)));
  return color && [color[0], color[1], color[2]];
}

/** A material file, with the textures that it names at hand. */
class Reader {
  readonly vmt: Vmt;
  readonly library: MaterialLibrary;

  constructor(vmt: Vmt, library: MaterialLibrary) {
    this.vmt = vmt;
    this.library = library;
  }

  isOn(parameter: string): boolean {
    return numberParameter(this.vmt, parameter) !== 0;
  }

  share(parameter: string, fallback: number): number {
    return clamp(numberParameter(this.vmt, parameter, fallback), 0, 1);
  }

  async texture(parameter: string, isLinear = false): Promise<Texture | undefined> {
    const name = this.vmt.parameters.get(parameter);
    if (!isFileName(name)) return undefined;
    const first = await this.library.texture(name);
    const read = (texture: Texture) => (isLinear ? { ...texture, isLinear } : texture);
    const rate = frameRateOf(this.vmt, parameter);
    const chosen = parameter === '$basetexture' ? Math.floor(numberParameter(this.vmt, '$frame')) : 0;
    const frames = first && (rate > 0 || chosen > 0) ? ((await this.library.frames(name)) ?? []).map(read) : [];
    if (frames.length < 2) return first && read(first);
    return rate > 0 ? { ...frames[0], animation: { frames, rate } } : frames[chosen % frames.length];
  }
}

async function readWater(name: string, reader: Reader): Promise<Material> {
  const { vmt } = reader;
  const color = linearColor(vmt, '$fogcolor');
  const texture = await reader.texture('$normalmap', true);
  const fogStart = numberParameter(vmt, '$fogstart') * SOURCE_UNIT;
  const fogEnd = numberParameter(vmt, '$fogend', GUESSED_WATER.water.fogEnd / SOURCE_UNIT) * SOURCE_UNIT;
  return {
    name,
    shading: 'water',
    color: color ?? GUESSED_WATER.color,
    normalMap: texture && { texture, mapping: mappingOf(vmt, '$bumptransform') },
    water: {
      fogStart,
      fogEnd: Math.max(fogEnd, fogStart + SOURCE_UNIT),
      reflectTint: linearColor(vmt, '$reflecttint') ?? WHITE,
      isLit: !color,
    },
  };
}

async function readDetail(reader: Reader): Promise<Material['detail']> {
  const { vmt } = reader;
  if (vmt.shader.startsWith('unlittwotexture')) {
    const texture = await reader.texture('$texture2');
    const mapping = scaleMapping(mappingOf(vmt, '$texture2transform'), 1, 1);
    return texture && { texture, mapping, mode: 'multiply', strength: 1, tint: WHITE };
  }
  const mode = DETAIL_MODES[numberParameter(vmt, '$detailblendmode')];
  // Mid grey must be a half, to leave the colour be when doubled.
  const texture = mode && (await reader.texture('$detail', mode === 'double'));
  if (!texture) return undefined;
  const [across, down] = colorParameter(vmt, '$detailscale') ?? [DETAIL_SCALE, DETAIL_SCALE];
  return {
    texture,
    mapping: scaleMapping(mappingOf(vmt, '$detailtexturetransform'), across, down),
    mode,
    strength: Math.max(0, numberParameter(vmt, '$detailblendfactor', 1)),
    tint: linearColor(vmt, '$detailtint') ?? WHITE,
  };
}

async function readSecond(reader: Reader): Promise<Material['second']> {
  const texture = await reader.texture('$basetexture2');
  return (
    texture && {
      texture,
      mapping: mappingOf(reader.vmt, '$basetexturetransform2'),
      normalMap: await reader.texture('$bumpmap2', true),
      edge: await reader.texture('$blendmodulatetexture', true),
    }
  );
}

async function readNormalMap(reader: Reader): Promise<Material['normalMap']> {
  const texture = await reader.texture('$bumpmap', true);
  const weightScale = reader.isOn('$ssbumpmathfix') ? Math.sqrt(1 / 3) : 1;
  const mapping = mappingOf(reader.vmt, '$bumptransform');
  return texture && { texture, mapping, ...(reader.isOn('$ssbump') && { weightScale }) };
}

async function readReflection(reader: Reader, material: Material): Promise<Reflection | undefined> {
  const { vmt } = reader;
  const name = vmt.parameters.get('$envmap');
  const cube = isFileName(name) ? await reader.library.cube(name) : undefined;
  if (!cube && name?.toLowerCase() !== 'env_cubemap') return undefined;
  let mask: Reflection['mask'];
  // Where a mask is missing, no reflection is nearer the truth than a mirror.
  if (reader.isOn('$normalmapalphaenvmapmask') && vmt.parameters.has('$bumpmap')) {
    if (!material.normalMap) return undefined;
    mask = 'normalAlpha';
  } else if (isFileName(vmt.parameters.get('$envmapmask'))) {
    mask = await reader.texture('$envmapmask', true);
    if (!mask) return undefined;
  } else if (reader.isOn('$basealphaenvmapmask'))
    mask = material.texture?.format === 'dxt1' ? undefined : 'inverseAlpha';
  else if (reader.isOn('$phong') && reader.isOn('$basemapalphaphongmask')) mask = 'alpha';
  else if (reader.isOn('$phong') && material.normalMap) mask = 'normalAlpha';
  if (material.missing && typeof mask === 'string' && mask !== 'normalAlpha') return undefined;
  // The world's shaders take the tint as it stands.
  const isModel = material.shading === 'lit';
  return {
    cube,
    tint: (isModel ? linearColor(vmt, '$envmaptint') : colorParameter(vmt, '$envmaptint')) ?? WHITE,
    mask,
    contrast: reader.share('$envmapcontrast', 0),
    saturation: reader.share('$envmapsaturation', 1),
    headOn: reader.share('$fresnelreflection', 1),
  };
}

function blendOf(reader: Reader, opacity: number): Material['blend'] {
  const { shader } = reader.vmt;
  if (shader.startsWith('decalmodulate')) return 'modulate2x';
  if (shader.startsWith('modulate')) return reader.isOn('$mod2x') ? 'modulate2x' : 'modulate';
  if (reader.isOn('$additive')) return 'additive';
  if (reader.isOn('$translucent') || opacity < 1) return 'translucent';
  return reader.isOn('$alphatest') ? 'cutout' : undefined;
}

/**
 * Any shader that is not known is drawn as its base texture. `shading` is how the surface takes light, if the shader
 * does. A material whose base texture is lost comes back `missing`; one that is not to be drawn, undefined.
 */
export async function materialFromVmt(
  name: string,
  vmt: Vmt,
  library: MaterialLibrary,
  shading: 'lit' | 'baked' | 'unlit' | 'water',
): Promise<Material | undefined> {
  const reader = new Reader(vmt, library);
  if (reader.isOn('$no_draw') || reader.isOn('%compilenodraw')) return undefined;
  if (shading === 'water') return readWater(name, reader);

  const material: Material = {
    name,
    shading: UNLIT_SHADER.test(vmt.shader) ? 'unlit' : shading,
    color: multiply(linearColor(vmt, '$color') ?? WHITE, linearColor(vmt, '$color2') ?? WHITE),
    doubleSided: reader.isOn('$nocull'),
    unfogged: reader.isOn('$nofog'),
    tintsByAlpha: reader.isOn('$blendtintbybasealpha'),
  };
  if (/^(refract|water)/.test(vmt.shader)) {
    const color = linearColor(vmt, '$refracttint') ?? material.color;
    return { ...material, color, blend: 'translucent', opacity: REFRACT_OPACITY };
  }
  const opacity = reader.share('$alpha', 1);
  const blend = blendOf(reader, opacity);
  if (blend) Object.assign(material, { blend, opacity });
  if (blend === 'cutout') material.cutoff = reader.share('$alphatestreference', 0) || undefined;
  if (reader.isOn('$decal') || vmt.shader.startsWith('decal')) material.decal = 0;

  // Eyes have no base texture, but their white is a fair stand-in.
  const base = vmt.parameters.has('$basetexture') || !vmt.parameters.has('$iris') ? '$basetexture' : '$iris';
  material.texture = await reader.texture(base);
  if (!material.texture && isFileName(vmt.parameters.get(base))) material.missing = true;
  if (material.texture) {
    material.mapping = mappingOf(vmt, '$basetexturetransform');
    material.second = await readSecond(reader);
    material.detail = await readDetail(reader);
    if (reader.isOn('$selfillum')) {
      const mask = await reader.texture('$selfillummask', true);
      // The games ignore the switch where the picture has no alpha to be its mask.
      if (mask || material.texture.format !== 'dxt1')
        material.glow = { tint: linearColor(vmt, '$selfillumtint') ?? WHITE, mask };
    }
  }
  if (material.shading !== 'unlit') material.normalMap = await readNormalMap(reader);
  material.reflection = await readReflection(reader, material);
  return material;
}
