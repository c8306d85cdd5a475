import { clamp } from '../../core/math.ts';
import { randomBetween } from '../../core/random.ts';
import type { Triple } from '../../core/vec3.ts';
import { plainSeed, randomBelow, type Seed, seededRandom, shuffled } from '../seed.ts';
import { type CreaturePart, creatureCells } from './creature-cells.ts';
import { drawLSystem, expandLSystem, type LSystem } from './l-system.ts';
import { plantCells } from './plant-cells.ts';
import type { Range, RecipeRules } from './recipe-rules.ts';

/** All that one seed says of a planet, as plain data. Colours are `#rrggbb`. */
export interface Recipe {
  seed: number | string;
  name: string;
  palette: Record<'turf' | 'heath' | 'soil' | 'rock' | 'sand' | 'water' | 'zenith' | 'horizon' | 'sun', string>;
  terrain: Record<keyof RecipeRules['terrain'] | 'seed', number>;
  plants: (LSystem & {
    kind: string;
    angle: number;
    bark: string;
    leaf: string;
    glows: boolean;
    wood: Triple[];
    foliage: Triple[];
  })[];
  creatures: {
    name: string;
    length: number;
    colors: Record<CreaturePart, string>;
    cells: Record<CreaturePart, Triple[]>;
  }[];
}

const SYLLABLES = 'ka ri mo ve lun tha sol nix ba dor ei pho zu mar qui tel os yr fen ga'.split(' ');

function colorOf(hue: number, saturation: number, lightness: number): string {
  const chroma = clamp(saturation, 0, 1) * Math.min(lightness, 1 - lightness);
  const byte = (offset: number) => {
    const turn = (offset + (((hue % 360) + 360) % 360) / 30) % 12;
    return Math.round(255 * (lightness - chroma * clamp(Math.min(turn - 3, 9 - turn), -1, 1)));
  };
  return `#${[0, 8, 4].map((offset) => byte(offset).toString(16).padStart(2, '0')).join('')}`;
}

/** Each part of a planet draws on a stream of its own, so that a change to the rules for one leaves the others alone. */
function dice(seed: Seed, use: number) {
  const random = seededRandom(seed, use);
  const pick = (range: Range) =>
    typeof range === 'number' ? range : Math.round(randomBetween(random, ...range) * 1000) / 1000;
  const word = () =>
    Array.from({ length: 2 + randomBelow(random, 2) }, () => SYLLABLES[randomBelow(random, SYLLABLES.length)]).join('');
  return { random, pick, whole: (range: Range) => Math.round(pick(range)), word };
}

export function generateRecipe(rules: RecipeRules, seed: Seed = 0): Recipe {
  const [tints, land, flora, fauna] = [0, 1, 2, 3].map((use) => dice(seed, use));
  const [hue, saturation] = [tints.pick(rules.palette.hue), tints.pick(rules.palette.saturation)];
  // The sky and the sea stand against the ground, and the plants lie between them.
  const skyHue = hue + tints.pick([130, 230]);
  const palette = {
    turf: colorOf(hue, saturation, 0.5),
    heath: colorOf(hue + tints.pick([25, 50]), saturation * 0.85, 0.56),
    soil: colorOf(hue - 25, saturation * 0.5, 0.38),
    rock: colorOf(hue - 40, saturation * 0.25, 0.5),
    sand: colorOf(hue + 35, saturation * 0.7, 0.8),
    water: colorOf(skyHue - 15, saturation + 0.15, 0.5),
    zenith: colorOf(skyHue, saturation, 0.48),
    horizon: colorOf(skyHue + tints.pick([-35, 35]), saturation, 0.8),
    sun: colorOf(hue + 20, 0.7, 0.94),
  };
  const terrain = Object.fromEntries(Object.entries(rules.terrain).map(([key, range]) => [key, land.pick(range)]));

  const kinds = shuffled(flora.random, Object.entries(rules.plants));
  const plants = Array.from({ length: kinds.length > 0 ? flora.whole(rules.species) : 0 }, (_, index) => {
    const [kind, plant] = kinds[index % kinds.length];
    const system = { axiom: plant.axiom, rules: plant.rules, rounds: flora.whole(plant.rounds) };
    const angle = flora.pick(plant.angle);
    const cells = plantCells(
      drawLSystem(expandLSystem(system), angle, flora.pick(plant.shrink)),
      flora.pick(plant.height),
      flora.pick(plant.leaf),
    );
    const colors = {
      bark: colorOf(hue - 60, saturation * 0.4, flora.pick([0.3, 0.8])),
      leaf: colorOf(hue + 70 + index * 65 + flora.pick([-15, 15]), saturation + 0.15, 0.6),
    };
    return { kind, ...system, angle, ...colors, glows: cells.foliage.length < 30, ...cells };
  });
  const creatures = Array.from({ length: fauna.whole(rules.creatures.species) }, () => {
    const tint = fauna.pick([0, 360]);
    return {
      name: fauna.word(),
      length: fauna.pick(rules.creatures.length),
      colors: {
        hide: colorOf(tint, 0.65, 0.62),
        marks: colorOf(tint + 40, 0.6, 0.36),
        eyes: '#ffffff',
        pupils: '#14141c',
      },
      cells: creatureCells(fauna.random, fauna.whole(rules.creatures.legPairs)),
    };
  });
  const name = tints.word().replace(/./, (first) => first.toUpperCase());
  return {
    seed: plainSeed(seed),
    name,
    palette,
    terrain: { ...terrain, seed: randomBelow(land.random, 0x100000000) } as Recipe['terrain'],
    plants,
    creatures,
  };
}
