import { Registry } from '../../core/registry.ts';
import type { Rules, RulesSummary } from './rules.ts';

type RulesSource = Rules | (() => Rules | Promise<Rules>);

export const registeredRules = new Registry<RulesSource>('game');

/** Makes `rules: name` available to world files. A function is called when a world first needs them. */
export function registerRules<State>(
  name: string,
  rules: Rules<State> | (() => Rules<State> | Promise<Rules<State>>),
): void {
  registeredRules.add(name, rules as RulesSource);
}

export function summarizeRules({ allow, view }: Rules): RulesSummary {
  return {
    allow: { spawn: true, tools: true, noclip: true, console: true, startScreen: true, ...allow },
    view: { avatar: 'person', ...view },
  };
}
