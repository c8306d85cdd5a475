import { hashCell, mixBits } from '../../../core/hash.ts';
import { clamp } from '../../../core/math.ts';
import { fbm2, simplex2 } from '../../../core/simplex.ts';
import type { BlockTable } from '../types/block-table.ts';
import { type Biome, TERRAIN_HEIGHT, type TerrainSettings } from './terrain-settings.ts';

/** Settings made ready for the generator, as plain data. */
export interface Terrain extends Omit<TerrainSettings, 'biomes'> {
  biomes: Biome[];
  /** Of every block that it places, by its name in the settings. */
  ids: Record<string, number>;
}

/** Each use of chance has its own, or the uses would line up. */
export const Channel = {
  Continents: 0,
  Detail: 16,
  Mountains: 32,
  Ranges: 48,
  Warmth: 64,
  Wetness: 80,
  Mouths: 96,
  Bed: 97,
  Dither: 98,
  Plants: 99,
  Tunnels: 100,
  Caverns: 102,
  Crystals: 103,
  Trees: 104,
  Ores: 128,
} as const;

const OWN_BLOCKS = ['stone', 'bedrock', 'sand', 'sandstone', 'gravel', 'clay', 'snow', 'crystal'];
/** Room for the tallest tree. */
const HIGHEST_GROUND = TERRAIN_HEIGHT - 16;
/** Ground that rises this much over two metres is bare rock. */
const CLIFF = 3.4;

/** Throws `InputError` if the settings name a block that the table lacks. */
export function prepareTerrain(settings: TerrainSettings, table: BlockTable): Terrain {
  const biomes = Object.values(settings.biomes);
  const names = [
    ...OWN_BLOCKS,
    ...settings.ores.map(({ block }) => block),
    ...biomes.flatMap(({ surface, soil, trees, plants }) => [
      surface,
      soil,
      ...Object.keys(plants),
      ...trees.flatMap(({ trunk, leaves }) => [trunk, leaves]),
    ]),
  ];
  const seed = mixBits(mixBits(settings.seed >>> 0) + Math.floor(settings.seed / 0x100000000)) >> 1;
  return { ...settings, seed, biomes, ids: Object.fromEntries(names.map((name) => [name, table.type(name).id])) };
}

function smoothStep(from: number, to: number, value: number): number {
  const share = clamp((value - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}

/** The height of the land. Its floor is the first cell of air or water. */
export function landHeight({ seed, ground, continents, detail, mountains }: Terrain, x: number, z: number): number {
  const continent = fbm2(seed + Channel.Continents, x / continents.size, z / continents.size, continents.octaves);
  const inland = smoothStep(-0.25, 0.3, continent);
  const bumps = fbm2(seed + Channel.Detail, x / detail.size, z / detail.size, detail.octaves);
  let height = ground + continent * continents.height + bumps * detail.height * (0.45 + 0.75 * inland);
  const range =
    inland * smoothStep(0.05, 0.7, simplex2(seed + Channel.Ranges, x / mountains.size / 2.3, z / mountains.size / 2.3));
  if (range > 0) {
    const ridge =
      1 - Math.abs(fbm2(seed + Channel.Mountains, x / mountains.size, z / mountains.size, mountains.octaves)) * 1.5;
    height += range * ridge * ridge * mountains.height;
  }
  return clamp(height, 2, HIGHEST_GROUND);
}

function climate(seed: number, x: number, z: number, dither: number): number {
  return 0.5 + 0.62 * fbm2(seed, x, z, 3) + dither * 0.015;
}

function nearestBiome(biomes: readonly Biome[], warmth: number, wetness: number): Biome {
  let nearest = biomes[0];
  let least = Infinity;
  for (const biome of biomes) {
    const distance =
      (biome.warmth - warmth) * (biome.warmth - warmth) + (biome.wetness - wetness) * (biome.wetness - wetness);
    if (distance >= least) continue;
    nearest = biome;
    least = distance;
  }
  return nearest;
}

/** What covers the land at one place. */
export interface Cover {
  surface: number;
  soil: number;
  /** Set where things grow. */
  biome?: Biome;
}

/** `rise` is the greater of the height's changes over two metres along X and along Z. */
export function landCover(terrain: Terrain, x: number, z: number, height: number, rise: number): Cover {
  const { seed, sea, beach, snowLine, ids, biomes, biomeSize, ground } = terrain;
  const dither = hashCell(x, 0, z, seed + Channel.Dither) - 0.5;
  if (height < sea - 3) {
    const bed = simplex2(seed + Channel.Bed, x / 23, z / 23);
    const surface = bed > 0.45 ? ids.gravel : bed < -0.55 ? ids.clay : ids.sand;
    return { surface, soil: surface };
  }
  if (height < sea || (beach > 0 && height < sea + beach + dither * 0.4 && rise < CLIFF))
    return { surface: ids.sand, soil: ids.sand };
  if (height > snowLine + dither * 6 && rise < CLIFF * 1.4) return { surface: ids.snow, soil: ids.stone };
  if (rise > CLIFF + dither) return { surface: ids.stone, soil: ids.stone };

  const warmth =
    climate(seed + Channel.Warmth, x / biomeSize, z / biomeSize, dither) - Math.max(height - ground - 15, 0) / 190;
  const biome = nearestBiome(biomes, warmth, climate(seed + Channel.Wetness, x / biomeSize, z / biomeSize, dither));
  return { surface: ids[biome.surface], soil: ids[biome.soil], biome };
}

/** Whether caves may come up to the air here. Nothing grows where they may. */
export function isCaveMouth({ seed, sea, caves }: Terrain, x: number, z: number, height: number): boolean {
  return caves.amount > 0 && height > sea + 5 && simplex2(seed + Channel.Mouths, x / 70, z / 70) > 0.55;
}

/** `landCover` for a lone place, with its height and whether it is whole. */
export function surveyLand(terrain: Terrain, x: number, z: number): Cover & { floor: number } {
  const at = (dx: number, dz: number) => landHeight(terrain, x + dx, z + dz);
  const height = at(0, 0);
  const cover = landCover(
    terrain,
    x,
    z,
    height,
    Math.max(Math.abs(at(1, 0) - at(-1, 0)), Math.abs(at(0, 1) - at(0, -1))),
  );
  return { ...cover, biome: isCaveMouth(terrain, x, z, height) ? undefined : cover.biome, floor: Math.floor(height) };
}
