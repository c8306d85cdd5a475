import { Registry } from '../core/registry.ts';
import { listMdl } from '../layers/source/models/listing.ts';
import { registerRules } from '../sim/rules/registry.ts';
import { layerKinds, modelFormats } from '../world/registries.ts';
import type { WorldFile } from '../world/world-file.ts';

// The only list of what is built in. Each is a dynamic import, so a world downloads only what it uses.

layerKinds.add('blocks', { load: async () => (await import('../layers/blocks/index.ts')).blocksKind });
layerKinds.add('source', {
  load: async () => (await import('../layers/source/index.ts')).sourceKind,
  worldFiles: ['.bsp', '.bsp.bz2'],
  otherFiles: ['.vtf', '.vmt', '.vpk', '.gma', '.zip'],
});
layerKinds.add('voxel', {
  load: async () => (await import('../layers/voxel/index.ts')).voxelKind,
  worldFiles: ['.vox', '.schem', '.schematic', '.litematic', '.nbt'],
});

modelFormats.add('.glb', {
  createReader: async (files, runJob) => ({
    async read(path) {
      const source = await files.open(path);
      return source && { model: await (await import('../assets/gltf-model.ts')).readGlbModel(source, runJob) };
    },
  }),
});
modelFormats.add('.mdl', {
  createReader: async (files, runJob) =>
    (await import('../layers/source/models/mdl-reader.ts')).createMdlReader(files, runJob),
  mounted: { folder: 'models', listing: listMdl },
  companions: ['.vvd', '.vtx', '.phy', '.ani', '.vmt', '.vtf'],
  inspect: async (source, files) =>
    (await import('../layers/source/models/inspect-model.ts')).inspectMdl(source, files),
});

registerRules('jelly', async () => (await import('../games/jelly/rules.ts')).jellyRules);

export const builtInWorlds = new Registry<{ title: string; description: string; load(): Promise<WorldFile> }>('world');
builtInWorlds.add('yard', {
  title: 'The Yard',
  description: 'A sunny sandbox. Throw things, build a cart, swim, surf.',
  load: async () => (await import('../games/yard.ts')).yard,
});
builtInWorlds.add('hills', {
  title: 'Hills',
  description: 'Endless land of blocks. Dig, build, light a cave, watch the sun set.',
  load: async () => (await import('../games/hills.ts')).hills,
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
