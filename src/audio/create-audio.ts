import { clamp } from '../core/math.ts';
import type { Simulation } from '../sim/simulation.ts';
import { lookOf } from '../sim/world-origin.ts';
import { cuesOf, loopsOf, noisyMovers } from './cues.ts';
import { Ear } from './ear.ts';
import { Mixer } from './mixer.ts';
import { Music } from './music.ts';
import { OwnSounds } from './own-sounds.ts';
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
  /** From 0 to 1, as a share of that. */
  setMusicVolume(volume: number): void;
  /** Resolves when the game's sound files, and the music that is due, have been decoded. Nothing need wait for it. */
  loaded(): Promise<void>;
  /** Browsers allow sound only after a click, tap or key, so call this from one. */
  resume(): void;
  /** Fades out. What happens until `resume` is never heard. */
  suspend(): void;
  dispose(): void;
}

/** Milliseconds for voices to fade before the device is let go. */
const FADE = 200;

/** The rules are asked for their music once in this many ticks. */
const MUSIC_TICKS = 10;

/** Squared, so that a slider's steps sound even. */
const gainOf = (share: number) => clamp(share || 0, 0, 1) ** 2;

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
  const look = lookOf(sim.world);
  const ownSounds = new OwnSounds(look);
  let own: AudioContext | undefined;
  let mixer: Mixer | undefined;
  let music: Music | undefined;
  let loading: Promise<void> | undefined;
  let musicVolume = 1;
  let heardTicks = 0;
  let view: Parameters<Audio['listen']>[0] | undefined;
  let volume = 1;
  let state: 'on' | 'off' | 'disposed' = given ? 'on' : 'off';
  let timer: ReturnType<typeof setTimeout> | undefined;

  function connect(context: BaseAudioContext): void {
    mixer = new Mixer(context, ear, volume);
    if (look.music.size > 0) music = new Music(look, mixer.musicInput);
    music?.setVolume(musicVolume);
    loading = ownSounds.load(context);
  }
  if (given) connect(given);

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
    music?.setVolume(0);
    if (state === 'disposed') music?.play(false);
    clearTimeout(timer);
    if (own) timer = setTimeout(() => then()?.catch(ignore), FADE);
  }

  return {
    afterStep() {
      const listener = view?.player ?? 0;
      const audible = attend();
      audible?.play(sim.events.flatMap((event) => ownSounds.dress(event, cuesOf(event, sim, listener), listener)));
      if (audible && music && heardTicks++ % MUSIC_TICKS === 0) music.play(sim.hud(listener).music);
      audible?.sustain(loopsOf(sim, listener, movers));
      audible?.sustainFiles(sounds.cues((given ?? own)!, ear));
    },
    listen({ player, yaw, pitch }) {
      view = { player, yaw, pitch };
      attend()?.follow();
    },
    setVolume(share) {
      volume = gainOf(share);
      mixer?.setVolume(volume);
    },
    setMusicVolume(share) {
      musicVolume = gainOf(share);
      if (state === 'on') music?.setVolume(musicVolume);
    },
    loaded: async () => void (await Promise.all([loading, music?.loading])),
    resume() {
      if (state === 'disposed') return;
      state = 'on';
      music?.setVolume(musicVolume);
      if (given) return;
      clearTimeout(timer);
      own ??= openContext();
      if (own && !mixer) connect(own);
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
