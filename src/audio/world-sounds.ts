import type { SoundData } from '../sim/entities/effects.ts';
import type { Simulation } from '../sim/simulation.ts';
import type { EntityDefinition } from '../world/entity-definition.ts';
import type { Cue } from './cues.ts';
import type { Ear } from './ear.ts';
import { decodeWav } from './wav.ts';

interface Clip {
  buffer: AudioBuffer;
  loopStart?: number;
}

/** A file that should be sounding now. */
export interface FileCue extends Cue<string> {
  buffer: AudioBuffer;
  /** Seconds into the file that it has reached, and that it returns to if it loops. */
  offset: number;
  loopStart?: number;
}

/** Files are mastered louder than the built-in sounds. */
export const FILE_GAIN = 0.6;
/** A sound that is this few seconds late, as when its file has just been read, still plays from its start. */
const GRACE = 0.5;

export async function readClip(context: BaseAudioContext, bytes: Uint8Array | undefined): Promise<Clip | undefined> {
  if (!bytes) return undefined;
  const recording = decodeWav(bytes);
  if (!recording) return { buffer: await context.decodeAudioData(new Uint8Array(bytes).buffer) };
  const { channels, sampleRate, loopStart } = recording;
  const buffer = new AudioBuffer({ length: channels[0].length, numberOfChannels: channels.length, sampleRate });
  for (const [index, samples] of channels.entries()) buffer.copyToChannel(samples, index);
  return { buffer, loopStart };
}

/** The world's sound entities. Each file is read when it is first within earshot; one that cannot be is silent. */
export class WorldSounds {
  readonly #sim: Simulation;
  readonly #sounds: [number, EntityDefinition<'sound'>][];
  readonly #clips = new Map<string, Clip | undefined>();
  /** Per entity, the start that has been heard, and how late it was. */
  readonly #heard = new Map<number, { since: number; late: number }>();

  constructor(sim: Simulation) {
    this.#sim = sim;
    this.#sounds = sim.world.entities.flatMap((entity, index) => (entity.type === 'sound' ? [[index, entity]] : []));
  }

  cues(context: BaseAudioContext, ear: Ear): FileCue[] {
    const sim = this.#sim;
    const cues: FileCue[] = [];
    for (const [index, { id, sound, range, loop }] of this.#sounds) {
      const { data, enabled, removed } = sim.state.entities[index];
      const { since, volume, pitch } = data as SoundData;
      if (since < 0 || !enabled || removed) continue;
      const position = sim.entityPosition(id);
      const clip = ear.reach(position, range) > 0 ? this.#clip(context, sound) : undefined;
      if (!clip) continue;
      const { buffer } = clip;
      const age = (sim.state.tick - since) * sim.world.tick;
      if (this.#heard.get(index)?.since !== since) this.#heard.set(index, { since, late: age < GRACE ? age : 0 });
      const played = (age - this.#heard.get(index)!.late) * pitch;
      const loopStart = loop === 'marked' ? clip.loopStart : loop ? (clip.loopStart ?? 0) : undefined;
      if (loopStart === undefined && played >= buffer.duration) continue;
      const offset =
        played < buffer.duration ? played : loopStart! + ((played - loopStart!) % (buffer.duration - loopStart!));
      const source = `${id} ${since}`;
      cues.push({ sound, source, buffer, offset, loopStart, position, range, gain: volume * FILE_GAIN, rate: pitch });
    }
    return cues;
  }

  #clip(context: BaseAudioContext, path: string): Clip | undefined {
    if (!this.#clips.has(path)) {
      this.#clips.set(path, undefined);
      this.#sim.world
        .readSound(path)
        .then((bytes) => readClip(context, bytes))
        .then(
          (clip) => this.#clips.set(path, clip),
          () => {},
        );
    }
    return this.#clips.get(path);
  }
}
