import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium, newPage, readPng } from '../support/browser.ts';
import { button, drop, playerIn } from '../support/browser-app.ts';
import { roomMap } from '../support/bsp-writer.ts';
import { folderWith } from '../support/cli.ts';
import { FLAT_WORLD } from '../support/cli-worlds.ts';
import { seeded } from '../support/seeded.ts';
import { freePort, startProxy, startServe } from '../support/serving.ts';
import { plainVtf } from '../support/vtf-writer.ts';

const MARKUP = '<img src=x>';
/** A refused password and a cut connection, which the browser itself logs. */
const EXPECTED = /status of 401|WebSocket|net::ERR_/;

let browser;
beforeAll(async () => {
  browser = await launchChromium(['--no-proxy-server', '--host-resolver-rules=MAP friends.test 127.0.0.1']);
});
afterAll(() => browser.close());

/** The tools are on keys, since two pages cannot both hold the mouse. `fetched` lists what was asked for. */
async function visit(url, { prepare, screen } = {}) {
  const { page, problems } = await newPage(browser, screen);
  page.setDefaultTimeout(60_000);
  onTestFinished(async () => {
    await page.context().close();
    expect(problems.filter((text) => !EXPECTED.test(text))).toEqual([]);
  });
  const fetched = [];
  page.on('request', (request) => fetched.push(request.url()));
  await page.addInitScript(() => {
    localStorage.setItem('propyard.bindings', '{"fire":"KeyJ","altfire":"KeyK"}');
    localStorage.setItem('propyard.quality', '"low"');
  });
  await prepare?.(page);
  await page.goto(url);
  return { page, fetched };
}

/** Ticks a manual page in real time, with no drawing. */
const keepTicking = (page) =>
  page.evaluate(() =>
    propyard.ready.then(() => void Object.assign(window, { ticking: setInterval(() => propyard.step(2), 33) })),
  );
const run = (page, line) => page.evaluate((text) => propyard.run(text), line);
const until = (page, condition) =>
  page
    .waitForFunction(
      `(() => { const { simulation: sim, player } = propyard, me = sim.player(player);
      const other = sim.state.players.find(({ id }) => id !== player), box = sim.prop('box'); return ${condition}; })()`,
      undefined,
      { polling: 30 },
    )
    .catch((cause) => Promise.reject(new Error(`This never came true: ${condition}`, { cause })));

test('two pages play together, one of them over plain http through a proxy that drops it', async () => {
  const port = await freePort();
  const proxy = await startProxy(port);
  const link = `http://friends.test:${proxy.port}/`;
  const cwd = folderWith({ 'flat.yaml': FLAT_WORLD });
  const flags = ['--no-saves', '--cheats', '--password', 'fish', '--public-url', link];
  const { url } = await startServe(['flat.yaml', ...flags], { cwd, port });

  const { page: ann } = await visit(`${url}?manual#admin=open-sesame`);
  await keepTicking(ann);
  expect(ann.url()).not.toContain('sesame');
  await run(ann, `nick "${MARKUP}"`);

  const { page: bo, fetched } = await visit(`${link}?manual`);
  expect(await bo.evaluate('[isSecureContext, typeof crypto.subtle]')).toEqual([false, 'undefined']);
  for (const word of ['fowl', 'fish']) {
    await bo.getByText(word === 'fish' ? 'That was not it.' : 'Ask whoever').waitFor();
    await bo.getByLabel('Password').fill(word);
    await bo.keyboard.press('Enter');
  }
  await keepTicking(bo);
  expect(fetched.filter((address) => /rapier/i.test(address))).toEqual([]);
  const { id, nick } = await playerIn(bo);

  // Each sees the other walk.
  await run(ann, 'teleport 6 0.1 0');
  await run(bo, 'teleport 0 0.1 -8; setang 0 -90');
  await until(bo, 'other?.position.x > 5.9');
  await until(ann, 'other?.position.z < -7.9');
  for (const [walker, watcher, key, seen] of [
    [ann, bo, 'KeyD', 'other.position.x > 7'],
    [bo, ann, 'KeyS', 'other.position.z < -9'],
  ]) {
    await walker.keyboard.down(key);
    await until(watcher, seen);
    await walker.keyboard.up(key);
  }

  // Ann freezes the crate in the air, and Bo takes it from there.
  const place = async (page, line, where) => {
    await until(page, 'Math.hypot(me.velocity.x, me.velocity.z) === 0');
    await run(page, line);
    await until(page, where);
  };
  await place(ann, 'teleport 0 0.1 0; setang 20 90; give physgun', 'me.position.x === 0');
  await place(bo, 'teleport 0 0.1 -6', 'me.position.z === -6');
  await ann.keyboard.down('KeyJ');
  await until(bo, "other.grip?.prop === 'box'");
  await run(ann, 'setang 0 90');
  await until(bo, 'box.position.y > 1.4');
  await ann.keyboard.press('KeyK');
  await until(bo, 'box.frozen');
  await ann.keyboard.up('KeyJ');
  await run(bo, 'setang 0 -90; give physgun');
  await until(bo, "sim.aim(player).prop === 'box'");
  await bo.keyboard.down('KeyJ');
  await until(ann, "other.grip?.prop === 'box'");
  await run(bo, 'setang 0 0');
  await until(ann, 'Math.abs(box.position.x) > 2');
  await bo.keyboard.up('KeyJ');

  // Bo digs out a block that Ann has put there.
  const wall = 'sim.castRay({ from: { x: 0.2, y: 1.6, z: 0 }, direction: { x: 0, y: 0, z: -1 }, props: false })';
  await run(ann, 'setblock 0.2 1.6 -3.8 brick');
  await run(bo, 'teleport 0.1 0.1 -6; setang 0 -90; give blocks');
  await until(bo, `${wall} && me.tool === 'blocks' && !me.grip`);
  await until(ann, wall);
  await bo.evaluate('propyard.draw()');
  expect(await bo.locator('.py-tags').innerText()).toBe('');
  await bo.keyboard.down('KeyJ');
  await until(ann, `!${wall}`);
  await bo.keyboard.up('KeyJ');

  // Bo shoots Ann, and sees how the server judged it.
  await run(bo, 'give pistol; net_hitboxes on; net_graph 1; setang 6 -90');
  await until(bo, "me.tool === 'pistol' && me.arms.cooldown <= 0");
  await bo.keyboard.press('KeyJ');
  await until(ann, 'me.health < 100');
  await until(bo, 'other.health < 100');
  await bo.evaluate('propyard.draw()');
  expect(await bo.getByLabel('Hitboxes').innerText()).toMatch(/screen: hit\s+As the server rewound: hit/);
  expect(await bo.getByLabel('Network graph').innerText()).toMatch(/hits agreed\s+1 of 1/);

  await ann.keyboard.press('Enter');
  await ann.getByLabel('Say').fill(`<b>ow</b>${MARKUP}`);
  await ann.keyboard.press('Enter');
  await bo.getByRole('log').getByText(`${MARKUP} <b>ow</b>${MARKUP}`).waitFor();
  expect(await bo.locator('.py-tags').innerText()).toBe(MARKUP);
  expect(await bo.locator('img[src=x]').count()).toBe(0);

  // Bo drops, comes back, and then reloads.
  await ann.keyboard.press('Escape');
  await expect.poll(() => ann.getByLabel('Link').inputValue()).toBe(link);
  await run(bo, 'spawn cube');
  await until(ann, `sim.state.props.some(({ owner }) => owner === ${id})`);
  const { arms } = await playerIn(bo);
  proxy.cut();
  await bo.getByText('Reconnecting').waitFor();
  await bo.getByText('Reconnecting').waitFor({ state: 'detached' });
  await bo.reload();
  await keepTicking(bo);
  expect(await playerIn(bo)).toMatchObject({ id, nick, tool: 'pistol', arms: { owned: arms.owned } });
  await run(bo, 'undo');
  await until(ann, `!sim.state.props.some(({ owner }) => owner === ${id})`);
  await ann.evaluate('propyard.draw()');
  expect(await ann.getByLabel('Players').innerText()).toMatch(/2 players[\s\S]*admin[\s\S]*\d+ ms[\s\S]*\d+ ms/i);

  await drop(bo, { 'flat.yaml': FLAT_WORLD });
  await bo.getByText('Files cannot be brought into a room').waitFor();

  // A second tab of Bo's browser is somebody else. It runs by its own frames, which the cover does not stop.
  const tab = await bo.context().newPage();
  await tab.goto(`${link}#admin=open-sesame`);
  await tab.getByLabel('Your name').fill('Cy');
  await tab.getByLabel('Your name').blur();
  await until(ann, "sim.state.players.length === 3 && sim.state.players[2].nick === 'Cy'");
  await tab.close();

  await bo.evaluate('clearInterval(ticking)');
  await run(ann, `kick #${id}`);
  await bo.getByText('An admin put you out of the room.').waitFor();
});

test('a map is played in plain colours while its textures are held up, and then gets them', async () => {
  const random = seeded(1);
  const noise = () => Uint8Array.from({ length: 600_000 }, () => random.between(0, 256));
  const pakfile = {
    'before.bin': noise(),
    'materials/test/floor.vmt': 'LightmappedGeneric { $basetexture "test/red" }',
    'materials/test/red.vtf': plainVtf([255, 0, 0]),
    'after.bin': noise(),
  };
  const map = roomMap({ pakfile });
  const textureBlock = Math.floor(Buffer.from(map).indexOf('materials/test/red.vtf') / (256 * 1024));
  const { url } = await startServe(['room.bsp', '--no-saves'], {
    cwd: folderWith({ 'room.bsp': map, 'flat.yaml': FLAT_WORLD }),
  });
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const prepare = (page) => page.route(`**/files/*/${textureBlock}`, (route) => released.then(() => route.continue()));
  const { page } = await visit(`${url}?manual#admin=open-sesame`, { prepare, screen: { width: 160, height: 90 } });
  await keepTicking(page);
  async function redness() {
    await page.evaluate('propyard.draw({ eye: { x: 0, y: 1, z: 0 }, yaw: 0, pitch: -1.5 })');
    const [red, green] = readPng(await page.screenshot()).at(4, 4);
    return red - green;
  }

  await page.keyboard.down('KeyW');
  await until(page, 'Math.hypot(me.velocity.x, me.velocity.z) > 1');
  await page.keyboard.up('KeyW');
  await page.getByText('Loading textures').waitFor();
  expect(await redness()).toBeLessThan(60);
  release();
  await page.getByText('Loading textures').waitFor({ state: 'detached' });
  expect(await redness()).toBeGreaterThan(120);
  expect(await page.locator('canvas').count()).toBe(1);

  // An admin takes the room to another world, and then opens another room.
  await run(page, 'world flat.yaml');
  await until(page, "sim.world.name === 'flat'");
  await page.evaluate('clearInterval(ticking)');
  await page.keyboard.press('Escape');
  await button(page, 'Rooms').dispatchEvent('click');
  await page.getByLabel('Name of a new room').fill('Back Yard');
  await page.keyboard.press('Enter');
  await page.waitForURL(/room=back-yard/);
  await page.locator('.py-hud').waitFor();
  expect(await page.evaluate('propyard.simulation.world.name')).toBe('room');
});
