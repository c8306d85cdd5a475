// What a thousand strokes cost. Two copies of the built-in island are played alike, one fresh and one carved.
import { createRandom, randomBetween } from '../../src/core/random.ts';
import { createSimulation, openWorld } from '../../src/engine/index.ts';
import { wearOf } from '../../src/layers/sdf/view/dress.ts';
import { drive } from '../../test/support/play.ts';
import { check, median, timeInterleaved } from '../measure.ts';

const STROKES = 1000;
const TICKS = 120;

async function open() {
  const game = drive(await createSimulation(await openWorld('clay')));
  const { field, clay } = game.sim.world.layers[0].layer;
  const dressed = new WeakSet();
  /** Does what a view does for the chunks that have changed, and gives the triangles that it would draw. */
  const remesh = () => {
    const chunks = [];
    field.gather(chunks, field.bounds);
    return chunks.reduce((sum, chunk) => {
      const mesh = field.meshOf(chunk);
      if (mesh && !dressed.has(mesh)) wearOf(field, chunk, mesh, 1 / 60);
      if (mesh) dressed.add(mesh);
      return sum + (mesh?.indices.length ?? 0) / 3;
    }, 0);
  };
  return { game, clay, remesh };
}

export async function run(strokes = STROKES) {
  const [fresh, carved] = [await open(), await open()];
  const triangles = fresh.remesh();
  const start = performance.now();
  carved.remesh();
  const meshAllMs = performance.now() - start;

  const random = createRandom(1);
  const between = (low, high) => randomBetween(random, low, high);
  const times = Array.from({ length: strokes }, (_, n) => {
    const from = { x: between(-10, 10), y: 30, z: between(-4, 12) };
    const { position } = carved.game.sim.castRay({ from, direction: { x: 0, y: -1, z: 0 }, props: false });
    const began = performance.now();
    carved.clay.sculpt({ center: position, radius: 0.9, adds: n % 2 === 0 });
    // Only those at each end are timed. The one before the last hundred catches up with the rest.
    if (n < 150 || n >= strokes - 101) carved.remesh();
    return performance.now() - began;
  });
  check(carved.game.sim.world.layers[0].layer.saveState().strokes.length > 0.9 * strokes, 'The strokes missed.');

  const walk = ({ game }) => {
    game.run('teleport 0 4 5');
    game.hold('forward', TICKS / 2);
    game.hold('back', TICKS / 2);
  };
  const play = await timeInterleaved({ fresh: () => walk(fresh), carved: () => walk(carved) }, { warmup: 5 });
  return {
    meshAllMs,
    firstStrokesMs: median(times.slice(50, 150)),
    lastStrokesMs: median(times.slice(-100)),
    tickMs: play.fresh / TICKS,
    carvedTickMs: play.carved / TICKS,
    triangles,
    carvedTriangles: carved.remesh(),
  };
}

export const runScaled = (scale) => run(STROKES * scale);
