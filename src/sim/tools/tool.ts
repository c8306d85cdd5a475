import type { Command } from '../command.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';

/** Something that a player holds. */
export interface Tool {
  /** Runs once per command, after the player has moved. `pressed` has the buttons that went down with it. */
  use(stage: Stage, player: PlayerState, command: Readonly<Command>, pressed: number): void;
  /** Runs when the player changes to another tool. */
  putAway?(stage: Stage, player: PlayerState): void;
}
