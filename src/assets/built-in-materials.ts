import { paintTexture } from './paint.ts';
import { PAINTERS } from './painters.ts';
import type { Material, Texture } from './surface.ts';

export type MaterialName = keyof typeof PAINTERS;

interface Finish extends Pick<Material, 'roughness' | 'metalness' | 'relief' | 'mottle' | 'blend'> {
  /** Metres across one repeat of the texture. */
  repeat: number;
  /** Texels across it. */
  size: number;
}

export const FINISHES: Readonly<Record<MaterialName, Finish>> = {
  grid: { repeat: 2, size: 512, roughness: 0.8, mottle: 0.05 },
  concrete: { repeat: 4, size: 512, roughness: 0.85, relief: 0.5, mottle: 0.14 },
  plaster: { repeat: 2, size: 256, relief: 0.25, mottle: 0.1 },
  brick: { repeat: 2, size: 512, relief: 0.9, mottle: 0.2 },
  stone: { repeat: 3.2, size: 512, relief: 1, mottle: 0.2 },
  paving: { repeat: 3.5, size: 512, roughness: 0.75, relief: 0.7, mottle: 0.16 },
  tile: { repeat: 2, size: 256, roughness: 0.25, relief: 0.35, mottle: 0.06 },
  roof: { repeat: 2.4, size: 256, roughness: 0.8, relief: 1.6, mottle: 0.25 },
  wood: { repeat: 2, size: 512, roughness: 0.7, relief: 0.7, mottle: 0.12 },
  timber: { repeat: 1.5, size: 256, roughness: 0.7, relief: 0.4, mottle: 0.1 },
  metal: { repeat: 2, size: 256, roughness: 0.45, metalness: 0.35, relief: 0.5, mottle: 0.1 },
  grass: { repeat: 3, size: 512, relief: 0.5, mottle: 0.35 },
  leaves: { repeat: 3, size: 256, relief: 1.2, mottle: 0.35 },
  sand: { repeat: 3, size: 256, relief: 0.5, mottle: 0.1 },
  hazard: { repeat: 1.6, size: 256, roughness: 0.6, mottle: 0.1 },
  surf: { repeat: 4, size: 512, roughness: 0.35, mottle: 0.08 },
  glass: { repeat: 3, size: 64, roughness: 0.1, blend: 'translucent' },
};

export const MATERIAL_NAMES = Object.keys(FINISHES) as MaterialName[];

/** Takes tens of milliseconds, so hosts with a worker paint there. */
export function paintMaterial(name: MaterialName): Texture {
  return paintTexture(FINISHES[name].size, PAINTERS[name]);
}

export function builtInMaterial(name: MaterialName, texture: Texture): Material {
  const { repeat: _repeat, size: _size, ...finish } = FINISHES[name];
  return { name, shading: 'lit', color: [1, 1, 1], texture, ...finish };
}
