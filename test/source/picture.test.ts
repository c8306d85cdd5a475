import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { bytesSource, memoryFiles } from '../../src/core/files.ts';
import { runJobHere } from '../../src/core/jobs.ts';
import { openBsp } from '../../src/layers/source/formats/bsp-file.ts';
import { createMaterialLibrary } from '../../src/layers/source/material-library.ts';
import { materialFiles, modelMaterial } from '../../src/layers/source/materials.ts';
import { pictureFacts } from '../../src/layers/source/picture/facts.ts';
import { visibleParts } from '../../src/render/parted-mesh.ts';
import { createLightProbe } from '../../src/world/environment.ts';
import { floorFace, lumpOf, withLump, withSlabs } from '../support/bsp-patch.ts';
import { roomMap, writeBsp } from '../support/bsp-writer.ts';
import { expectedSource, hasCorpus, sourcePath } from '../support/corpus.ts';
import { plainVtf } from '../support/vtf-writer.ts';
import { fromSource, openMap } from './open.ts';

const filesOf = (texts) =>
  memoryFiles(Object.fromEntries(Object.entries(texts).map(([path, text]) => [path, Buffer.from(text)])));

describe('visibility', () => {
  const SLABS = 40;
  const sees = (from) =>
    Array.from({ length: SLABS }, (_, to) => to).filter((to) => Math.abs(to - from) < 2 || (to * from) % 29 === 1);
  const map = withSlabs(
    writeBsp({ faces: Array.from({ length: SLABS }, (_, n) => floorFace([n * 100 + 50, 0, 0], 40, 'test/floor')) }),
    Array.from({ length: SLABS }, (_, n) => ({ until: n * 100 + 100, sees: sees(n) })),
  );

  test('each place shows the faces of the clusters that it sees', async () => {
    const { meshes, visibility } = await (await openMap(map)).geometry();
    for (let from = 0; from < SLABS; from++) {
      const row = visibility.visibleFrom(visibility.clusterAt(fromSource([from * 100 + 20, 0, 50])));
      expect(visibleParts(meshes[0].parts, row)).toEqual(sees(from));
    }
    expect(visibility.clusterAt(fromSource([5000, 0, 0]))).toBe(-1);
  });

  test('damaged data culls nothing', async () => {
    const { visibility } = await (
      await openMap(withLump(map, 4, lumpOf(map, 4).subarray(0, 4 + SLABS * 8 + 1)))
    ).geometry();
    expect(visibility.visibleFrom(5)).toBeUndefined();
  });

  test.skipIf(!hasCorpus).each(['ntre_class_tut', 'triggertests'])(
    'in %s, no face in plain sight is culled',
    async (name) => {
      const layer = await openMap(readFileSync(sourcePath(`maps/${name}.bsp`)));
      const { meshes, visibility } = await layer.geometry();
      const { Mesh, BufferGeometry, BufferAttribute, Raycaster, Vector3 } = await import('three');
      const objects = meshes.map(
        ({ positions, indices }) =>
          new Mesh(
            new BufferGeometry()
              .setAttribute('position', new BufferAttribute(positions, 3))
              .setIndex(new BufferAttribute(indices, 1)),
          ),
      );
      let hidden = 0;
      for (const { position } of layer.spawns.slice(0, 3)) {
        const eye = new Vector3(0, 1.6, 0).add(position);
        const shown = meshes.map(({ parts }) => visibleParts(parts, visibility.visibleFrom(visibility.clusterAt(eye))));
        hidden += meshes.reduce((sum, { parts }, n) => sum + parts.ends.length - shown[n].length, 0);
        for (let ray = 0; ray < 300; ray++) {
          const direction = new Vector3().setFromSphericalCoords(1, Math.acos(1 - (ray + 0.5) / 150), ray * 2.4);
          const [hit] = new Raycaster(eye, direction).intersectObjects(objects);
          if (!hit) continue;
          const mesh = objects.indexOf(hit.object);
          expect(shown[mesh]).toContain(meshes[mesh].parts.ends.findIndex((end) => end > hit.faceIndex * 3));
        }
      }
      expect(hidden).toBeGreaterThan(50);
    },
  );
});

test('a lamp lights models once its style is switched on', async () => {
  const layer = await openMap(
    roomMap({
      entities: [{ classname: 'light', style: 32, spawnflags: 1 }],
      worldLights: [{ type: 1, origin: [0, 0, 150], intensity: [1e4, 1e4, 1e4], style: 32 }],
    }),
  );
  const { lightStyles } = await layer.geometry();
  const probe = createLightProbe();
  const fromAbove = () => layer.lightAt(probe, fromSource([0, 0, 50])) && probe.cube[6];
  const dark = fromAbove();
  lightStyles.isOn[32] = 1;
  expect(fromAbove() - dark).toBeCloseTo(1);
});

test('only maps lit without HDR have a ceiling on their light', async () => {
  const ceilingOf = async (hdrOnly) =>
    (await (await openMap(roomMap({ hdrOnly }))).geometry()).meshes[0].lightmap.ceiling;
  expect(await ceilingOf(false)).toBeCloseTo(2 ** 2.2, 1);
  expect(await ceilingOf(true)).toBeUndefined();
});

test("a model takes the first material that exists, and only a lost one's first name is listed", async () => {
  const files = filesOf({
    'materials/b/x.vmt': 'VertexLitGeneric { $basetexture t $envmap env_cubemap }',
    'materials/t.vtf': plainVtf([1, 2, 3]),
  });
  const materials = createMaterialLibrary(files, runJobHere);
  expect(await modelMaterial(['a/x', 'b/x'], { materials })).toMatchObject({
    name: 'b/x',
    shading: 'lit',
    reflection: {},
  });
  expect(await modelMaterial(['a/y', 'b/y'], { materials })).toMatchObject({ missing: true });
  expect(materials.missing().map(({ path }) => path)).toEqual(['materials/a/y.vmt']);
});

test('a material leads to its includes, its textures and its other materials, cycles and all', async () => {
  const files = filesOf({
    'materials/top.vmt': 'patch { include materials/base.vmt replace { $envmap Maps\\c0 } }',
    'materials/base.vmt': 'Water { $envmap env_cubemap $normalmap n $refracttexture _rt_x $bottommaterial under.vmt }',
    'materials/under.vmt': 'Water { $bumpmap b.vtf $bottommaterial top }',
  });
  expect(await materialFiles('top', files)).toEqual({
    materials: ['materials/top.vmt', 'materials/base.vmt', 'materials/under.vmt'],
    textures: ['materials/maps/c0.vtf', 'materials/n.vtf', 'materials/b.vtf'],
  });
});

test.skipIf(!hasCorpus)('real maps have the sky rooms, fog and water that they are known to', async () => {
  for (const [path, facts] of Object.entries(expectedSource.maps)) {
    const bsp = await openBsp(bytesSource(path, readFileSync(sourcePath(path))), runJobHere);
    expect(await pictureFacts(bsp), path).toEqual({ has3dSky: facts.has_3d_sky, fog: facts.fog, water: facts.water });
  }
});
