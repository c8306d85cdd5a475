import { encode as encodePng } from 'fast-png';
import { encode as encodeJpeg } from 'jpeg-js';
import * as THREE from 'three';
import { describe, expect, test } from 'vitest';
import { readGlbModel } from '../../src/assets/gltf-model.ts';
import { InputError } from '../../src/core/errors.ts';
import { runJobHere } from '../../src/core/jobs.ts';
import { createRandom, nextRandom } from '../../src/core/random.ts';
import { editJson, readModel, writeGlb } from './glb-writer.ts';
import { pointsOf } from './shape-distance.ts';
import { dot, trianglesOf, volumeOf } from './triangles.ts';

const cube = () => new THREE.BoxGeometry();
const close = (...values) => values.map((value) => expect.closeTo(value, 4));
const sizeOf = ({ size }) => [size.x, size.y, size.z];
const CUBE = await writeGlb([cube()]);

function leastAgreement(mesh) {
  return Math.min(
    ...trianglesOf(mesh).flatMap(({ vertices, normal }) =>
      vertices.map((index) => dot(normal, mesh.normals.subarray(3 * index))),
    ),
  );
}

const withTexture = (image, edit = () => {}) =>
  writeGlb([cube()], ({ document, primitives }) => {
    const material = document
      .createMaterial()
      .setBaseColorTexture(document.createTexture().setImage(image).setMimeType('image/png'));
    primitives[0].setMaterial(material);
    edit(material);
  });
const materialOf = async (bytes) => (await readModel(bytes)).meshes()[0].material;
const PIXEL = encodePng({ width: 1, height: 1, data: Uint8Array.of(1, 2, 3, 4) });

describe('geometry', () => {
  test('is listed under its file name', async () => {
    expect((await readModel(CUBE)).listing).toMatchObject({ label: 'Old Lamp', category: 'Imported' });
  });

  test('nested, sheared and mirrored nodes give what three.js gives, centred', async () => {
    const [outer, inner] = [new THREE.Object3D(), new THREE.Object3D()];
    outer.add(inner).position.set(5000, 2, 3);
    outer.scale.set(-2, 1, 0.5);
    outer.rotation.set(0.3, 0.4, 0.5);
    inner.position.set(1, 1, 0);
    inner.rotation.set(1, 0.2, 0);
    outer.updateMatrixWorld();
    const model = await readModel(
      writeGlb([cube()], ({ document, scene, nodes }) => {
        const place = (node, { position, quaternion, scale }) =>
          node
            .setTranslation([...position])
            .setRotation([...quaternion])
            .setScale([...scale]);
        scene.addChild(place(document.createNode(), outer).addChild(place(nodes[0], inner)));
      }),
    );
    const expected = pointsOf(cube().attributes.position.array).map((point) => point.applyMatrix4(inner.matrixWorld));
    const bounds = new THREE.Box3().setFromPoints(expected);
    const [mesh] = model.meshes();
    expect(sizeOf(model)).toEqual(close(...bounds.getSize(new THREE.Vector3())));
    for (const point of pointsOf(mesh.positions)) {
      point.add(bounds.getCenter(new THREE.Vector3()));
      expect(Math.min(...expected.map((corner) => corner.distanceTo(point)))).toBeLessThan(1e-5);
    }
    expect(volumeOf([mesh])).toBeCloseTo(1, 4);
    expect(leastAgreement(mesh)).toBeCloseTo(1, 4);
  });

  test('primitives and copies are merged by material', async () => {
    const model = await readModel(
      writeGlb([cube(), cube(), cube()], ({ document, scene, nodes, primitives }) => {
        const oak = document.createMaterial('Oak_01');
        for (const primitive of primitives.slice(1)) primitive.setMaterial(oak);
        scene.addChild(document.createNode().setMesh(nodes[1].getMesh()).setTranslation([2, 0, 0]));
      }),
    );
    expect(model.meshes().map(({ indices }) => indices.length / 3)).toEqual([12, 36]);
    expect(sizeOf(model)).toEqual([3, 1, 1]);
    expect(model.material).toBe('wood');
  });

  test.each([
    ['normals or UVs', () => cube().deleteAttribute('normal').deleteAttribute('uv')],
    ['indices', () => cube().toNonIndexed()],
    ['usable normals', () => cube().setAttribute('normal', new THREE.BufferAttribute(new Float32Array(72), 3))],
  ])('a mesh needs no %s', async (_name, make) => {
    const [mesh] = (await readModel(writeGlb([make()]))).meshes();
    expect(volumeOf([mesh])).toBeCloseTo(1, 5);
    expect(leastAgreement(mesh)).toBeCloseTo(1, 5);
    expect(mesh.uvs.length * 3).toBe(mesh.positions.length * 2);
  });

  test.each([
    ['strip', 5, [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0]],
    ['fan', 6, [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0]],
  ])('a %s becomes triangles that face one way', async (_name, mode, corners) => {
    const square = new THREE.BufferGeometry().setFromPoints(pointsOf(corners));
    const [mesh] = (await readModel(writeGlb([square], ({ primitives }) => primitives[0].setMode(mode)))).meshes();
    expect(trianglesOf(mesh).map(({ area, normal }) => area * normal[2])).toEqual([0.5, 0.5]);
  });

  test('vertex colours in bytes are read', async () => {
    const bytes = Uint8Array.from({ length: 96 }, (_, n) => [255, 51, 0, 255][n % 4]);
    const [mesh] = (
      await readModel(writeGlb([cube().setAttribute('color', new THREE.BufferAttribute(bytes, 4, true))]))
    ).meshes();
    expect([...mesh.colors.subarray(3, 6)]).toEqual(close(1, 0.2, 0));
  });

  test('a skinned mesh follows its joints and not its node', async () => {
    const bytes = writeGlb([cube()], ({ document, scene, nodes, primitives, accessor }) => {
      const joint = document.createNode().setScale([1, 6, 1]);
      const bind = accessor(Float32Array.from(new THREE.Matrix4().makeScale(1, 0.5, 2).elements), 16);
      scene.addChild(joint);
      nodes[0].setScale([9, 9, 9]).setSkin(document.createSkin().addJoint(joint).setInverseBindMatrices(bind));
      primitives[0].setAttribute('JOINTS_0', accessor(new Uint8Array(96), 4));
      primitives[0].setAttribute(
        'WEIGHTS_0',
        accessor(
          Float32Array.from({ length: 96 }, (_, n) => (n % 4 ? 0 : 1)),
          4,
        ),
      );
    });
    expect(sizeOf(await readModel(bytes))).toEqual([1, 3, 2]);
  });

  test.each([
    [1e-5, 1],
    [0.1, 0.1],
    [20, 20],
    [1800, 1],
  ])('a model %f m long becomes %f m', async (given, expected) => {
    expect(sizeOf(await readModel(writeGlb([new THREE.BoxGeometry(given, given / 2, given / 2)])))).toEqual(
      close(expected, expected / 2, expected / 2),
    );
  });

  test('a file with no scene, or with bytes after its end, is read', async () => {
    expect(sizeOf(await readModel(editJson(CUBE, (json) => delete json.scenes)))).toEqual([1, 1, 1]);
    expect(sizeOf(await readModel(Buffer.concat([CUBE, Buffer.from('\r\n')])))).toEqual([1, 1, 1]);
  });
});

describe('materials', () => {
  test.each([
    ['RGBA', { channels: 4, data: Uint8Array.of(9, 8, 7, 6, 1, 2, 3, 4) }, [9, 8, 7, 6, 1, 2, 3, 4]],
    ['RGB', { channels: 3, data: Uint8Array.of(9, 8, 7, 1, 2, 3) }, [9, 8, 7, 255, 1, 2, 3, 255]],
    ['grey with alpha', { channels: 2, data: Uint8Array.of(9, 8, 1, 2) }, [9, 9, 9, 8, 1, 1, 1, 2]],
    [
      '16-bit grey',
      { channels: 1, depth: 16, data: Uint16Array.of(0xffff, 0x8080) },
      [255, 255, 255, 255, 128, 128, 128, 255],
    ],
    ['1-bit grey', { channels: 1, depth: 1, data: Uint8Array.of(0x40) }, [0, 0, 0, 255, 255, 255, 255, 255]],
    [
      '4-bit palette',
      {
        channels: 1,
        depth: 4,
        data: Uint8Array.of(0x10),
        palette: [
          [1, 2, 3, 0],
          [4, 5, 6, 255],
        ],
      },
      [4, 5, 6, 255, 1, 2, 3, 0],
    ],
  ])('a PNG in %s', async (_name, image, expected) => {
    const { texture } = await materialOf(withTexture(encodePng({ width: 2, height: 1, ...image })));
    expect([...texture.levels[0].data]).toEqual(expected);
  });

  test('a large JPEG, labelled as a PNG, is read and shrunk', async () => {
    const data = Uint8Array.from({ length: 3000 * 16 * 4 }, (_, n) => [200, 100, 50, 255][n % 4]);
    const { texture } = await materialOf(withTexture(encodeJpeg({ width: 3000, height: 16, data }, 95).data));
    expect(texture.levels).toMatchObject([{ width: 750, height: 4 }]);
    expect([...texture.levels[0].data.subarray(-4)]).toEqual(
      [200, 100, 50, 255].map((value) => expect.closeTo(value, -0.7)),
    );
  });

  test('colour, sides, wrapping and alpha modes', async () => {
    const blended = withTexture(PIXEL, (material) => {
      material.setBaseColorFactor([0.1, 0.2, 0.3, 0.4]).setAlphaMode('BLEND').setDoubleSided(true);
      material.getBaseColorTextureInfo().setWrapS(33071);
    });
    expect(await materialOf(blended)).toMatchObject({
      color: [0.1, 0.2, 0.3],
      blend: 'translucent',
      opacity: 0.4,
      doubleSided: true,
      texture: { clampU: true, clampV: false },
    });
    expect(
      await materialOf(withTexture(PIXEL, (material) => material.setAlphaMode('MASK').setAlphaCutoff(0.25))),
    ).toMatchObject({ blend: 'cutout', opacity: 2 });
    expect((await materialOf(withTexture(PIXEL))).blend).toBeUndefined();
  });

  test('a texture transform moves the UVs', async () => {
    const moved = editJson(await withTexture(PIXEL), (json) => {
      json.extensionsRequired = ['KHR_texture_transform'];
      json.materials[0].pbrMetallicRoughness.baseColorTexture.extensions = {
        KHR_texture_transform: { offset: [5, 5], scale: [2, 3] },
      };
    });
    const { uvs } = (await readModel(moved)).meshes()[0];
    expect(new Set(uvs)).toEqual(new Set([5, 7, 8]));
  });

  test('an image that is broken, too large, elsewhere or of another kind is marked missing', async () => {
    const huge = Buffer.from(PIXEL).fill(0x7f, 16, 24);
    const textured = await withTexture(PIXEL);
    const files = [
      ...[PIXEL.slice(0, 40), huge, new TextEncoder().encode('RIFF....WEBPVP8 ')].map((image) => withTexture(image)),
      editJson(textured, (json) => json.images.fill({ uri: 'skin.png' })),
      editJson(textured, (json) => json.textures.fill({})),
    ];
    for (const file of files) expect(await materialOf(file)).toMatchObject({ missing: true });
  });
});

describe('refusals', () => {
  const edited = (edit) => editJson(CUBE, edit);
  const notNumbers = cube();
  notNumbers.attributes.position.array[4] = Number.NaN;

  test.each([
    ['an empty file', new Uint8Array(), /is empty/],
    ['another kind of file', new TextEncoder().encode('solid lamp'), /not a \.glb/],
    ['a header alone', CUBE.subarray(0, 10), /cut short/],
    ['half a file', CUBE.subarray(0, CUBE.length - 100), /cut short/],
    ['version 1', Buffer.from(CUBE).fill(1, 4, 5), /version 1/],
    ['broken JSON', Buffer.from(CUBE).fill('}', 20, 24), /not JSON/],
    ['an unknown extension', edited((json) => (json.extensionsRequired = ['ACME_x'])), /"ACME_x"/],
    ['an outside buffer', edited((json) => (json.buffers[0].uri = 'lamp.bin')), /another file, "lamp.bin"/],
    ['no meshes', edited((json) => delete json.nodes[0].mesh), /no triangles/],
    ['only lines', edited((json) => (json.meshes[0].primitives[0].mode = 1)), /no triangles/],
    ['a point', edited((json) => (json.nodes[0].scale = [0, 0, 0])), /no size/],
    ['a loop of nodes', edited((json) => (json.nodes[0].children = [0])), /nodes\.0: .*inside itself/],
    ['a missing mesh', edited((json) => (json.nodes[0].mesh = 7)), /mesh 7/],
    ['a wrong type', edited((json) => (json.nodes[0].scale = 'big')), /nodes\.0\.scale: /],
    ['a long accessor', edited((json) => (json.accessors[1].count = 1e9)), /accessors\.1: .*past the end/],
    [
      'a vast empty accessor',
      edited((json) => json.accessors.push({ type: 'VEC3', componentType: 5126, count: 1e9 })),
      /limit of 64 million/,
    ],
    ['a wild index', writeGlb([cube().setIndex([0, 1, 99])]), /vertex 99 of 24/],
    ['a position that is no number', writeGlb([notNumbers]), /not a number/],
    [
      'too many copies',
      edited((json) => Object.assign(json, { scenes: [], nodes: Array(42_000).fill({ mesh: 0 }) })),
      /limit of 500,000 triangles/,
    ],
  ])('%s', async (_name, bytes, message) => {
    const error = await readModel(bytes).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(/^things\/Old Lamp\.GLB: /);
    expect(error.message).toMatch(message);
  });

  test('a huge file is not even read', async () => {
    await expect(readGlbModel({ name: 'big.glb', size: 1e9 }, runJobHere)).rejects.toThrow(/big\.glb: .*128 MB/);
  });

  test('a file with bytes changed is refused, or gives a sound model (seed 11)', async () => {
    const random = createRandom(11);
    const whole = await withTexture(PIXEL);
    const digits = [...whole.keys()].filter((at) => whole[at] >= 48 && whole[at] <= 57);
    for (let n = 0; n < 80; n++) {
      const bytes = whole.slice();
      if (n % 2) bytes[Math.floor(nextRandom(random) * bytes.length)] = nextRandom(random) * 256;
      else bytes[digits[Math.floor(nextRandom(random) * digits.length)]] = 48 + nextRandom(random) * 10;
      const result = await readModel(bytes).catch((thrown) => thrown);
      if (result instanceof InputError) continue;
      expect(result).not.toBeInstanceOf(Error);
      const numbers = [...sizeOf(result), result.body.mass, ...result.shapes.flatMap(({ points = [] }) => [...points])];
      expect(numbers.every(Number.isFinite)).toBe(true);
    }
  });
});
