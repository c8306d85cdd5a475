// Time to the first finished 48 × 48 result against npm's wavefunctioncollapse, which starts again at a contradiction.
import { readFileSync } from 'node:fs';
import peer from 'wavefunctioncollapse';
import { createRandom, nextRandom } from '../../src/core/random.ts';
import { collapsePatterns, learnPicture } from '../../src/generate/wfc/collapse-sample.ts';
import { solveTiles } from '../../src/generate/wfc/solver.ts';
import { elementsOf, readSample, readTileset, wfcPath } from '../../test/generate/jobs.ts';
import { illegalPairs, illegalWindows } from '../../test/generate/legality.ts';
import { check, timeGrowth, timeInterleaved } from '../measure.ts';

export const needsCorpus = true;

const SIDE = 48;
const ROUNDS = { warmup: 3, rounds: 11 };
const HARD_SEEDS = 100;
/** As samples.xml has them. */
const SAMPLES = { Rooms: 8, Knot: 8, Office: 8, Village: 2 };
const TILESETS = { Knots: 'Standard', Circuit: 'Turnless' };

const geometricMean = (values) => values.reduce((product, value) => product * value) ** (1 / values.length);

/** Both sides have learnt their rules beforehand, and take a new seed each round. */
async function race(ours, theirs, isLegal) {
  const random = createRandom(1);
  const results = [];
  const times = await timeInterleaved(
    {
      ours: () => results.push(ours(results.length)),
      peer() {
        while (!theirs.generate(() => nextRandom(random)));
      },
    },
    ROUNDS,
  );
  check(results.every(isLegal), 'One of our results breaks a rule.');
  return times.peer / times.ours;
}

async function raceSample(name, symmetry) {
  const sample = readSample(name);
  const options = { n: 3, symmetry, periodic: true, periodicInput: true, width: SIDE, height: SIDE };
  const patterns = learnPicture(sample, options);
  const theirs = new peer.OverlappingModel(
    sample.data,
    sample.width,
    sample.height,
    3,
    SIDE,
    SIDE,
    true,
    true,
    symmetry,
    0,
  );
  check(theirs.T === patterns.patterns.length, `The peer has other patterns for ${name}.`);
  const isLegal = (picture) => illegalWindows(picture, sample, options) === 0;
  const speedup = await race((seed) => collapsePatterns(patterns, { ...options, seed }), theirs, isLegal);
  check(isLegal({ width: SIDE, height: SIDE, data: theirs.graphics() }), "The peer's result breaks a rule.");
  return speedup;
}

async function raceTileset(name, subset) {
  const text = readFileSync(wfcPath('tilesets', `${name}.xml`), 'utf8');
  const { rules, tiles } = await readTileset(name, subset);
  const kept = elementsOf(text.split('</tiles>')[0], 'tile').filter((tile) =>
    tiles.some(({ name }) => name === tile.name),
  );
  const data = {
    tilesize: 1,
    tiles: kept.map((tile) => ({ ...tile, weight: Number(tile.weight ?? 1), bitmap: [0, 0, 0, 0] })),
    neighbors: elementsOf(text, 'neighbor'),
    subsets: { [subset]: kept.map((tile) => tile.name) },
  };
  const grid = { width: SIDE, height: SIDE, periodic: true };
  const theirs = new peer.SimpleTiledModel(data, subset, SIDE, SIDE, true);
  const isLegal = (result) =>
    illegalPairs(
      text,
      [...result].map((tile) => tiles[tile]),
      grid,
    ) === 0;
  const speedup = await race((seed) => solveTiles({ rules, ...grid, seed }), theirs, isLegal);
  check(isLegal(theirs.observed), "The peer's result breaks a rule.");
  return speedup;
}

async function measureGrowth() {
  const { rules } = await readTileset('Knots', 'Standard');
  let seed = 0;
  const solve = (side) => () => solveTiles({ rules, width: side, height: side, periodic: true, seed: seed++ });
  const times = await timeInterleaved({ small: solve(SIDE), large: solve(SIDE * 4) }, { warmup: 3, rounds: 31 });
  return times.large / times.small;
}

async function countSolved(name) {
  const text = readFileSync(wfcPath('tilesets', `${name}.xml`), 'utf8');
  const { rules, tiles } = await readTileset(name);
  const grid = { width: SIDE, height: SIDE };
  let solved = 0;
  for (let seed = 0; seed < HARD_SEEDS; seed++) {
    try {
      if (
        illegalPairs(
          text,
          [...solveTiles({ rules, ...grid, seed })].map((tile) => tiles[tile]),
          grid,
        ) === 0
      )
        solved++;
    } catch (error) {
      if (error.name !== 'UnsolvableError') throw error;
    }
  }
  return solved;
}

export async function run() {
  const each = {};
  for (const [name, symmetry] of Object.entries(SAMPLES)) each[name] = await raceSample(name, symmetry);
  for (const [name, subset] of Object.entries(TILESETS)) each[name] = await raceTileset(name, subset);
  const meanOf = (jobs) => geometricMean(Object.keys(jobs).map((name) => each[name]));
  return {
    overlapSpeedup: meanOf(SAMPLES),
    tiledSpeedup: meanOf(TILESETS),
    growth: await measureGrowth(),
    hardSolved: ((await countSolved('Castle')) + (await countSolved('Summer'))) / (2 * HARD_SEEDS),
    ...Object.fromEntries(Object.entries(each).map(([name, speedup]) => [`${name.toLowerCase()}Speedup`, speedup])),
  };
}

/** `scale` times the cells, for one picture and one tileset. */
export async function runScaled(scale) {
  const sides = [SIDE, Math.round(SIDE * Math.sqrt(scale))];
  const { rules } = await readTileset('Circuit', TILESETS.Circuit);
  const options = { n: 3, symmetry: SAMPLES.Rooms, periodic: true, periodicInput: true };
  const patterns = learnPicture(readSample('Rooms'), options);
  let seed = 0;
  const growthOf = async (solve) => {
    const [usual, large] = sides.map((side) => () => solve({ ...options, width: side, height: side, seed: seed++ }));
    return (await timeGrowth(usual, large, { warmup: 1, rounds: 7 })).growth;
  };
  return {
    overlapGrowth: await growthOf((grid) => collapsePatterns(patterns, grid)),
    tiledGrowth: await growthOf(({ width, height, seed }) =>
      solveTiles({ rules, width, height, periodic: true, seed }),
    ),
  };
}
