import { Registry } from '../core/registry.ts';
import { levelFileKind } from '../layers/level/file-kinds.ts';
import { isShapeFile, SHAPE_ENDINGS } from '../layers/sdf/file-kinds.ts';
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
layerKinds.add('gltf', {
  load: async () => (await import('../layers/gltf/index.ts')).gltfKind,
  worldFiles: ['.glb', '.gltf'],
});
layerKinds.add('level', {
  load: async () => (await import('../layers/level/index.ts')).levelKind,
  worldFiles: ['.rules.yaml', '.rules.yml', '.rules.json', '.tmx', '.tmj', '.ldtk', '.ldtkl'],
  otherFiles: ['.tsx', '.tsj'],
  recognises: async (source) => (await levelFileKind(source)) !== undefined,
});
const loadSdf = () => import('../layers/sdf/index.ts');
layerKinds.add('sdf', {
  load: async () => (await loadSdf()).sdfKind,
  worldFiles: SHAPE_ENDINGS,
  recognises: isShapeFile,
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
for (const ending of SHAPE_ENDINGS) {
  modelFormats.add(ending, {
    createReader: async (files, runJob) => (await loadSdf()).createShapeReader(files, runJob),
    companions: ['.png'],
    inspect: async (source, files) => (await loadSdf()).inspectShape(source, files),
  });
}

registerRules('jelly', async () => (await import('../games/jelly/rules.ts')).jellyRules);
registerRules('planet', async () => (await import('../games/planet/rules.ts')).planetRules);
registerRules('level', async () => (await import('../games/level-run.ts')).levelRules);
registerRules('sandbox', {});
registerRules('range', async () => (await import('../games/range/rules.ts')).rangeRules);
registerRules('deathmatch', async () => (await import('../games/deathmatch/rules.ts')).deathmatchRules);
registerRules('crypt', async () => (await import('../games/crypt/rules.ts')).cryptRules);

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
builtInWorlds.add('clay', {
  title: 'Clay',
  description: 'An island to carve and pile up, with slimes, lava, smoke and snow.',
  load: async () => (await import('../games/clay.ts')).clay,
});
builtInWorlds.add('range', {
  title: 'Range',
  description: 'Try every weapon on targets and walls, and tune its numbers as you shoot.',
  load: async () => (await import('../games/range/world.ts')).range,
});
builtInWorlds.add('planet', {
  title: 'Planet',
  description: 'One seed gives its colours, land, plants and creatures.',
  load: async () => (await import('../games/planet/world.ts')).firstPlanet(),
});
builtInWorlds.add('jelly', {
  title: 'Jelly',
  description: 'Hop a jelly cube across tiles in the sky to reach the flag.',
  load: async () => (await import('../games/jelly/world.ts')).jelly,
});
for (const [rules, title, description] of [
  ['crypt', 'Crypt', 'Torchlit halls, grown from one drawing. Slay the Slime King and get out alive.'],
  ['keep', 'Keep', 'Two locked gates, and their keys somewhere before them.'],
  ['mine', 'Mine', 'Ladders, ledges and a long way down.'],
  ['track', 'Track', 'One lap of a winding circuit, against the clock.'],
]) {
  const world: WorldFile = { version: 1, tool: 'hands', layers: [{ kind: 'level', id: rules, rules, seed: 1 }] };
  if (rules === 'crypt') world.rules = rules;
  builtInWorlds.add(rules, { title, description, load: async () => world });
}

export function listBuiltInWorlds(): { name: string; title: string; description: string }[] {
  return builtInWorlds.names().map((name) => {
    const { title, description } = builtInWorlds.get(name);
    return { name, title, description };
  });
}
