import { Registry } from '../core/registry.ts';
import { registerRules } from '../sim/rules/registry.ts';
import { layerKinds, modelFormats } from '../world/registries.ts';
import type { WorldFile } from '../world/world-file.ts';

// The only list of what is built in. Each is a dynamic import, so a world downloads only what it uses.

layerKinds.add('blocks', { load: async () => (await import('../layers/blocks/index.ts')).blocksKind });
layerKinds.add('source', {
  load: async () => (await import('../layers/source/index.ts')).sourceKind,
  worldFiles: ['.bsp', '.bsp.bz2'],
  otherFiles: ['.vtf', '.vmt', '.vpk'],
});

modelFormats.add('.glb', async (source, runJob) =>
  (await import('../assets/gltf-model.ts')).readGlbModel(source, runJob),
);

registerRules('jelly', async () => (await import('../games/jelly/rules.ts')).jellyRules);

export const builtInWorlds = new Registry<{ title: string; description: string; load(): Promise<WorldFile> }>('world');
builtInWorlds.add('yard', {
  title: 'The Yard',
  description: 'A sunny sandbox. Throw things, build a cart, swim, surf.',
  load: async () => (await import('../games/yard.ts')).yard,
});
builtInWorlds.add('jelly', {
  title: 'Jelly',
  description: 'Hop a jelly cube across tiles in the sky to reach the flag.',
  load: async () => (await import('../games/jelly/world.ts')).jelly,
});

export function listBuiltInWorlds(): { name: string; title: string; description: string }[] {
  return builtInWorlds.names().map((name) => {
    const { title, description } = builtInWorlds.get(name);
    return { name, title, description };
  });
}
