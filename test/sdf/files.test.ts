import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { WebIO } from '@gltf-transform/core';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { EXAMPLES } from '../../src/app/shape-editor/examples.ts';
import { withValues } from '../../src/app/shape-editor/with-values.ts';
import { writePng } from '../../src/core/png.ts';
import { shapeJsonSchema } from '../../src/sdf/file/json-schema.ts';
import * as sdf from '../../src/sdf/index.ts';
import { folderWith, runCli } from '../support/cli.ts';
import { faultyEdges, volumeOf } from './support.ts';

const NOTCH = `version: 1
shape:
  subtract:
    - box: { size: [2, 2, 2] }
    - sphere: { radius: 1 }
      at: [1, 1, 1]
`;
const read = (shape, head = '') => sdf.readShape(`version: 1\n${head}shape:\n  ${shape}\n`, { name: 'a.yaml' });

test('a file gives the same tree as the builders', async () => {
  expect(await sdf.readShape(`\ufeff${NOTCH.replaceAll('\n', '\r\n')}`)).toEqual(
    sdf.box(2).subtract(sdf.sphere(1).translate(1, 1, 1)),
  );
  const r = { ...sdf.parameter('r', { value: 1, min: 0.5, max: 2 }), times: 1, plus: 0 };
  const shape = await read(
    '{ at: [-r, 0, { parameter: r, times: 2, plus: 1 }], Rotate: [90, 0, 0], scale: 2, mirror: [x, z], colour: "#f00", smooth_union: { k: 0.3, of: [{ sphere: $r }, { twist: { rate: 180, of: { cube: 1 } } }] } }',
    'parameters: { r: { value: 1, min: 0.5, max: 2 } }\n',
  );
  const built = sdf
    .sphere(r)
    .smoothUnion(0.3, sdf.box(1).twist(Math.PI))
    .color('#f00')
    .scale(2)
    .rotate(Math.PI / 2, 0, 0);
  const moved = built.translate({ ...r, times: -1, plus: 0 }, 0, { ...r, times: 2, plus: 1 });
  expect(shape).toEqual(moved.mirror('x').mirror('z'));
});

test.each([
  ['spere: { radius: 1 }', /^a.yaml:3:3: .*Did you mean "sphere"/],
  ['torus: { radius: 1, tub: 2 }', /^a.yaml:3:23: .*Did you mean "tube"/],
  ['cylinder: { radius: 1 }', /"height" is missing/],
  ['sphere: { radius: -1 }', /3:13: shape.sphere.radius: Expected at least 0/],
  ['sphere: { radius: .nan }', /Expected a number/],
  ['sphere: { radius: "1" }', /without quotes/],
  ['sphere: { radius: "1); throw 7; //" }', /Unknown parameter/],
  ['box: { size: [1, 2] }', /three numbers/],
  ['smoothUnion: [{ sphere: 1 }]', /width of the seam/],
  ['union: []', /one shape or more/],
  ['{ sphere: 1, box: 1 }', /second shape/],
  ['at: [0, 0, 0]', /names no shape/],
  ['{ sphere: 1, color: reddish }', /Expected a colour/],
  ['{ sphere: 1, texture: { file: no.png, amplitude: 1 } }', /no file "no.png"/],
  ['{ plane: {}, twist: 10 }', /too steep/],
  ['&a { union: [*a] }', /^a.yaml.*(never in themselves|not valid)/],
])('%s is refused with its place', async (shape, message) => {
  await expect(read(shape)).rejects.toThrow(message);
});

test('the editor’s examples are closed solids, and take its sliders’ values', async () => {
  for (const text of Object.values(EXAMPLES)) {
    const mesh = sdf.meshShape(await sdf.readShape(text), { resolution: 28 });
    expect([faultyEdges(mesh), volumeOf(mesh) > 0.1]).toEqual([0, true]);
  }
  const text =
    'version: 1\nparameters:\n  a: 1 # kept\n  b:\n    min: 1\n    max: 3\nshape: { torus: { radius: a, tube: b } }\n';
  const moved = sdf.shapeParameters(await sdf.readShape(text)).map((parameter) => ({ ...parameter, value: 1.5 }));
  expect(sdf.shapeParameters(await sdf.readShape(withValues(text, moved)))).toEqual(moved);
  expect(withValues(text, moved)).toContain('# kept');
});

test('the JSON schema is current', async () => {
  await expect(`${JSON.stringify(shapeJsonSchema(), null, 2)}\n`).toMatchFileSnapshot('../../schemas/shape.json');
});

test('other readers find a closed solid in each format', async () => {
  const mesh = sdf.meshShape(await sdf.readShape(NOTCH), { resolution: 24 });
  const [glb, stl, obj] = await Promise.all(sdf.MESH_FORMATS.map((format) => sdf.writeMesh(mesh, format)));
  const loose = ({ attributes: { position } }) => ({
    positions: position.array,
    indices: [...Array(position.count).keys()],
  });
  const [primitive] = (await new WebIO().readBinary(glb)).getRoot().listMeshes()[0].listPrimitives();
  expect(primitive.listSemantics()).toEqual(['POSITION', 'NORMAL', 'COLOR_0']);
  for (const found of [
    { positions: primitive.getAttribute('POSITION').getArray(), indices: primitive.getIndices().getArray() },
    loose(new STLLoader().parse(stl.buffer)),
    loose(new OBJLoader().parse(new TextDecoder().decode(obj)).children[0].geometry),
  ]) {
    expect(faultyEdges(found)).toBe(0);
    expect(volumeOf(found)).toBeCloseTo(8 - Math.PI / 6, 2);
  }
});

test('propyard mesh reads textures beside the file, sets parameters, and refuses bad input', async () => {
  const cwd = folderWith({
    'in/a.shape.yaml':
      'version: 1\nparameters: { r: 1 }\nshape: { sphere: r, texture: { file: white.png, amplitude: 0.5 } }\n',
    'in/white.png': writePng({ width: 1, height: 1, data: new Uint8Array(4).fill(255) }),
    'empty.yaml': 'version: 1\nshape: { sphere: 1, scale: 0 }\n',
  });
  const [good, empty] = await Promise.all([
    runCli(['mesh', 'in/a.shape.yaml', '--out', 'a.STL', '--resolution', '32', '--set', 'r=1.5'], { cwd }),
    runCli(['mesh', 'empty.yaml', '--out', 'b.glb'], { cwd }),
  ]);
  expect([good.status, empty.status, empty.stderr]).toEqual([
    0,
    2,
    expect.stringMatching(/empty.yaml: This shape is empty/),
  ]);
  const { boundingSphere } = ((geometry) => geometry.computeBoundingSphere() ?? geometry)(
    new STLLoader().parse(new Uint8Array(readFileSync(join(cwd, 'a.STL'))).buffer),
  );
  expect(boundingSphere.radius).toBeCloseTo(2, 2);
});

test('the builders and the mesher bundle to under 30 kB gzipped', async () => {
  const entry = JSON.stringify(fileURLToPath(new URL('../../src/sdf/index.ts', import.meta.url)));
  const root = folderWith({ 'a.js': `import { box, meshShape } from ${entry}; console.log(meshShape(box(1)));` });
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    root,
    build: { write: false, rolldownOptions: { input: join(root, 'a.js') } },
  });
  expect(output.reduce((sum, { code }) => sum + gzipSync(code).length, 0)).toBeLessThan(30_000);
});
