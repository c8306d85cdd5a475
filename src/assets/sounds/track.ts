import { cos, exp, log, sin, TWO_PI } from '../../core/math.ts';
import { createRandom, type Random, randomBetween } from '../../core/random.ts';

export const SAMPLE_RATE = 32_000;
/** Every sound peaks here, and is played quieter. */
export const PEAK = 0.9;

/** Times are in seconds. A part rises over `attack`, then falls to about a third in each `decay`. */
export interface Envelope {
  at?: number;
  attack?: number;
  decay: number;
  gain?: number;
}

/** In hertz. It starts at `from` and settles on `to`, about two thirds of the way in each `glide` seconds. */
export interface Pitch {
  from: number;
  to?: number;
  glide?: number;
}

const FADE_IN = 0.0005;
const FADE_OUT = 0.03;
/** A part ends once it has fallen for this many of its decays. */
const DECAYS = 8;
/** Per sample: how fast a constant offset is drained. About 20 Hz. */
const DRAIN = 0.004;

/** A sound being put together from tones and noise. The same seed gives the same samples on every host. */
export class Track {
  readonly #samples: Float32Array;
  readonly #random: Random;

  constructor(seconds: number, seed: number) {
    this.#samples = new Float32Array(Math.round(seconds * SAMPLE_RATE));
    this.#random = createRandom(seed);
  }

  between(low: number, high: number): number {
    return randomBetween(this.#random, low, high);
  }

  /** A sine wave. With `overtones`, also its multiples at those strengths, from the second on. */
  tone(options: Pitch & Envelope & { overtones?: readonly number[] }): this {
    const { overtones = [] } = options;
    let [sine, cosine] = [0, 1];
    return this.#add(options, (turnSine, turnCosine) => {
      const next = sine * turnCosine + cosine * turnSine;
      cosine = cosine * turnCosine - sine * turnSine;
      sine = next;
      let sum = sine;
      for (let n = 0, below = 0, harmonic = sine; n < overtones.length; n++) {
        const above = 2 * cosine * harmonic - below;
        below = harmonic;
        harmonic = above;
        sum += harmonic * overtones[n];
      }
      return sum;
    });
  }

  /** A band of noise around the pitch, narrower as `focus` grows. It is about as loud as a tone of the same gain. */
  noise(options: Pitch & Envelope & { focus?: number }): this {
    const { focus = 1 } = options;
    let [band, low] = [0, 0];
    return this.#add(options, (turnSine, turnCosine) => {
      const warp = turnSine / (1 + turnCosine);
      const high = (this.between(-1, 1) - (1 / focus + warp) * band - low) / (1 + warp * (warp + 1 / focus));
      const out = band + warp * high;
      band = out + warp * high;
      low += 2 * warp * out;
      return out / Math.sqrt(warp * focus);
    });
  }

  /** Calls `add` at random times that thin out over `seconds`, with a strength that dies away. */
  scatter(count: number, seconds: number, add: (at: number, strength: number) => void): this {
    for (let n = 0; n < count; n++) {
      const share = this.between(0, 1);
      add(share * share * seconds, (1 - 0.85 * share) * this.between(0.4, 1));
    }
    return this;
  }

  /** The samples, starting and ending in silence. */
  finish(): Float32Array<ArrayBuffer> {
    const last = this.#samples.length - 1;
    const fade = (n: number) => Math.min(1, n / (FADE_IN * SAMPLE_RATE), (last - n) / (FADE_OUT * SAMPLE_RATE));
    return normalized(this.#drained().map((sample, n) => sample * fade(n)));
  }

  /** The first `seconds`, with the rest of the track faded into their start, so that they repeat without a seam. */
  finishLoop(seconds: number): Float32Array<ArrayBuffer> {
    const samples = this.#drained();
    const length = Math.round(seconds * SAMPLE_RATE);
    const overlap = samples.length - length;
    for (let n = 0; n < overlap; n++) samples[n] += (samples[length + n] - samples[n]) * (1 - n / overlap);
    return normalized(samples.slice(0, length));
  }

  #drained(): Float32Array<ArrayBuffer> {
    let offset = 0;
    return this.#samples.map((sample) => {
      offset += (sample - offset) * DRAIN;
      return sample - offset;
    });
  }

  /** `next` gives one sample, from the sine and cosine of the angle that the pitch turns through in one sample. */
  #add(options: Pitch & Envelope, next: (turnSine: number, turnCosine: number) => number): this {
    const { at = 0, attack = 0.0008, decay, gain = 1, from, to = from, glide = decay } = options;
    const first = Math.round(at * SAMPLE_RATE);
    const count = Math.min(this.#samples.length - first, (attack + DECAYS * decay) * SAMPLE_RATE);
    const [fall, rising] = [exp(-1 / (decay * SAMPLE_RATE)), attack * SAMPLE_RATE];
    let [level, turnSine, turnCosine] = [gain, 0, 1];
    for (let n = 0; n < count; n++) {
      if (n === 0 || (from !== to && n % 16 === 0)) {
        const hertz = to * exp(log(from / to) * exp(-n / (glide * SAMPLE_RATE)));
        const turn = TWO_PI * Math.min(hertz / SAMPLE_RATE, 0.45);
        turnSine = sin(turn);
        turnCosine = cos(turn);
      }
      if (n > rising) level *= fall;
      this.#samples[first + n] += next(turnSine, turnCosine) * level * Math.min(n / rising, 1);
    }
    return this;
  }
}

function normalized(samples: Float32Array<ArrayBuffer>): Float32Array<ArrayBuffer> {
  const factor = PEAK / samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  return samples.map((sample) => sample * factor);
}
