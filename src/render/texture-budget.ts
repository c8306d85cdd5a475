import { decodeDxt, dxtBytes } from '../assets/dxt.ts';
import type { Texture, TextureLevel } from '../assets/surface.ts';

type Size = Pick<TextureLevel, 'width' | 'height'>;

/** No budget makes a texture smaller than this many texels across. */
const SMALLEST_CAP = 16;

/** WebGL takes whole 4×4 blocks only, apart from the last levels of a chain. */
function fitsBlocks({ width, height }: Size, index: number): boolean {
  return [width, height].every((side) => side % 4 === 0 || (index > 0 && side <= 2));
}

export function staysCompressed({ format, levels }: Texture, hasDxt: boolean): boolean {
  return format !== 'rgba8' && hasDxt && levels.every(fitsBlocks);
}

export function longestSide({ width, height }: Size): number {
  return Math.max(width, height);
}

function halfSize({ width, height }: Size): Size {
  return { width: Math.max(1, width >> 1), height: Math.max(1, height >> 1) };
}

function halve(level: TextureLevel): TextureLevel {
  const { width, height } = halfSize(level);
  const data = new Uint8Array(width * height * 4);
  const right = level.width > 1 ? 4 : 0;
  const down = level.height > 1 ? level.width * 4 : 0;
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      for (let at = (y * level.width + x) * 8, end = at + 4; at < end; at++) {
        const sum = level.data[at] + level.data[at + right] + level.data[at + down] + level.data[at + right + down];
        data[to++] = (sum + 2) >> 2;
      }
    }
  }
  return { width, height, data };
}

/** The texture without its levels of more than `cap` texels across. If none would be left, one is made. */
export function dropMips(texture: Texture, cap: number): Texture {
  const { format } = texture;
  const levels = texture.levels.filter((level) => longestSide(level) <= cap);
  if (levels.length > 0) return { ...texture, levels };
  let level = texture.levels.at(-1)!;
  if (format !== 'rgba8') level = decodeDxt(format, level);
  while (longestSide(level) > cap) level = halve(level);
  return { ...texture, format: 'rgba8', levels: [level] };
}

/** What the GPU holds for the texture after `dropMips`. */
export function textureBytes(texture: Texture, cap: number, hasDxt: boolean): number {
  const { format } = texture;
  const levels = texture.levels.filter((level) => longestSide(level) <= cap);
  if (format !== 'rgba8' && levels.length > 0 && staysCompressed({ format, levels }, hasDxt)) {
    return levels.reduce((sum, { width, height }) => sum + dxtBytes(format, width, height), 0);
  }
  const sizes: Size[] = [...levels];
  if (levels.length <= 1) {
    for (let size: Size = levels[0] ?? texture.levels.at(-1); longestSide(size) > 1; ) {
      size = halfSize(size);
      if (longestSide(size) <= cap) sizes.push(size);
    }
  }
  return sizes.reduce((sum, { width, height }) => sum + width * height * 4, 0);
}

/** The most texels across, from `largest` down, at which the textures fit the budget. So the biggest lose mips first. */
export function capForBudget(textures: readonly Texture[], budget: number, largest: number, hasDxt: boolean): number {
  let cap = largest;
  const total = () => textures.reduce((sum, texture) => sum + textureBytes(texture, cap, hasDxt), 0);
  while (cap > SMALLEST_CAP && total() > budget) cap /= 2;
  return cap;
}
