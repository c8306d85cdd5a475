import { type LoopName, renderLoop, renderSound, SAMPLE_RATE, type SoundName } from '../assets/sounds/index.ts';
import type { Cue } from './cues.ts';
import type { Ear } from './ear.ts';
import { Voice } from './voice.ts';
import type { FileCue } from './world-sounds.ts';

const MOST_VOICES = 24;
const MOST_LOOPS = 8;
const MOST_FILES = 16;
/** New sounds in one tick. A pile that collapses is heard by its loudest few. */
const MOST_STARTS = 6;
/** Below this, a sound is not worth a voice. */
const FAINTEST = 0.004;
/** Seconds before one source is heard again. */
const REST = 0.07;
/** Sounds that repeat often come in this many takes, each played a little sharp or flat. */
const TAKES = 3;
const DETUNE = 0.05;
/** In hertz: all that is heard under water. */
const MUFFLED = 550;
/** Seconds that a change of volume takes, about. */
const EASE = 0.015;
/** The loudest sum that the limiter's curve covers; anything above is held at the top. */
const HEADROOM = 8;

/** Leaves quiet sound as it is, and bends loud sound over below full scale. */
function createLimiter(context: BaseAudioContext): WaveShaperNode {
  const curve = Float32Array.from({ length: 4097 }, (_, n) => 0.97 * Math.tanh((n / 2048 - 1) * HEADROOM));
  return new WaveShaperNode(context, { curve });
}

/** The voices that are playing, and what they all pass through. */
export class Mixer {
  readonly #context: BaseAudioContext;
  readonly #ear: Ear;
  readonly #muffler: BiquadFilterNode;
  readonly #sum: GainNode;
  readonly #volume: GainNode;
  readonly #buffers = new Map<string, AudioBuffer>();
  readonly #loops = new Map<string, Voice>();
  readonly #files = new Map<string, Voice>();
  #voices: Voice[] = [];
  #played = 0;
  #isUnderwater = false;

  constructor(context: BaseAudioContext, ear: Ear, volume: number) {
    this.#context = context;
    this.#ear = ear;
    this.#muffler = new BiquadFilterNode(context, { frequency: context.sampleRate / 2, Q: -3 });
    this.#volume = new GainNode(context, { gain: volume });
    this.#sum = new GainNode(context, { gain: 1 / HEADROOM });
    this.#muffler
      .connect(new DynamicsCompressorNode(context, { threshold: -8, knee: 6, ratio: 10, attack: 0.002, release: 0.15 }))
      .connect(this.#sum)
      .connect(createLimiter(context))
      .connect(this.#volume)
      .connect(context.destination);
  }

  /** Where music joins: under the one volume, but neither muffled nor pumped by gunfire. */
  get musicInput(): AudioNode {
    return this.#sum;
  }

  setVolume(volume: number): void {
    this.#volume.gain.setTargetAtTime(volume, this.#context.currentTime, EASE);
  }

  setUnderwater(isUnderwater: boolean): void {
    if (isUnderwater === this.#isUnderwater) return;
    this.#isUnderwater = isUnderwater;
    const { sampleRate, currentTime } = this.#context;
    this.#muffler.frequency.setTargetAtTime(
      isUnderwater ? MUFFLED : sampleRate / 2,
      currentTime,
      isUnderwater ? 0.02 : 0.15,
    );
  }

  /** Starts the loudest of one tick's sounds. */
  play(cues: readonly Cue<string>[]): void {
    this.#voices = this.#voices.filter((voice) => !voice.isOver);
    const started: Cue<string>[] = [];
    for (const { cue, level } of this.#loudestFirst(cues)) {
      if (started.length === MOST_STARTS) break;
      const { sound, source, rate = 1 } = cue;
      // Only sounds on surfaces vary. Copies of any other would add up to one loud sound.
      const varies = sound.includes('/');
      if (!varies && started.some((other) => other.sound === sound)) continue;
      if (
        source &&
        this.#voices.some((voice) => voice.source === source && voice.age < REST && voice.loudness > level / 8)
      )
        continue;
      if (!this.#makeRoom(level)) break;
      const take = varies ? this.#played++ % TAKES : 0;
      const buffer = cue.buffer ?? this.#buffer(`${sound} ${take}`, () => renderSound(sound as SoundName, take));
      const detune = varies ? 1 + DETUNE * (2 * Math.random() - 1) : 1;
      this.#voices.push(new Voice(this.#muffler, buffer, { ...cue, rate: rate * detune }, this.#ear));
      started.push(cue);
    }
  }

  /** Keeps the loudest of these loops going, and fades out all others. */
  sustain(cues: readonly Cue<LoopName>[]): void {
    this.#keep(this.#loops, cues, MOST_LOOPS, (cue) => {
      const buffer = this.#buffer(cue.sound, () => renderLoop(cue.sound));
      return new Voice(this.#muffler, buffer, cue, this.#ear, true);
    });
  }

  /** The same for the world's own files, whether or not they loop. */
  sustainFiles(cues: readonly FileCue[]): void {
    this.#keep(this.#files, cues, MOST_FILES, (cue) => new Voice(this.#muffler, cue.buffer, cue, this.#ear, cue));
  }

  /** Call when the ear or the loops have moved. */
  follow(): void {
    for (const voice of this.#voices) if (!voice.isOver) voice.follow(this.#ear);
    for (const voice of this.#loops.values()) voice.follow(this.#ear);
    for (const voice of this.#files.values()) voice.follow(this.#ear);
  }

  /** Fades everything out. */
  hush(): void {
    for (const voice of this.#voices) voice.stop();
    this.#voices = [];
    this.sustain([]);
    this.sustainFiles([]);
  }

  #keep<Kept extends Cue<string>>(
    voices: Map<string, Voice>,
    cues: readonly Kept[],
    most: number,
    start: (cue: Kept) => Voice,
  ): void {
    const loudest = this.#loudestFirst(cues).slice(0, most);
    const wanted = new Map(loudest.map(({ cue }) => [`${cue.sound} ${cue.source}`, cue]));
    for (const [key, voice] of voices) {
      if (wanted.has(key)) continue;
      voice.stop();
      voices.delete(key);
    }
    for (const [key, cue] of wanted) {
      const voice = voices.get(key);
      if (voice) voice.change(cue);
      else voices.set(key, start(cue));
    }
  }

  #loudestFirst<Heard extends Cue<string>>(cues: readonly Heard[]): { cue: Heard; level: number }[] {
    const heard = cues.map((cue) => ({ cue, level: cue.gain * this.#ear.reach(cue.position, cue.range) }));
    return heard.filter(({ level }) => level >= FAINTEST).sort((a, b) => b.level - a.level);
  }

  #makeRoom(level: number): boolean {
    if (this.#voices.length < MOST_VOICES) return true;
    const faintest = this.#voices.reduce((least, voice) => (voice.loudness < least.loudness ? voice : least));
    if (faintest.loudness >= level / 2) return false;
    faintest.stop();
    this.#voices.splice(this.#voices.indexOf(faintest), 1);
    return true;
  }

  #buffer(key: string, render: () => Float32Array<ArrayBuffer>): AudioBuffer {
    let buffer = this.#buffers.get(key);
    if (!buffer) {
      const samples = render();
      buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATE });
      buffer.copyToChannel(samples, 0);
      this.#buffers.set(key, buffer);
    }
    return buffer;
  }
}
