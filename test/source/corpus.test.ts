import { readdirSync, readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { bytesSource, memoryFiles, readAll } from '../../src/core/files.ts';
import { openBsp, readLumpDirectory } from '../../src/layers/source/formats/bsp-file.ts';
import { lzmaJob, valveLzmaStream } from '../../src/layers/source/formats/compression.ts';
import { readGameLump, STATIC_PROPS_ID } from '../../src/layers/source/formats/game-lump.ts';
import { openPakfile } from '../../src/layers/source/formats/pakfile.ts';
import { openVpk, readVmt, sourceKind } from '../../src/layers/source/index.ts';
import { createLightProbe } from '../../src/world/environment.ts';
import { expectedSource, hasCorpus, sourcePath } from '../support/corpus.ts';
import {
  fromSource,
  largestGap,
  openMap,
  runCloned,
  sampleLightmap,
  signedArea,
  trianglesOf,
  verticesOf,
} from './open.ts';

const file = (path) => bytesSource(path, readFileSync(sourcePath(path)));
const pakfileOf = async (path) => openPakfile((await openBsp(file(path), runCloned)).rawLump('pakfile'), runCloned);
const checksum = (bytes) => ({ size: bytes.length, crc32: crc32(bytes).toString(16).padStart(8, '0') });
const loosePaths = () =>
  readdirSync(sourcePath('materials'), { recursive: true })
    .filter((path) => /\.v(mt|tf)$/.test(path))
    .map((path) => `materials/${path}`);
const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];

/** The named facts, under the keys that `inspect` uses. */
const pick = (facts, keys) =>
  Object.fromEntries(
    keys.split(' ').map((key) => [key.replace(/_(.)/g, (_, letter) => letter.toUpperCase()), facts[key]]),
  );

describe.skipIf(!hasCorpus)('real maps', () => {
  const mounts =
    hasCorpus && memoryFiles(Object.fromEntries(loosePaths().map((path) => [path, readFileSync(sourcePath(path))])));

  test.each(Object.entries(expectedSource.maps))('%s', async (path, facts) => {
    expect(await sourceKind.inspect(file(path))).toMatchObject({
      ...pick(facts, 'version faces brushes brush_models displacements entities static_props pakfile_entries'),
      ...pick(facts, 'planes vertices leafs overlays static_prop_models skyname fog ldr hdr has_vis lzma l4d2_header'),
    });

    const layer = await openMap(readFileSync(sourcePath(path)), { name: path, mounts });
    expect(
      largestGap(Object.values(layer.spawns[0].position), Object.values(fromSource(facts.spawn.origin))),
    ).toBeLessThan(1e-3);

    const { meshes, scatters, missing } = await layer.geometry();
    const absent = missing.filter(({ kind }) => kind === 'model').length;
    expect(scatters.length).toBeGreaterThanOrEqual(facts.static_prop_models_packed);
    expect(absent + scatters.length).toBeGreaterThanOrEqual(facts.static_prop_models);
    expect(missing.filter(({ problem }) => problem)).toEqual([]);
    if (facts.drawn_faces_with_packed_texture > 0) expect(meshes.some(({ material }) => material.texture)).toBe(true);
    // The compiler leaves a few slivers that lean the wrong way.
    const areas = meshes.flatMap(trianglesOf).map(signedArea);
    expect(areas.filter((area) => area < -1e-3).length).toBeLessThan(areas.length / 500);
    expect(meshes.every(({ uvs }) => uvs.every(Number.isFinite))).toBe(true);
    expect(meshes.every(({ lightmapUvs = [] }) => lightmapUvs.every((part) => part > 0 && part < 1))).toBe(true);
    if (!facts.ldr && !facts.hdr) expect(meshes.some(({ lightmap }) => lightmap)).toBe(false);
  });

  test.each(['2000_csgo', 'aim_ag_texture2', 'awp_lego_2_csgo', 'gmod_firstmap', 'ntre_class_tut', 'testmap'])(
    'in %s, the light just off a surface is about that baked into it',
    async (name) => {
      const layer = await openMap(readFileSync(sourcePath(`maps/${name}.bsp`)));
      const { sun } = layer.environment;
      const probe = createLightProbe();
      const ratios = [];
      for (const mesh of (await layer.geometry()).meshes.filter(({ lightmap }) => lightmap)) {
        for (const corners of trianglesOf(mesh).filter(
          (triangle, index) => index % 5 === 0 && signedArea(triangle) > 0.25,
        )) {
          const mean = (key) =>
            corners[0][key].map((_, axis) => corners.reduce((sum, corner) => sum + corner[key][axis] / 3, 0));
          const { normal } = corners[0];
          const [x, y, z] = mean('position').map((part, axis) => part + normal[axis] * 0.1);
          const baked = sampleLightmap(mesh.lightmap, mean('lightmapUv'))[1];
          if (baked < 0.02 || !layer.lightAt(probe, { x, y, z })) continue;
          const facing = Object.values(sun.direction).reduce((sum, part, axis) => sum + part * normal[axis], 0);
          const ambient = normal.reduce(
            (sum, part, axis) => sum + part * part * probe.cube[axis * 6 + (part < 0 ? 4 : 1)],
            0,
          );
          ratios.push((ambient + probe.sun * sun.color[1] * Math.max(0, facing)) / baked);
        }
      }
      expect(Math.abs(quantile(ratios, 0.5) - 1)).toBeLessThan(0.2);
      expect(quantile(ratios, 0.25)).toBeGreaterThan(0.5);
    },
  );

  test.each(['de_chakalaka', 'he_uranium'])(
    'in %s, neighbouring displacements agree on the light where they meet',
    async (name) => {
      const { meshes, skyRoom } = await (await openMap(readFileSync(sourcePath(`maps/${name}.bsp`)))).geometry();
      const lights = new Map();
      const gaps = [];
      for (const mesh of [...meshes, ...(skyRoom?.meshes ?? [])].filter(({ material }) =>
        /blend|snowfloor/.test(material.name),
      )) {
        for (const { position, lightmapUv, normal } of verticesOf(mesh)) {
          const key = position.map((part) => Math.round(part * 1000)).join();
          const light = sampleLightmap(mesh.lightmap, lightmapUv)[1] + 0.01;
          const other = lights.get(key);
          const isSmooth = other && largestGap(normal, other.normal) < 0.3;
          if (isSmooth) gaps.push(Math.abs(Math.log(light / other.light)));
          lights.set(key, { light, normal });
        }
      }
      expect(gaps.length).toBeGreaterThan(30);
      expect(quantile(gaps, 0.75)).toBeLessThan(0.15);
    },
  );

  test('the LZMA copy of a map is the same map', async () => {
    const [plain, packed] = await Promise.all(
      ['testmap', 'testmap_lzma'].map(async (name) => {
        const { meshes } = await (await openMap(readFileSync(sourcePath(`maps/${name}.bsp`)))).geometry();
        return meshes.map(({ positions, lightmap }) => [crc32(positions), lightmap && crc32(lightmap.data)]);
      }),
    );
    expect(packed).toEqual(plain);
  });

  test.each([
    ['reject_quake2', 'Quake 2'],
    ['reject_xbox360', 'console'],
    ['strata_v25_lzma', 'Strata'],
  ])('%s is refused', async (name, words) => {
    await expect(sourceKind.inspect(file(`maps/${name}.bsp`))).rejects.toThrow(words);
  });

  test('LZMA lumps, game lumps and packed files from another compiler', async () => {
    const path = 'maps/strata_v25_lzma.bsp';
    const facts = expectedSource.rejects[path];
    const bytes = readFileSync(sourcePath(path));
    const { entries } = readLumpDirectory(bytes);
    const raw = (id) => bytes.subarray(entries[id].offset, entries[id].offset + entries[id].length);
    for (const [id, expected] of Object.entries(facts.unpacked_lumps)) {
      expect(checksum(await lzmaJob.run(valveLzmaStream(raw(id), {})))).toEqual(expected);
    }
    const props = await readGameLump(file(path), { bytes: raw(35), where: {} }, STATIC_PROPS_ID, runCloned);
    expect(props.version).toBe(facts.sprp_version);
    expect(Buffer.from(props.bytes).toString('latin1', 4, 132)).toMatch(/^models\/.*\.mdl\0/);
    const pakfile = await openPakfile(bytesSource(path, raw(40)), runCloned);
    expect(pakfile.entryCount).toBe(facts.pakfile_entries);
    for (const [name, expected] of Object.entries(facts.pakfile)) {
      expect(checksum(await readAll(await pakfile.open(name)))).toEqual(expected);
    }
  });
});

describe.skipIf(!hasCorpus)('real textures, materials and archives', () => {
  test.each(Object.entries(expectedSource.vtf))('%s', async (key, facts) => {
    const [path, packed] = key.split('#');
    const found = await sourceKind.inspect(packed ? await (await pakfileOf(path)).open(packed) : file(path));
    expect(found).toMatchObject(pick(facts, 'version format width height mips frames faces flags'));
    if (facts.mean_rgb) expect(largestGap(found.meanRgb, facts.mean_rgb)).toBeLessThanOrEqual(1.5);
    if (facts.quadrant_rgb)
      expect(largestGap(found.quadrantRgb.flat(), facts.quadrant_rgb.flat())).toBeLessThanOrEqual(1.5);
  });

  test('every material, loose or packed, parses', async () => {
    const sources = loosePaths()
      .filter((path) => path.endsWith('.vmt'))
      .map(file);
    for (const path of Object.keys(expectedSource.maps)) {
      const pakfile = await pakfileOf(path);
      for (const name of await pakfile.list('')) if (name.endsWith('.vmt')) sources.push(await pakfile.open(name));
    }
    expect(sources.length).toBeGreaterThan(150);
    for (const source of sources) {
      const { shader, parameters, include } = await readVmt(source);
      expect(shader, source.name).toMatch(/^\w+$/);
      // A pair read out of step would turn a value into a key.
      expect(
        [...parameters.keys()].filter((name) => /[/\\]|^[\d.]+$/.test(name)),
        source.name,
      ).toEqual([]);
      expect(include !== undefined || parameters.size > 0, source.name).toBe(true);
    }
  });

  test.each(Object.entries(expectedSource.archives).filter(([, { kind }]) => kind === 'vpk'))(
    '%s',
    async (path, facts) => {
      expect(await sourceKind.inspect(file(path))).toMatchObject(pick(facts, 'kind version entries exts'));
      const files = await openVpk(file(path), async (name) => file(`archives/${name}`));
      expect(checksum(await readAll(await files.open(facts.entry.path)))).toEqual(pick(facts.entry, 'size crc32'));
    },
  );
});
