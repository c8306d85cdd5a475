import { defineConfig } from 'vite';

// glTF-Transform imports these on demand, in a reader of disk files that the page never uses.
const rolldownOptions = { external: ['node:fs', 'node:path'] };

export default defineConfig({
  root: 'src/app',
  base: './',
  publicDir: false,
  worker: { format: 'es', rolldownOptions },
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    rolldownOptions,
    // Rapier carries its WebAssembly inside one 4.5 MB module.
    chunkSizeWarningLimit: 5000,
  },
});
