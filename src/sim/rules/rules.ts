import type { Assembly, Model } from '../../assets/model.ts';
import type { Vec3 } from '../../core/vec3.ts';
import type { EntityDefinition } from '../../world/entity-definition.ts';
import type { PropFile } from '../../world/prop-definition.ts';
import type { Casts } from '../cast-types.ts';
import type { Command } from '../command.ts';
import type { PlayerState, PropState } from '../state.ts';

/** Text for a player's screen. */
export interface Hud {
  /** Small, in a corner: a score, a clock. */
  stats?: readonly { label: string; value: string }[];
  /** One line that says what to do. */
  goal?: string;
  /** Large, in the middle. */
  banner?: { title: string; text?: string };
}

export interface RulesSummary {
  /** What players may use. The simulation refuses the rest. */
  allow: { spawn: boolean; tools: boolean; noclip: boolean; console: boolean };
  /** Without `camera`, the player chooses. */
  view: { camera?: 'first' | 'chase'; avatar: 'person' | 'jelly' };
}

type Player = Readonly<PlayerState>;

/** What rules can see and do. Everything here is deterministic. */
export interface Game<State> extends Casts {
  /** The rules' own plain data. It is hashed and saved with the rest. */
  state: State;
  readonly tick: number;
  /** Seconds since the world began. */
  readonly time: number;
  readonly players: readonly Player[];
  readonly props: readonly Readonly<PropState>[];
  /** As the world defines them, the layers' own included. */
  readonly entities: readonly EntityDefinition[];
  prop(id: string): Readonly<PropState> | undefined;
  /** The next seeded number in [0, 1). */
  random(): number;

  teleport(player: Player, position: Readonly<Vec3>, yaw?: number): void;
  respawn(player: Player): void;
  /** Adds to the player's velocity, in m/s. */
  launch(player: Player, velocity: Readonly<Vec3>): void;
  give(player: Player, tool: string): void;
  /** Hurts a player, or a prop that has health. A negative amount heals. */
  damage(target: Player | Readonly<PropState>, amount: number): void;
  /** Takes a prop as a world file would, and gives its id. */
  spawnProp(prop: PropFile): string;
  removeProp(id: string): void;
  applyImpulse(prop: string, impulse: Readonly<Vec3>, point?: Readonly<Vec3>): boolean;
  /** Sends an input to an entity, after `delay` seconds. */
  send(entity: string, input: string, options?: { value?: number | string; delay?: number; activator?: Player }): void;
  /** Shows words for a moment, to one player or to all. */
  say(text: string, player?: Player): void;
}

/** A game. It must be deterministic: use `game.random()` and `game.time`, never `Math.random` or a clock. */
export interface Rules<State = unknown> {
  /** The state of a new game: plain JSON data. */
  state?(): State;
  allow?: Partial<RulesSummary['allow']>;
  view?: Partial<RulesSummary['view']>;

  /** Once, in a new game; not when a save is loaded. */
  start?(game: Game<State>): void;
  tick?(game: Game<State>): void;
  join?(game: Game<State>, player: Player): void;
  leave?(game: Game<State>, player: Player): void;
  /** After joining, and after every respawn. */
  spawn?(game: Game<State>, player: Player): void;
  death?(game: Game<State>, player: Player): void;
  /** A player has entered the trigger with that id. */
  trigger?(game: Game<State>, player: Player, trigger: string): void;
  /** Damage is about to be dealt. Return a number to change how much. */
  // biome-ignore lint/suspicious/noConfusingVoidType: a handler that returns nothing leaves the damage alone.
  hit?(game: Game<State>, target: Player | Readonly<PropState>, amount: number): number | void;
  pickup?(game: Game<State>, player: Player, item: string, amount: number): void;
  /** A player sent the console line `message TEXT`. */
  message?(game: Game<State>, player: Player, text: string): void;
  /** Must change nothing: only hosts that draw call it. */
  hud?(game: Game<State>, player: Player): Hud;

  models?: Readonly<Record<string, Model>>;
  assemblies?: Readonly<Record<string, Assembly>>;
  /** Each runs once per command of a player who holds it. `pressed` has the `Button` bits that have just gone down. */
  tools?: Readonly<
    Record<string, (game: Game<State>, player: Player, command: Readonly<Command>, pressed: number) => void>
  >;
  /** Console commands. They work even where `allow.console` is false, and may return an answer. */
  commands?: Readonly<
    Record<string, (game: Game<State>, player: Player, words: readonly string[]) => string | undefined>
  >;
}
