import { fileURLToPath } from 'node:url';
import { build } from 'vite';

const inSource = (path) => JSON.stringify(fileURLToPath(new URL(`../../src/${path}`, import.meta.url)));

export const GENERATE = inSource('generate/index.ts');
export const SDF = inSource('sdf/index.ts');

export const USES_SOLVER = `import { rulesFromSides, solveTiles } from ${GENERATE};
export const result = solveTiles({ rules: rulesFromSides(['sea', 'land'], [2, 1], 4, () => ''), width: 8, height: 8 });`;

export const USES_MESHER = `import { box, meshShape, smoothUnion, sphere } from ${SDF};
export const result = meshShape(smoothUnion(0.3, sphere(1), box([1, 3, 1])), { resolution: 16 });`;

/** A consumer's minified build of a module: its code, lazy parts and all, and every file that the bundler read. */
export async function bundleOf(source) {
  let modules = [];
  const entry = {
    name: 'entry',
    resolveId: (id) => (id === 'entry' ? '\0entry' : undefined),
    load: (id) => (id === '\0entry' ? source : undefined),
    buildEnd() {
      modules = [...this.getModuleIds()];
    },
  };
  const rolldownOptions = {
    input: 'entry',
    external: [/^node:/],
    preserveEntrySignatures: 'strict',
    output: { codeSplitting: false },
  };
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    plugins: [entry],
    build: { write: false, modulePreload: false, rolldownOptions },
  });
  return { code: output[0].code, modules };
}
