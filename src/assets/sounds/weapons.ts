import type { Track } from './track.ts';

/** A crack, a thump of that pitch under it, and the room ringing on. `size` stretches it. */
function addShot(track: Track, thump: number, size: number): Track {
  return track
    .noise({ from: 5200, to: 1800, attack: 0.0003, decay: 0.007 * size, focus: 0.5 })
    .noise({ from: 1500, to: 380, decay: 0.028 * size, gain: 0.8, focus: 0.7 })
    .tone({ from: thump * 2.6, to: thump, glide: 0.012 * size, decay: 0.032 * size, gain: 1.3, overtones: [0.3] })
    .noise({ at: 0.03, from: 700, to: 240, attack: 0.02, decay: 0.09 * size, gain: 0.14 });
}

/** Metal on metal. */
function addLatch(track: Track, at: number, pitch: number, gain = 1): Track {
  return track
    .noise({ at, from: pitch * 2, decay: 0.006, gain, focus: 3 })
    .tone({ at, from: pitch, decay: 0.012, gain: gain * 0.5 })
    .noise({ at: at + 0.025, from: pitch / 2, decay: 0.01, gain: gain * 0.6, focus: 2 });
}

const swish = (track: Track, from: number) =>
  track.noise({ from, to: from * 3.5, glide: 0.09, attack: 0.07, decay: 0.035, focus: 2.5 });

/** Each fills a track of that many seconds. The first seven are named after the look that makes them. */
export const WEAPON_EFFECTS = {
  pistol: [0.5, (track) => addShot(track, 125, 0.75)],
  rifle: [0.6, (track) => addLatch(addShot(track, 85, 0.95), 0.045, 1900, 0.1)],
  shotgun: [1, (track) => addLatch(addLatch(addShot(track, 58, 1.7), 0.33, 900, 0.3), 0.5, 1300, 0.35)],
  railgun: [
    1.1,
    (track) =>
      addShot(track, 62, 1)
        .tone({ from: 3800, to: 130, glide: 0.11, decay: 0.15, gain: 0.8, overtones: [0.4, 0.3] })
        .tone({ from: 1568, attack: 0.02, decay: 0.18, gain: 0.12 }),
  ],
  rocket: [
    1,
    (track) =>
      track
        .tone({ from: 170, to: 52, glide: 0.03, decay: 0.07, gain: 1.2 })
        .noise({ from: 2400, to: 500, glide: 0.25, attack: 0.015, decay: 0.17, gain: 0.7, focus: 0.8 }),
  ],
  grenade: [0.4, (track) => addLatch(swish(track, 350), 0, 2600, 0.5)],
  crowbar: [0.35, (track) => swish(track, 420)],
  explosion: [
    1.8,
    (track) =>
      track
        .noise({ from: 3200, to: 500, decay: 0.025, focus: 0.5 })
        .tone({ from: 130, to: 36, glide: 0.07, attack: 0.003, decay: 0.2, gain: 1.5 })
        .noise({ from: 620, to: 85, glide: 0.25, attack: 0.008, decay: 0.3, gain: 0.9, focus: 0.7 })
        .scatter(18, 0.9, (at, gain) =>
          track.noise({ at: at + 0.1, from: track.between(900, 3500), decay: 0.008, gain: gain * 0.16, focus: 2 }),
        ),
  ],
  ricochet: [
    0.5,
    (track) => track.tone({ from: track.between(2800, 4200), to: 900, glide: 0.2, attack: 0.004, decay: 0.07 }),
  ],
  draw: [
    0.3,
    (track) => addLatch(track.noise({ from: 900, to: 2200, attack: 0.05, decay: 0.025, gain: 0.3 }), 0.12, 1400),
  ],
  reload: [1, (track) => addLatch(addLatch(addLatch(track, 0.05, 1100, 0.7), 0.62, 750), 0.85, 1700, 0.8)],
  empty: [0.12, (track) => addLatch(track, 0, 2100)],
  hit: [
    0.12,
    (track) => track.tone({ from: 1568, decay: 0.014 }).noise({ from: 4200, decay: 0.004, gain: 0.5, focus: 2 }),
  ],
  kill: [
    0.5,
    (track) => track.tone({ from: 1046.5, decay: 0.04 }).tone({ at: 0.07, from: 1568, decay: 0.07, overtones: [0.2] }),
  ],
} satisfies Record<string, [seconds: number, fill: (track: Track) => Track]>;
