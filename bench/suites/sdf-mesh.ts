// Meshes 20 primitives in a smooth union, against two peers that are given the same compiled function and lattice.
import loadManifold from 'manifold-3d';
import ndarray from 'ndarray';
import surfaceNets from 'surface-nets';
import { box, capsule, compileShape, meshShape, smoothUnion, sphere, torus } from '../../src/sdf/index.ts';
import { randomNumbers, volumeOf } from '../../test/sdf/support.ts';
import { check, median, timeGrowth, timeInterleaved } from '../measure.ts';

/** One mesh of ours is over before the caches have recovered from a peer's seconds, so a round has several. */
const RUNS = 7;

/** With `scale`, that many times the primitives, in as many times the space. */
function blob(scale = 1) {
  const half = Math.cbrt(scale);
  const between = randomNumbers(7);
  const turned = (shape) => shape.rotate(between(-3, 3), between(-3, 3), between(-3, 3));
  const kinds = [
    () => sphere(between(0.25, 0.45)),
    () => turned(box([between(0.4, 0.7), between(0.4, 0.7), between(0.4, 0.7)])),
    () => turned(capsule(between(0.15, 0.25), between(0.8, 1.2))),
    () => turned(torus(between(0.3, 0.4), between(0.1, 0.15))),
  ];
  const parts = Array.from({ length: 20 * scale }, (_, at) =>
    kinds[at % kinds.length]()
      .translate(between(-half, half), between(-half, half), between(-half, half))
      .color([between(), between(), between()]),
  );
  return smoothUnion(0.2, ...parts);
}

export async function run() {
  const shape = blob();
  const { distance, bounds } = compileShape(shape);
  const [min, max] = [bounds.min, bounds.max].map(({ x, y, z }) => [x, y, z]);
  const longest = Math.max(...max.map((end, axis) => end - min[axis]));
  const manifold = await loadManifold();
  manifold.setup();

  const samples = new Float32Array(258 ** 3);
  const results = {};
  const grid = (resolution) => {
    const cell = longest / resolution;
    const [nx, ny, nz] = max.map((end, axis) => Math.ceil((end - min[axis]) / cell) + 1);
    const [left, bottom, back] = min;
    for (let i = 0, at = 0; i < nx; i++) {
      for (let j = 0; j < ny; j++) {
        for (let k = 0; k < nz; k++) samples[at++] = distance(left + i * cell, bottom + j * cell, back + k * cell);
      }
    }
    const { positions, cells } = surfaceNets(ndarray(samples, [nx, ny, nz]));
    // Once only, in the round that the median drops. Kept, its many small arrays would slow every later collection.
    if (resolution === 256)
      results.gridVolume ??= Math.abs(volumeOf({ positions: positions.flat(), indices: cells.flat() })) * cell ** 3;
  };
  const levelSet = (resolution) => {
    results.manifold?.delete();
    const inside = (p) => -distance(p[0], p[1], p[2]);
    results.manifold = manifold.Manifold.levelSet(inside, { min, max }, longest / resolution);
  };
  const times = { 128: [], 256: [] };
  const ours = (resolution) => () => {
    for (let run = 0; run < RUNS; run++) {
      const start = performance.now();
      results[resolution] = meshShape(shape, { resolution });
      times[resolution].push(performance.now() - start);
    }
  };
  // The peers take seconds, so they warm up on a coarser lattice, and ours on the real one.
  grid(32);
  levelSet(16);
  for (const resolution of [128, 256]) for (let pass = 0; pass < 2; pass++) ours(resolution)();
  const work = { grid: () => grid(256), fine: ours(256), levelSet: () => levelSet(128), coarse: ours(128) };
  const ms = await timeInterleaved(work, { warmup: 0, rounds: 3 });
  [ms.fine, ms.coarse] = [256, 128].map((resolution) => median(times[resolution].slice(2 * RUNS)));

  const gridVolumeError = Math.abs(volumeOf(results[256]) / results.gridVolume - 1);
  const manifoldVolumeError = Math.abs(volumeOf(results[128]) / results.manifold.volume() - 1);
  check(gridVolumeError < 0.01 && manifoldVolumeError < 0.01, 'The volumes differ by over 1%.');
  return {
    gridSpeedup: ms.grid / ms.fine,
    manifoldSpeedup: ms.levelSet / ms.coarse,
    mesh256Ms: ms.fine,
    gridMs: ms.grid,
    mesh128Ms: ms.coarse,
    manifoldMs: ms.levelSet,
    triangles256: results[256].indices.length / 3,
    gridVolumeError,
    manifoldVolumeError,
  };
}

/** At the same size of cell. */
export async function runScaled(scale) {
  const shapes = [1, scale].map(blob);
  const [narrow, wide] = shapes.map((shape) => {
    const { min, max } = compileShape(shape).bounds;
    return Math.max(max.x - min.x, max.y - min.y, max.z - min.z);
  });
  const triangles = [];
  const mesh = (index, resolution) => () => {
    triangles[index] = meshShape(shapes[index], { resolution }).indices.length / 3;
  };
  const figures = await timeGrowth(mesh(0, 128), mesh(1, Math.round((128 * wide) / narrow)), { warmup: 2, rounds: 7 });
  return { ...figures, triangleGrowth: triangles[1] / triangles[0] };
}
