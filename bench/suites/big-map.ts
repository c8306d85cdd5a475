// A generated map as large as the format allows: how load time grows, peak memory, draw calls, and moving in it.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { bytesSource, inspectFile } from '../../src/engine/index.ts';
import { openModule } from '../../test/support/browser.ts';
import { openCorpusMap } from '../../test/support/corpus-map.ts';
import { check, timeGrowth, timeInterleaved } from '../measure.ts';
import { loadWholeMap } from '../scenes/load-map.ts';
import { writeTownMap, writeTownShare } from '../scenes/town-map.ts';
import { measureOn } from './move.ts';

const FACTS = {
  faces: 60_000,
  brushes: 8000,
  displacements: 2000,
  staticProps: 4000,
  staticPropModels: 50,
  materials: 200,
};
/** Two for each flat face, and 128 for each displacement. */
const TRIANGLES = 58_000 * 2 + 2000 * 128;

async function checkLoad(bytes, share) {
  const facts = await inspectFile(bytesSource('town.bsp', bytes));
  for (const [key, count] of Object.entries(FACTS))
    check(facts[key] === count * share, `The map has ${facts[key]} ${key}.`);
  const { meshes, scatters, missing } = (await loadWholeMap(bytes)).geometry;
  const triangles = meshes.reduce((sum, { indices }) => sum + indices.length / 3, 0);
  check(triangles === TRIANGLES * share, `It has ${triangles} triangles.`);
  check(
    meshes.every(({ material, lightmap }) => material.texture && lightmap) && missing.length === 0,
    'Some of it has no texture or no light.',
  );
  check(
    scatters.flatMap(({ copies }) => copies).length === FACTS.staticProps * share,
    'Some static props are not drawn.',
  );
}

async function countDrawCalls(file) {
  const { page, problems, close } = await openModule(
    new URL('../scenes/draw-calls-page.ts', import.meta.url),
    undefined,
    { 'town.bsp': file },
  );
  try {
    const figures = await page.evaluate("subject.countDrawCalls('/town.bsp')");
    check(problems.length === 0 && figures.trianglesDrawn > 20_000, `The frame is not whole. ${problems}`);
    return figures;
  } finally {
    await close();
  }
}

export async function run() {
  const big = writeTownMap({ columns: 50, rows: 40, materials: 200, models: 50 });
  const small = writeTownMap({ columns: 20, rows: 10, materials: 20, models: 5 });
  await checkLoad(big, 1);
  await checkLoad(small, 0.1);
  const times = await timeInterleaved(
    { big: () => loadWholeMap(big), small: () => loadWholeMap(small) },
    { warmup: 1, rounds: 5 },
  );

  const folder = mkdtempSync(join(tmpdir(), 'propyard-bench-'));
  try {
    const file = join(folder, 'town.bsp');
    writeFileSync(file, big);
    const script = fileURLToPath(new URL('../scenes/peak-memory.ts', import.meta.url));
    const peak = Number(execFileSync(process.execPath, [...process.execArgv, '--expose-gc', script, file]));
    const { moveSpeedup, raySpeedup } = await measureOn(await openCorpusMap('town.bsp', big), { warmup: 2, rounds: 5 });
    return {
      growth: times.big / times.small,
      memoryRatio: peak / big.length,
      ...(await countDrawCalls(file)),
      moveSpeedup,
      raySpeedup,
      loadMs: times.big,
      megabytes: big.length / 1e6,
    };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** No map can be larger than the usual one, so that is set against a share of it. */
export async function runScaled(scale) {
  const [usual, large] = [scale, 1].map(writeTownShare);
  return timeGrowth(
    () => loadWholeMap(usual),
    () => loadWholeMap(large),
    { warmup: 1, rounds: 5 },
  );
}
