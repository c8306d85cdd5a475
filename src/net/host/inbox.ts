import type { Input, SeenCommand } from '../input.ts';

/** Commands that a player can catch up on at once after a stall. A longer silence is filled with idle ones. */
const MOST_CREDIT = 24;
/** Commands that may wait. Past this the oldest are dropped, and gain nothing. */
const MOST_WAITING = 64;
/** Commands kept back at most, to even out their arrival. */
const CUSHION = 3;
/** If commands have been left waiting in each of this many ticks, the cushion is thicker than it need be. */
const REVIEW_TICKS = 30;

export interface Numbered {
  sequence: number;
  command: SeenCommand;
}

/** One player's commands, handed out no faster than time passes. */
export class Inbox {
  /** The number of the last command that was run or dropped. */
  done = 0;
  readonly #waiting: Numbered[] = [];
  #newest = 0;
  #credit = 0;
  #ticksWithSpare = 0;

  get waiting(): number {
    return this.#waiting.length;
  }

  /** Whether the player has sent nothing for so long that time must pass for them anyway. */
  get isSilent(): boolean {
    return this.#credit >= MOST_CREDIT;
  }

  /** Forgets what is waiting. The next command may have any number. */
  reset(): void {
    this.#waiting.length = this.#newest = this.done = 0;
  }

  add({ sequence: first, commands }: Input): void {
    commands.forEach((command, index) => {
      if (first + index <= this.#newest) return;
      this.#newest = first + index;
      if (this.#waiting.push({ sequence: this.#newest, command }) > MOST_WAITING)
        this.done = this.#waiting.shift()!.sequence;
    });
  }

  /** The commands for this tick. */
  take(): Numbered[] {
    const waiting = this.#waiting;
    this.#credit = Math.min(this.#credit + 1, MOST_CREDIT);
    this.#ticksWithSpare = waiting.length > 1 ? this.#ticksWithSpare + 1 : 0;
    const thins = this.#ticksWithSpare >= REVIEW_TICKS;
    if (thins) this.#ticksWithSpare = 0;
    const taken = waiting.splice(0, Math.min(Math.max(thins ? 2 : 1, waiting.length - CUSHION), this.#credit));
    this.#credit -= taken.length;
    this.done = taken.at(-1)?.sequence ?? this.done;
    return taken;
  }
}
