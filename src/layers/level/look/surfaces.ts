import { FINISHES, MATERIAL_NAMES, type MaterialName } from '../../../assets/built-in-materials.ts';
import { noise } from '../../../assets/noise.ts';
import { type Painter, paintTexture } from '../../../assets/paint.ts';
import { PAINTERS } from '../../../assets/painters.ts';
import type { Material, Texture } from '../../../assets/surface.ts';
import { type Rgb, rgbFromHex, srgbToLinear } from '../../../core/color.ts';
import { clamp } from '../../../core/math.ts';
import type { Level } from '../../../generate/level.ts';
import { Fill, type Space } from '../space.ts';
import { flagstone, gravel, moss, rock, stonework } from './painters.ts';

type Finish = (typeof FINISHES)[MaterialName] & { painter: Painter; growsMoss?: boolean };

const OWN = {
  stonework: { painter: stonework, repeat: 4, size: 512, relief: 1, mottle: 0.2, growsMoss: true },
  flagstone: { painter: flagstone, repeat: 4, size: 512, relief: 0.8, mottle: 0.15, growsMoss: true },
  rock: { painter: rock, repeat: 3.6, size: 512, relief: 1.6, mottle: 0.2, growsMoss: true },
  gravel: { painter: gravel, repeat: 3, size: 256, relief: 0.7, mottle: 0.2 },
} satisfies Record<string, Finish>;

export type SurfaceName = MaterialName | keyof typeof OWN;

export const SURFACE_NAMES = [...MATERIAL_NAMES, ...Object.keys(OWN)] as SurfaceName[];

const KNOWN = new Set<string>(SURFACE_NAMES);
/** What a tile's colour is kept within in 3D. On a plan, walls are drawn darker than any stone, and floors paler. */
const LUMINANCES = { roofed: [0.19, 0.25], open: [0.11, 0.8] } as const;

export function finishOf(name: SurfaceName): Finish {
  return name in OWN
    ? OWN[name as keyof typeof OWN]
    : { ...FINISHES[name as MaterialName], painter: PAINTERS[name as MaterialName] };
}

export function findSurface(material: string | undefined): SurfaceName | undefined {
  const name = material?.trim().toLowerCase();
  return name !== undefined && KNOWN.has(name) ? (name as SurfaceName) : undefined;
}

export function surfaceOf({ level: { types, view } }: Space, fill: number, tile: number, facesUp = false): SurfaceName {
  const own = fill === Fill.Roof ? undefined : findSurface(types[tile]?.material);
  if (own) return own;
  if (view === 'side') return facesUp ? 'gravel' : 'rock';
  if (fill !== Fill.Ground) return 'stonework';
  return types[tile]?.form === 'bridge' ? 'wood' : types[tile]?.form === 'road' ? 'concrete' : 'flagstone';
}

/** The colour that a tile's surface should have on average, if the rules give one. */
export function tileColor({ types }: Level, tile: number, isRoofed: boolean): Rgb | undefined {
  const written = types[tile]?.color;
  if (written === undefined) return undefined;
  const [red, green, blue] = rgbFromHex(Number.parseInt(written.slice(1), 16)).map((part) => part + 0.004);
  const luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  const [least, most] = LUMINANCES[isRoofed ? 'roofed' : 'open'];
  const wanted = clamp(luminance, least, most);
  // What is lightened is also greyed, or a faint cast would become a strong colour.
  const strength = Math.sqrt(Math.sqrt(Math.min(luminance / wanted, 1)));
  const lift = (part: number) => wanted * (1 + (part / luminance - 1) * strength);
  return [lift(red), lift(green), lift(blue)];
}

function meanOf({ levels: [{ data }] }: Texture): Rgb {
  const mean = (channel: number) => {
    let [sum, count] = [0, 0];
    for (let at = channel; at < data.length; at += 4 * 97, count++) sum += srgbToLinear(data[at] / 255);
    return sum / count;
  };
  return [mean(0), mean(1), mean(2)];
}

/** Plain numbers, worked out for each texel from the heights in a texture's alpha. */
function deriveMap(
  { levels: [{ width, data }] }: Texture,
  derive: (height: (dx: number, dy: number) => number, u: number, v: number) => Rgb,
): Texture {
  let [x, y] = [0, 0];
  const height = (dx: number, dy: number) =>
    data[(((y + dy + width) % width) * width + ((x + dx + width) % width)) * 4 + 3] / 255;
  const derived = paintTexture(width, (texel, u, v) => {
    [x, y] = [Math.floor(u * width), Math.floor(v * width)];
    const [red, green, blue] = derive(height, u, v);
    texel.red = red * 255;
    texel.green = green * 255;
    texel.blue = blue * 255;
  });
  return { ...derived, isLinear: true };
}

/** A surface's material, and the average colour of its texture. */
export function paintSurface(name: SurfaceName, isBaked: boolean): { material: Material; mean: Rgb } {
  const { painter, size, growsMoss, roughness, metalness, relief = 0, mottle } = finishOf(name);
  const texture = paintTexture(size, painter);
  const material: Material = { name, shading: 'lit', color: [1, 1, 1], texture, roughness, metalness, relief, mottle };
  if (!isBaked) return { material, mean: meanOf(texture) };
  const normals = deriveMap(texture, (height) => {
    const [x, y] = [(height(-1, 0) - height(1, 0)) * relief * 1.6, (height(0, -1) - height(0, 1)) * relief * 1.6];
    const scale = 0.5 / Math.sqrt(x * x + y * y + 1);
    return [0.5 + x * scale, 0.5 + y * scale, 0.5 + scale];
  });
  // Moss takes the joints first.
  const second = growsMoss && {
    texture: paintTexture(128, moss),
    edge: deriveMap(texture, (height, u, v) => [0.16, 0.2 + height(0, 0) * 0.9 + noise(u, v, 14, 14, 82) * 0.2, 0]),
  };
  const baked: Material = {
    name,
    shading: 'baked',
    color: [1, 1, 1],
    texture,
    normalMap: { texture: normals },
    second: second || undefined,
  };
  return { material: baked, mean: meanOf(texture) };
}
