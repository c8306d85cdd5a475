import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, runCli } from '../support/cli.ts';
import { csvLayer, sheetPng, tmx, tsx } from '../support/tiled-writer.ts';

test('generate learns from a map with no rules, and names its tileset as the disk spells it', async () => {
  const rows = [1, 2, 1].map((id) => [1, id, 1, 1]);
  const cwd = folderWith({
    'maps/a.tmx': tmx(4, 3, csvLayer('Ground', rows), '<tileset firstgid="1" source="..\\SETS\\set.tsx"/>'),
    'sets/Set.tsx': tsx(),
    'sets/art/sheet.png': sheetPng(16),
  });
  const results = await Promise.all([
    runCli(['generate', 'maps/a.tmx', '--size', '12x9', '--out', 'new.tmj'], { cwd }),
    runCli(['generate', 'mine', '--out', 'maps/plain.tmx'], { cwd }),
  ]);
  expect(results).toMatchObject([{ status: 0 }, { status: 0 }]);
  const map = JSON.parse(readFileSync(join(cwd, 'new.tmj'), 'utf8'));
  expect(map).toMatchObject({ width: 12, height: 9, tilesets: [{ firstgid: 1, source: 'sets/Set.tsx' }] });
  expect(existsSync(join(cwd, 'maps/plain.tiles.png'))).toBe(true);
});

test('--print-rules refuses a file that is already rules, and does not print others in its place', async () => {
  const cwd = folderWith({ 'mine.yaml': 'version: 1\ngenerator: recipe\n' });
  expect(await runCli(['generate', 'mine.yaml', '--print-rules'], { cwd })).toMatchObject({ status: 2, stdout: '' });
});
