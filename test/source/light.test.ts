import { describe, expect, test } from 'vitest';
import { bytesSource } from '../../src/core/files.ts';
import { openBsp } from '../../src/layers/source/formats/bsp-file.ts';
import { placeModels } from '../../src/layers/source/placements.ts';
import { SURFACE_LUMPS, surfacesJob } from '../../src/layers/source/surfaces.ts';
import { createLightProbe } from '../../src/world/environment.ts';
import { BrushContents, box, ramp, roomMap } from '../support/bsp-writer.ts';
import {
  fromSource,
  largestGap,
  openMap,
  runCloned,
  sampleLightmap,
  signedArea,
  toSource,
  trianglesOf,
  verticesOf,
} from './open.ts';

/** Linear in space, so that filtering reproduces it, and different on each side of a corner, so that bleeding shows. */
const light = ([x, y, z], normal) =>
  [1 + x / 400, 1 + y / 400, 1 + z / 400].map((part) => part * (1 + 0.8 * normal[0]));

/** The largest error, as a share of the brightest channel, at the corners and middles of all lit triangles. */
function lightError(meshes, expected) {
  const errors = meshes
    .filter(({ lightmap }) => lightmap)
    .flatMap((mesh) =>
      trianglesOf(mesh).flatMap((corners) => {
        const mean = (key) =>
          corners[0][key].map((_, axis) => corners.reduce((sum, corner) => sum + corner[key][axis] / 3, 0));
        const normal = toSource(corners[0].normal).map((part) => part * 0.0254);
        return [...corners, { position: mean('position'), lightmapUv: mean('lightmapUv') }].map((point) => {
          const wanted = expected(toSource(point.position), normal);
          return largestGap(sampleLightmap(mesh.lightmap, point.lightmapUv), wanted) / Math.max(...wanted);
        });
      }),
    );
  expect(errors.length).toBeGreaterThan(100);
  return Math.max(...errors);
}

const meshesOf = async (options) => (await (await openMap(roomMap(options))).geometry()).meshes;

describe('lightmaps', () => {
  test.each([1, 1e-4, 500])('give the compiled light everywhere, at a brightness of %f', async (factor) => {
    const scaled = (point, normal) => light(point, normal).map((part) => part * factor);
    const meshes = await meshesOf({ light: scaled, brushes: [ramp([5, 7, 0], [150, 90, 70])] });
    expect(lightError(meshes, scaled)).toBeLessThan(0.008);
  });

  test('sum the styles that start on, past the pages of a bumped face', async () => {
    const meshes = await meshesOf({
      styles: [0, 32, 33],
      light: (point, normal, style) => light(point, normal).map((part) => part * { 0: 1, 32: 7, 33: 0.25 }[style]),
      brushes: [box([0, 0, 0], [64, 64, 64], { flags: 0x800 })],
      entities: [
        { classname: 'light_spot', style: 32, spawnflags: 1 },
        { classname: 'light', style: 33, spawnflags: 0 },
      ],
    });
    expect(lightError(meshes, (point, normal) => light(point, normal).map((part) => part * 1.25))).toBeLessThan(0.008);
  });

  test.each([0, 1, 2, 3])('follow the grid of a displacement that starts at corner %i', async (start) => {
    const flat = ([x, y]) => [1 + x / 400, 1 + y / 400, 1];
    const displacements = [{ min: [0, 0], max: [128, 256], start, height: (x, y) => 30 + 20 * Math.sin(x + y) }];
    expect(lightError(await meshesOf({ light: flat, displacements }), flat)).toBeLessThan(0.008);
  });

  test('spill onto further pages', async () => {
    const lumps = await (await openBsp(bytesSource('a', roomMap({ light })), runCloned)).readLumps(SURFACE_LUMPS);
    const surfaces = await surfacesJob.run({
      lumps,
      placements: placeModels([], 1),
      darkStyles: new Set(),
      pageSize: 32,
    });
    const shapes = surfaces.map(({ shape }) => shape);
    const pages = new Set(shapes.flatMap(({ lightmap }) => lightmap ?? []));
    expect(pages.size).toBeGreaterThan(2);
    expect(Math.max(...[...pages].flatMap(({ width, height }) => [width, height]))).toBe(32);
    expect(lightError(shapes, light)).toBeLessThan(0.008);
  });

  test('an unlit map is at full brightness, and so is what stands in it', async () => {
    const layer = await openMap(roomMap({ light: null }));
    expect((await layer.geometry()).meshes.map(({ material }) => material.shading)).toEqual(['unlit', 'sky', 'unlit']);
    const probe = createLightProbe();
    expect(layer.lightAt(probe, fromSource([0, 0, 50]))).toBe(true);
    expect(probe).toEqual({ cube: new Float32Array(18).fill(1), sun: 0 });
  });
});

describe('meshes', () => {
  test('triangles are counter-clockwise about their normals', async () => {
    const displacements = [{ min: [0, 0], max: [128, 128], height: (x) => x / 2 }];
    const meshes = await meshesOf({ displacements, brushes: [ramp([0, 0, 0], [64, 64, 64])] });
    expect(Math.min(...meshes.flatMap(trianglesOf).map(signedArea))).toBeGreaterThan(0);
    for (const { normal } of verticesOf(meshes.find(({ material }) => material.name === 'test/ground'))) {
      expect(largestGap(normal, [-1 / Math.sqrt(5), 2 / Math.sqrt(5), 0])).toBeLessThan(1e-5);
    }
  });

  test('textures are projected, on terrain from where it lay flat', async () => {
    const displacements = [{ min: [0, 0], max: [128, 128], height: (x) => x, material: 'test/floor' }];
    const upward = verticesOf((await meshesOf({ displacements }))[0]).filter(({ normal }) => normal[1] > 0.5);
    expect(upward).toHaveLength(4 + 25);
    for (const { position, uv } of upward) {
      expect(
        largestGap(
          uv,
          toSource(position).map((part) => part / 64),
        ),
      ).toBeLessThan(1e-5);
    }
  });

  test("a face with a corner along its first edge takes the compiler's triangles, none of them empty", async () => {
    const corners = [
      [0, 0, 9],
      [0, 32, 9],
      [0, 64, 9],
      [64, 0, 9],
    ];
    const faces = [{ plane: [0, 0, 1, 9], corners, material: 'test/join', flags: 0, triangles: [3, 0, 1, 3, 1, 2] }];
    const mesh = (await meshesOf({ faces })).find(({ material }) => material.name === 'test/join');
    expect(trianglesOf(mesh).map((triangle) => Math.round(signedArea(triangle) / 0.0254 ** 2))).toEqual([1024, 1024]);
  });
});

describe('the light at a point', () => {
  async function probeAt(point, options) {
    const probe = createLightProbe();
    const found = (await openMap(roomMap(options))).lightAt(probe, fromSource(point));
    return { found, sun: probe.sun, reds: [...probe.cube].filter((_, index) => index % 3 === 0) };
  }
  const FAINT = 2 ** -20;
  const dark = () => new Array(6).fill([FAINT, FAINT, FAINT]);

  test.each([{ version: 19 }, { ambientLayout: 'perLeaf' }, {}, { hdrOnly: true }])(
    'cubes turn into our axes: %j',
    async (options) => {
      const ambient = () => [1, 2, 3, 4, 5, 6].map((red) => [red / 8, 0, 0]);
      const { reds } = await probeAt([0, 0, 50], { ambient, ...options });
      expect(
        largestGap(
          reds,
          [1, 2, 5, 6, 4, 3].map((red) => red / 8),
        ),
      ).toBeLessThan(1e-6);
    },
  );

  test('samples blend by inverse squared distance', async () => {
    const ambient = (height) => new Array(6).fill([height ? 1 : FAINT, 0, 0]);
    // A quarter of the way up the leaf, which runs from -16 to 272.
    expect((await probeAt([0, 0, 56], { ambient })).reds[0]).toBeCloseTo(1 / (1 + 9), 3);
  });

  test('where every cube is black, the light of the sky stands in', async () => {
    const worldLights = [{ type: 5, intensity: [0.5, 0.5, 0.5] }];
    const { reds } = await probeAt([0, 0, 50], { ambient: () => new Array(6).fill([0, 0, 0]), worldLights });
    expect(reds).toEqual([0.25, 0.25, 0.5, 0.25, 0.25, 0.25]);
  });

  test('the sun comes through the sky and glass, but not through a roof or a wall', async () => {
    const roof = (options) => ({ brushes: [box([-256, -256, 100], [256, 256, 108], options)] });
    expect((await probeAt([0, 0, 50])).sun).toBe(1);
    expect((await probeAt([0, -200, 50])).sun).toBe(0);
    expect((await probeAt([0, 0, 50], roof())).sun).toBe(0);
    expect((await probeAt([0, 0, 50], roof({ material: 'test/glass', contents: BrushContents.window }))).sun).toBe(1);
  });

  test('lamps light the side that faces them, unless hidden, off or aimed away', async () => {
    const lamp = { type: 1, origin: [0, 0, 150], intensity: [5000, 0, 0] };
    const top = async (changes, options = {}) => {
      const { reds } = await probeAt([0, 0, 50], { ambient: dark, worldLights: [{ ...lamp, ...changes }], ...options });
      expect(Math.max(...reds.toSpliced(2, 1))).toBeLessThan(1e-4);
      return reds[2];
    };
    expect(await top({})).toBeCloseTo(0.5, 4);
    expect(await top({ attenuation: [0, 200, 0] }, { version: 21 })).toBeCloseTo(0.25, 4);
    expect(await top({}, { brushes: [box([-9, -9, 90], [9, 9, 99])] })).toBeCloseTo(0, 4);
    expect(await top({ style: 32 }, { entities: [{ classname: 'light', style: 32, spawnflags: 1 }] })).toBeCloseTo(
      0,
      4,
    );
    expect(await top({ type: 2, cone: [0.9, 0.7] })).toBeCloseTo(0.5, 4);
    expect(await top({ type: 2, cone: [0.9, 0.7], normal: [0.6, 0, -0.8] })).toBeCloseTo(0.5 * 0.8 * 0.5, 4);
    expect(await top({ type: 2, cone: [0.9, 0.7], normal: [0.8, 0, -0.6] })).toBeCloseTo(0, 4);
  });

  test('just inside a solid it is that of the space nearby; far outside there is none', async () => {
    expect(await probeAt([0, 0, -20])).toMatchObject({ found: true, reds: new Array(6).fill(0.25) });
    expect((await probeAt([0, 0, -500])).found).toBe(false);
  });
});

describe('the environment', () => {
  const environmentOf = async (options) => (await openMap(roomMap(options))).environment;

  test('the sun entity gives the same sun as the compiled light', async () => {
    const pitch = (-Math.asin(0.8) * 180) / Math.PI;
    const entity = { classname: 'light_environment', angles: [10, 90, 0], pitch, _light: [255, 128, 0, 510] };
    for (const options of [{}, { worldLights: [], entities: [entity] }]) {
      const { sun, toneMapping, fog } = await environmentOf(options);
      expect(largestGap(Object.values(sun.direction), [0, 0.8, 0.6])).toBeLessThan(1e-6);
      expect(largestGap(sun.color, options.entities ? [2, 2 * (128 / 255) ** 2.2, 0] : [1, 0.9, 0.8])).toBeLessThan(
        1e-6,
      );
      expect([toneMapping, fog]).toEqual(['none', undefined]);
    }
  });

  test('fog', async () => {
    const keys = {
      classname: 'env_fog_controller',
      fogcolor: [255, 0, 0],
      fogstart: 500,
      fogend: 2000,
      fogmaxdensity: 0.5,
    };
    expect((await environmentOf({ entities: [{ ...keys, fogenable: 0 }] })).fog).toBeUndefined();
    expect((await environmentOf({ entities: [{ ...keys, fogenable: 1 }] })).fog).toEqual({
      color: [expect.closeTo(1), 0, 0],
      start: expect.closeTo(12.7),
      end: expect.closeTo(50.8),
      maxDensity: 0.25,
    });
  });

  test('a missing night sky is dark', async () => {
    const [day, night] = await Promise.all(
      ['sky_day01', 'sky_night02'].map((skyname) => environmentOf({ worldspawn: { skyname } })),
    );
    expect(night.sky.horizon[1]).toBeLessThan(day.sky.horizon[1] / 10);
  });
});
