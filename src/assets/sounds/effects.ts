import { addBubble } from './surfaces.ts';
import { Track } from './track.ts';
import { WEAPON_EFFECTS } from './weapons.ts';

/** Every tuned sound uses these notes, in hertz, so that any two that overlap agree. */
const NOTE = { c: 523.25, d: 587.33, e: 659.26, g: 783.99, a: 880 };
const BUZZ = [0.5, 0.35, 0.25, 0.18, 0.12];
const HOLLOW = [0, 0.33, 0, 0.18, 0, 0.1];

function addChime(track: Track, notes: readonly number[], gap: number, decay: number): Track {
  notes.forEach((from, n) => {
    const at = n * gap;
    track
      .tone({ at, from, attack: 0.002, decay, overtones: [0.2] })
      .tone({ at, from: from * 4.01, decay: decay / 5, gain: 0.15 });
  });
  return track;
}

/** Each fills a track of that many seconds. */
const EFFECTS = {
  ...WEAPON_EFFECTS,
  jump: [
    0.25,
    (track) =>
      track
        .noise({ from: 500, to: 1500, glide: 0.08, attack: 0.035, decay: 0.04, focus: 1.6 })
        .tone({ from: 110, to: 240, attack: 0.004, decay: 0.035, gain: 0.8 }),
  ],
  land: [
    0.3,
    (track) =>
      track
        .tone({ from: 140, to: 55, glide: 0.025, attack: 0.002, decay: 0.05 })
        .noise({ from: 420, to: 200, decay: 0.03, gain: 0.45 }),
  ],
  splash: [
    1.1,
    (track) =>
      track
        .tone({ from: 190, to: 75, glide: 0.04, attack: 0.004, decay: 0.06, gain: 0.8 })
        .noise({ from: 700, to: 2600, glide: 0.08, attack: 0.02, decay: 0.13, gain: 0.7, focus: 0.7 })
        .noise({ at: 0.16, from: 4200, to: 2200, attack: 0.08, decay: 0.15, gain: 0.15 })
        .scatter(26, 0.75, (at, gain) => addBubble(track, at + 0.05, gain * 0.45)),
  ],
  grab: [
    0.35,
    (track) =>
      track
        .tone({ from: 110, to: 440, glide: 0.04, attack: 0.006, decay: 0.06, overtones: BUZZ })
        .noise({ from: 1200, to: 5000, glide: 0.06, attack: 0.01, decay: 0.04, gain: 0.25, focus: 5 }),
  ],
  release: [
    0.3,
    (track) => track.tone({ from: 392, to: 98, glide: 0.06, attack: 0.004, decay: 0.05, overtones: BUZZ }),
  ],
  freeze: [
    0.7,
    (track) =>
      addChime(track, [NOTE.g * 2, NOTE.c * 4, NOTE.g * 4], 0.025, 0.09)
        .tone({ from: 330, to: 98, glide: 0.015, decay: 0.04, gain: 1.6 })
        .noise({ from: 7000, to: 4000, decay: 0.07, gain: 0.3, focus: 2 }),
  ],
  unfreeze: [
    0.45,
    (track) =>
      addChime(track, [NOTE.g * 2, NOTE.e * 2, NOTE.c * 2], 0.04, 0.05).noise({
        from: 2500,
        to: 900,
        attack: 0.02,
        decay: 0.05,
        gain: 0.2,
      }),
  ],
  zap: [
    0.4,
    (track) =>
      track
        .tone({ from: 2600, to: 196, glide: 0.035, decay: 0.05, overtones: HOLLOW })
        .tone({ at: 0.05, from: NOTE.e * 2, attack: 0.003, decay: 0.05, gain: 0.25 })
        .scatter(12, 0.13, (at, gain) =>
          track.noise({ at, from: track.between(3000, 7000), decay: 0.003, gain: gain * 0.6, focus: 2 }),
        ),
  ],
  refusal: [
    0.35,
    (track) =>
      track
        .tone({ from: 220, attack: 0.004, decay: 0.035, overtones: HOLLOW })
        .tone({ at: 0.1, from: 164.8, attack: 0.004, decay: 0.045, overtones: HOLLOW }),
  ],
  spawn: [
    0.3,
    (track) =>
      track
        .tone({ from: 200, to: NOTE.g, glide: 0.03, attack: 0.003, decay: 0.032 })
        .noise({ from: 1800, decay: 0.005, gain: 0.3 })
        .tone({ at: 0.05, from: NOTE.g * 2, attack: 0.004, decay: 0.04, gain: 0.12 }),
  ],
  pickup: [0.8, (track) => addChime(track, [NOTE.g, NOTE.c * 2, NOTE.e * 2], 0.06, 0.11)],
  click: [
    0.15,
    (track) =>
      track
        .noise({ from: 2400, decay: 0.004, focus: 3 })
        .tone({ from: NOTE.d, decay: 0.012 })
        .tone({ at: 0.045, from: NOTE.a, decay: 0.012, gain: 0.6 }),
  ],
  damage: [
    0.35,
    (track) =>
      track
        .tone({ from: 260, to: 73, glide: 0.04, decay: 0.06, overtones: BUZZ })
        .noise({ from: 1300, to: 400, decay: 0.035, gain: 0.7 })
        .scatter(6, 0.15, (at, gain) => track.noise({ at, from: 4200, decay: 0.004, gain: gain * 0.5, focus: 3 })),
  ],
  death: [
    1.3,
    (track) =>
      track
        .tone({ from: NOTE.c, to: 41, glide: 0.45, attack: 0.01, decay: 0.26, overtones: HOLLOW })
        .tone({ from: NOTE.c * 1.02, to: 43, glide: 0.45, attack: 0.01, decay: 0.26, gain: 0.5 }),
  ],
  clunk: [
    0.4,
    (track) =>
      track
        .tone({ from: 120, to: 62, glide: 0.02, decay: 0.06 })
        .noise({ from: 700, decay: 0.015, gain: 0.5, focus: 2 })
        .noise({ at: 0.06, from: 1900, decay: 0.008, gain: 0.25, focus: 5 }),
  ],
} satisfies Record<string, [seconds: number, fill: (track: Track) => Track]>;

export type EffectName = keyof typeof EFFECTS;

export const EFFECT_NAMES = Object.keys(EFFECTS) as EffectName[];

export function effectSound(name: EffectName, seed: number): Track {
  const [seconds, fill] = EFFECTS[name];
  return fill(new Track(seconds, seed));
}
