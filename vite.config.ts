import { defineConfig } from 'vite';

export default defineConfig({
  root: 'src/app',
  base: './',
  publicDir: false,
  worker: { format: 'es' },
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    // Rapier carries its WebAssembly inside one 4.5 MB module.
    chunkSizeWarningLimit: 5000,
  },
});
