import { describe, expect, test } from 'vitest';
import { bytesSource, memoryFiles } from '../../src/core/files.ts';
import { readVmt } from '../../src/layers/source/index.ts';
import { BrushContents, box, REFLECTIVITY, roomMap, water } from '../support/bsp-writer.ts';
import { plainVtf } from '../support/vtf-writer.ts';
import { inspect, largestGap, openMap, toSource, verticesOf } from './open.ts';

const parse = async (text) => {
  const { shader, parameters } = await readVmt(bytesSource('a.vmt', Buffer.from(text)));
  return [shader, Object.fromEntries(parameters)];
};

describe('VMT text', () => {
  test.each([
    '"UnlitGeneric"\n{\n\t"$basetexture" "a\\b"\n\t"$color" "[1 .5 0]"\n}\n',
    '\ufeff// note {\r\nUNLITGENERIC{$BaseTexture a\\b// why\r\n$color [1 .5 0]}',
    'UnlitGeneric {\r "$basetexture " " a\\b "\r $color "[1 .5 0]"',
    'UnlitGeneric { $basetexture "a\\b\n $color "[1 .5 0]" Proxies { Sine { $color 3 } } $odd } } junk\0',
    'UnlitGeneric { $basetexture a\\b [!$X360] $basetexture x [$X360 || $PS3] $color "[1 .5 0]" [$WIN32] $z 1 [$WIN32 && $OSX] }',
    'UnlitGeneric { "GPU>=2?$basetexture" a\\b $basetexture x "gpu<2?$y" 1 360?$y 1 hdr?$y 1 "!srgb?$color" "[1 .5 0]" }',
    'UnlitGeneric { ">=DX90" { $basetexture a\\b } $basetexture x "<dx90_20b" { $y 1 } UnlitGeneric_DX8 { $y 1 } UnlitGeneric_DX9 { $color "[1 .5 0]" } }',
  ])('%j', async (text) => {
    expect(await parse(text)).toEqual(['unlitgeneric', { $basetexture: 'a\\b', $color: '[1 .5 0]' }]);
  });

  test.each([
    ['', 'not a material'],
    ['{ a b }', 'not a material'],
    ['patch { insert { a b } }', 'no "include"'],
    ['a {'.repeat(100_000), 'nest'],
  ])('refused (%#)', async (text, words) => {
    await expect(parse(text)).rejects.toThrow(new RegExp(`^a.vmt: .*${words}`));
  });

  test('inspect', async () => {
    expect(await inspect(Buffer.from('Patch { include "Materials\\A.vmt" replace { $x 1 } }'), 'B.VMT')).toEqual({
      type: 'material',
      shader: 'patch',
      include: 'materials/a.vmt',
      parameters: { $x: '1' },
    });
  });
});

const RED = plainVtf([255, 0, 0]);
const BLUE = plainVtf([0, 0, 255]);
const firstPixel = (texture) => [...texture.levels[0].data.subarray(0, 3)];

async function dress(files, brush = {}, options = {}) {
  const thing = box([0, 0, 0], [64, 64, 64], { material: 'test/thing', ...brush });
  const mounts = memoryFiles({
    'materials/red.vtf': RED,
    'materials/test/wall.vmt': 'LightmappedGeneric {}',
    ...files,
  });
  const geometry = await (await openMap(roomMap({ brushes: [thing], ...options }), { mounts })).geometry();
  const mesh = geometry.meshes.find(({ material }) => material.name === thing.material);
  return { ...geometry, mesh, material: mesh?.material };
}

const withVmt = (text, files = {}) => dress({ 'materials/test/thing.vmt': text, ...files });

describe('materials', () => {
  test.each([
    ['LightmappedGeneric', '', { shading: 'baked', color: [1, 1, 1], doubleSided: false }],
    ['SomeModShader', '', { shading: 'baked' }],
    ['UnlitGeneric', '$nocull 1', { shading: 'unlit', doubleSided: true }],
    ['LightmappedGeneric', '$alphatest 1 $translucent 0', { blend: 'cutout' }],
    ['LightmappedGeneric', '$translucent 1', { blend: 'translucent', opacity: 1 }],
    ['LightmappedGeneric', '$alpha .25', { blend: 'translucent', opacity: 0.25 }],
    ['UnlitGeneric', '$additive 1 $translucent 1', { blend: 'additive' }],
    ['LightmappedGeneric', '$color "{255 128 0}"', { color: [1, expect.closeTo(0.216), 0] }],
    ['LightmappedGeneric', '$color 2', { color: [2, 2, 2] }],
  ])('%s { %s }', async (shader, parameters, expected) => {
    const { mesh, material, missing } = await withVmt(`${shader} { $basetexture "\\RED.vtf" ${parameters} }`);
    expect(material).toMatchObject(expected);
    expect(material.blend).toBe(expected.blend);
    expect(mesh.lightmap !== undefined).toBe(material.shading === 'baked');
    expect([firstPixel(material.texture), missing]).toEqual([[255, 0, 0], []]);
  });

  test('water has the colour of its fog', async () => {
    expect((await withVmt('Water { $fogcolor "{0 255 0}" }')).material).toMatchObject({
      shading: 'water',
      color: [0, 1, 0],
    });
  });

  test('a texture transform moves the coordinates', async () => {
    const transform = 'center .5 .5 scale 2 4 rotate 90 translate .25 0';
    const { mesh } = await withVmt(`UnlitGeneric { $basetexture red $basetexturetransform "${transform}" }`);
    const corner = verticesOf(mesh).find(
      ({ position, normal }) => normal[1] === 1 && largestGap(toSource(position), [64, 64, 64]) < 0.01,
    );
    const { matrix } = mesh.material.mapping;
    const moved = [0, 3].map((row) => matrix[row] * corner.uv[0] + matrix[row + 1] * corner.uv[1] + matrix[row + 2]);
    expect(largestGap(moved, [0.5 - 2 + 0.25, 0.5 + 1])).toBeLessThan(1e-6);
  });

  test('patches nest', async () => {
    const { material } = await withVmt('patch { include materials/b.vmt replace { $basetexture blue } }', {
      'materials/b.vmt': 'patch { include "MATERIALS\\c.vmt" insert { $nocull 1 $basetexture none } }',
      'materials/c.vmt': 'UnlitGeneric { $basetexture red }',
      'materials/blue.vtf': BLUE,
    });
    expect([material.shading, material.doubleSided, firstPixel(material.texture)]).toEqual([
      'unlit',
      true,
      [0, 0, 255],
    ]);
  });

  test('the pakfile comes before the mounts, however its names are written', async () => {
    const files = { 'materials/test/thing.vmt': 'UnlitGeneric { $basetexture red }' };
    const { material } = await dress(files, {}, { pakfile: { '\\Materials\\\\RED.vtf': BLUE } });
    expect(firstPixel(material.texture)).toEqual([0, 0, 255]);
  });

  test('materials share a texture, and progress rises to 1', async () => {
    const vmt = 'LightmappedGeneric { $basetexture test/floor }';
    const layer = await openMap(roomMap({ pakfile: { 'materials/test/wall.vmt': vmt } }));
    const fractions = [];
    const { meshes } = await layer.geometry(({ fraction }) => fractions.push(fraction));
    expect(firstPixel(meshes[0].material.texture)).toEqual([40, 200, 60]);
    expect(meshes[2].material.texture).toBe(meshes[0].material.texture);
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect(fractions.at(-1)).toBeCloseTo(1);
  });
});

describe('what is missing', () => {
  const standIn = { name: 'test/thing', shading: 'baked', color: REFLECTIVITY, missing: true };

  test.each([
    [undefined, { kind: 'material', path: 'materials/test/thing.vmt' }],
    ['LightmappedGeneric { $basetexture gone }', { kind: 'texture', path: 'materials/gone.vtf' }],
    [
      'LightmappedGeneric { $basetexture bad }',
      { kind: 'texture', path: 'materials/bad.vtf', problem: 'This is not a VTF texture.' },
    ],
    ['LightmappedGeneric { $basetexture ../../secret }', { kind: 'texture', path: '../secret.vtf' }],
    ['patch { include materials/gone.vmt }', { kind: 'material', path: 'materials/gone.vmt' }],
    [
      'patch { include materials/test/thing.vmt }',
      { kind: 'material', problem: expect.stringContaining('without end') },
    ],
  ])('%s gives the average colour', async (vmt, listed) => {
    const files = {
      'materials/bad.vtf': 'text',
      '../secret.vtf': RED,
      ...(vmt && { 'materials/test/thing.vmt': vmt }),
    };
    const { material, missing } = await dress(files);
    expect(material).toMatchObject(standIn);
    expect(material.blend).toBeUndefined();
    expect(missing).toMatchObject([listed]);
  });

  test('glass, fences and water are guessed, and tools are not drawn', async () => {
    expect((await dress({}, { flags: 0x10 })).material.blend).toBe('translucent');
    expect((await dress({}, { contents: BrushContents.grate })).material.blend).toBe('translucent');
    expect((await withVmt('LightmappedGeneric { $basetexture gone $alphatest 1 }')).material.blend).toBe('translucent');
    expect((await dress({}, water([0, 0, 0], [64, 64, 64]))).material.shading).toBe('water');
    expect((await dress({}, { material: 'tools/toolsfog', flags: 0 })).mesh).toBeUndefined();
    expect((await dress({}, { material: 'tools/toolsblack', flags: 0 })).mesh).toBeDefined();
  });
});

describe('the sky', () => {
  const suffixes = ['rt', 'lf', 'up', 'dn', 'ft', 'bk'];
  const files = Object.fromEntries(
    suffixes.flatMap((suffix, index) => [
      [`materials/skybox/dawn${suffix}.vmt`, `Sky { $basetexture skybox/${index} }`],
      [`materials/skybox/${index}.vtf`, plainVtf([index, 0, 0])],
    ]),
  );
  const options = { worldspawn: { skyname: 'Dawn' } };

  test('is six pictures in our order', async () => {
    const { skybox, missing } = await dress(files, { material: 'test/wall' }, options);
    expect(skybox.map((side) => [firstPixel(side)[0], side.clampU, side.clampV])).toEqual(
      suffixes.map((_, index) => [index, true, true]),
    );
    expect(missing).toEqual([]);
  });

  test('is listed once if any is missing', async () => {
    const { skybox, missing } = await dress(
      { ...files, 'materials/skybox/3.vtf': '' },
      { material: 'test/wall' },
      options,
    );
    expect(skybox).toBeUndefined();
    expect(missing).toEqual([{ kind: 'sky', path: 'materials/skybox/dawn', problem: 'This file is empty.' }]);
  });
});
