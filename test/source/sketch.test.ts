import { expect, test } from 'vitest';
import { memoryFiles } from '../../src/engine/index.ts';
import { box } from '../support/bsp-writer.ts';
import { hallMap } from '../support/entity-maps.ts';
import { withStaticProps, writeModel } from '../support/mdl-writer.ts';
import { plainVtf } from '../support/vtf-writer.ts';
import { openMap } from './open.ts';

test('a sketch has the walls, the doors and the static props, and opens no material or texture', async () => {
  const model = 'models/bench.mdl';
  const size = [
    [0, 0, 0],
    [20, 20, 20],
  ];
  const files = memoryFiles({
    ...writeModel(model, { box: size, materials: ['test/wall'] }),
    'materials/test/wall.vmt': 'LightmappedGeneric { $basetexture test/wall }',
    'materials/test/wall.vtf': plainVtf([255, 0, 0]),
  });
  const opened = [];
  const open = (path) => {
    opened.push(path);
    return files.open(path);
  };
  const map = hallMap([{ classname: 'func_door', origin: [100, 0, 0], brushes: [box(...size)] }]);
  const layer = await openMap(withStaticProps(map, [{ model, origin: [300, 0, 0] }]), { mounts: { ...files, open } });
  const [door] = Object.values(layer.models);
  const textured = ({ meshes, scatters }) =>
    [meshes, scatters[0].meshes, door.meshes()].map((part) =>
      part.some(({ material }) => !material.missing && material.shading !== 'sky'),
    );

  const sketch = await layer.sketch();
  await door.sketch();
  expect([sketch.meshes, sketch.scatters[0].meshes, door.meshes()].map(({ length }) => length)).not.toContain(0);
  expect([textured(sketch), sketch.missing]).toEqual([[false, false, false], []]);
  expect(opened.filter((path) => /\.(vmt|vtf)$/.test(path))).toEqual([]);

  expect(textured(await layer.geometry())).toEqual([true, true, true]);
  expect(opened).toContain('materials/test/wall.vtf');
});
