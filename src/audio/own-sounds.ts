import { readAll } from '../core/files.ts';
import type { SimulationEvent } from '../sim/events.ts';
import type { Look, OwnSound } from '../world/look.ts';
import type { Cue } from './cues.ts';
import { FILE_GAIN, readClip } from './world-sounds.ts';

/** A game's own sounds. Until a file is decoded, and for good if it cannot be, the built-in sound is heard. */
export class OwnSounds {
  readonly #sounds: Look['sounds'];
  readonly #takes = new Map<OwnSound, { buffers: AudioBuffer[]; played: number }>();

  constructor({ sounds }: Look) {
    this.#sounds = sounds;
  }

  /** Resolves when every file has been tried. */
  async load(context: BaseAudioContext): Promise<void> {
    const read = async (sound: OwnSound) => {
      const clips = await Promise.allSettled(sound.files.map(async (file) => readClip(context, await readAll(file))));
      const buffers = clips.flatMap((clip, n) => {
        if (clip.status === 'fulfilled') return clip.value?.buffer ?? [];
        console.warn(`${sound.files[n].name}: this browser cannot play the file.`);
        return [];
      });
      if (buffers.length > 0) this.#takes.set(sound, { buffers, played: 0 });
    };
    await Promise.all([...this.#sounds.values()].map(read));
  }

  /** An event's cues, with the game's sounds in place of the built-in ones. */
  dress(event: SimulationEvent, cues: Cue[], listener: number): Cue<string>[] {
    if (this.#sounds.size === 0) return cues;
    if (event.type === 'sound') {
      const cue = {
        sound: event.sound,
        gain: FILE_GAIN * event.volume,
        rate: event.pitch,
        position: event.at ?? undefined,
      };
      return event.player === 0 || event.player === listener ? [this.#find(cue, [event.sound]) ?? []].flat() : [];
    }
    const ofWeapon = 'weapon' in event ? [event.type === 'shot' ? event.weapon : `${event.weapon}/${event.type}`] : [];
    return cues.map((cue, index) => {
      // Only steps and blows keep the pitch that they were given. The rest were tuned for other sounds.
      const plain = cue.sound.includes('/') ? cue : { ...cue, rate: 1 };
      return this.#find(plain, [...(index === 0 ? ofWeapon : []), cue.sound, cue.sound.split('/')[0]]) ?? cue;
    });
  }

  #find(cue: Cue<string>, names: readonly string[]): Cue<string> | undefined {
    for (const name of names) {
      const sound = this.#sounds.get(name);
      const takes = sound && this.#takes.get(sound);
      if (!sound || !takes) continue;
      const buffer = takes.buffers[takes.played++ % takes.buffers.length];
      const [gain, rate] = [cue.gain * sound.volume, (cue.rate ?? 1) * sound.pitch];
      return {
        ...cue,
        sound: cue.sound.includes('/') ? cue.sound : name,
        buffer,
        gain,
        rate,
        range: sound.range ?? cue.range,
      };
    }
    return undefined;
  }
}
