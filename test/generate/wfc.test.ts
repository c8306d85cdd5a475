import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { decodePng } from '../../src/core/png.ts';
import {
  borderCells,
  bytesSource,
  collapseSample,
  learnPatterns,
  readTilesetXml,
  rulesFromPairs,
  rulesFromSides,
  solveTiles,
  writePng,
} from '../../src/generate/index.ts';
import { folderWith, runCli } from '../support/cli.ts';
import { seeded } from '../support/seeded.ts';
import { isThorough } from '../support/thorough.ts';
import { hasSamples, listJobs, readSample, readTileset, wfcPath } from './jobs.ts';
import { illegalPairs, illegalWindows } from './legality.ts';

const everyPair = (count) => Array.from({ length: count * count }, (_, at) => [at % count, Math.floor(at / count)]);
const freeRules = (...weights) =>
  rulesFromPairs(
    weights.map(String),
    weights,
    [0, 1].map(() => everyPair(weights.length)),
  );
const pictureOf = (width, greys) => ({
  width,
  height: greys.length / width,
  data: Uint8Array.from(greys.flatMap((grey) => [grey, grey, grey, 255])),
});

function countPieces(cells, width) {
  const left = new Set(cells);
  let pieces = 0;
  for (const start of left) {
    pieces++;
    const piece = [start];
    for (const cell of piece)
      for (const other of [
        cell - width,
        cell + width,
        cell % width ? cell - 1 : -1,
        (cell + 1) % width ? cell + 1 : -1,
      ])
        if (left.delete(other)) piece.push(other);
    left.delete(start);
  }
  return pieces;
}
const cellsHolding = (tiles, wanted) => [...tiles.keys()].filter((cell) => wanted.includes(tiles[cell]));

describe.runIf(hasSamples)('samples.xml', () => {
  test('every overlapping job is solved, but for the odd chessboard', { timeout: 600_000 }, () => {
    for (const job of listJobs().overlapping) {
      const sample = readSample(job.name);
      const side = isThorough || job.name === 'Chess' ? job.width : Math.min(job.width, job.name === 'Font' ? 18 : 32);
      const options = { ...job, width: side, height: side, seed: 1 };
      if (job.width === 47) expect(() => collapseSample(sample, options)).toThrow(/There is no solution/);
      else expect(illegalWindows(collapseSample(sample, options), sample, options), job.name).toBe(0);
    }
  });

  test('every tiled job is solved, and the check can fail', async () => {
    for (const job of listJobs().tiled) {
      const { rules, tiles } = await readTileset(job.name, job.subset);
      const xml = readFileSync(wfcPath('tilesets', `${job.name}.xml`), 'utf8');
      const cells = [...solveTiles({ ...job, rules, seed: 1 })].map((tile) => tiles[tile]);
      expect(illegalPairs(xml, cells, job), `${job.name} ${job.subset}`).toBe(0);
      if (job.name === 'Castle') expect(illegalPairs(xml, cells.toReversed(), job)).toBeGreaterThan(0);
    }
  });

  test('the command draws tiles turned so that their edges meet', async () => {
    const cwd = folderWith();
    await runCli(['wfc', wfcPath('tilesets', 'Knots.xml'), '--subset', 'standard', '--size', '9x7', '--out', 'a.png'], {
      cwd,
    });
    const { width, height, data } = decodePng(readFileSync(join(cwd, 'a.png')));
    const side = width / 9;
    expect(height).toBe(side * 7);
    const red = (x, y) => data[(y * width + x) * 4];
    for (let x = side; x < width; x += side) for (let y = 0; y < height; y++) expect(red(x, y)).toBe(red(x - 1, y));
    for (let y = side; y < height; y += side) for (let x = 0; x < width; x++) expect(red(x, y)).toBe(red(x, y - 1));
  });
});

describe('what other solvers get wrong', () => {
  test('a tile of weight 0 never appears, even where it alone would fit', () => {
    expect(new Set(solveTiles({ rules: freeRules(1, 0, 3), width: 30, height: 30 }))).toEqual(new Set([0, 2]));
    const alternating = rulesFromPairs(
      ['a', 'b'],
      [1, 0],
      [0, 1].map(() => [
        [0, 1],
        [1, 0],
      ]),
    );
    expect(() => solveTiles({ rules: alternating, width: 2, height: 1 })).toThrow(/No tile may stand beside "a"/);
  });

  test('a lone tile that may not touch itself fills one cell, and no more', () => {
    const rules = rulesFromPairs(['hermit'], [1], [[], []]);
    expect([...solveTiles({ rules, width: 1, height: 1 })]).toEqual([0]);
    expect(() => solveTiles({ rules, width: 2, height: 2 })).toThrow(/"hermit"/);
  });

  test('five colours at N = 5 keep patterns that differ in one corner apart', () => {
    const values = new Array(25).fill(4);
    const samples = [0, 24].flatMap((corner) =>
      [0, 1, 2, 3].map((color) => ({ width: 5, height: 5, values: values.with(corner, color) })),
    );
    expect(learnPatterns(samples, { n: 5, symmetry: 1, periodicInput: false }).patterns).toHaveLength(8);
  });

  test('the command gives status 1 and no file for a job with no solution', async () => {
    const cwd = folderWith({ 'chess.png': writePng(pictureOf(2, [0, 255, 255, 0])) });
    const run = (size) =>
      runCli(['wfc', 'chess.png', '--n', '2', '--periodic', '--size', size, '--out', 'a.png'], { cwd });
    expect(await run('7x7')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^error: There is no solution/),
    });
    expect(() => readFileSync(join(cwd, 'a.png'))).toThrow();
    expect((await run('8x6')).status).toBe(0);
  });
});

test('on small random rules it agrees with brute force about whether there is a solution, seed 6', () => {
  const random = seeded(6);
  const outcomes = [0, 0];
  for (let round = 0; round < 300; round++) {
    const pairs = [0, 1].map(() => everyPair(3).filter(() => random.chance(0.55)));
    const problem = {
      rules: rulesFromPairs([...'abc'], [1, 2, 3], pairs),
      width: 3,
      height: 3,
      periodic: round % 3 === 0,
      seed: round,
    };
    if (round % 3 === 1) Object.assign(problem, { connected: [0], counts: [{ tiles: [0], min: 3, max: 5 }] });
    const fits = (axis, a, b) => pairs[axis].some(([first, second]) => first === a && second === b);
    const isLegal = (tiles) => {
      const [wraps, walkable] = [problem.periodic, cellsHolding(tiles, [0])];
      const joins = (tile, at) =>
        (!(wraps || at % 3 < 2) ||
          fits(0, tile, tiles[at - (at % 3) + ((at + 1) % 3)] ?? tile) ||
          tiles[at - (at % 3) + ((at + 1) % 3)] === undefined) &&
        (!(wraps || at < 6) || tiles[(at + 3) % 9] === undefined || fits(1, tile, tiles[(at + 3) % 9]));
      return (
        tiles.every(joins) &&
        (tiles.length < 9 ||
          !problem.connected ||
          (walkable.length >= 3 && walkable.length <= 5 && countPieces(walkable, 3) === 1))
      );
    };
    const canFinish = (tiles) =>
      isLegal(tiles) && (tiles.length === 9 || [0, 1, 2].some((tile) => canFinish([...tiles, tile])));
    const isSolvable = canFinish([]);
    outcomes[Number(isSolvable)]++;
    if (isSolvable) expect(isLegal([...solveTiles(problem)]), `round ${round}`).toBe(true);
    else expect(() => solveTiles(problem), `round ${round}`).toThrow(expect.objectContaining({ isProven: true }));
  }
  expect(Math.min(...outcomes)).toBeGreaterThan(40);
});

describe('steering', () => {
  const grid = { width: 40, height: 40 };

  test('weights set the odds', () => {
    expect(cellsHolding(solveTiles({ rules: freeRules(1, 3), ...grid }), [1]).length / 1600).toBeCloseTo(0.75, 1);
  });

  test('pins, a border, a count and one connected floor hold together', () => {
    for (let seed = 0; seed < 5; seed++) {
      const pins = [
        { cells: borderCells(grid), tiles: [1] },
        { cells: [41, 1558], tiles: [0] },
      ];
      const tiles = solveTiles({
        rules: freeRules(5, 4, 1),
        ...grid,
        seed,
        pins,
        connected: [0, 2],
        counts: [{ tiles: [2], min: 7, max: 7 }],
      });
      expect([tiles[41], tiles[1558], ...new Set(borderCells(grid).map((cell) => tiles[cell]))]).toEqual([0, 0, 1]);
      expect([cellsHolding(tiles, [2]).length, countPieces(cellsHolding(tiles, [0, 2]), 40)]).toEqual([7, 1]);
    }
  });

  test('order alone gives a scarce tile to the important cells, and weights alone a rare one', () => {
    const inTop = Array.from({ length: 1600 }, (_, cell) => Number(cell < 400));
    const shareInTop = (problem) => {
      const cells = cellsHolding(solveTiles({ ...grid, ...problem }), [1]);
      return cells.filter((cell) => inTop[cell]).length / cells.length;
    };
    const scarce = { rules: freeRules(9, 1), counts: [{ tiles: [1], max: 30 }] };
    expect(shareInTop(scarce)).toBeLessThan(0.5);
    expect(shareInTop({ ...scarce, bias: { importance: inTop.map((top) => 1 + 4 * top) } })).toBeGreaterThan(0.9);
    expect(
      shareInTop({ rules: freeRules(200, 1), bias: { factors: [undefined, inTop.map((top) => (top ? 27 : 1))] } }),
    ).toBeGreaterThan(0.75);
  });

  test('in three dimensions nothing floats', () => {
    const [air, block, roof] = [0, 1, 2];
    const sides = [
      ['sky', 'sky'],
      ['load', 'load'],
      ['sky', 'load'],
    ];
    const rules = rulesFromSides(['air', 'block', 'roof'], [1, 1, 1], 6, (tile, direction) =>
      direction < 4 ? '' : sides[tile][direction - 4],
    );
    const tiles = solveTiles({ rules, width: 6, height: 6, depth: 5 });
    expect(new Set(tiles.subarray(36)).size).toBe(3);
    for (let cell = 36; cell < tiles.length; cell++) expect(tiles[cell] === air).toBe(tiles[cell - 36] !== block);
    expect(tiles.includes(roof)).toBe(true);
  });

  test('a pin that cannot be met is named', () => {
    const rules = rulesFromPairs(
      ['sea', 'land'],
      [1, 1],
      [0, 1].map(() => [
        [0, 0],
        [1, 1],
      ]),
    );
    const pins = [
      { cells: [0], tiles: [0] },
      { cells: [8], tiles: [1], label: 'the castle' },
    ];
    expect(() => solveTiles({ rules, width: 3, height: 3, pins })).toThrow(/With the castle, no tile fits at \(2, 2\)/);
  });
});

test.each([
  ['<set><tiles><tile name="a"></tiles></set>', /a\.xml:1:\d+: This is not well-formed/],
  ['<set>\n<tiles><tile name="a" symmetry="Q"/></tiles></set>', /a\.xml:2: Unknown symmetry/],
  ['<set><tiles><tile name="a" weight="0,5"/></tiles></set>', /weight of "a"/],
  [
    '<set><tiles><tile name="grass"/></tiles>\n\n<neighbors><neighbor left="gras 1" right="grass"/></neighbors></set>',
    /a\.xml:3: .*Did you mean "grass"/,
  ],
])('%j is refused', (text, message) =>
  expect(readTilesetXml(bytesSource('a.xml', Buffer.from(text)))).rejects.toThrow(message),
);
