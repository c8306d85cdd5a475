import { deflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { fitPaint, paintLine, pinLine } from '../../src/app/editor/brush.ts';
import { Comparing } from '../../src/app/editor/comparing.ts';
import { blankDesign, changedCells } from '../../src/app/editor/design.ts';
import { readDesign, readLink, writeDesign, writeLink } from '../../src/app/editor/design-file.ts';
import { workFromFiles } from '../../src/app/editor/design-files.ts';
import { Drafting } from '../../src/app/editor/drafting.ts';
import { MOST_UNPACKED_BYTES } from '../../src/app/editor/packing.ts';
import { Painting } from '../../src/app/editor/painting.ts';
import { routeCurve } from '../../src/app/editor/route-curve.ts';
import { moveViewport, placement, WHOLE } from '../../src/app/editor/viewport.ts';
import { Watching } from '../../src/app/editor/watching.ts';
import { Workshop } from '../../src/app/editor/workshop.ts';
import { builtInRules } from '../../src/generate/built-in/index.ts';
import { bytesSource, generateLevel, readRules, writeTiled } from '../../src/generate/index.ts';
import { paintToRows } from '../../src/generate/paint.ts';

const SIZE = { width: 20, height: 20 };
const FIELD = `version: 1
name: Field
generator: wfc # any tile may touch any other
size: [20, 20]
connected: false
paint:
  moss: { gain: 500 }
tiles:
  grass: { weight: 6 }
  fern: { paint: { moss: 1 } }
  rock: { form: wall, weight: 0.5 }
  enemy: { like: grass, marker: enemy, weight: 0.02, paint: { danger: 1 } }
`;

const rulesIn = (text) => readRules(bytesSource('field.rules.yaml', new TextEncoder().encode(text)));

async function start(work = { design: blankDesign(FIELD) }) {
  const drafting = new Drafting(new Workshop(), work.design);
  drafting.open(work);
  const first = await drafting.settled();
  const painting = new Painting(drafting);
  const stroke = (...cells) => {
    painting.begin({ x: cells[0][0], y: cells[0][1] }, SIZE);
    for (const [x, y] of cells) painting.move({ x, y });
    painting.end();
    return drafting.settled();
  };
  return { drafting, painting, stroke, first };
}

/** Work whose level its seed alone would not give. */
async function paintedAndPinned() {
  const { drafting, painting, stroke } = await start();
  painting.choose('moss');
  await stroke([3, 3], [8, 3]);
  painting.choose('danger');
  painting.strength.value = 4;
  await stroke([15, 15]);
  painting.tool.value = 'pin';
  painting.tile.value = 'rock';
  return { made: await stroke([10, 10], [12, 10]), drafting };
}

describe('the brush', () => {
  const brush = { size: 1, strength: 9, erases: false };

  test('leaves no gaps in a fast stroke, and stops at the edges', () => {
    const paint = paintLine(fitPaint(undefined, 6, 3), { x: -9, y: 1 }, { x: 30, y: 1 }, brush);
    expect(paintToRows(paint)).toBe('......\n999999\n......\n');
    expect(paintLine(paint, { x: 0, y: 1 }, { x: 5, y: 1 }, brush)).toBe(paint);
  });

  test('has a soft rim, weakens with its middle, and erases', () => {
    const middle = { x: 4, y: 0 };
    const dab = (paint, change) => paintLine(paint, middle, middle, { ...brush, ...change });
    const full = dab(fitPaint(undefined, 9, 1), { size: 7 });
    expect(paintToRows(full)).toBe('.6999996.\n');
    expect(paintToRows(dab(full, { size: 3, strength: 2 }))).toBe('.6992996.\n');
    expect(paintToRows(dab(full, { size: 3, erases: true }))).toBe('.69...96.\n');
  });

  test('pins each cell once, and frees it', () => {
    const row = pinLine([], { x: -1, y: 0 }, { x: 2, y: 0 }, SIZE, 'a');
    const changed = pinLine(row, { x: 1, y: 0 }, { x: 1, y: 0 }, SIZE, 'b');
    expect(changed.map(({ at, tile }) => `${at} ${tile}`)).toEqual(['0,0 a', '1,0 b', '2,0 a']);
    expect(pinLine(changed, { x: 1, y: 0 }, { x: 9, y: 0 }, SIZE)).toEqual([{ at: [0, 0], tile: 'a' }]);
  });
});

describe('painting', () => {
  test('changes the level under the stroke and nowhere else, and undo and redo bring back the very levels', async () => {
    const { drafting, painting, stroke, first } = await start();
    painting.choose('moss');
    const after = await stroke([4, 4], [6, 4]);
    const changed = [...after.level.cells.keys()].filter((cell) => after.level.cells[cell] !== first.level.cells[cell]);
    expect(changed.length).toBeGreaterThan(10);
    expect(changed.filter((cell) => cell % 20 > 10 || cell / 20 >= 9)).toEqual([]);

    drafting.undo();
    expect((await drafting.settled()).snapshot).toBe(first.snapshot);
    expect(drafting.past.value).toEqual([]);
    drafting.redo();
    expect((await drafting.settled()).snapshot).toBe(after.snapshot);
  });

  test('markers that are limited in number are shared with paint that comes later', async () => {
    const { stroke } = await start({ design: blankDesign(FIELD.replace('weight: 0.02', 'weight: 0.05, max: 12')) });
    await stroke([3, 3], [16, 3]);
    const { markers } = (await stroke([3, 16], [16, 16])).level;
    const halves = [0, 1].map((half) =>
      markers.filter(({ kind, y }) => kind === 'enemy' && Math.floor(y / 10) === half),
    );
    expect(Math.min(...halves.map(({ length }) => length))).toBeGreaterThanOrEqual(3);
  });

  test('redoes the cells around a pin that was moved, without wrapping round an edge', () => {
    const designs = [
      [0, 0],
      [6, 3],
    ].map((at) => ({ ...blankDesign(''), pins: [{ at, tile: 'a' }] }));
    const values = changedCells(...designs, { layers: [] }, 7, 4);
    expect(paintToRows({ width: 7, height: 4, values })).toBe('999....\n999.999\n999.999\n....999\n');
  });

  test('a stroke that becomes a pinch leaves nothing behind', async () => {
    const { drafting, painting, first } = await start();
    painting.begin({ x: 3, y: 3 }, SIZE);
    painting.cancel();
    expect((await drafting.settled()).snapshot).toBe(first.snapshot);
    expect([drafting.past.value, drafting.future.value, drafting.design.value.paint]).toEqual([[], [], {}]);
  });

  test('a fault is placed in the text and keeps the last level; paint on a layer that has gone is set aside', async () => {
    const { drafting, made } = await paintedAndPinned();
    const retype = (text) => {
      drafting.show({ design: { ...made.design, text } });
      return drafting.settled();
    };
    expect(await retype(FIELD.replace('form: wall', 'form: wal'))).toBeUndefined();
    expect(drafting.fault.value).toMatchObject({ line: 11, column: 11, message: expect.stringContaining('wall') });
    expect(drafting.made.value).toBe(made);
    await retype(`${FIELD}attempts: 2\nlength: { min: 5000 }\n`);
    expect(drafting.fault.value).toMatchObject({ isUnsolvable: true });
    expect(await retype(FIELD.replaceAll('moss', 'damp').replace('rock', 'stone'))).toBeDefined();
    expect(drafting.design.value).toMatchObject({ paint: made.design.paint, pins: made.design.pins });
  });
});

describe('the workshop', () => {
  const design = blankDesign(FIELD);

  test('drops work that is under way for a newer order', async () => {
    const workshop = new Workshop();
    const hopeless = blankDesign(`${FIELD}attempts: 100000\nlength: { min: 5000 }\n`);
    const stale = workshop.serve({ kind: 'make', design: hopeless, rules: 1 });
    await new Promise((resolve) => setTimeout(resolve, 40));
    const fresh = workshop.serve({ kind: 'make', design, rules: 2 });
    expect(await stale).toBeUndefined();
    expect((await fresh).snapshot.cells).toEqual(generateLevel(await rulesIn(FIELD), { seed: 1 }).cells);
  });

  test('watched step by step, or among other seeds, a level is the one that its seed gives', async () => {
    const rules = await rulesIn(FIELD);
    const watching = new Watching(new Workshop(), design, 1);
    const undecided = () => watching.sketch.value.cells.filter((type) => type < 0).length;
    await watching.step();
    const atFirst = undecided();
    await watching.step(50);
    expect([watching.steps.value, atFirst - undecided()]).toEqual([51, 50]);
    await watching.step(1e6);
    expect(watching.snapshot.value.cells).toEqual(generateLevel(rules, { seed: 1 }).cells);

    const comparing = new Comparing(new Workshop(), design, 1);
    await comparing.show(1);
    expect(comparing.trials.value[2].snapshot.cells).toEqual(generateLevel(rules, { seed: 16 }).cells);
  });
});

describe('saving and sharing', () => {
  test('the file holds the paint and pins as rules, and a link brings back the very level', async () => {
    const { made } = await paintedAndPinned();
    const text = await writeDesign(made, made.facts);
    const rules = await rulesIn(text);
    expect(rules.paint).toEqual(made.design.paint);
    expect(rules.definition).toMatchObject({ pins: made.design.pins, paint: { moss: { gain: 500 } } });
    expect(generateLevel(rules, { seed: 1 }).cells).not.toEqual(made.level.cells);

    for (const work of [
      await readLink(await writeLink(made, made.facts)),
      await readDesign(`\ufeff${text.replaceAll('\n', '\r\n')}`),
    ]) {
      expect(work.design).toEqual({ ...made.design, text: expect.stringContaining('# any tile may touch') });
      expect(work.design.text).not.toMatch(/rows|pins|seed/);
      expect((await start(work)).first.level).toEqual(made.level);
    }
    const edited = await readDesign(text.replace('weight: 6', 'weight: 7'));
    expect(edited).toMatchObject({ snapshot: undefined, design: { pins: made.design.pins } });
  });

  test.each(builtInRules.names())('painting on %s leaves the rest of its rules as they were', async (name) => {
    const design = {
      ...blankDesign(builtInRules.get(name)),
      paint: { reward: { width: 2, height: 1, values: [0, 1] } },
    };
    const { definition } = await rulesIn(await writeDesign({ design }, { paint: {} }));
    expect(definition.paint.reward.rows).toMatch(/^\.9$/m);
    expect({ ...definition, paint: {} }).toEqual({ ...(await readRules(name)).definition, paint: {} });
  });

  test('a link that is cut short or unpacks to too much is refused, and a damaged level is left out', async () => {
    const { made } = await paintedAndPinned();
    await expect(readLink((await writeLink(made, made.facts)).slice(0, -40))).rejects.toThrow('This link is damaged');
    await expect(readLink('not a link!')).rejects.toThrow('This link is damaged');
    const huge = deflateSync(Buffer.alloc(MOST_UNPACKED_BYTES + 1)).toString('base64url');
    await expect(readLink(huge)).rejects.toThrow('unpacks to more than');
    const broken = { design: made.design, snapshot: { ...made.snapshot, width: 21 } };
    expect((await readLink(await writeLink(broken, made.facts))).snapshot).toBeUndefined();
  });

  test('a bare map gets rules that learn from it, and its image may come later', async () => {
    const { text, images } = writeTiled(generateLevel(await rulesIn(FIELD)), 'tmx', { name: 'field' });
    const work = await workFromFiles([new File([text], 'Field.tmx')], blankDesign(FIELD), false);
    expect(work.isNew).toBe(true);
    expect((await start(work)).first.level.art.missing).toHaveLength(1);

    const pictures = Object.entries(images).map(([name, bytes]) => new File([bytes], name));
    const completed = await workFromFiles(pictures, work.design, false);
    expect(completed).toMatchObject({ isNew: false, design: { text: work.design.text } });
    expect((await start(completed)).first.level.art.missing).toEqual([]);
  });
});

test('the curve feels a marker by the steps to it, and not through a wall', () => {
  const level = {
    width: 5,
    height: 3,
    walkable: Uint8Array.from('111110000011111', Number),
    route: [0, 1, 2, 3, 4],
    markers: [
      { kind: 'enemy', x: 4, y: 0 },
      { kind: 'boss', x: 0, y: 2 },
      { kind: 'loot', x: 0, y: 0 },
    ],
  };
  expect(routeCurve(level, 'danger', { width: 2, height: 1, values: [0, 1] })).toEqual({
    met: [0.5, 0.625, 0.75, 0.875, 1],
    painted: [0, 0, 1, 1, 1],
  });
});

test('zooming keeps the cell under the pointer in its place, and the level cannot be dragged away', () => {
  const frame = { width: 400, height: 400 };
  const cellAt = (view) => (150 - placement(view, SIZE, frame).left) / placement(view, SIZE, frame).cell;
  expect(cellAt(moveViewport(WHOLE, SIZE, frame, [150, 150], [150, 150], 3))).toBeCloseTo(cellAt(WHOLE));
  expect(moveViewport(WHOLE, SIZE, frame, [0, 0], [900, 900])).toEqual(WHOLE);
});
