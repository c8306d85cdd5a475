import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { Button } from '../../src/sim/command.ts';
import { brightness, changed } from './pictures.ts';
import { blocks, floor, remoteGame } from './remote.ts';

const { page, call, open, step, draw } = await remoteGame();

const MEGABYTE = 1 << 20;
const FURNISHED = {
  layers: [
    {
      kind: 'blocks',
      boxes: [floor('paving'), { min: [30, 0, -50], max: [40, 20, -40] }],
      water: [{ min: [2, 0, -6], max: [6, 0.3, -2] }],
    },
  ],
  props: [{ at: [-1, 0.5, -3], frozen: true }],
};

test('2,000 props spawned in play take the draw calls of their kinds, and disposal frees everything', async () => {
  await open(blocks(floor()), { settings: { quality: 'high' } });
  const spawn = (from, to) =>
    page.evaluate(
      ([from, to]) => {
        const { sim, view, player } = subject.game;
        for (let n = from; n < to; n++) {
          const run = [`teleport ${(n % 50) * 3} 0 ${Math.floor(n / 50) * 3}`, `spawn ${n % 2 ? 'plank' : 'plate'}`];
          sim.apply(subject.createCommand(player, { run, pitch: -0.8 }));
          view.afterStep();
        }
        return sim.state.props.length;
      },
      [from, to],
    );
  const frame = { camera: 'chase', pitch: 0 };
  const none = (await draw(frame)).stats;
  await spawn(0, 2);
  await draw(frame);
  const two = (await draw(frame)).stats;
  expect(await spawn(2, 2000)).toBe(2000);
  const many = (await draw(frame)).stats;
  expect(two.drawCalls).toBeGreaterThan(none.drawCalls);
  expect(many.triangles).toBeGreaterThan(two.triangles + 2000 * 12);
  expect({ ...many, triangles: 0 }).toEqual({ ...two, triangles: 0 });

  await open(FURNISHED, { settings: { quality: 'high', collision: true } });
  await step(2, { buttons: Button.fire });
  await draw(frame);
  await step(2, { run: ['tool thruster'] });
  await draw({ viewmodel: true });
  await call('thumbnail', 'cart');
  expect(await call('close')).toMatchObject({ geometries: 0, textures: 0, textureBytes: 0 });
});

test('slabs of the material that the layer has already add no texture', async () => {
  const bytesWith = async (entities) => {
    await open({ ...blocks(floor('paving')), entities });
    return (await draw()).stats.textureBytes;
  };
  const slabs = [1, 2].map((width) => ({ type: 'platform', material: 'paving', at: [0, 1, -5], size: [width, 1, 1] }));
  expect(await bytesWith(slabs)).toBe(await bytesWith([]));
});

test('low quality drops mips to stay within 256 MB, and gets them back', async () => {
  await open(blocks(floor()), { settings: { quality: 'low' }, hugeTextures: 13 });
  const widestUpload = () => page.evaluate(() => Math.max(...subject.game.uploads.splice(0)));
  const low = await draw();
  expect(low.stats.textureBytes).toBeLessThan(256 * MEGABYTE);
  expect(await widestUpload()).toBe(1024);
  const medium = await draw({}, { quality: 'medium' });
  expect(medium.stats.textureBytes / ((13 * 16 * MEGABYTE * 4) / 3)).toBeCloseTo(1, 2);
  expect(await widestUpload()).toBe(2048);
  expect(changed(low, medium)).toEqual([]);
  expect((await draw()).stats).toEqual(low.stats);
});

test('each quality caps the pixel ratio', async () => {
  await open(blocks(floor()));
  const widths = await page.evaluate(() => {
    const { view, player, canvas } = subject.game;
    window.devicePixelRatio = 3;
    const found = ['low', 'medium', 'high'].map((quality) => {
      view.configure({ quality });
      view.draw({ player, viewmodel: false });
      return canvas.width / canvas.clientWidth;
    });
    window.devicePixelRatio = 1;
    return found;
  });
  expect(widths).toEqual([1, 1.5, 2]);
});

test('auto quality follows live play, and not stepped, paused or hidden frames', async () => {
  await open({ ...blocks(floor()), environment: { sun: false } });
  const slow = { frames: 25, interval: 190, alpha: 0.5 };
  for (const other of [{ alpha: 1 }, { alpha: undefined }, { running: false }, { hidden: true }]) {
    expect(await call('pace', { ...slow, ...other })).toBe('medium');
  }
  expect(await call('pace', slow)).toBe('low');
});

test('a lost context comes back with the same picture, and a thumbnail waits for it', async () => {
  await open(FURNISHED, { settings: { quality: 'high' } });
  await step(5);
  const frame = { camera: 'chase' };
  const before = await draw(frame);
  await call('loseContext');
  expect(brightness(await call('draw', frame))).toBe(0);
  const picture = call('thumbnail', 'ball');
  await call('restoreContext');
  expect(changed(before, await draw(frame), undefined, 0)).toEqual([]);
  expect(decode(await picture).data.some(Boolean)).toBe(true);
  expect(await call('close')).toMatchObject({ geometries: 0, textures: 0 });
});

test('a thumbnail fills a clear picture, is made once, and leaves the frame alone', async () => {
  await open({ ...FURNISHED, environment: { sun: false, ambient: { brightness: 0.02 } } });
  const before = await draw();
  for (const name of ['cube', 'ragdoll', 'feather']) {
    const { width, data } = decode(await call('thumbnail', name));
    const solid = Array.from({ length: width * width }, (_, n) => n).filter((n) => data[4 * n + 3] > 0);
    const spans = [solid.map((n) => n % width), solid.map((n) => Math.floor(n / width))].map((places) => {
      expect([Math.min(...places) > 0, Math.max(...places) < width - 1]).toEqual([true, true]);
      return (Math.max(...places) - Math.min(...places)) / width;
    });
    expect(Math.max(...spans)).toBeGreaterThan(0.75);
    expect(solid.reduce((sum, n) => sum + data[4 * n + 1], 0) / solid.length).toBeGreaterThan(80);
  }
  const same = async () => (await subject.game.view.thumbnail('cube')) === (await subject.game.view.thumbnail(' Cube'));
  expect(await page.evaluate(same)).toBe(true);
  await expect(call('thumbnail', 'cubee')).rejects.toThrow(/cubee/);
  const after = await draw();
  expect(changed(before, after, undefined, 0)).toEqual([]);
  expect(after.stats.geometries).toBe(before.stats.geometries);
});
