import { Track } from './track.ts';

/** Tones make a whole number of waves in this many seconds, so that they meet themselves in step. */
const SECONDS = 2;
const OVERLAP = 0.1;
const STEADY = { decay: Infinity };

const LOOPS = {
  /** Pairs of tones a little apart, which throb against each other. */
  hum: (track) =>
    track
      .tone({ ...STEADY, from: 110, overtones: [0.5, 0.25, 0.15, 0.06] })
      .tone({ ...STEADY, from: 112.5, gain: 0.45, overtones: [0.6, 0.3] })
      .tone({ ...STEADY, from: 880, gain: 0.035 })
      .tone({ ...STEADY, from: 887, gain: 0.03 })
      .noise({ ...STEADY, from: 3300, gain: 0.015, focus: 8 }),
  thruster: (track) =>
    track
      .noise({ ...STEADY, from: 95, focus: 1.4 })
      .noise({ ...STEADY, from: 420, gain: 0.7, focus: 0.8 })
      .noise({ ...STEADY, from: 2300, gain: 0.2 })
      .noise({ ...STEADY, from: 1500, gain: 0.1, focus: 25 }),
  motor: (track) =>
    track
      .tone({ ...STEADY, from: 82, overtones: [0.8, 0.35, 0.5, 0.15, 0.28, 0.08, 0.14] })
      .tone({ ...STEADY, from: 95, gain: 0.25, overtones: [0.5, 0.3] })
      .tone({ ...STEADY, from: 984, gain: 0.1 })
      .noise({ ...STEADY, from: 1400, gain: 0.1, focus: 2 }),
  slide: (track) =>
    track
      .noise({ ...STEADY, from: 130, gain: 0.7, focus: 2.5 })
      .noise({ ...STEADY, from: 650, gain: 0.18, focus: 4 })
      .tone({ ...STEADY, from: 65.5, gain: 0.6, overtones: [0.6, 0.4, 0.1, 0.12] }),
  /** What a head under water hears. */
  depths: (track) =>
    track.noise({ ...STEADY, from: 80, focus: 1.5 }).noise({ ...STEADY, from: 260, gain: 0.3, focus: 4 }),
} satisfies Record<string, (track: Track) => Track>;

export type LoopName = keyof typeof LOOPS;

export const LOOP_NAMES = Object.keys(LOOPS) as LoopName[];

export function renderLoop(name: LoopName): Float32Array<ArrayBuffer> {
  return LOOPS[name](new Track(SECONDS + OVERLAP, 1)).finishLoop(SECONDS);
}
