import type { QualityLevel } from './view-settings.ts';

const MEGABYTE = 1 << 20;

export interface QualityLimits {
  pixelRatio: number;
  /** In the whole picture. */
  pixels: number;
  textureBytes: number;
  /** Texels across a shadow map. */
  shadowSize: number;
  ssao: boolean;
  /** Metres, in an endless world. */
  viewDistance: number;
}

export const QUALITY_LIMITS: Readonly<Record<QualityLevel, QualityLimits>> = {
  low: {
    pixelRatio: 1,
    pixels: 1280 * 720,
    textureBytes: 256 * MEGABYTE,
    shadowSize: 1024,
    ssao: false,
    viewDistance: 112,
  },
  medium: {
    pixelRatio: 1.5,
    pixels: Infinity,
    textureBytes: Infinity,
    shadowSize: 2048,
    ssao: false,
    viewDistance: 240,
  },
  high: { pixelRatio: 2, pixels: Infinity, textureBytes: Infinity, shadowSize: 2048, ssao: true, viewDistance: 352 },
};

const LEVELS: readonly QualityLevel[] = ['low', 'medium', 'high'];
/** Frames are judged in spells of at least this many milliseconds, and this many frames. */
const SPELL = 1000;
const LEAST_FRAMES = 6;
/** A pause counts for no more than this many milliseconds towards a spell. */
const LONGEST_FRAME = 200;
/** In milliseconds: under 42 frames a second is slow and over 56 is fast. Between them nothing changes. */
const SLOW = 1000 / 42;
const FAST = 1000 / 56;
const SPELLS_TO_DROP = 2;
/** By how often the next level up has proved too slow. After the last entry it is not tried again. */
const SPELLS_TO_RISE = [5, 60];

/** Chooses a quality from the times of frames. It has no clock of its own. */
export class QualityGovernor {
  #level = 1;
  readonly #failures = LEVELS.map(() => 0);
  readonly #intervals: number[] = [];
  #elapsed = 0;
  #lastFrame: number | undefined;
  /** Fast spells in a row, or slow ones if negative. */
  #streak = 0;
  /** The first spell at a level pays for its shaders and textures, and says nothing of it. */
  #isSettling = true;

  get level(): QualityLevel {
    return LEVELS[this.#level];
  }

  /** Notes a frame of live play, drawn at `now` milliseconds. */
  frame(now: number): void {
    const interval = now - (this.#lastFrame ?? now);
    this.#lastFrame = now;
    if (interval <= 0) return;
    this.#intervals.push(interval);
    this.#elapsed += Math.min(interval, LONGEST_FRAME);
    if (this.#elapsed < SPELL || this.#intervals.length < LEAST_FRAMES) return;
    if (this.#isSettling) this.#isSettling = false;
    else this.#judge(this.#intervals.sort((a, b) => a - b));
    this.#intervals.length = this.#elapsed = 0;
  }

  /** Notes that play was not live, so that the time until the next frame means nothing. */
  interrupt(): void {
    this.#lastFrame = undefined;
  }

  #judge(sorted: readonly number[]): void {
    if (sorted[sorted.length >> 1] > SLOW) this.#streak = Math.min(this.#streak, 0) - 1;
    else if (sorted[Math.floor(sorted.length * 0.8)] < FAST) this.#streak = Math.max(this.#streak, 0) + 1;
    else this.#streak = 0;

    if (this.#streak <= -SPELLS_TO_DROP && this.#level > 0) this.#failures[this.#level--]++;
    else if (this.#streak >= (SPELLS_TO_RISE[this.#failures[this.#level + 1]] ?? Infinity)) this.#level++;
    else return;
    this.#streak = 0;
    this.#isSettling = true;
  }
}
