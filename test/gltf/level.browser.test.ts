import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { EXTTextureWebP, KHRTextureBasisu } from '@gltf-transform/extensions';
import { encodeToKTX2 } from 'ktx2-encoder';
import { expect, onTestFinished, test } from 'vitest';
import { launchChromium, newPage, readPng } from '../support/browser.ts';
import { folderWith, startPlay } from '../support/cli.ts';
import { createScene } from './levels.ts';

test('a level with Draco meshes, and WebP and KTX2 textures, is drawn in its colours', async () => {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const { page, problems } = await newPage(browser, { width: 160, height: 90 });
  const webp = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 8, height: 8 });
    Object.assign(canvas.getContext('2d'), { fillStyle: '#f00' }).fillRect(0, 0, 8, 8);
    return canvas.toDataURL('image/webp').split(',')[1];
  });
  const blue = { width: 8, height: 8, data: new Uint8Array(256).map((_, at) => (at % 4 >= 2 ? 255 : 0)) };
  const ktx2 = await encodeToKTX2(new Uint8Array(1), {
    imageDecoder: async () => blue,
    isUASTC: false,
    enableDebug: false,
  });

  const scene = createScene();
  for (const extension of [EXTTextureWebP, KHRTextureBasisu])
    scene.document.createExtension(extension).setRequired(true);
  const textures = [scene.texture(Buffer.from(webp, 'base64'), 'image/webp'), scene.texture(ktx2, 'image/ktx2')];
  textures.forEach((texture, side) => {
    const material = scene.document.createMaterial().setBaseColorTexture(texture).setMetallicFactor(0);
    scene.add('Wall', [side * 4 - 2, 2, -3], { size: [4, 4, 0.2], material });
  });
  const cwd = folderWith();
  writeFileSync(join(cwd, 'level.glb'), await scene.write('draco'));
  await page.goto(`${(await startPlay(['level.glb'], { cwd })).url}?manual&hud=0`);
  await page.evaluate('propyard.ready.then(() => propyard.draw())');
  const { at } = readPng(await page.screenshot());
  const strongest = (x) =>
    at(x, 45).findIndex((value, _, all) => all.every((other) => other === value || value > other + 60));
  expect([strongest(60), strongest(100)]).toEqual([0, 2]);
  expect([await page.evaluate('propyard.missing'), problems]).toEqual([[], []]);
});
