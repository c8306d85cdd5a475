import type { Command } from '../command.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';

/** Something that a player holds. */
export interface Tool {
  /** Runs once per command, after the player has moved. `before` has the buttons of their previous command. */
  use(stage: Stage, player: PlayerState, command: Readonly<Command>, before: number): void;
  /** Runs when the player changes to another tool. */
  putAway?(stage: Stage, player: PlayerState): void;
}
