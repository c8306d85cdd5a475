import { strict as assert } from 'node:assert';
import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { Contents } from '../../src/collision/contents.ts';
import { createSolids } from '../../src/collision/solids.ts';
import { createTrace, setBoxShape } from '../../src/collision/trace.ts';
import { bytesSource, memoryFiles } from '../../src/core/files.ts';
import { runJobHere } from '../../src/core/jobs.ts';
import { setVec3, vec3 } from '../../src/core/vec3.ts';
import { SurfaceFlag } from '../../src/layers/source/formats/texture-lumps.ts';
import { loadSurfaces } from '../../src/layers/source/geometry.ts';
import { createMapLayer } from '../../src/layers/source/layer.ts';
import { loadMap } from '../../src/layers/source/load-map.ts';
import { SURFACE_LUMPS, surfacesJob } from '../../src/layers/source/surfaces.ts';
import { expectedSource, sourcePath } from '../../test/support/corpus.ts';
import { timeGrowth, timeInterleaved } from '../measure.ts';
import { writeTownShare } from '../scenes/town-map.ts';

export const needsCorpus = true;

function open({ path, bytes }) {
  const context = { openFile: async () => bytesSource(path, bytes), mounts: memoryFiles({}), runJob: runJobHere };
  return loadMap(path, { ...context, onProgress() {} });
}

/** A player's first sweep, down from the spawn. */
function findsFloor(
  collision,
  [
    {
      position: { x, y, z },
    },
  ],
) {
  const trace = createTrace();
  setBoxShape(trace, vec3(0.4, 0.9, 0.4));
  setVec3(trace.from, x, y + 1, z);
  setVec3(trace.delta, 0, -50, 0);
  trace.mask = Contents.BlocksPlayers;
  collision.trace(trace);
  return trace.hit;
}

/** The mesh of every face, the lightmap atlas, and the collision of the map's fixed brushes and terrain. */
async function load(file) {
  const { bsp, space } = await open(file);
  const hasFloor = findsFloor(createSolids(space.solids), space.spawns);
  const lumps = await bsp.readLumps(SURFACE_LUMPS);
  lumps.overlays = { ...lumps.overlays, bytes: new Uint8Array(0) };
  return { hasFloor, surfaces: surfacesJob.run({ lumps, placements: space.placements, darkStyles: space.darkStyles }) };
}

/** All that the layer does short of looking for materials: also entities, packed models, overlays and culling. */
async function loadWhole(file) {
  const map = await open(file);
  const layer = await createMapLayer(map);
  findsFloor(layer, layer.spawns);
  await loadSurfaces(map);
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
  const timeBoth = (map, work, rounds) =>
    timeInterleaved({ load: () => work(map), gunzip: () => gunzipSync(map.gzipped) }, { warmup: 8, rounds });
  // Map by map, since a pass over them all nearly always meets a full garbage collection, which waits for a free core.
  async function sumMedians(work, rounds) {
    const sums = { load: 0, gunzip: 0 };
    for (const map of maps) {
      const medians = await timeBoth(map, work, rounds);
      sums.load += medians.load;
      sums.gunzip += medians.gunzip;
    }
    return sums;
  }
  for (let pass = 0; pass < 20; pass++) for (const map of maps) await load(map);
  const times = await sumMedians(load, 31);
  const whole = await sumMedians(loadWhole, 11);
  return {
    loadCost: times.load / times.gunzip,
    loadMs: times.load,
    gunzipMs: times.gunzip,
    wholeLoadCost: whole.load / whole.gunzip,
    maps: maps.length,
    megabytes: maps.reduce((sum, { bytes }) => sum + bytes.length, 0) / 1e6,
    triangles: totals.triangles,
    luxels: totals.luxels,
  };
}

/** The corpus cannot grow, so this is the largest generated town against a share of it. */
export async function runScaled(scale) {
  const [usual, large] = [scale, 1].map((share) => ({ path: 'town.bsp', bytes: writeTownShare(share) }));
  return timeGrowth(
    () => load(usual),
    () => load(large),
    { warmup: 3, rounds: 9 },
  );
}
