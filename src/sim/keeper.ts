import type { Blueprint, PlayerState, PropState } from './state.ts';

/** What a server lets each player do to props. */
export interface Keeper {
  mayHandle(player: PlayerState, prop: PropState): boolean;
  /** Throws `InputError` if these would take the player past a limit. */
  checkRoom(player: PlayerState, more: Partial<Blueprint>): void;
}

export const NO_KEEPER: Keeper = { mayHandle: () => true, checkRoom() {} };
