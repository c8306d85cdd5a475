import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { builtInRules } from '../../src/generate/built-in/index.ts';
import {
  bytesSource,
  describeLevel,
  generateLevel,
  growLevel,
  memoryFiles,
  readRules,
  rulesJsonSchema,
  writePng,
} from '../../src/generate/index.ts';
import { measureTrack } from '../../src/generate/layouts/track.ts';
import { BUILT_IN_RADARS } from '../../src/generate/radars.ts';
import { folderWith, runCli } from '../support/cli.ts';
import { seeded } from '../support/seeded.ts';
import { isThorough } from '../support/thorough.ts';

const fromText = (text, files) =>
  readRules(bytesSource('a.rules.yaml', Buffer.from(text)), files && memoryFiles(files));
const edited = (name, from, to) => fromText(builtInRules.get(name).replace(from, to));
const quarter = (index) => ({ width: 2, height: 2, values: [0, 1, 2, 3].map((at) => Number(at === index)) });
const quarterOf = ({ x, y }, { width, height }) => Number(x >= width / 2) + 2 * Number(y >= height / 2);
const ofKind = ({ markers }, wanted) => markers.filter(({ kind }) => kind === wanted);

/** Steps from a marker to each cell of the printed rows, around the cells in `shut`. */
function stepsFrom({ walkable }, { x, y }, shut = []) {
  const steps = new Map([[`${x},${y}`, 0]]);
  for (const [key, count] of steps) {
    const [atX, atY] = key.split(',').map(Number);
    for (const [toX, toY] of [
      [atX + 1, atY],
      [atX - 1, atY],
      [atX, atY + 1],
      [atX, atY - 1],
    ]) {
      if (
        walkable[toY]?.[toX] === '1' &&
        !steps.has(`${toX},${toY}`) &&
        !shut.some((door) => door.x === toX && door.y === toY)
      )
        steps.set(`${toX},${toY}`, count + 1);
    }
  }
  return steps;
}

function expectWhole(level) {
  const steps = stepsFrom(level, ofKind(level, 'entry')[0]);
  expect(steps.size).toBe(level.walkable.join('').replaceAll('0', '').length);
  expect([ofKind(level, 'entry').length, ofKind(level, 'exit').length]).toEqual([1, 1]);
  expect(level.markers.filter(({ x, y }) => !steps.has(`${x},${y}`))).toEqual([]);
}

describe('crypt', () => {
  test.each([
    ['with its count limits', () => readRules('crypt'), 0.95],
    ['with none', () => edited('crypt', /max: \d+, /g, ''), 0.85],
  ])('follows its paint %s', { timeout: 600_000 }, async (_, read, least) => {
    const rules = await read();
    const paint = { danger: quarter(1), reward: quarter(2), entry: quarter(0), exit: quarter(3), story: quarter(2) };
    const levels = Array.from({ length: isThorough ? 100 : 6 }, (_level, seed) =>
      describeLevel(generateLevel(rules, { seed, paint })),
    );
    const shareIn = (kind, index) => {
      const markers = levels.flatMap((level) => ofKind(level, kind));
      expect(markers.length).toBeGreaterThanOrEqual(levels.length);
      return markers.filter((marker) => quarterOf(marker, levels[0]) === index).length / markers.length;
    };
    if (isThorough) console.log('enemies and loot in their paint:', shareIn('enemy', 1), shareIn('loot', 2));
    expect(Math.min(shareIn('enemy', 1), shareIn('loot', 2))).toBeGreaterThanOrEqual(least);
    expect([shareIn('entry', 0), shareIn('exit', 3), shareIn('story', 2), shareIn('boss', 1)]).toEqual([1, 1, 1, 1]);
    levels.forEach(expectWhole);
    expect(new Set(levels.map(({ walkable }) => walkable.join())).size).toBe(levels.length);
  });

  test('is the same with empty paint and step by step, takes pins, and keeps what is not repainted', async () => {
    const rules = await readRules('crypt');
    const level = generateLevel(rules, { seed: 3 });
    const growing = growLevel(rules, { seed: '3', paint: { danger: quarter(-1) } });
    const undecided = () =>
      growing
        .next()
        .value()
        .cells.filter((type) => type < 0).length;
    expect(undecided()).toBeGreaterThan(Array.from({ length: 50 }, undecided).at(-1));
    let step = growing.next();
    while (!step.done) step = growing.next();
    expect(step.value).toEqual(level);

    const { x, y } = level.markers.find(({ kind }) => kind === 'boss');
    const [left, top] = [x < 24 ? 28 : 4, y < 24 ? 28 : 4];
    const redo = level.walkable.map((_, cell) =>
      Number(cell % 48 >= left && cell % 48 < left + 16 && cell >= top * 48 && cell < (top + 16) * 48),
    );
    const again = generateLevel(rules, {
      seed: 4,
      keep: { level, redo },
      pins: [{ at: [left + 8, top + 8], tile: 'Pool' }],
    });
    const changed = (inside) =>
      redo.filter((isRedone, cell) => isRedone === inside && again.walkable[cell] !== level.walkable[cell]).length;
    expect(changed(1)).toBeGreaterThan(20);
    expect(changed(0)).toBeLessThan(60);
    expect(rules.types[again.cells[(top + 8) * 48 + left + 8]].name).toBe('pool');
    expectWhole(describeLevel(again));
  });
});

test.each(['mine', 'keep', 'track'])('%s is whole and new for each seed', async (name) => {
  const rules = await readRules(name);
  const levels = Array.from({ length: 20 }, (_, seed) =>
    describeLevel(generateLevel(rules, { seed: 2n ** 63n + BigInt(seed) * 2n ** 32n })),
  );
  levels.forEach(expectWhole);
  expect(new Set(levels.map(({ walkable }) => walkable.join())).size).toBe(20);
  if (name === 'mine')
    for (const level of levels)
      expect([level.width, level.height, ofKind(level, 'entry')[0].y >> 3, ofKind(level, 'exit')[0].y >> 3]).toEqual([
        40, 32, 0, 3,
      ]);
});

test.each([
  ['as written', /^/, ''],
  ['placed by the generator', /, key: \w+/g, ''],
])("keep's keys lie before their locks, %s", async (_, from, to) => {
  const rules = await edited('keep', from, to);
  for (let seed = 0; seed < 10; seed++) {
    const level = describeLevel(generateLevel(rules, { seed }));
    let shut = ofKind(level, 'door').filter(({ lock }) => lock);
    for (const lock of ['iron', 'gold']) {
      const reached = (kind) =>
        ofKind(level, kind).filter(({ x, y }) => stepsFrom(level, ofKind(level, 'entry')[0], shut).has(`${x},${y}`));
      expect([reached('exit'), reached('key').some((key) => key.lock === lock)]).toEqual([[], true]);
      shut = shut.filter((door) => door.lock !== lock);
    }
  }
});

test('a track is one loop: cut in one place it stays whole, and its way goes all round', async () => {
  const level = describeLevel(generateLevel(await readRules('track'), { seed: 5 }));
  const [entry, exit] = ['entry', 'exit'].map((kind) => ofKind(level, kind)[0]);
  const [middleX, middleY] = [(entry.x + exit.x) / 2, (entry.y + exit.y) / 2];
  const line = [-3, -2, -1, 0, 1, 2, 3].map((aside) =>
    entry.x === exit.x ? { x: middleX + aside, y: middleY } : { x: middleX, y: middleY + aside },
  );
  const round = stepsFrom(level, entry, line).get(`${exit.x},${exit.y}`);
  expect(round).toBeGreaterThan(150);
  expect(level.length).toBeGreaterThanOrEqual(round);
});

test('a side view needs the jumps that its data allows', async () => {
  const ledge = (jump) =>
    fromText(`version: 1\ngenerator: rooms\nview: side\ngrid: [1, 1]\nattempts: 3\nmoves: { jump: ${jump} }
paint: { entry: { rows: ".\\n9" }, exit: { rows: "9\\n." } }\ntiles: { rock: { char: "#", form: wall }, air: { char: "." } }
rooms: { one: { rows: "######\\n#....#\\n#..###\\n#..###\\n######" } }`);
  expect(generateLevel(await ledge(2)).route.length).toBeGreaterThan(1);
  await expect(ledge(1).then(generateLevel)).rejects.toThrow(/No way led/);
});

describe('radars', () => {
  test('never reject a map that the search accepts, seed 8', () => {
    const random = seeded(8);
    const fired = new Set();
    let accepted = 0;
    for (let round = 0; round < 4000; round++) {
      const share = random.between(0.3, 1);
      const walkable = Uint8Array.from({ length: 30 }, () => random.chance(share));
      const [entry, exit, min] = [30, 30, 16].map((most) => Math.floor(random.between(0, most)));
      walkable[entry] = walkable[exit] = 1;
      const length = random.pick([{ min }, { max: min }, { min, max: min }]);
      const rows = [0, 1, 2, 3, 4].map((y) => walkable.subarray(y * 6, y * 6 + 6).join(''));
      const steps = stepsFrom({ walkable: rows }, { x: entry % 6, y: Math.floor(entry / 6) }).get(
        `${exit % 6},${Math.floor(exit / 6)}`,
      );
      const candidate = {
        width: 6,
        height: 5,
        walkable,
        walkableCount: walkable.filter(Boolean).length,
        entry,
        exit,
        isPlain: true,
        length,
      };
      const rejecting = BUILT_IN_RADARS.filter((radar) => radar.rejects(candidate)).map(({ name }) => name);
      for (const name of rejecting) fired.add(name);
      if (!(steps >= (length.min ?? 0) && steps <= (length.max ?? Infinity))) continue;
      expect(rejecting, `round ${round}`).toEqual([]);
      accepted++;
    }
    expect([accepted > 500, ...[...fired].sort()]).toEqual([true, 'distance', 'floorCount', 'parity', 'sealedEnd']);
  });

  test('pass every closed track of ten steps that never crosses itself, and every joined set of rooms', () => {
    const rejects = (facts) =>
      BUILT_IN_RADARS.some((radar) => radar.rejects({ entry: 0, exit: 0, length: {}, ...facts }));
    const counts = { loops: 0, rejected: 0 };
    const walk = (points, steps) => {
      const isLoop = String(points.at(-1)) === '0,0' && steps.length > 2;
      if (steps.length > 2 && rejects({ track: measureTrack(steps) })) counts[isLoop ? 'wrong' : 'rejected']++;
      if (isLoop) return void counts.loops++;
      for (const step of steps.length < 10
        ? [
            [1, 0],
            [-1, 0],
            [0, 1],
            [0, -1],
          ]
        : []) {
        const next = step.map((part, axis) => part + points.at(-1)[axis]);
        if (!points.slice(steps.length > 2 ? 1 : 0).some((point) => String(point) === String(next)))
          walk([...points, next], [...steps, step]);
      }
    };
    walk(
      [
        [0, 0],
        [1, 0],
      ],
      [[1, 0]],
    );
    // A quarter of the rooted, directed polygons of 4, 6, 8 and 10 steps.
    expect(counts).toEqual({ loops: (8 + 24 + 112 + 560) / 4, rejected: expect.any(Number) });
    expect([4, 3].map((links) => rejects({ rooms: { count: 5, links } }))).toEqual([false, true]);
  });

  test("run cheapest first with a user's own, and are counted", async () => {
    let calls = 0;
    const radars = [
      { name: 'dear', cost: 9, rejects: () => calls !== 4 },
      { name: 'picky', cost: 5, rejects: () => ++calls < 4 },
    ];
    expect(generateLevel(await readRules('keep'), { radars }).rejected).toMatchObject({ picky: 3, dear: 0, search: 0 });
  });
});

describe('rules', () => {
  test.each([
    ['crypt', 'form: pillar', 'form: pilar', /a\.rules\.yaml:14:\d+: .*Did you mean "pillar"/],
    ['crypt', '##.....+....+', '##.....+..X.+', /a\.rules\.yaml:\d+:\d+: sample: Row 5, column 11: no tile is "X"/],
    ['crypt', 'like: floor', 'like: flor', /Did you mean "floor"/],
    ['mine', 'open: [left, right]', 'open: [left, up]', /gallery.*promises to be open "up"/],
    ['keep', 'from: court, lock: iron', 'from: court, lock: gold', /key "gold" lies behind the door into "gallery"/],
    ['keep', 'role: boss, from', 'role: bos, from', /role "bos"/],
  ])('%s with %j as %j is refused', (name, from, to, message) =>
    expect(edited(name, from, to)).rejects.toThrow(message),
  );

  test.each([
    [
      'keep',
      '#####D#####\n      #.........#\n      #.P.....P.#',
      '####DD#####\n      #.........#\n      #.P.....P.#',
      /"escape" at the \w+ door, 2 wide of "hall"/,
    ],
    ['crypt', 'weight: 3,', 'min: 3000,', /the count of "pillar"/],
    ['crypt', 'border: wall', 'border: door', /the border of "door"/],
    ['mine', /open: \[left, right, up.*\]/g, 'open: [left, right]', /needs a room that is open .*up/],
  ])('%s with %j as %j names what is at fault', async (name, from, to, message) => {
    const rules = await fromText(`${builtInRules.get(name).replace(from, to)}attempts: 2\n`);
    expect(() => generateLevel(rules)).toThrow(message);
  });

  test('learn from a PNG, and weight tiles by the way to the exit', async () => {
    const random = seeded(1);
    const data = Uint8Array.from(
      Array.from({ length: 400 }, () => (random.chance(0.8) ? [200, 200, 200, 255] : [0, 200, 0, 255])).flat(),
    );
    const text =
      'version: 1\ngenerator: wfc\nfrom: Art\\moss.PNG\nn: 1\nsize: [30, 30]\ntiles: { "#00C800": { paint: { progress: 1 } } }';
    const level = generateLevel(
      await fromText(`\ufeff${text}`.replaceAll('\n', '\r\n'), {
        'art/moss.png': writePng({ width: 20, height: 20, data }),
      }),
    );
    const mossNear = ({ x, y }) =>
      level.cells.filter(
        (type, cell) => level.types[type].name === '#00c800' && Math.hypot((cell % 30) - x, cell / 30 - y) < 8,
      ).length;
    expect(mossNear(ofKind(level, 'exit')[0])).toBeGreaterThan(3 * mossNear(ofKind(level, 'entry')[0]));
  });

  test('fill several floors from tiles with sides', async () => {
    const { tiles } = describeLevel(
      generateLevel(
        await fromText(`version: 1\ngenerator: wfc\nsize: [10, 10, 3]\ntiles:
  air: { weight: 4, sides: { top: sky, bottom: sky } }\n  tower: { form: wall, sides: { top: load, bottom: load } }`),
      ),
    );
    expect([tiles.length, new Set(tiles[0].flat()).size, tiles[2]]).toEqual([3, 2, tiles[0]]);
  });

  test('have the published JSON Schema', async () => {
    await expect(`${JSON.stringify(rulesJsonSchema(), null, 2)}\n`).toMatchFileSnapshot(
      '../../schemas/level-rules.json',
    );
  });
});

test('the command prints a line for each seed, takes paint, and writes files', async () => {
  const cwd = folderWith({
    'left.png': writePng({ width: 2, height: 1, data: Uint8Array.of(255, 255, 255, 255, 0, 0, 0, 255) }),
  });
  const { stdout, status } = await runCli(
    ['generate', 'mine', '--seed', '7', '--count', '3', '--paint', 'Entry=left.png', '--json', '--out', 'm.png'],
    { cwd },
  );
  const levels = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect([status, levels.map(({ seed }) => seed), levels.map((level) => ofKind(level, 'entry')[0].x < 20)]).toEqual([
    0,
    [7, 8, 9],
    [true, true, true],
  ]);
  expect(readFileSync(join(cwd, 'm-9.png')).readUInt32BE(16)).toBe(320);
  expect(await runCli(['generate', 'keep', '--size', '12x12'])).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('fits the node'),
  });
});

test('a tile that is like every walkable one keeps the floor under it, and is counted as one', async () => {
  const sides = { left: 'a', right: 'a', up: 'a', down: 'a' };
  const rules = await readRules({
    version: 1,
    generator: 'wfc',
    size: [12, 12],
    tiles: {
      moss: { sides },
      sand: { sides },
      rock: { sides, walkable: false, weight: 0.1 },
      ghost: { like: 'Walkable', marker: 'enemy', min: 20, max: 20 },
    },
  });
  const { cells, types, markers } = generateLevel(rules, { seed: 1 });
  const under = markers.filter(({ kind }) => kind === 'enemy').map(({ x, y }) => types[cells[y * 12 + x]].like);
  expect([under.length, new Set(under)]).toEqual([20, new Set(['moss', 'sand'])]);
});
