import type { Model } from '../assets/model.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { World } from '../world/world.ts';
import type { BlockAim } from './blocks/block-aim-types.ts';
import type { Casts } from './cast-types.ts';
import type { Command } from './command.ts';
import type { SimulationEvent } from './events.ts';
import type { Hud, RulesSummary } from './rules/rules.ts';
import type { PlayerState, PropState, SimulationState } from './state.ts';
import type { AimedAt } from './use.ts';

/** A world in play. The same commands give the same `hash` on every host. */
export interface Simulation extends Casts {
  readonly world: World;
  /** Live: it changes with each step. Read it, copy what you keep, and change it only through commands. */
  readonly state: Readonly<SimulationState>;
  /** What the last `step` or `apply` caused. */
  readonly events: readonly SimulationEvent[];

  /** What the world's game allows, and how it wants to be shown. A world with no rules allows everything. */
  readonly rules: RulesSummary;

  /** Puts a new player at a spawn and gives their id. In a loaded save, the saved players are handed out first, but no bot. */
  addPlayer(): number;
  removePlayer(id: number): void;
  /** Throws if there is no such player. */
  player(id: number): Readonly<PlayerState>;
  prop(id: string): Readonly<PropState> | undefined;
  /** The model that a prop names. */
  model(name: string): Model;

  /** Advances one tick. Each command moves its player by one tick, so a player with none stays as they are. */
  step(commands?: readonly Command[]): void;
  /** Takes a command's view and console lines with no time passing. */
  apply(command: Command): void;
  /**
   * Changes a prop's momentum by `impulse`, in newton seconds, at a point in the world or else at its centre.
   * A mover or a frozen prop cannot take one: that gives false, and a `warning` event.
   */
  applyImpulse(prop: string, impulse: Readonly<Vec3>, point?: Readonly<Vec3>): boolean;
  /** What that player is looking at, and what they could do with it. */
  aim(player: number): AimedAt;
  /** What that player's blocks tool would do now. Undefined unless it is in their hand. */
  blockAim(player: number): BlockAim | undefined;
  /** Where an entity is now, wherever its parent has carried it. Undefined for one that has no place. */
  entityPosition(id: string): Vec3 | undefined;
  /** What the game's rules want on that player's screen. */
  hud(player: number): Hud;
  /** Whole console lines that the text could become, for a console's Tab key. */
  complete(text: string): string[];
  /** 16 hex digits that identify the state. */
  hash(): string;
  dispose(): void;
}
