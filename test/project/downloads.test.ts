import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { pruneWasm, UNUSED_RAPIER } from '../../scripts/prune-wasm.js';
import { rapierAsFile } from '../../src/server/games/rapier-plugin.ts';
import { bundleOf, USES_MESHER, USES_SOLVER } from '../support/bundle.ts';

const inRoot = (path) => new URL(`../../${path}`, import.meta.url);
const RAPIER = 'node_modules/@dimforge/rapier3d-deterministic-compat/dist/';

test.each([
  ['generate', USES_SOLVER, 40],
  ['sdf', USES_MESHER, 30],
])('propyard/%s is small, and nothing in it leads to three.js or Rapier', async (name, source, most) => {
  const { code, modules } = await bundleOf(source);
  expect(modules.filter((id) => id.includes(`/src/${name}/`)).length).toBeGreaterThan(15);
  expect(modules.filter((id) => /node_modules\/(three|@dimforge)/.test(id))).toEqual([]);
  expect(gzipSync(code).length / 1000).toBeLessThan(most);
});

test("the plugin lifts Rapier's own .wasm out of its module", () => {
  const file = inRoot(`${RAPIER}rapier.mjs`);
  const emitted = [];
  const bundler = { emitFile: ({ source }) => emitted.push(source) };
  const { code } = rapierAsFile().transform.call(bundler, readFileSync(file, 'utf8'), file.pathname);
  expect(code.length).toBeLessThan(400_000);
  expect(readFileSync(inRoot(`${RAPIER}rapier_wasm3d_bg.wasm`)).equals(emitted[0])).toBe(true);
});

test('pruning keeps what a wanted export calls, and traps in the rest', () => {
  const name = (letter) => [1, letter.charCodeAt(0), 0];
  // a calls the third function, which gives 7; b gives 9.
  // biome-ignore format: a row is a section
  const bytes = Uint8Array.of(
    0, 97, 115, 109, 1, 0, 0, 0,
    1, 5, 1, 0x60, 0, 1, 0x7f,
    3, 4, 3, 0, 0, 0,
    7, 9, 2, ...name('a'), 0, ...name('b'), 1,
    10, 16, 3, 4, 0, 0x10, 2, 0x0b, 4, 0, 0x41, 9, 0x0b, 4, 0, 0x41, 7, 0x0b,
  );
  const exportsOf = (wasm) => new WebAssembly.Instance(new WebAssembly.Module(wasm)).exports;
  const { a, b } = exportsOf(pruneWasm(bytes, (exported) => exported === 'a'));
  expect([a(), exportsOf(bytes).b()]).toEqual([7, 9]);
  expect(b).toThrow(WebAssembly.RuntimeError);
});

test('the simulation uses none of the Rapier that the page goes without', () => {
  const uses = /takeSnapshot|restoreSnapshot|debugRender|(Character|Vehicle|Pid)Controller|serializationPipeline/;
  const files = readdirSync(inRoot('src/sim'), { recursive: true }).filter((path) => path.endsWith('.ts'));
  expect(files.filter((path) => uses.test(readFileSync(inRoot(`src/sim/${path}`), 'utf8')))).toEqual([]);
  expect(
    ['rawserializationpipeline_serializeAll', 'rawserializationpipeline_new'].map((name) => UNUSED_RAPIER.test(name)),
  ).toEqual([true, false]);
});
