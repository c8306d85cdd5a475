import { registerRules } from '../sim/rules/registry.ts';
import type { Rules } from '../sim/rules/rules.ts';
import type { WorldFile } from '../world/world-file.ts';

/** A whole game: its rules, and the world that they are played in. */
export interface GameDefinition<State = unknown> extends Rules<State> {
  /** What saves and servers know it by. `game` by default. */
  name?: string;
  /** A world file's keys. Paths are from the module's folder. Without it, the game is played in a world that is named. */
  world?: Omit<WorldFile, 'version' | 'rules'>;
}

/** Registers a game's rules, and gives its world, which `openWorld` and `startApp` take as it is. */
export function defineGame<State>({
  name = 'game',
  world,
  ...rules
}: GameDefinition<State>): WorldFile & { rules: string } {
  registerRules(name, rules);
  return { version: 1, name, ...world, rules: name };
}
