import { InputError } from '../../core/errors.ts';
import { LIMITS } from '../../core/limits.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';

export interface ConsoleCall {
  stage: Stage;
  player: PlayerState;
  /** The words after the command's name. */
  words: readonly string[];
}

export interface ConsoleCommand {
  /** Its arguments, such as `X Y Z`. Those in brackets are optional and `…` allows more; calls with too few or too many are refused. */
  usage: string;
  help: string;
  /** What the game's rules must allow, besides the console itself. `nothing` works without even that. */
  needs?: 'spawn' | 'tools' | 'noclip' | 'nothing';
  /** What its first argument could be. */
  choices?(stage: Stage): readonly string[];
  /** Gives the answer to show, if any. Throws `InputError` to refuse. */
  run(call: ConsoleCall): string | undefined;
}

export function parseNumber(word: string, min: number = -LIMITS.coordinate, max: number = LIMITS.coordinate): number {
  const value = word === '' ? Number.NaN : Number(word);
  if (Number.isNaN(value)) throw new InputError(`Expected a number, but found ${JSON.stringify(word)}.`);
  if (value < min || value > max) throw new InputError(`Expected a number from ${min} to ${max}, but found ${word}.`);
  return value;
}

/** Short enough to read, and exact enough to paste back. */
export function formatNumber(value: number): string {
  return String(Number(value.toFixed(6)));
}
