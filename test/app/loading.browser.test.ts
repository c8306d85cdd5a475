import { expect, onTestFinished, test } from 'vitest';
import { openModule } from '../support/browser.ts';
import { drop, playerIn, step, useApp } from '../support/browser-app.ts';
import { roomMap } from '../support/bsp-writer.ts';
import { BAD_MAPS, FLAT_WORLD, worldNaming } from '../support/cli-worlds.ts';

const openApp = useApp();

const worldIn = (page) => page.evaluate('propyard.simulation.world.name');

/** Keeps the outcome of each job that a worker answers, in `window.outcomes`. */
const watchWorkers = (page) =>
  page.addInitScript(() => {
    window.outcomes = [];
    window.Worker = class extends Worker {
      constructor(...parts) {
        super(...parts);
        this.addEventListener('message', ({ data }) => outcomes.push(data.outcome));
      }
    };
  });

test('a dropped map is parsed in a worker, and no request but for code is made', async () => {
  const { page, url } = await openApp({ prepare: watchWorkers });
  const requests = [];
  page.context().on('request', (request) => requests.push(`${request.method()} ${request.url()}`));
  await drop(page, { 'Room.BSP': roomMap() });
  await expect.poll(() => worldIn(page)).toBe('Room');
  await page.evaluate('propyard.settle(), propyard.draw()');

  expect((await playerIn(page)).grounded).toBe(true);
  expect(await page.locator('canvas').count()).toBe(1);
  expect(requests.filter((request) => !request.startsWith(`GET ${url}assets/`))).toEqual([]);
  expect(new Set(await page.evaluate('outcomes'))).toEqual(new Set(['done']));
});

test('a bad file says what it is, as text, and the world carries on', async () => {
  const { page } = await openApp({ prepare: watchWorkers });
  await step(page, 5);
  const alert = () => page.getByRole('alert').textContent();
  for (const { name, bytes, says } of BAD_MAPS) {
    await drop(page, { [`<i>${name}`]: bytes });
    await expect.poll(alert).toContain(`<i>${name}`);
    expect(await alert()).toMatch(says);
  }
  await drop(page, { 'packed.bsp.bz2': 'BZh91AY&SY and then nothing that unpacks' });
  await expect.poll(alert).toMatch(/^packed\.bsp\.bz2: /);
  expect(await page.evaluate('outcomes')).toContain('refused');
  await step(page, 5);
  expect(await page.evaluate('propyard.simulation.state.tick')).toBe(10);
});

test('a world file opens with its map from the picker, and the later of two drops wins', async () => {
  const { page } = await openApp({ query: '' });
  await page.locator('input[type=file]').setInputFiles([
    { name: 'room.bsp', mimeType: 'application/octet-stream', buffer: Buffer.from(roomMap()) },
    { name: 'picked.world.yaml', mimeType: 'text/yaml', buffer: Buffer.from(worldNaming('../maps/room.bsp')) },
  ]);
  await expect.poll(() => worldIn(page)).toBe('picked');

  await drop(page, { 'slow.bsp': roomMap() }, { 'quick.yaml': FLAT_WORLD });
  await expect.poll(() => worldIn(page)).toBe('quick');
  await expect.poll(() => page.workers().length).toBe(0);
  expect([await worldIn(page), await page.getByRole('alert').count()]).toEqual(['quick', 0]);
});

test('missing assets are listed with no error logged, and a mount supplies them', async () => {
  const files = { 'room.bsp': roomMap(), 'game/readme.txt': '' };
  const args = ['room.bsp', '--mount', 'game'];
  const { page } = await openApp({ args, files, query: '' });
  const { path } = (await page.evaluate('propyard.missing')).find(({ kind }) => kind === 'material');
  await page.getByText(/\d+ missing asset/).click();
  await page.getByText(path).waitFor();

  const supplied = await openApp({
    args,
    files: { ...files, [`game/${path.toUpperCase()}`]: 'LightmappedGeneric {}' },
  });
  expect((await supplied.page.evaluate('propyard.missing')).map((asset) => asset.path)).not.toContain(path);
});

test('a browser with no WebGL is told so', async () => {
  const prepare = (page) => page.addInitScript('HTMLCanvasElement.prototype.getContext = () => null');
  const { page, problems } = await openApp({ prepare });
  expect(await page.getByRole('alert').textContent()).toContain('needs WebGL 2');
  expect(problems.splice(0)).toHaveLength(1);
});

test("the published entry point works in another project's bundle, and leaves nothing behind", async () => {
  const { page, problems, close } = await openModule(new URL('./embedding.ts', import.meta.url));
  onTestFinished(close);
  const warnings = [];
  page.on('console', (message) => message.text().includes('worker') && warnings.push(message.text()));
  await page.evaluate((bytes) => subject.embed(new Uint8Array(bytes)), [...roomMap()]);
  expect(await page.locator('canvas').boundingBox()).toMatchObject({ width: 200, height: 100 });
  await page.evaluate('app.dispose()');
  expect(await page.locator('#game *').count()).toBe(0);
  expect([...problems, ...warnings]).toEqual([]);
});
