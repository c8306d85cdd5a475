import { registeredRules } from '../../sim/rules/registry.ts';
import type { WorldChoice } from '../app-types.ts';

/** As far as can be told before the world has loaded, so that a game's page never shows the way to others. */
export function allowsStartScreen({ world, rules, game }: WorldChoice & { game?: string }): boolean {
  const choice = rules ?? game ?? (typeof world === 'object' ? world.rules : undefined);
  const found = choice && registeredRules.find(typeof choice === 'string' ? choice : choice.name);
  return typeof found !== 'object' || found.allow?.startScreen !== false;
}
