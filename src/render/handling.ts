import { Button } from '../sim/command.ts';
import type { PlayerState } from '../sim/state.ts';

const TRIGGERS = ['fire', 'altfire', 'reload'] as const;

export type HandAction = 'draw' | (typeof TRIGGERS)[number];

/** The last thing that a player did with what they hold. Times are seconds of simulation. */
export interface Gesture {
  action: HandAction;
  start: number;
  /** Infinity while its button is down. */
  end: number;
}

/** Follows each player's hands from tick to tick, so that no press between two frames is missed. */
export class Handling {
  readonly #hands = new WeakMap<PlayerState, { tool: string; buttons: number; gesture?: Gesture }>();

  record(players: readonly PlayerState[], time: number): void {
    for (const player of players) {
      const { tool, buttons } = player;
      const hand = this.#hands.get(player) ?? { tool, buttons };
      const { gesture } = hand;
      if (gesture && gesture.action !== 'draw' && !(buttons & Button[gesture.action]))
        gesture.end = Math.min(gesture.end, time);
      const pressed = TRIGGERS.find((action) => buttons & ~hand.buttons & Button[action]);
      if (tool !== hand.tool) hand.gesture = { action: 'draw', start: time, end: time };
      else if (pressed) hand.gesture = { action: pressed, start: time, end: Infinity };
      hand.tool = tool;
      hand.buttons = buttons;
      this.#hands.set(player, hand);
    }
  }

  gestureOf(player: PlayerState): Gesture | undefined {
    return this.#hands.get(player)?.gesture;
  }
}
