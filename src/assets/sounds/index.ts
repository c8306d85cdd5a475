import { EFFECT_NAMES, type EffectName, effectSound } from './effects.ts';
import { SURFACE_KINDS, type SurfaceKind } from './surface-kinds.ts';
import { breakSound, footstepSound, impactSound } from './surfaces.ts';

export { LOOP_NAMES, type LoopName, renderLoop } from './loops.ts';
export { findSurfaceKind, type SurfaceKind } from './surface-kinds.ts';
export { SAMPLE_RATE } from './track.ts';

const ON_SURFACES = { impact: impactSound, footstep: footstepSound, break: breakSound };

type SurfaceSound = keyof typeof ON_SURFACES;

export type SoundName = EffectName | `${SurfaceSound}/${SurfaceKind}`;

export const SOUND_NAMES: readonly SoundName[] = [
  ...EFFECT_NAMES,
  ...(Object.keys(ON_SURFACES) as SurfaceSound[]).flatMap((sound) =>
    SURFACE_KINDS.map((kind) => `${sound}/${kind}` as const),
  ),
];

/** One channel at `SAMPLE_RATE`. Each seed is another take of the same sound. */
export function renderSound(name: SoundName, seed: number): Float32Array<ArrayBuffer> {
  const [sound, kind] = name.split('/');
  const track = kind
    ? ON_SURFACES[sound as SurfaceSound](kind as SurfaceKind, seed)
    : effectSound(sound as EffectName, seed);
  return track.finish();
}
