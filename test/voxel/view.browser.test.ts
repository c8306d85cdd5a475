import { encode } from 'fast-png';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { LAWN } from '../../src/layers/voxel/options.ts';
import { Button } from '../../src/sim/command.ts';
import { openModule, readPng } from '../support/browser.ts';
import { box, roomMap } from '../support/bsp-writer.ts';

const { page, problems, close } = await openModule(new URL('./view-page.ts', import.meta.url));
afterAll(close);
afterEach(() => expect(problems.splice(0)).toEqual([]));

const call = (name, ...args) => page.evaluate(([name, args]) => subject[name](...args), [name, args]);
const fill = (from, to, name) => call('fill', from, to, name);
const from = ([x, y, z], pitch = 0, fov = 40) => ({ eye: { x, y, z }, yaw: 0, pitch, fov });
const above = (x, y, z) => from([x, y, z], -Math.PI / 2);
async function look(frame, settings) {
  const seen = await call('look', frame, settings);
  expect(seen.error).toBe(0);
  return seen;
}
const level = ({ color }) => color[0] + color[1] + color[2];
const differences = (a, b) => a.pixels.filter((part, at) => Math.abs(part - b.pixels[at]) > 6).length;

describe('terrain', () => {
  const data = Uint8Array.from(Array.from({ length: 15 }, () => [200, 100, 50]).flat());
  const png = Buffer.from(encode({ width: 5, height: 3, channels: 3, data })).toString('base64');
  // One voxel, of the default palette.
  const words = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer);
  const parts = [
    'VOX ',
    words(150),
    'MAIN',
    words(0, 44),
    'SIZE',
    words(12, 0, 1, 1, 1),
    'XYZI',
    words(8, 0, 1, 36 << 24),
  ];
  const vox = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const layer = { kind: 'voxel', terrain: LAWN, blocks: { tile: { texture: 'tile.png' } } };
  const environment = { toneMapping: 'none', ambient: { above: '#ffffff', below: '#ffffff' }, day: { start: 12 } };
  const props = [
    { model: 'cube', at: [-6.5, 3.5, 0.5], frozen: true },
    { model: 'cube', at: [6.5, 10.5, 6.5], size: [2, 0.5, 2], frozen: true },
  ];
  const spawn = { at: [0.5, 8.01, 8.5] };
  beforeAll(() =>
    call(
      'open',
      { layers: [layer], environment, props, spawn },
      { 'tile.png': png, 'cube.vox': vox.toString('base64') },
    ),
  );

  test('an edit shows by the second frame', async () => {
    const frame = above(0.5, 11, 0.5);
    const [red, green] = (await look(frame)).color;
    expect(green).toBeGreaterThan(red + 20);
    const { color } = await call('editAndDrawTwice', [0, 8, 0], '#ff0000', frame);
    expect(color[0]).toBeGreaterThan(color[1] + 150);
  });

  test("a user's picture in a light of 1 shows its own bytes", async () => {
    await fill([2, 10, 0], [2, 10, 0], 'tile');
    // Its north face has no sun. Faces along Z take 0.94 of the sky.
    const { color } = await look({ ...from([2.5, 10.5, -2]), yaw: Math.PI });
    for (const [n, byte] of [195, 97, 48].entries()) expect(Math.abs(color[n] - byte)).toBeLessThan(3);
  });

  test('a cave is dark, and a lamp lights its walls and its props warmly', async () => {
    await fill([-9, 2, -2], [-4, 5, 3], 'air');
    const views = [from([-4.5, 4.5, 1]), from([-6.5, 3.5, 3])];
    for (const view of views) expect(level(await look(view))).toBeLessThan(120);
    await fill([-5, 2, 2], [-5, 2, 2], 'lamp');
    for (const view of views) {
      const [red, , blue] = (await look(view)).color;
      expect(red).toBeGreaterThan(Math.max(80, blue * 1.3));
    }
  });

  test('corners are shaded, and props and blocks cast shadows', async () => {
    const ratio = async (frame, name) => level(await look(frame)) / level(await look(frame, { [name]: false }));
    expect(await ratio(above(1.1, 9, 0.5), 'vertexAo')).toBeLessThan(0.95);
    // At noon the sun leans 0.55 radians towards +Z, so shadows fall 0.61 of the height towards −Z.
    expect(await ratio(above(6.5, 9, 6.5 - 2.5 * 0.61), 'shadows')).toBeLessThan(0.85);
    expect(await ratio(above(2.5, 9, 0.5 - 2.5 * 0.61), 'shadows')).toBeLessThan(0.85);
    expect(await ratio(above(9.5, 9, 0.5), 'shadows')).toBeCloseTo(1, 1);
  });

  test('fog hides where the chunks end, in a few draw calls', async () => {
    const edge = from([0, 14, 0], -Math.atan(6 / 32), 10);
    const [seen, sky] = [await look(edge), await look({ ...edge, eye: { x: 0, y: 400, z: 0 } })];
    for (const n of [0, 1, 2]) expect(Math.abs(seen.color[n] - sky.color[n])).toBeLessThan(4);
    expect(Math.abs(level(await look(edge, { fog: false })) - level(sky))).toBeGreaterThan(50);
    expect(seen.drawCalls).toBeLessThan(20);
  });

  test('the picture is the same 10,000 km out', async () => {
    const pictures = [];
    for (const x of [2048, 2048 * 4882]) {
      await fill([x, 8, -3], [x + 1, 9, -3], 'brick_stairs');
      pictures.push(await look(from([x + 0.3, 9.7, 0.1], -0.4, 70)));
    }
    expect(differences(...pictures)).toBeLessThan(20);
  });

  test('the tool shows its target, its block and the chips of a broken one', async () => {
    const pitch = -0.6;
    const plain = await look({ pitch });
    await call('step', { pitch, run: ['give blocks'] }, 30);
    const aimed = await look({ pitch });
    expect(differences(plain, aimed)).toBeGreaterThan(30);
    expect(differences(aimed, await look({ pitch, viewmodel: true }))).toBeGreaterThan(100);
    await call('step', { pitch, buttons: Button.fire });
    const broken = await look({ pitch });
    await call('step', { pitch }, 60);
    expect(broken.triangles).toBeGreaterThan((await look({ pitch })).triangles + 100);
  });

  test('a file that is about to be placed shows where it would go', async () => {
    const frame = { pitch: -0.6, fov: 40 };
    const before = await look(frame);
    await call('step', { ...frame, run: ['paste cube.vox'] });
    expect((await look(frame)).color[0]).toBeGreaterThan(before.color[0] + 40);
  });

  test('a block has a thumbnail', async () => {
    const [red, green, blue] = readPng(Uint8Array.from(await call('thumbnail', 'block:tile'))).at(96, 60);
    expect([red > green + 30, green > blue + 20]).toEqual([true, true]);
  });

  test('a restored context draws the same, night is dark, and nothing outlives the view', async () => {
    const frame = from([0.5, 10, 4], -0.3, 90);
    const before = await look(frame);
    await call('loseAndRestoreContext');
    expect(differences(before, await look(frame))).toBe(0);
    await call('step', { run: ['time 0'] });
    expect(level(await look(frame))).toBeLessThan(level(before) / 2);
    expect(await call('close')).toMatchObject({ geometries: 0, textures: 0 });
  });
});

test("blocks in a map take its sun and its shade, and a hut's inside is dark until it has a lamp", async () => {
  const roof = box([0, -256, 200], [256, 256, 210]);
  const map = roomMap({ brushes: [roof], worldLights: [{ type: 3, intensity: [0.5, 0.5, 0.5], normal: [0, 0, -1] }] });
  await call('open', { layers: [{ kind: 'source', map: 'room.bsp' }] }, { 'room.bsp': map.toString('base64') });
  // The layer is added during play, and one merged face runs from the sun into the shade.
  await call('step', { run: ['fill -4 0 -1 3 0 1 #808080'] });
  const [sunny, shaded] = [await look(above(-3, 3, 0.5)), await look(above(3, 3, 0.5))];
  expect(level(sunny)).toBeGreaterThan(level(shaded) * 1.3);
  expect(level(shaded)).toBeGreaterThan(0);

  await fill([-5, 0, -2], [-1, 4, 2], '#808080');
  await fill([-4, 1, -1], [-2, 3, 1], 'air');
  expect(level(await look(above(-2.5, 3, 0.5)))).toBeLessThan(level(sunny) / 2);
  await fill([-4, 1, -1], [-4, 1, -1], 'lamp');
  const [red, , blue] = (await look(above(-2.5, 3, 0.5))).color;
  expect(red).toBeGreaterThan(Math.max(80, blue * 1.3));
});
