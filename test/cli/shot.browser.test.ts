import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { photograph } from '../../src/cli/photograph.ts';
import { listen } from '../../src/server/listen.ts';
import { readPng } from '../support/browser.ts';
import { folderWith, runCli } from '../support/cli.ts';
import { FLAT_WORLD, scriptOf } from '../support/cli-worlds.ts';

async function shot(script, ...flags) {
  const cwd = folderWith({ 'flat.yaml': FLAT_WORLD, 'run.yaml': script ?? '' });
  const args = ['shot', 'flat.yaml', '--out', 'a.png', '--size', '240x136', ...flags];
  const result = await runCli(script ? [...args, '--script', 'run.yaml'] : args, { cwd });
  const file = join(cwd, 'a.png');
  return { ...result, picture: existsSync(file) ? readPng(readFileSync(file)) : undefined };
}

test('a shot shows the world with no cover, after the script, with the HUD or without', async () => {
  const [plain, bare] = [await shot(), await shot(undefined, '--no-hud')];
  expect(plain).toMatchObject({ status: 0, stdout: '', picture: { width: 240, height: 136 } });
  expect(bare.picture.colors).toBeGreaterThan(200);
  const [sky, crosshair, tool] = [
    [20, 10],
    [120, 68],
    [190, 120],
  ];
  expect(plain.picture.at(...sky)).toEqual(bare.picture.at(...sky));
  expect(bare.picture.at(...sky)[2]).toBeGreaterThan(160);
  expect(plain.picture.at(...crosshair)).toEqual([255, 255, 255]);
  expect(bare.picture.at(...crosshair)).not.toEqual([255, 255, 255]);
  expect(plain.picture.at(...tool)).not.toEqual(bare.picture.at(...tool));

  const upward = await shot(scriptOf({ run: 'getpos', look: [0, 80] }), '--no-hud');
  expect(upward.stderr).toContain('setpos');
  const blueness = ({ at }) => at(20, 130)[2] - at(20, 130)[0];
  expect(blueness(upward.picture)).toBeGreaterThan(blueness(bare.picture));
});

test("a script sets the view's switches, so the collision overlay shows", async () => {
  const steps = (run) => scriptOf({ run, ticks: 20 });
  const plain = await shot(steps('quality low'), '--no-hud');
  const outlined = await shot(steps('quality low; r_collision 1'), '--no-hud');
  const column = ({ picture }) => Array.from({ length: 136 }, (_, y) => picture.at(120, y));
  expect(column(outlined)[0]).toEqual(column(plain)[0]);
  expect(column(outlined)).not.toEqual(column(plain));
});

test('a console line that fails in the page is bad input, and no picture is saved', async () => {
  expect(await shot(scriptOf({ run: 'spawn cub' }))).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/run\.yaml:1:\d+.*Did you mean "cube"/),
    picture: undefined,
  });
});

test('an error in the page fails the shot', async () => {
  const page = '<script>propyard = { ready: new Promise(() => {}) }; throw new Error("Out of paint")</script>';
  const server = createServer((_, response) => response.setHeader('Content-Type', 'text/html').end(page));
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${await listen(server, '127.0.0.1', 0)}/`;
  await expect(photograph(url, { size: { width: 16, height: 16 }, hud: true })).rejects.toThrow(/no picture.*paint/);
});
