import type { SurfaceKind } from './surface-kinds.ts';
import { Track } from './track.ts';

/** How a material answers a knock. */
interface Voice {
  /** The pitches that it rings at, in hertz, and the seconds that the lowest rings for. Higher ones die sooner. */
  modes: readonly number[];
  ring: number;
  /** The noise of the contact itself: its pitch, seconds and strength. */
  contact: readonly [hertz: number, decay: number, gain: number];
  /** How many loose bits rattle, rustle or bubble afterwards. */
  grains: number;
}

const VOICES: Record<SurfaceKind, Voice> = {
  wood: { modes: [190, 335, 520, 810, 1290], ring: 0.05, contact: [1500, 0.008, 0.7], grains: 0 },
  metal: { modes: [233, 389, 617, 953, 1409, 2113, 2897, 3907], ring: 0.2, contact: [3200, 0.006, 0.7], grains: 0 },
  stone: { modes: [170, 340, 710], ring: 0.02, contact: [1900, 0.013, 1], grains: 5 },
  glass: { modes: [1480, 2390, 3730, 5210], ring: 0.1, contact: [5500, 0.003, 0.6], grains: 0 },
  plastic: { modes: [310, 560, 930, 1610], ring: 0.024, contact: [2400, 0.006, 0.9], grains: 0 },
  rubber: { modes: [135, 290, 470], ring: 0.06, contact: [500, 0.008, 0.4], grains: 0 },
  cloth: { modes: [110, 190], ring: 0.03, contact: [380, 0.03, 0.6], grains: 0 },
  grass: { modes: [150], ring: 0.015, contact: [2600, 0.035, 0.4], grains: 22 },
  dirt: { modes: [160], ring: 0.015, contact: [1100, 0.03, 0.7], grains: 16 },
  flesh: { modes: [110, 205], ring: 0.04, contact: [800, 0.025, 0.6], grains: 4 },
  water: { modes: [], ring: 0.05, contact: [1400, 0.06, 0.7], grains: 9 },
};

export function addBubble(track: Track, at: number, gain: number): void {
  const from = track.between(350, 1100);
  track.tone({ at, from, to: from * 2.2, glide: 0.07, attack: 0.003, decay: track.between(0.012, 0.03), gain });
}

interface Knock {
  at?: number;
  gain?: number;
  /** Multiples of the material's own pitch and ringing time. */
  pitch?: number;
  sustain?: number;
}

function addKnock(track: Track, kind: SurfaceKind, { at = 0, gain = 1, pitch = 1, sustain = 1 }: Knock = {}): void {
  const { modes, ring, contact, grains } = VOICES[kind];
  const isSoft = kind === 'rubber' || kind === 'flesh';
  modes.forEach((mode, n) => {
    const to = mode * pitch * track.between(0.96, 1.04);
    const strength = (gain * track.between(0.6, 1)) / (1 + n * 0.45);
    // Something soft is stiffest while it is squashed, so its note drops.
    track.tone({
      at,
      from: isSoft ? to * 1.5 : to,
      to,
      glide: 0.015,
      decay: (ring * sustain) / (1 + n * 0.3),
      gain: strength,
    });
  });
  const [hertz, decay, strength] = contact;
  track.noise({ at, from: hertz * pitch, attack: decay * 0.15, decay, gain: gain * strength, focus: 0.9 });
  track.scatter(grains, 0.15, (delay, share) => {
    if (kind === 'water' || kind === 'flesh') addBubble(track, at + delay, gain * share * 0.35);
    else
      track.noise({
        at: at + delay,
        from: hertz * track.between(1, 2.4),
        decay: 0.003,
        gain: gain * share * 0.22,
        focus: 2,
      });
  });
}

export function impactSound(kind: SurfaceKind, seed: number): Track {
  const track = new Track(0.25 + VOICES[kind].ring * 4, seed);
  addKnock(track, kind);
  return track.tone({ from: 130, to: 70, glide: 0.02, decay: 0.028, gain: kind === 'glass' ? 0.15 : 0.4 });
}

/** A heel, then a toe. A foot damps what it stands on, so nothing rings for long. */
export function footstepSound(kind: SurfaceKind, seed: number): Track {
  const track = new Track(0.4, seed);
  const sustain = Math.min(0.6, 0.04 / VOICES[kind].ring);
  const toe = track.between(0.05, 0.075);
  addKnock(track, kind, { pitch: 0.75, sustain, gain: 0.7 });
  addKnock(track, kind, { at: toe, pitch: 0.95, sustain, gain: 0.3 });
  track.noise({ at: toe, from: 2400, to: 1500, attack: 0.02, decay: 0.02, gain: 0.04 });
  return track.tone({ from: 120, to: 65, glide: 0.015, attack: 0.003, decay: 0.022, gain: 0.25 });
}

/** A crack, then pieces falling. */
export function breakSound(kind: SurfaceKind, seed: number): Track {
  const track = new Track(1, seed);
  addKnock(track, kind, { pitch: 0.8, sustain: 0.7 });
  track.noise({
    from: VOICES[kind].contact[0] * 1.5,
    to: VOICES[kind].contact[0] * 0.6,
    decay: 0.06,
    gain: 0.8,
    focus: 0.7,
  });
  return track.scatter(14, 0.6, (at, gain) =>
    addKnock(track, kind, { at, gain: gain * 0.55, pitch: track.between(1.1, 2.4), sustain: 0.35 }),
  );
}
