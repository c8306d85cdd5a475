import { cos, sin } from '../../core/math.ts';
import { generateRecipe, type Recipe, readRecipeRules } from '../../generate/recipes/index.ts';
import type { VoxelInput } from '../../layers/voxel/index.ts';
import type { WorldFile } from '../../world/world-file.ts';

/** The seed of the built-in world. */
const FIRST_PLANET = 9;
const HERD = 3;
/** Spreads points evenly round a spiral. */
const GOLDEN_ANGLE = 2.399963;

type Blocks = NonNullable<VoxelInput['blocks']>;

function blocksOf({ palette, plants }: Recipe): Blocks {
  const ground = (picture: string, color: string, material: string) => ({
    texture: `pale_${picture}`,
    color,
    material,
    varies: true,
  });
  const turf = (color: string) => ({
    ...ground('grass_top', color, 'grass'),
    texture: { top: 'pale_grass_top', side: 'pale_snow_side', bottom: 'pale_dirt' },
  });
  const growth = plants.flatMap(({ bark, leaf, glows }, index): [string, Blocks[string]][] => [
    [`bark_${index}`, { texture: 'pale_log', color: bark, material: 'wood' }],
    [
      `leaf_${index}`,
      glows
        ? { texture: 'pale_lamp', color: leaf, light: 12 }
        : { ...ground('leaves', leaf, 'leaves'), look: 'cutout' },
    ],
  ]);
  return {
    grass: turf(palette.turf),
    heath: turf(palette.heath),
    dirt: ground('dirt', palette.soil, 'dirt'),
    stone: ground('stone', palette.rock, 'stone'),
    sand: { ...ground('sand', palette.sand, 'sand'), falls: true },
    tall_grass: { ...ground('tall_grass', palette.heath, 'grass'), shape: 'plant', look: 'cutout' },
    water: { texture: 'pale_water', color: palette.water },
    ...Object.fromEntries(growth),
  };
}

/** A world file for a recipe. It holds all that the seed gave, so it needs no generator to open. */
export function planetWorld(recipe: Recipe): WorldFile {
  const { name, palette, terrain, plants, creatures } = recipe;
  const trees = (parity: number) =>
    plants.map(({ wood, foliage }, index) => ({
      trunk: `bark_${index}`,
      leaves: `leaf_${index}`,
      chance: (terrain.growth / plants.length) * (index % 2 === parity ? 1.6 : 0.4),
      cells: { wood, foliage },
    }));
  const figures = creatures.map(({ name: kind, length, colors, cells }, species) => ({
    name: `creature-${kind}-${species}`,
    length,
    blocks: Object.fromEntries(
      Object.entries(cells).map(([part, list]) => [colors[part as keyof typeof colors], list]),
    ),
    fromSpawn: Array.from({ length: HERD }, (_, member) => {
      const turn = member * creatures.length + species + 1;
      return [sin(turn * GOLDEN_ANGLE) * (3 + turn), cos(turn * GOLDEN_ANGLE) * (2 + turn * 0.5) - 11].map(
        (part) => Math.round(part * 10) / 10,
      );
    }),
  }));
  const layer = {
    kind: 'voxel',
    id: 'planet',
    blocks: blocksOf(recipe),
    figures,
    terrain: {
      seed: terrain.seed,
      sea: Math.round(terrain.sea),
      continents: { height: terrain.continents },
      detail: { height: terrain.hills, size: terrain.hillSize },
      mountains: { height: terrain.mountains },
      caves: { amount: terrain.caves },
      biomeSize: 160,
      biomes: {
        plain: { warmth: 0.5, wetness: 0.4, trees: trees(0), plants: { tall_grass: 0.1 } },
        heath: { warmth: 0.5, wetness: 0.65, surface: 'heath', trees: trees(1), plants: { crystal: 0.002 } },
      },
    },
  };
  const { zenith, horizon, sun } = palette;
  return {
    version: 1,
    name: `Planet ${name}`,
    rules: 'planet',
    environment: {
      sky: { zenith, horizon, ground: horizon },
      fog: { color: horizon },
      sun: { color: sun, brightness: 1.15 },
    },
    layers: [layer],
  };
}

export async function firstPlanet(): Promise<WorldFile> {
  return planetWorld(generateRecipe(await readRecipeRules(), FIRST_PLANET));
}
