import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/core/errors.ts';
import { createCommand } from '../../src/engine/index.ts';
import { asSent, readInput, writeInput } from '../../src/net/input.ts';
import { plainText } from '../../src/net/protocol.ts';
import { BitReader, BitWriter } from '../../src/net/wire/bits.ts';
import { ByteReader, ByteWriter } from '../../src/net/wire/bytes.ts';
import { PatchWriter, readPatch } from '../../src/net/wire/patches.ts';
import { Tracks } from '../../src/net/wire/tracks.ts';
import { Watch } from '../../src/net/wire/watch.ts';
import { Words } from '../../src/net/wire/words.ts';
import { seeded } from '../support/seeded.ts';

const LEAVES = [
  null,
  true,
  false,
  0,
  7,
  223,
  224,
  -1,
  1e15,
  0.5,
  Math.PI,
  -1e-9,
  '',
  'word',
  'ид-3',
  { x: 1, y: 0.1, z: -2 },
];

function randomData(random, depth = 0) {
  if (depth > 3 || random.chance(0.3)) return structuredClone(random.pick(LEAVES));
  const items = Array.from({ length: Math.floor(random.between(0, 5)) }, () => randomData(random, depth + 1));
  if (random.chance(0.3)) return items.map((item) => ({ id: Math.floor(random.between(0, 9)), item }));
  if (random.chance(0.5)) return items;
  return Object.fromEntries(items.map((item) => [random.pick(['a', 'b', 'x', 'constructor', 'key 9']), item]));
}

function mutate(random, data) {
  if (typeof data !== 'object' || data === null || random.chance(0.1))
    return random.chance(0.5) ? data : randomData(random, 2);
  const entries = Object.entries(data).flatMap(([key, item]) =>
    random.chance(0.1) ? [] : [[key, mutate(random, item)]],
  );
  if (random.chance(0.2)) entries.push(['c', randomData(random, 2)]);
  return Array.isArray(data) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

describe('patches', () => {
  test.each([1, 2, 3])('carry any data through any changes (seed %i)', (seed) => {
    const random = seeded(seed);
    const [out, sent, heard] = [new ByteWriter(), new Words(), new Words()];
    const patches = new PatchWriter(out, sent);
    let [value, known, copy] = [];
    for (let round = 0; round < 500; round++) {
      value = round % 20 === 0 ? randomData(random) : mutate(random, value);
      const taught = sent.count;
      known = patches.write(known, value);
      const bytes = out.take();
      sent.teach(out, taught);
      heard.learn(new ByteReader(out.take()));
      const [before, text] = [copy, JSON.stringify(copy)];
      copy = readPatch(new ByteReader(bytes), heard, copy);
      expect(JSON.parse(JSON.stringify(copy))).toEqual(JSON.parse(JSON.stringify(value)));
      expect(JSON.stringify(before)).toBe(text);
    }
  });

  test('cost what changed, however much did not', () => {
    const out = new ByteWriter();
    const patches = new PatchWriter(out, new Words());
    const things = Array.from({ length: 1000 }, (_, id) => ({ id, size: id / 7 }));
    const known = patches.write(undefined, { things });
    out.take();
    things[900].size = 3;
    patches.write(known, { things: things.slice(1) });
    expect(out.length).toBeLessThan(20);
  });
});

test('a watch names exactly the members whose JSON has changed', () => {
  const random = seeded(4);
  const watch = new Watch(new Set());
  const record = { a: 1, b: 2, c: 3, d: 4 };
  expect(watch.changesIn(record)).toBeUndefined();
  for (let round = 0; round < 2000; round++) {
    const before = structuredClone(record);
    const key = random.pick(Object.keys(record));
    record[key] = round % 20 === 0 ? randomData(random) : mutate(random, record[key]);
    expect(watch.changesIn(record)).toEqual(JSON.stringify(before[key]) === JSON.stringify(record[key]) ? [] : [key]);
  }
  delete record.d;
  expect(watch.changesIn(record)).toBeUndefined();
});

test('Golomb codes of every order carry small and huge numbers', () => {
  const numbers = [0, 1, 2, 3, 100, 16382, 16383, 2 ** 24, 2 ** 26 - 1, 2 ** 26, 2 ** 31, 2 ** 45 + 1];
  const cases = numbers.flatMap((number) => Array.from({ length: 13 }, (_, order) => [number, order]));
  const out = new ByteWriter();
  const writer = new BitWriter(out);
  const column = (index) => cases.map((each) => each[index]);
  writer.golombs(Float64Array.from(column(0)), Uint8Array.from(column(1)), cases.length);
  writer.finish();
  const reader = new BitReader(new ByteReader(out.take()));
  expect(cases.map(([, order]) => [reader.golomb(order), order])).toEqual(cases);
});

test('a track is exact across gaps and leaps, and a straight line costs a bit a channel', () => {
  const random = seeded(4);
  const [sender, receiver, out, read] = [new Tracks(2), new Tracks(2), new ByteWriter(), new Float64Array(2)];
  for (let snapshot = 1; snapshot < 900; snapshot += snapshot < 600 ? Math.ceil(random.between(0, 9)) : 1) {
    const values = Float64Array.of(
      5e10 + snapshot * 37,
      snapshot < 600 ? Math.round(random.between(-1e6, 1e6)) : 3 * snapshot,
    );
    const bits = new BitWriter(out);
    sender.write(3, bits, values, 0, snapshot);
    bits.bits(0, 6);
    bits.finish();
    if (snapshot > 700) expect(out.length).toBe(1);
    receiver.read(3, new BitReader(new ByteReader(out.take())), read, snapshot);
    expect(read).toEqual(values);
  }
});

describe('input', () => {
  const seen = { from: 8, to: 9, share: 200 };
  const command = asSent(
    createCommand(3, { buttons: 513, yaw: 7, pitch: -0.3, moveRight: 0.4, wheel: -1, run: ['say ü'] }),
    seen,
  );
  const bytes = writeInput({
    received: 10,
    sequence: 77,
    commands: [command, asSent(createCommand(3, { yaw: Number.NaN }), seen)],
  });

  test('arrives as it was predicted with', () => {
    const { received, sequence, commands } = readInput(new ByteReader(bytes.subarray(1)), 3);
    expect([received, sequence, commands[0], commands[1].yaw]).toEqual([10, 77, command, 0]);
  });

  test('that is damaged anywhere gives finite numbers or our own error', () => {
    const random = seeded(5);
    let refused = 0;
    for (let round = 0; round < 3000; round++) {
      const damaged = bytes.slice(1, random.chance(0.2) ? random.between(1, bytes.length) : undefined);
      for (let n = 0; n < 3; n++)
        damaged[Math.floor(random.between(0, damaged.length))] = random.pick([0, 127, 128, 255]);
      try {
        const numbers = readInput(new ByteReader(damaged), 3).commands.flatMap(({ run, seen, ...rest }) =>
          Object.values(rest),
        );
        if (!numbers.every(Number.isFinite)) throw new Error(`Not finite: ${damaged}`);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        refused++;
      }
    }
    expect(refused).toBeGreaterThan(1000);
  });
});

test('text from strangers is one plain line', () => {
  expect(plainText(' a\nb\u202ec\u001b[0m <b>😀</b> ', 40)).toBe('a b c [0m <b>😀</b>');
  expect(plainText('😀'.repeat(9), 3)).toBe('😀😀😀');
});
