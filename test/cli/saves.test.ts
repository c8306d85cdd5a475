import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { roomMap } from '../support/bsp-writer.ts';
import { folderWith, runCli, startPlay } from '../support/cli.ts';
import { FLAT_WORLD, scriptOf } from '../support/cli-worlds.ts';

const BUILD = scriptOf({ ticks: 20 }, { run: 'r_collision 1; spawn barrel; camera chase', look: [0, -20], ticks: 5 });

function runIn(files) {
  const cwd = folderWith({ 'build.yaml': BUILD, ...files });
  return {
    cwd,
    run: (line) => runCli(line.split(' '), { cwd }),
    read: (name) => readFileSync(join(cwd, name), 'utf8'),
  };
}

test('a save holds what the script built, and saved again gives the same bytes', async () => {
  const { run, read } = runIn({ 'flat.yaml': FLAT_WORLD });
  const built = await run('sim flat.yaml --script build.yaml --save a.json --json');
  const again = await run('sim a.json --save b.json --json');
  expect(JSON.parse(read('a.json')).state.props.map(({ model }) => model)).toEqual(['cube', 'barrel']);
  expect(read('b.json')).toBe(read('a.json'));
  expect(JSON.parse(again.stdout)).toEqual({ hash: JSON.parse(built.stdout).hash, steps: [] });
});

test('a save finds its map from where it lies, and names one that has changed or gone', async () => {
  const { cwd, run, read } = runIn({ 'old/levels/room.bsp': roomMap(), 'old/saves/readme': '' });
  await run('sim old/levels/room.bsp --script build.yaml --save old/saves/a.save');
  expect(JSON.parse(read('old/saves/a.save')).files).toMatchObject([{ path: '../levels/room.bsp' }]);
  renameSync(join(cwd, 'old'), join(cwd, 'new'));
  expect((await run('sim new/saves/a.save')).status).toBe(0);
  await startPlay(['new/saves/a.save', '--mount', 'new/levels'], { cwd });

  writeFileSync(join(cwd, 'new/levels/room.bsp'), Buffer.concat([roomMap(), Buffer.alloc(4)]));
  expect(await run('sim new/saves/a.save')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/room\.bsp.*changed/),
  });
  rmSync(join(cwd, 'new/levels/room.bsp'));
  expect(await run('sim new/saves/a.save')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/room\.bsp.*missing/),
  });
});

test.skipIf(process.platform === 'win32')('a write that is cut short leaves the old save whole', async () => {
  const { cwd, run, read } = runIn({ 'flat.yaml': FLAT_WORLD });
  await run('sim flat.yaml --save a.json');
  const before = read('a.json');
  const bin = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
  // The limit on a file's size fails a write part of the way through, as a full disk does.
  const line = 'ulimit -f 1; exec "$0" "$1" sim a.json --script build.yaml --save a.json';
  const { status, stderr } = spawnSync('sh', ['-c', line, process.execPath, bin], { cwd, encoding: 'utf8' });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/a\.json: The file is larger/)]);
  expect(read('a.json')).toBe(before);
  expect(readdirSync(cwd).sort()).toEqual(['a.json', 'build.yaml', 'flat.yaml']);
});
