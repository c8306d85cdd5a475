import { strict as assert } from 'node:assert';
import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { Contents } from '../../src/collision/contents.ts';
import { createTrace, setBoxShape } from '../../src/collision/trace.ts';
import { bytesSource, memoryFiles } from '../../src/core/files.ts';
import { runJobHere } from '../../src/core/jobs.ts';
import { setVec3, vec3 } from '../../src/core/vec3.ts';
import { SurfaceFlag } from '../../src/layers/source/formats/texture-lumps.ts';
import { loadSurfaces } from '../../src/layers/source/geometry.ts';
import { createMapLayer } from '../../src/layers/source/layer.ts';
import { loadMap } from '../../src/layers/source/load-map.ts';
import { expectedSource, sourcePath } from '../../test/support/corpus.ts';
import { timeInterleaved } from '../measure.ts';

export const needsCorpus = true;

/** All that the layer does, short of looking for materials; then a player's first sweep, down from the spawn. */
async function load({ path, bytes }) {
  const map = await loadMap(path, {
    openFile: async () => bytesSource(path, bytes),
    mounts: memoryFiles({}),
    runJob: runJobHere,
    onProgress() {},
  });
  const layer = await createMapLayer(map);
  const { x, y, z } = layer.spawns[0].position;
  const trace = createTrace();
  setBoxShape(trace, vec3(0.4, 0.9, 0.4));
  setVec3(trace.from, x, y + 1, z);
  setVec3(trace.delta, 0, -50, 0);
  trace.mask = Contents.BlocksPlayers;
  layer.trace(trace);
  return { hasFloor: trace.hit, surfaces: [...(await loadSurfaces(map)).byModel.values()].flat() };
}

function check({ path, facts }, { hasFloor, surfaces }) {
  const shapes = surfaces.filter(({ flags }) => !(flags & SurfaceFlag.Sky)).map(({ shape }) => shape);
  const triangles = shapes.reduce((sum, { indices }) => sum + indices.length / 3, 0);
  const pages = new Set(shapes.map(({ lightmap }) => lightmap).filter(Boolean));
  const luxels = [...pages].reduce(
    (sum, { data }) => sum + data.reduce((lit, texel) => lit + (texel << 5 ? 1 : 0), 0),
    0,
  );
  // The floors of rc_deathmatch1 are models.
  assert(hasFloor || path.includes('rc_deathmatch1'), `${path}: no floor below the spawn`);
  // A few displacements are nodraw.
  const least = facts.drawn_faces + 0.9 * facts.displacement_triangles;
  assert(triangles >= least, `${path}: only ${triangles} triangles`);
  assert.equal(luxels > 0, facts.ldr || facts.hdr, `${path}: ${luxels} lit luxels`);
  return { triangles, luxels };
}

export async function run() {
  const maps = Object.entries(expectedSource.maps)
    .filter(([, facts]) => !facts.lzma)
    .map(([path, facts]) => {
      const bytes = readFileSync(sourcePath(path));
      return { path, facts, bytes, gzipped: gzipSync(bytes) };
    });

  const totals = { triangles: 0, luxels: 0 };
  for (const map of maps) {
    const { triangles, luxels } = check(map, await load(map));
    assert(gunzipSync(map.gzipped).equals(map.bytes));
    totals.triangles += triangles;
    totals.luxels += luxels;
  }
  const timeBoth = (list) =>
    timeInterleaved(
      {
        async load() {
          for (const map of list) await load(map);
        },
        gunzip() {
          for (const map of list) gunzipSync(map.gzipped);
        },
      },
      { warmup: 8, rounds: 31 },
    );
  // A pass over all maps nearly always meets a full garbage collection, of either side's buffers, and that waits for
  // a free core. So it is reported apart: on a busy machine it can double.
  const wholePass = await timeBoth(maps);
  const times = { load: 0, gunzip: 0 };
  for (const map of maps) {
    const medians = await timeBoth([map]);
    times.load += medians.load;
    times.gunzip += medians.gunzip;
  }
  return {
    loadCost: times.load / times.gunzip,
    loadMs: times.load,
    gunzipMs: times.gunzip,
    wholePassCost: wholePass.load / wholePass.gunzip,
    maps: maps.length,
    megabytes: maps.reduce((sum, { bytes }) => sum + bytes.length, 0) / 1e6,
    triangles: totals.triangles,
    luxels: totals.luxels,
  };
}
