import { readAll } from '../core/files.ts';
import type { Look } from '../world/look.ts';
import { FILE_GAIN, readClip } from './world-sounds.ts';

/** In seconds, about: one track giving way to the next, and a change of volume. */
const CROSSFADE = 0.4;
const EASE = 0.03;

/** Loops one of a game's tracks. Only that one is kept decoded, since a minute of it takes 20 MB. */
export class Music {
  readonly #tracks: Look['music'];
  readonly #level: GainNode;
  #wanted: string | undefined;
  #playing: { source: AudioBufferSourceNode; fader: GainNode } | undefined;
  #loading = Promise.resolve();

  constructor({ music }: Look, output: AudioNode) {
    this.#tracks = music;
    this.#level = new GainNode(output.context, { gain: 0 });
    this.#level.connect(output);
  }

  /** Resolves when the track that was last asked for has begun, or has failed to. */
  get loading(): Promise<void> {
    return this.#loading;
  }

  setVolume(volume: number): void {
    this.#level.gain.setTargetAtTime(volume, this.#level.context.currentTime, EASE);
  }

  /** The first track by default. False, or a name that the game lacks, is silence. */
  play(choice: string | false | undefined): void {
    const name = choice === undefined ? [...this.#tracks.keys()][0] : String(choice || '').toLowerCase();
    if (name === this.#wanted) return;
    this.#wanted = name;
    const now = this.#level.context.currentTime;
    this.#playing?.fader.gain.setTargetAtTime(0, now, CROSSFADE);
    this.#playing?.source.stop(now + 6 * CROSSFADE);
    this.#playing = undefined;
    const track = this.#tracks.get(name);
    if (name && !track) console.warn(`The game has no music called "${name}".`);
    if (!track) return;
    this.#loading = this.#start(name, track).catch(() =>
      console.warn(`${track.file.name}: this browser cannot play the file.`),
    );
  }

  async #start(name: string, { file, volume }: NonNullable<ReturnType<Look['music']['get']>>): Promise<void> {
    const { context } = this.#level;
    const clip = await readClip(context, await readAll(file));
    if (!clip || this.#wanted !== name || this.#playing) return;
    const { buffer, loopStart = 0 } = clip;
    const source = new AudioBufferSourceNode(context, { buffer, loop: true, loopStart, loopEnd: buffer.duration });
    const fader = new GainNode(context, { gain: 0 });
    fader.gain.setTargetAtTime(volume * FILE_GAIN, context.currentTime, CROSSFADE / 2);
    source.connect(fader).connect(this.#level);
    source.onended = () => fader.disconnect();
    source.start();
    this.#playing = { source, fader };
  }
}
