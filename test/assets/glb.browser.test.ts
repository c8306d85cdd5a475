import { encode as encodePng } from 'fast-png';
import { encode as encodeJpeg } from 'jpeg-js';
import { BoxGeometry, TorusKnotGeometry } from 'three';
import { expect, onTestFinished, test } from 'vitest';
import { openModule } from '../support/browser.ts';
import { describeGlb } from './glb-page.ts';
import { writeGlb } from './glb-writer.ts';

test('a browser reads the same hulls, mass and textures as Node, bit for bit', async () => {
  const image = { width: 8, height: 8, data: Uint8Array.from({ length: 256 }, (_, n) => n) };
  const bytes = await writeGlb(
    [new TorusKnotGeometry(1, 0.3), new BoxGeometry()],
    ({ document, nodes, primitives }) => {
      nodes[0].setRotation([0.1, 0.2, 0.3, 0.927]);
      [encodePng(image), encodeJpeg(image).data].forEach((file, n) => {
        const texture = document
          .createTexture()
          .setImage(file)
          .setMimeType(n ? 'image/jpeg' : 'image/png');
        primitives[n].setMaterial(document.createMaterial().setBaseColorTexture(texture));
      });
    },
  );
  const { page, problems, close } = await openModule(new URL('./glb-page.ts', import.meta.url));
  onTestFinished(close);
  const expected = await describeGlb(bytes);
  expect(expected.hulls.length).toBeGreaterThan(3);
  expect(await page.evaluate((list) => subject.describeGlb(list), [...bytes])).toEqual(expected);
  expect(problems).toEqual([]);
});
