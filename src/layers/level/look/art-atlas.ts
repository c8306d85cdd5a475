import { paintTexture } from '../../../assets/paint.ts';
import type { Material } from '../../../assets/surface.ts';
import { clamp } from '../../../core/math.ts';
import type { Level } from '../../../generate/level.ts';
import { colorOfTile } from '../../../generate/level-picture.ts';
import { tilePicture } from '../../../generate/maps/level-art.ts';
import { visitCells } from '../space.ts';
import { grain } from './painters.ts';

const LARGEST_ATLAS = 4096;
const LARGEST_SLOT = 160;
/** The share of a slot on each side that repeats the tile's edge, so that its neighbours do not bleed in. */
const MARGIN = 0.1;

export interface ArtAtlas {
  looks: Pick<Material, 'texture' | 'detail'>;
  /** Undefined for a tile that has no picture. */
  uvOf(tile: number, across: number, down: number): [number, number] | undefined;
}

/** A designer's tiles in one texture, enlarged without blurring. What is clear shows the tile's colour. */
export function packArt(level: Level): ArtAtlas | undefined {
  const { art, types } = level;
  const used = new Set<(typeof types)[number]>();
  visitCells(level, (type) => used.add(type));
  const pictured = types.flatMap((type, tile) => {
    const picture = art && used.has(type) && type.material === undefined ? tilePicture(art, type) : undefined;
    return picture ? [{ tile, picture }] : [];
  });
  if (pictured.length === 0) return undefined;
  const columns = Math.ceil(Math.sqrt(pictured.length));
  const slot = Math.min(LARGEST_SLOT, Math.floor(LARGEST_ATLAS / columns));
  const side = columns * slot;
  const data = new Uint8Array(side * side * 4).fill(255);
  pictured.forEach(({ tile, picture }, index) => {
    const color = colorOfTile(types[tile], types);
    const behind = [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16));
    const source = (texel: number, size: number) =>
      clamp(Math.floor((((texel + 0.5) / slot - MARGIN) / (1 - 2 * MARGIN)) * size), 0, size - 1);
    for (let y = 0; y < slot; y++) {
      for (let x = 0; x < slot; x++) {
        const from = (source(y, picture.height) * picture.width + source(x, picture.width)) * 4;
        const to = ((Math.floor(index / columns) * slot + y) * side + (index % columns) * slot + x) * 4;
        for (let channel = 0; channel < 3; channel++)
          data[to + channel] =
            behind[channel] + ((picture.data[from + channel] - behind[channel]) * picture.data[from + 3]) / 255;
      }
    }
  });
  const repeats = columns / (1 - 2 * MARGIN);
  const slots = new Map(pictured.map(({ tile }, index) => [tile, index]));
  return {
    looks: {
      texture: { format: 'rgba8', levels: [{ width: side, height: side, data }], clampU: true, clampV: true },
      detail: {
        texture: { ...paintTexture(128, grain), isLinear: true },
        mapping: { matrix: [repeats, 0, 0, 0, repeats, 0], scroll: [0, 0] },
        mode: 'double',
        strength: 1,
        tint: [1, 1, 1],
      },
    },
    uvOf(tile, across, down) {
      const index = slots.get(tile);
      const within = (place: number, share: number) => (place + MARGIN + share * (1 - 2 * MARGIN)) / columns;
      return index === undefined
        ? undefined
        : [within(index % columns, across), within(Math.floor(index / columns), down)];
    },
  };
}
