import { blame, check, type Document, documentOf } from '../core/document.ts';
import { InputError } from '../core/errors.ts';
import { sameWord } from '../core/schema.ts';
import { vec3 } from '../core/vec3.ts';
import { registeredRules } from '../sim/rules/registry.ts';
import type { Rules } from '../sim/rules/rules.ts';
import { settingsSchema } from '../sim/rules/settings.ts';
import { type WorldOrigin, worldOrigins } from '../sim/world-origin.ts';
import { WorldCatalog } from '../world/catalog.ts';
import { checkWorld } from '../world/check-world.ts';
import type { LayerContext } from '../world/layer.ts';
import { loadWorld } from '../world/load-world.ts';
import { NO_LOOK } from '../world/look.ts';
import { ModelLoader, type OpenFile } from '../world/model-loader.ts';
import { layerKinds } from '../world/registries.ts';
import { UsedFiles } from '../world/used-files.ts';
import { checkLoadout, checkRulesWeapons, resolveWeapons } from '../world/weapon-files.ts';
import type { World } from '../world/world.ts';
import { TOOLS, type WorldFile } from '../world/world-file.ts';

async function loadRules(document: Document, choice: WorldFile['rules']): Promise<Rules> {
  if (choice === undefined) return {};
  const written = typeof choice === 'string' ? { name: choice } : choice;
  const source = blame(document, ['rules'], () => registeredRules.get(written.name));
  const rules = typeof source === 'function' ? await source() : source;
  const { name: _, ...settings } = check(document, settingsSchema(rules.settings), written, ['rules']);
  return rules.settings ? { ...rules, state: () => rules.state?.(settings) } : rules;
}

/** Every voxel layer gets a game's own blocks, and a world with no such layer gets an empty one. */
async function addOwnBlocks({ layers }: Awaited<ReturnType<typeof checkWorld>>, blocks: object): Promise<void> {
  const kind = await layerKinds.get('voxel').load();
  const own = check(documentOf({ blocks }, 'rules'), kind.schema) as { blocks: object };
  const voxels = layers.filter(({ name }) => name === 'voxel');
  for (const layer of voxels) {
    const options = layer.options as typeof own;
    layer.options = { ...options, blocks: { ...own.blocks, ...options.blocks } };
  }
  let id = 'built';
  while (layers.some((layer) => layer.id === id)) id += '-2';
  if (voxels.length === 0) layers.push({ id, name: 'voxel', kind, options: own, offset: vec3() });
}

/** Checks a world file and loads its rules, which may bring models of their own. */
export async function prepareWorld(document: Document, loader: ModelLoader) {
  const checked = await checkWorld(document);
  const rules = await loadRules(document, checked.definition.rules);
  const catalog = new WorldCatalog(loader);
  if (rules.blocks) await addOwnBlocks(checked, rules.blocks);
  for (const [key, model] of Object.entries(rules.models ?? {})) {
    if (typeof model !== 'string') catalog.addModel(key, model);
    else
      await catalog.addNamed(key, model).catch((error) => {
        const isUnplaced = error instanceof InputError && !error.file;
        throw isUnplaced ? documentOf(rules, 'rules').error(['models', key], error.problem) : error;
      });
  }
  for (const [key, assembly] of Object.entries(rules.assemblies ?? {})) catalog.addAssembly(key, assembly);
  return { checked, rules, catalog };
}

export async function buildWorld(
  name: string,
  document: Document,
  context: LayerContext,
  openOwn: OpenFile,
): Promise<{ world: World; origin: WorldOrigin }> {
  const { checked, rules, catalog } = await prepareWorld(
    document,
    new ModelLoader(openOwn, context.mounts, context.runJob),
  );
  const files = new UsedFiles();
  const { world, weapons: written } = await loadWorld({ name, document, checked, catalog, files }, context);
  const isKept = (key: string) => !sameWord(key, 'props') && !sameWord(key, 'models');
  const part = (kept: boolean) =>
    Object.fromEntries(Object.entries(document.data as object).filter(([key]) => isKept(key) === kept));
  const wish = checked.definition.rules === undefined && world.layers.find(({ layer }) => layer.rules)?.layer.rules;
  try {
    const chosen = wish ? await loadRules(document, wish) : rules;
    const weapons = resolveWeapons([...checkRulesWeapons(chosen.weapons), ...written]);
    const ownTools = Object.keys(chosen.tools ?? {});
    checkLoadout(document, checked.definition, [...weapons.keys()], ownTools);
    const look = !(chosen.avatars ?? chosen.viewmodels ?? chosen.sounds ?? chosen.music)
      ? NO_LOOK
      : await (await import('../world/load-look.ts')).loadLook(chosen, {
          catalog,
          movement: world.movement,
          holdable: [...TOOLS, ...ownTools, ...weapons.keys()],
          runJob: context.runJob,
          openFile: async (path) => files.add(path, await context.openFile(path)),
        });
    const { loadout, combat } = checked.definition;
    const origin = { file: part(true), omitted: part(false), rules: chosen, look, weapons, loadout, combat };
    worldOrigins.set(world, origin);
    return { world, origin };
  } catch (error) {
    world.dispose();
    throw error;
  }
}
