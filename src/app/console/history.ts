import { recall, remember } from '../storage.ts';

const KEY = 'history';
const MAX_LINES = 200;

/** The lines typed so far, kept across reloads, and a cursor for the arrow keys. */
export class History {
  #lines: string[];
  #cursor: number;
  /** What was being typed before the first step back. */
  #draft = '';

  constructor() {
    const stored = recall(KEY);
    this.#lines = Array.isArray(stored) ? stored.filter((line) => typeof line === 'string') : [];
    this.#cursor = this.#lines.length;
  }

  add(line: string): void {
    this.#lines = [...this.#lines.filter((earlier) => earlier !== line), line].slice(-MAX_LINES);
    this.#cursor = this.#lines.length;
    remember(KEY, this.#lines);
  }

  /** Steps to an older (−1) or newer (1) line from the text now in the box, and gives the text to show. */
  browse(step: -1 | 1, current: string): string {
    if (this.#cursor === this.#lines.length) this.#draft = current;
    this.#cursor = Math.max(0, Math.min(this.#lines.length, this.#cursor + step));
    return this.#lines[this.#cursor] ?? this.#draft;
  }
}
