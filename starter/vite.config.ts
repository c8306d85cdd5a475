import { gameServer, rapierAsFile } from 'propyard/server';
import { defineConfig } from 'vite';

export default defineConfig({
  // So that the built site works from any folder of any host.
  base: './',
  plugins: [gameServer({ game: 'src/game.ts' }), rapierAsFile()],
  worker: { format: 'es' },
  build: { chunkSizeWarningLimit: 5000 },
});
