import { expect, test } from 'vitest';
import { readPng } from '../support/browser.ts';
import { button, drop, playerIn, step, takeLock, ticksOverFrames, useApp } from '../support/browser-app.ts';
import { roomMap } from '../support/bsp-writer.ts';
import { FLAT_WORLD } from '../support/cli-worlds.ts';

const openApp = useApp();

/** Tabs to the control with that text and presses Enter, checking that the focus can be seen. */
async function choose(page, text) {
  const focused = () =>
    page.evaluate(() => {
      const control = document.activeElement;
      return { text: control.textContent, outline: getComputedStyle(control).outlineStyle };
    });
  for (let tabs = 0; tabs < 50 && !(await focused()).text.startsWith(text); tabs++) await page.keyboard.press('Tab');
  expect(await focused()).toEqual({ text: expect.stringContaining(text), outline: 'solid' });
  await page.keyboard.press('Enter');
}

test('with no world named, the start screen has the yard behind it, and a game with rules limits the HUD', async () => {
  const { page } = await openApp({ args: [], query: '' });
  expect(await ticksOverFrames(page)).toBe(0);
  await page.evaluate('void (window.behind = propyard.simulation)');
  await choose(page, 'The Yard');
  await expect.poll(() => page.evaluate('behind.state.tick')).toBeGreaterThan(0);

  await page.keyboard.press('Escape');
  await choose(page, 'Worlds');
  await choose(page, 'Jelly');
  await page.getByText('Reach the flag', { exact: true }).waitFor();
  await page.keyboard.press('KeyQ');
  expect(await page.locator('[role=dialog], [role=toolbar]').count()).toBe(0);
});

test('by keyboard alone, keys are rebound and kept, and the tool gun is set up', async () => {
  const { page } = await openApp({ screen: { width: 640, height: 360 } });
  await page.keyboard.press('Escape');
  await choose(page, 'Settings');
  await choose(page, 'Low');
  await choose(page, 'Forward');
  await page.keyboard.press('ControlLeft');
  await page.getByText('kept for the browser').waitFor();
  await page.keyboard.press('Space');
  await page.getByText('“Jump” had that key, and is now on W.').waitFor();

  await page.reload();
  await page.evaluate('propyard.ready.then(propyard.settle)');
  expect(await page.evaluate('propyard.stats.quality')).toBe('low');
  await page.keyboard.down('Space');
  await step(page, 10);
  await page.keyboard.up('Space');
  expect(await playerIn(page)).toMatchObject({ grounded: true, velocity: { z: expect.toSatisfy((z) => z < -1) } });

  await page.keyboard.press('KeyQ');
  await page.keyboard.type('zzz');
  await choose(page, 'Hinge');
  await choose(page, 'Off');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('End');
  await page.keyboard.press('KeyQ');
  expect(await playerIn(page)).toMatchObject({
    tool: 'toolgun',
    toolgun: { mode: 'hinge', settings: { motor: 'off', speed: 7 } },
  });

  await page.keyboard.press('Digit2');
  await page.keyboard.press('F3');
  await page.evaluate('propyard.run("kill"), propyard.step(2), propyard.draw()');
  expect((await playerIn(page)).toolgun.mode).toBe('thruster');
  expect(await page.getByLabel('Debug figures').textContent()).toMatch(/draw calls +[1-9][\s\S]*death/);
  await page.getByText('You died').waitFor();
});

test('a lost WebGL context pauses the game, and the picture comes back', async () => {
  const { page } = await openApp({ query: '' });
  await takeLock(page);
  await page.evaluate(() => {
    window.loser = document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context');
    loser.loseContext();
  });
  await page.getByText('graphics were lost').waitFor();
  expect(await ticksOverFrames(page)).toBe(0);
  await page.evaluate('loser.restoreContext()');
  await page.getByText('graphics were lost').waitFor({ state: 'hidden' });
  await button(page, 'Resume').click();
  await expect.poll(() => ticksOverFrames(page)).toBeGreaterThan(0);
  const { colors, at } = readPng(await page.screenshot());
  expect(colors).toBeGreaterThan(200);
  expect(at(20, 10)[2]).toBeGreaterThan(160);
});

/** Counts what is alive at the browser's own interfaces, whatever the app believes. */
function countResources() {
  const contexts = new Map();
  const prototype = WebGL2RenderingContext.prototype;
  for (const kind of ['Buffer', 'Texture']) {
    const [create, remove] = [prototype[`create${kind}`], prototype[`delete${kind}`]];
    prototype[`create${kind}`] = function () {
      if (!contexts.has(this)) contexts.set(this, { Buffer: new Set(), Texture: new Set() });
      const made = create.call(this);
      contexts.get(this)[kind].add(made);
      return made;
    };
    prototype[`delete${kind}`] = function (made) {
      contexts.get(this)?.[kind].delete(made);
      remove.call(this, made);
    };
  }
  window.countLive = () => {
    const live = [...contexts].filter(([context]) => !context.isContextLost()).map(([, made]) => made);
    const total = (kind) => live.reduce((sum, made) => sum + made[kind].size, 0);
    return { contexts: live.length, buffers: total('Buffer'), glTextures: total('Texture') };
  };
}

test('changing worlds 20 times leaves geometry, texture, worker and body counts where they began', async () => {
  const prepare = (page) => page.addInitScript(`localStorage['propyard.quality'] = '"low"'; (${countResources})()`);
  const { page } = await openApp({ screen: { width: 64, height: 48 }, prepare });
  const counts = async () => {
    await page.evaluate('propyard.step(2), propyard.draw()');
    await expect.poll(() => page.workers().length).toBe(0);
    return page.evaluate('({ ...propyard.stats, ...countLive() })');
  };
  const first = await counts();
  expect(Math.min(first.geometries, first.textures, first.bodies, first.buffers, first.glTextures)).toBeGreaterThan(0);

  for (let change = 1; change <= 20; change++) {
    await page.evaluate('propyard.run("spawn ball"), propyard.step(2)');
    await drop(page, change % 2 === 1 ? { [`w${change}.bsp`]: roomMap() } : { [`w${change}.yaml`]: FLAT_WORLD });
    await page.waitForFunction(`propyard.simulation.world.name === 'w${change}'`);
  }
  expect(await counts()).toEqual(first);
});
