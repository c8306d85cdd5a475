import { clamp } from '../core/math.ts';
import type { Simulation } from '../sim/simulation.ts';
import { cuesOf, loopsOf, noisyMovers } from './cues.ts';
import { Ear } from './ear.ts';
import { Mixer } from './mixer.ts';
import { WorldSounds } from './world-sounds.ts';

export interface AudioOptions {
  /** Plays into this, which stays yours to resume and close. Without one, the first `resume` makes its own. */
  context?: BaseAudioContext;
}

/** Plays a simulation's sound, and never changes it. Where there is no Web Audio, it does nothing. */
export interface Audio {
  /** Call after every `step` and `apply`: it reads the events. */
  afterStep(): void;
  /** Call for each frame, with whose ears to hear through and the latest view, in radians. */
  listen(view: { player: number; yaw: number; pitch: number }): void;
  /** From 0 to 1. */
  setVolume(volume: number): void;
  /** Browsers allow sound only after a click, tap or key, so call this from one. */
  resume(): void;
  /** Fades out. What happens until `resume` is never heard. */
  suspend(): void;
  dispose(): void;
}

/** Milliseconds for voices to fade before the device is let go. */
const FADE = 200;

const ignore = () => {};

function openContext(): AudioContext | undefined {
  try {
    return new AudioContext();
  } catch {
    return undefined;
  }
}

export function createAudio(sim: Simulation, { context: given }: AudioOptions = {}): Audio {
  const ear = new Ear();
  const movers = [...noisyMovers(sim.world)];
  const sounds = new WorldSounds(sim);
  let own: AudioContext | undefined;
  let mixer = given && new Mixer(given, ear, 1);
  let view: Parameters<Audio['listen']>[0] | undefined;
  let volume = 1;
  let state: 'on' | 'off' | 'disposed' = given ? 'on' : 'off';
  let timer: ReturnType<typeof setTimeout> | undefined;

  /** Puts the ear in place. Gives the mixer, if anything can be heard. */
  function attend(): Mixer | undefined {
    const context = given ?? own;
    // Sounds started while a context waits would all burst out when it runs. An offline one waits to be filled.
    const isRunning = context && (context.state === 'running' || 'startRendering' in context);
    const player = sim.state.players.find(({ id }) => id === view?.player);
    if (state !== 'on' || !isRunning || !view || !player) return undefined;
    ear.place(player.position, player.eyeHeight, view.yaw, view.pitch);
    mixer?.setUnderwater(player.waterLevel === 3);
    return mixer;
  }

  function fadeOut(then: () => Promise<void> | undefined): void {
    mixer?.hush();
    clearTimeout(timer);
    if (own) timer = setTimeout(() => then()?.catch(ignore), FADE);
  }

  return {
    afterStep() {
      const listener = view?.player ?? 0;
      const audible = attend();
      audible?.play(sim.events.flatMap((event) => cuesOf(event, sim, listener)));
      audible?.sustain(loopsOf(sim, listener, movers));
      audible?.sustainFiles(sounds.cues((given ?? own)!, ear));
    },
    listen({ player, yaw, pitch }) {
      view = { player, yaw, pitch };
      attend()?.follow();
    },
    setVolume(share) {
      // Squared, so that a slider's steps sound even.
      volume = clamp(share || 0, 0, 1) ** 2;
      mixer?.setVolume(volume);
    },
    resume() {
      if (state === 'disposed') return;
      state = 'on';
      if (given) return;
      clearTimeout(timer);
      own ??= openContext();
      mixer ??= own && new Mixer(own, ear, volume);
      own?.resume().catch(ignore);
    },
    suspend() {
      if (state !== 'on') return;
      state = 'off';
      fadeOut(() => own?.suspend());
    },
    dispose() {
      if (state === 'disposed') return;
      state = 'disposed';
      fadeOut(() => own?.close());
    },
  };
}
