import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vite';
import { pruneWasm, UNUSED_RAPIER } from './scripts/prune-wasm.js';
import { rapierAsFile } from './src/server/games/rapier-plugin.ts';

const inApp = (path: string) => fileURLToPath(new URL(`src/app/${path}`, import.meta.url));

/** Vite bundles each worker apart, with its own copy of the engine. This way they use the page's files. */
function sharedWorkers(): Plugin {
  const WORKER = /new URL\('(\.\/[\w-]*worker)\.js', import\.meta\.url\)/;
  return {
    name: 'shared-workers',
    enforce: 'pre',
    apply: 'build',
    async transform(code, importer) {
      const [address, path] = WORKER.exec(code) ?? [];
      if (!address) return undefined;
      const { id } = (await this.resolve(`${path}.ts`, importer))!;
      return code.replace(address, `import.meta.ROLLUP_FILE_URL_${this.emitFile({ type: 'chunk', id })}`);
    },
  };
}

export default defineConfig({
  root: 'src/app',
  base: './',
  publicDir: false,
  plugins: [rapierAsFile((wasm) => pruneWasm(wasm, (name) => !UNUSED_RAPIER.test(name))), sharedWorkers()],
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    // Preloading adds links to the document, which a worker does not have.
    modulePreload: {
      polyfill: false,
      resolveDependencies: (_file, files, { hostType }) => (hostType === 'html' ? files : []),
    },
    rolldownOptions: {
      input: [inApp('index.html'), inApp('labs.html')],
      // glTF-Transform imports these on demand, in a reader of disk files that the page never uses.
      external: ['node:fs', 'node:path'],
    },
    chunkSizeWarningLimit: 1000,
  },
});
