import { readFileSync } from 'node:fs';
import { BoxGeometry } from 'three';
import { expect, test } from 'vitest';
import { writeGlb } from '../assets/glb-writer.ts';
import { button, drop, hideTab, modelsIn, step, useApp } from '../support/browser-app.ts';
import { roomMap } from '../support/bsp-writer.ts';

const openApp = useApp();
const screen = { width: 480, height: 320 };

/** The models in each slot's latest and previous save, read straight from IndexedDB. */
const stored = (page) =>
  page.evaluate(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    if ((await indexedDB.databases()).length === 0) return [];
    const database = await result(indexedDB.open('propyard'));
    const slots = await result(database.transaction('texts').objectStore('texts').getAll());
    database.close();
    const models = (text) =>
      text &&
      JSON.parse(text)
        .state.props.map(({ model }) => model)
        .join(' ');
    return slots.map(({ latest, previous }) => [models(latest), models(previous)]);
  });

const spawn = (page, model) => page.evaluate(`propyard.run("spawn ${model}"), propyard.step(5)`);

async function reload(page) {
  await page.reload();
  await page.evaluate('propyard.ready');
}

async function resume(page) {
  await page.evaluate('void (window.before = propyard.simulation)');
  await page.keyboard.press('Escape');
  await button(page, 'Worlds').click();
  // The focus goes to the newest save, so Enter continues it.
  await expect.poll(() => page.evaluate('document.activeElement.textContent')).toMatch(/^Continue/);
  await page.keyboard.press('Enter');
  await page.waitForFunction('propyard.simulation !== before');
}

test('play is saved as it goes and when the tab hides; a fresh world or a second tab replaces none of it', async () => {
  const { page, url } = await openApp({ screen });
  await spawn(page, 'ball');
  await step(page, 20 * 60);
  await expect.poll(() => stored(page)).toEqual([['cube ball', undefined]]);
  await spawn(page, 'plank');
  await hideTab(page);
  const built = ['cube ball plank', 'cube ball'];
  await expect.poll(() => stored(page)).toEqual([built]);
  const hash = await page.evaluate('propyard.simulation.hash()');

  await reload(page);
  await step(page, 21 * 60);
  await resume(page);
  expect([await page.evaluate('propyard.simulation.hash()'), await stored(page)]).toEqual([hash, [built]]);

  const second = await page.context().newPage();
  await second.goto(`${url}?manual`);
  await second.evaluate('propyard.ready');
  await resume(second);
  await spawn(second, 'barrel');
  await hideTab(second);
  const ahead = ['cube ball plank barrel', 'cube ball plank'];
  await expect.poll(() => stored(page)).toEqual([ahead]);
  await spawn(page, 'wheel');
  await hideTab(page);
  await expect.poll(() => stored(page)).toEqual([ahead, ['cube ball plank wheel', undefined]]);
});

test('a full disk or a write cut short keeps the last good save, and a damaged one gives way to the one before', async () => {
  const { page } = await openApp({ screen });
  await spawn(page, 'ball');
  await hideTab(page);
  await expect.poll(() => stored(page)).toEqual([['cube ball', undefined]]);

  // Each strikes at the save's text, after its slot has been written.
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      const fault = this.name === 'texts' && window.fault;
      if (fault === 'full') throw new DOMException('No room.', 'QuotaExceededError');
      const request = put.call(
        this,
        fault === 'damage' ? { ...value, latest: value.latest.slice(0, 300) } : value,
        key,
      );
      if (fault === 'crash') request.addEventListener('success', () => this.transaction.abort());
      return request;
    };
  });
  await spawn(page, 'plank');
  for (const [fault, says] of [
    ['full', 'storage is full'],
    ['crash', 'could not be saved'],
  ]) {
    await page.evaluate(`window.fault = '${fault}'`);
    await button(page, 'Save').click();
    expect(await page.getByRole('alert').textContent()).toContain(says);
    expect(await stored(page)).toEqual([['cube ball', undefined]]);
    await button(page, 'Dismiss').click();
  }

  await page.evaluate("window.fault = 'damage'");
  await button(page, 'Save').click();
  await page.getByText('Saved in this browser').waitFor();
  await reload(page);
  await resume(page);
  expect(await modelsIn(page)).toEqual(['cube', 'ball']);
});

test('dropped files are kept by hash; without storage, a save still downloads, and asks for its files', async () => {
  const lamp = await writeGlb([new BoxGeometry(0.4, 0.6, 0.4)]);
  const { page } = await openApp({ screen });
  await drop(page, { 'room.bsp': roomMap() });
  await page.waitForFunction('propyard.simulation.world.name === "room"');
  await drop(page, { 'Old Lamp.glb': lamp });
  await expect.poll(() => modelsIn(page)).toEqual(['old lamp.glb']);
  await page.keyboard.press('KeyQ');
  await page.getByRole('button', { name: 'Old Lamp' }).click();
  await page.keyboard.press('Escape');
  await button(page, 'Save').click();
  await page.getByText('Saved in this browser').waitFor();
  const download = async () => {
    const [file] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Download the save').first().click(),
    ]);
    return readFileSync(await file.path(), 'utf8');
  };
  const save = await download();
  const lamps = ['old lamp.glb', 'old lamp.glb'];

  await reload(page);
  await drop(page, { 'room.save.json': save });
  await expect.poll(() => modelsIn(page)).toEqual(lamps);

  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException('Blocked.', 'SecurityError');
    };
    for (const name of ['indexedDB', 'localStorage']) Object.defineProperty(window, name, { get });
  });
  await reload(page);
  const asked = () => page.getByRole('dialog', { name: 'This save needs a file' }).textContent();
  await drop(page, { 'room.save.json': save, 'Old Lamp.glb': await writeGlb([new BoxGeometry(1, 1, 1)]) });
  await expect.poll(asked).toMatch(/Old Lamp\.glb.*has changed/i);
  await drop(page, { 'other.glb': 'something else' });
  await expect.poll(asked).toContain('other.glb is not that file');
  await drop(page, { 'renamed.glb': lamp });
  await expect.poll(asked).toMatch(/room\.bsp.*not in this browser/);
  await drop(page, { 'room.bsp': roomMap() });
  await expect.poll(() => modelsIn(page)).toEqual(lamps);

  await page.keyboard.press('Escape');
  await page.getByText('does not let this page store').waitFor();
  expect(await download()).toBe(save);
});
