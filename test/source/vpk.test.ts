import { expect, test } from 'vitest';
import { InputError } from '../../src/core/errors.ts';
import { bytesSource, readAll } from '../../src/core/files.ts';
import { openVpk } from '../../src/layers/source/index.ts';
import { writeVpk } from '../support/vpk-writer.ts';
import { inspect } from './open.ts';

const FILES = {
  'materials/a/One.vmt': '0123456789',
  'materials/b.vtf': 'abc',
  README: 'no folder, no extension',
  'x/empty.txt': '',
};

async function open(written, asked = []) {
  const [name, bytes] = Object.entries(written)[0];
  return openVpk(bytesSource(`C:\\games\\${name}`, bytes), async (part) => {
    asked.push(part);
    return written[part] && bytesSource(part, written[part]);
  });
}

const text = async (bytes) => Buffer.from(await bytes).toString();

test.each([{ version: 1 }, { version: 2, preload: 4 }, { version: 1, parts: 2, preload: 4 }, { version: 2, parts: 3 }])(
  'reads every slice of every file: %j',
  async (options) => {
    const written = writeVpk(FILES, options);
    const files = await open(written);
    for (const [path, content] of Object.entries(FILES)) {
      const source = await files.open(path.toUpperCase().replaceAll('/', '\\'));
      expect(await text(readAll(source))).toBe(content);
      for (let from = 0; from < 12; from++)
        expect(await text(source.read(from, 3))).toBe(content.slice(from, from + 3));
    }
    expect(await files.open('materials/c.vtf')).toBeUndefined();
    expect((await files.list('Materials')).sort()).toEqual(['materials/a/one.vmt', 'materials/b.vtf']);
    expect(await inspect(Object.values(written)[0], 'a.vpk')).toMatchObject({
      type: 'archive',
      version: options.version,
      entries: 4,
    });
  },
);

test('a part is opened once, and only when it is read', async () => {
  const asked = [];
  const source = await (await open(writeVpk(FILES, { parts: 2 }), asked)).open('materials/b.vtf');
  expect(asked).toEqual([]);
  await Promise.all([readAll(source), readAll(source)]);
  expect(asked).toEqual(['pak01_001.vpk']);
});

test('a missing or short part is named', async () => {
  const files = await open({
    ...writeVpk(FILES, { parts: 2 }),
    'pak01_000.vpk': undefined,
    'pak01_001.vpk': Buffer.of(1),
  });
  await expect(readAll(await files.open('readme'))).rejects.toThrow('pak01_000.vpk, which is missing');
  await expect(readAll(await files.open('materials/b.vtf'))).rejects.toThrow('pak01_001.vpk, which is truncated');
});

test('a part given in place of the directory says so', async () => {
  await expect(open({ 'pak01_003.vpk': Buffer.from('data') })).rejects.toThrow('"_dir.vpk"');
});

test('any cut of the directory gives an InputError, and no spoilt byte gives another kind', async () => {
  const bytes = writeVpk(FILES, { parts: 1, preload: 2 })['pak01_dir.vpk'];
  for (let at = 0; at < bytes.length; at++) {
    await expect(open({ 'a.vpk': bytes.subarray(0, at) })).rejects.toBeInstanceOf(InputError);
    await open({ 'a.vpk': bytes.with(at, 255) }).catch((error) => expect(error).toBeInstanceOf(InputError));
  }
});
