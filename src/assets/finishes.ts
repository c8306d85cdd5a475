import { rgbFromHex } from '../core/color.ts';
import { builtInMaterial } from './built-in-materials.ts';
import { fractalNoise, noise } from './noise.ts';
import { type Painter, paintTexture } from './paint.ts';
import { PAINTERS } from './painters.ts';
import { PALETTE } from './palette.ts';
import type { Material } from './surface.ts';

const WHITE = [1, 1, 1] as const;

const paintWeave: Painter = (texel, u, v) => {
  const thread = (Math.floor(u * 64) + Math.floor(v * 64)) & 1;
  const slub = noise(u, v, 64, 8, 30) + noise(u, v, 8, 64, 31);
  texel.fill(0xf0f0f0).shade(slub * 0.025 - thread * 0.06);
  texel.alpha = 0.5 + thread * 0.2;
};

const paintGrit: Painter = (texel, u, v) => {
  const rough = fractalNoise(u, v, 6, 4, 32);
  const speck = noise(u, v, 96, 96, 36);
  texel.fill(0xe8e8e8).shade(rough * 0.13 + speck * 0.05);
  texel.alpha = 0.5 + rough * 0.4 + speck * 0.08;
};

/** Paint that has been knocked about: faint stains and scratches. */
const paintWear: Painter = (texel, u, v) => {
  const scratch = Math.max(noise(u, v, 9, 110, 37) * noise(u, v, 5, 5, 38) - 0.35, 0);
  texel.fill(0xf2f2f2).shade(fractalNoise(u, v, 5, 3, 39) * 0.06 - scratch * 0.3);
};

function lit(name: string, finish: Partial<Material>): Material {
  return { name, shading: 'lit', color: WHITE, ...finish };
}

/** What props are finished in. All but `timber` and `glow` are white, and take their colour from the vertices. */
const MAKERS = {
  timber: () => builtInMaterial('timber', paintTexture(256, PAINTERS.timber)),
  enamel: () => lit('enamel', { color: [0.85, 0.85, 0.85], roughness: 0.35 }),
  paint: () => lit('paint', { texture: paintTexture(128, paintWear), roughness: 0.5, metalness: 0.15 }),
  metal: () => lit('metal', { roughness: 0.4, metalness: 0.5 }),
  rubber: () => lit('rubber', { roughness: 0.8 }),
  cloth: () => lit('cloth', { texture: paintTexture(128, paintWeave), relief: 0.3 }),
  stone: () => lit('stone', { texture: paintTexture(128, paintGrit), relief: 1 }),
  glass: () => lit('glass', { roughness: 0.1, blend: 'translucent', opacity: 0.55 }),
  glow: (): Material => {
    const [red, green, blue] = rgbFromHex(PALETTE.glow);
    return { name: 'glow', shading: 'unlit', color: [red * 1.5, green * 1.5, blue * 1.8] };
  },
};

export type Finish = keyof typeof MAKERS;

const made: Partial<Record<Finish, Material>> = {};

/** Made once, so that all props share one texture of each finish. */
export function finishMaterial(finish: Finish): Material {
  made[finish] ??= MAKERS[finish]();
  return made[finish];
}
