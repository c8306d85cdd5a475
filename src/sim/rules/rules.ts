import type { Assembly, Model } from '../../assets/model.ts';
import type { Vec3 } from '../../core/vec3.ts';
import type { EntityDefinition } from '../../world/entity-definition.ts';
import type { Spawn } from '../../world/layer.ts';
import type { LookFiles } from '../../world/look-definition.ts';
import type { PropFile } from '../../world/prop-definition.ts';
import type { WeaponFile } from '../../world/weapon-definition.ts';
import type { BotGame } from '../bots/bot-game.ts';
import type { Casts } from '../cast-types.ts';
import type { Command } from '../command.ts';
import type { PickupFile } from '../entities/loose-pickups.ts';
import type { GooGame } from '../goo/goo-game-types.ts';
import type { PlayerState, PropState } from '../state.ts';
import type { CombatGame } from '../weapons/combat-game.ts';
import type { Harm, Strike } from '../weapons/combat-types.ts';
import type { BlockGame } from './block-game.ts';
import type { Hud } from './hud.ts';
import type { SoundOptions } from './play-sound.ts';
import type { Settings, SettingValue } from './settings.ts';

export type { Hud };

export interface RulesSummary {
  /** What players may use. The simulation refuses the rest. `startScreen` is every way to another world or game. */
  allow: { spawn: boolean; tools: boolean; noclip: boolean; console: boolean; startScreen: boolean };
  /** Without `camera`, the player chooses. */
  view: { camera?: 'first' | 'chase'; avatar: 'person' | 'jelly' };
}

type Player = Readonly<PlayerState>;

/** What rules can see and do. Everything here is deterministic. */
export interface Game<State> extends BlockGame, BotGame, CombatGame, GooGame, Casts {
  /** The rules' own plain data. It is hashed and saved with the rest. */
  state: State;
  readonly tick: number;
  /** Seconds since the world began. */
  readonly time: number;
  readonly players: readonly Player[];
  readonly props: readonly Readonly<PropState>[];
  /** As the world defines them, the layers' own included. */
  readonly entities: readonly EntityDefinition[];
  readonly spawns: readonly Spawn[];
  prop(id: string): Readonly<PropState> | undefined;
  /** The next seeded number in [0, 1). */
  random(): number;

  teleport(player: Player, position: Readonly<Vec3>, yaw?: number): void;
  respawn(player: Player): void;
  /** Adds to the player's velocity, in m/s. */
  launch(player: Player, velocity: Readonly<Vec3>): void;
  /** Puts a tool or a weapon in the player's hand. With `hold: false`, a weapon is only added to what they own. */
  give(player: Player, tool: string, options?: { hold?: boolean }): void;
  /** Hurts a player, or a prop that has health. A negative amount heals. */
  damage(target: Player | Readonly<PropState>, amount: number, harm?: Partial<Harm>): void;
  /** Takes a prop as a world file would, and gives its id. */
  spawnProp(prop: PropFile): string;
  removeProp(id: string): void;
  /** Takes `at`, `item`, `amount`, `model` and `respawn` as a pickup entity would, and gives its id. */
  spawnPickup(pickup: PickupFile): string;
  removePickup(id: string): void;
  /** Asks the host to open the world again, with this seed for its generated levels. */
  reseed(seed: number): void;
  applyImpulse(prop: string, impulse: Readonly<Vec3>, point?: Readonly<Vec3>): boolean;
  /** Sends an input to an entity, after `delay` seconds. */
  send(entity: string, input: string, options?: { value?: number | string; delay?: number; activator?: Player }): void;
  /** Shows words for a moment, to one player or to all. */
  say(text: string, player?: Player): void;
  /** Plays one of the game's `sounds`. */
  playSound(name: string, options?: SoundOptions): void;
}

/** A game. It must be deterministic: use `game.random()` and `game.time`, never `Math.random` or a clock. */
export interface Rules<State = unknown> extends LookFiles {
  /** What may be chosen about a game, by name. */
  settings?: Settings;
  /** The state of a new game: plain JSON data. It gets the value of each of the `settings`. */
  state?(settings?: Readonly<Record<string, SettingValue | undefined>>): State;
  /** Whether a save's state is one that the handlers can go on with, for the players of those ids. If not, it is refused. */
  isState?(saved: unknown, players: readonly number[]): boolean;
  allow?: Partial<RulesSummary['allow']>;
  view?: Partial<RulesSummary['view']>;

  /** Once, in a new game; not when a save is loaded. */
  start?(game: Game<State>): void;
  tick?(game: Game<State>): void;
  join?(game: Game<State>, player: Player): void;
  leave?(game: Game<State>, player: Player): void;
  /** After joining, and after every respawn. */
  spawn?(game: Game<State>, player: Player): void;
  death?(game: Game<State>, player: Player, harm: Readonly<Harm>): void;
  /** Where a player is about to spawn. Undefined leaves it to the world. */
  spawnPoint?(game: Game<State>, player: Player): Spawn | undefined;
  /** Seconds until a player who has just died returns. Infinity waits for `game.respawn`. */
  respawnDelay?(game: Game<State>, player: Player, harm: Readonly<Harm>): number | undefined;
  /** A player has fired, before anything is struck. */
  shot?(game: Game<State>, player: Player, weapon: string): void;
  /** A bullet, a blow or a projectile has met something, walls included. Its damage comes next. */
  strike?(game: Game<State>, strike: Readonly<Strike>): void;
  /** The last piece of the slimes with that `name` has died. */
  slimeDeath?(game: Game<State>, name: string, killer?: Player): void;
  /** A player has entered the trigger with that id. */
  trigger?(game: Game<State>, player: Player, trigger: string): void;
  /** Damage is about to be dealt. Return a number to change how much. */
  // biome-ignore lint/suspicious/noConfusingVoidType: a handler that returns nothing leaves the damage alone.
  hit?(game: Game<State>, target: Player | Readonly<PropState>, amount: number, harm: Readonly<Harm>): number | void;
  pickup?(game: Game<State>, player: Player, item: string, amount: number): void;
  /** A player sent the console line `message TEXT`. */
  message?(game: Game<State>, player: Player, text: string): void;
  /** Must change nothing: only hosts that draw call it. */
  hud?(game: Game<State>, player: Player): Hud;

  /** New weapons, or changes to the built-in ones. */
  weapons?: readonly WeaponFile[];
  /** More things to spawn: each a model, or the path of its file. */
  models?: Readonly<Record<string, Model | string>>;
  /** More blocks, each as a voxel layer's `blocks` has it. A world with no voxel layer gets an empty one. */
  blocks?: Readonly<Record<string, Readonly<Record<string, unknown>>>>;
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
