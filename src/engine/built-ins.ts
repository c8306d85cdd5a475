import { Registry } from '../core/registry.ts';
import { layerKinds } from '../world/registries.ts';
import type { WorldFile } from '../world/world-file.ts';

// The only list of what is built in. Each is a dynamic import, so a world downloads only what it uses.

layerKinds.add('blocks', { load: async () => (await import('../layers/blocks/index.ts')).blocksKind });
layerKinds.add('source', {
  load: async () => (await import('../layers/source/index.ts')).sourceKind,
  worldFiles: ['.bsp', '.bsp.bz2'],
  otherFiles: ['.vtf', '.vmt', '.vpk'],
});

export const builtInWorlds = new Registry<() => Promise<WorldFile>>('world');
builtInWorlds.add('yard', async () => (await import('../games/yard.ts')).yard);

export function builtInWorldNames(): string[] {
  return builtInWorlds.names();
}
