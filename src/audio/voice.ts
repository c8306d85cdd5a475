import { cloneVec3, type Vec3, vec3 } from '../core/vec3.ts';
import type { Cue } from './cues.ts';
import type { Ear } from './ear.ts';

/** In seconds: how fast a change is followed. A sudden one would click. */
const EASE = 0.02;
/** How far to one side a sound is ever panned. */
const WIDTH = 0.8;
/** In hertz: the treble of a sound close ahead. Distance, and the back of the head, dull it. */
const BRIGHT = 16_000;

const _direction = vec3();

/** One sound that is playing, or one loop. */
export class Voice {
  readonly #context: BaseAudioContext;
  readonly #source: AudioBufferSourceNode;
  readonly #filter: BiquadFilterNode;
  readonly #gain: GainNode;
  readonly #panner: StereoPannerNode;
  readonly #startsAt: number;
  #cue: Cue<string>;
  #position: Vec3 | undefined;
  #level = 0;
  #endsAt: number;

  constructor(
    output: AudioNode,
    buffer: AudioBuffer,
    cue: Cue<string>,
    ear: Ear,
    loop: boolean | { offset: number; loopStart?: number } = false,
  ) {
    const { context } = output;
    const { rate = 1 } = cue;
    const file = typeof loop === 'object' ? loop : undefined;
    this.#context = context;
    this.#cue = cue;
    this.#position = cue.position && cloneVec3(cue.position);
    this.#source = new AudioBufferSourceNode(context, {
      buffer,
      loop: loop === true || file?.loopStart !== undefined,
      loopStart: file?.loopStart ?? 0,
      loopEnd: buffer.duration,
      playbackRate: rate,
    });
    this.#filter = new BiquadFilterNode(context, { Q: -3 });
    this.#gain = new GainNode(context);
    this.#panner = new StereoPannerNode(context);
    this.#source.connect(this.#filter).connect(this.#gain).connect(this.#panner).connect(output);
    this.#source.onended = () => this.#panner.disconnect();
    this.#startsAt = context.currentTime;
    this.#endsAt = loop ? Infinity : this.#startsAt + buffer.duration / rate;
    this.#aim(ear, (parameter, value) => {
      parameter.value = value;
    });
    // A loop has no quiet start of its own. Each begins at another place, so that two do not sound as one.
    if (loop && file?.offset !== 0) this.#gain.gain.value = 0;
    this.#source.start(0, file?.offset ?? (loop ? Math.random() * buffer.duration : 0));
  }

  get isOver(): boolean {
    return this.#context.currentTime >= this.#endsAt;
  }

  get age(): number {
    return this.#context.currentTime - this.#startsAt;
  }

  get source(): string | undefined {
    return this.#cue.source;
  }

  /** Roughly how loud it is now, given that sounds die away. */
  get loudness(): number {
    return this.#level * (1 - this.age / (this.#endsAt - this.#startsAt)) ** 4;
  }

  /** Gives a loop its latest strength, pitch and place. */
  change(cue: Cue<string>): void {
    this.#cue = cue;
    this.#position = cue.position;
    this.#source.playbackRate.setTargetAtTime(cue.rate ?? 1, this.#context.currentTime, 3 * EASE);
  }

  follow(ear: Ear): void {
    this.#aim(ear, (parameter, value) => parameter.setTargetAtTime(value, this.#context.currentTime, EASE));
  }

  stop(): void {
    const now = this.#context.currentTime;
    this.#gain.gain.setTargetAtTime(0, now, EASE);
    this.#source.stop(now + 8 * EASE);
  }

  #aim(ear: Ear, set: (parameter: AudioParam, value: number) => void): void {
    const reach = ear.reach(this.#position, this.#cue.range);
    const { x, z } = ear.direction(_direction, this.#position);
    const treble = BRIGHT * (0.2 + 0.8 * Math.sqrt(reach)) * (1 - 0.7 * Math.max(z, 0));
    this.#level = this.#cue.gain * reach;
    set(this.#gain.gain, this.#level);
    set(this.#panner.pan, x * WIDTH);
    set(this.#filter.frequency, Math.min(treble, this.#context.sampleRate / 2));
  }
}
