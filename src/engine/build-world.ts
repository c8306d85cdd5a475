import { blame, check, type Document } from '../core/document.ts';
import { sameWord } from '../core/schema.ts';
import { registeredRules } from '../sim/rules/registry.ts';
import type { Rules } from '../sim/rules/rules.ts';
import { settingsSchema } from '../sim/rules/settings.ts';
import { type WorldOrigin, worldOrigins } from '../sim/world-origin.ts';
import { WorldCatalog } from '../world/catalog.ts';
import { checkWorld } from '../world/check-world.ts';
import type { LayerContext } from '../world/layer.ts';
import { loadWorld } from '../world/load-world.ts';
import { ModelLoader, type OpenFile } from '../world/model-loader.ts';
import { checkLoadout, checkRulesWeapons, resolveWeapons } from '../world/weapon-files.ts';
import type { World } from '../world/world.ts';
import type { WorldFile } from '../world/world-file.ts';

async function loadRules(document: Document, choice: WorldFile['rules']): Promise<Rules> {
  if (choice === undefined) return {};
  const written = typeof choice === 'string' ? { name: choice } : choice;
  const source = blame(document, ['rules'], () => registeredRules.get(written.name));
  const rules = typeof source === 'function' ? await source() : source;
  const { name: _, ...settings } = check(document, settingsSchema(rules.settings), written, ['rules']);
  return rules.settings ? { ...rules, state: () => rules.state?.(settings) } : rules;
}

/** Checks a world file and loads its rules, which may bring models of their own. */
export async function prepareWorld(document: Document, loader: ModelLoader) {
  const checked = await checkWorld(document);
  const rules = await loadRules(document, checked.definition.rules);
  const catalog = new WorldCatalog(loader);
  for (const [key, model] of Object.entries(rules.models ?? {})) catalog.addModel(key, model);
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
  const { world, weapons: written } = await loadWorld({ name, document, checked, catalog }, context);
  const isKept = (key: string) => !sameWord(key, 'props') && !sameWord(key, 'models');
  const part = (kept: boolean) =>
    Object.fromEntries(Object.entries(document.data as object).filter(([key]) => isKept(key) === kept));
  const wish = checked.definition.rules === undefined && world.layers.find(({ layer }) => layer.rules)?.layer.rules;
  try {
    const chosen = wish ? await loadRules(document, wish) : rules;
    const weapons = resolveWeapons([...checkRulesWeapons(chosen.weapons), ...written]);
    checkLoadout(document, checked.definition, [...weapons.keys()]);
    const { loadout, combat } = checked.definition;
    const origin = { file: part(true), omitted: part(false), rules: chosen, weapons, loadout, combat };
    worldOrigins.set(world, origin);
    return { world, origin };
  } catch (error) {
    world.dispose();
    throw error;
  }
}
