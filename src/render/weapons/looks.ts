import { PALETTE } from '../../assets/palette.ts';
import { type Rgb, rgbFromHex } from '../../core/color.ts';
import type { Triple } from '../../core/vec3.ts';
import type { WeaponLook } from '../../world/weapon-definition.ts';

interface Style {
  /** Where its grip is from the eye, in metres. */
  fromEye: Triple;
  /** How hard it jumps, and the radius of its flash in metres. */
  kick: number;
  flash: number;
  color: Rgb;
  /** Where its loose part goes as it is reloaded. */
  eject: Triple;
}

const FIRE: Rgb = [1, 0.55, 0.14];
const DOWN: Triple = [0, -0.3, 0.05];

export const STYLES: Record<WeaponLook, Style> = {
  pistol: { fromEye: [0.19, -0.21, -0.6], kick: 1, flash: 0.13, color: FIRE, eject: DOWN },
  rifle: { fromEye: [0.22, -0.265, -0.62], kick: 0.45, flash: 0.2, color: FIRE, eject: DOWN },
  shotgun: { fromEye: [0.22, -0.255, -0.62], kick: 1.4, flash: 0.32, color: FIRE, eject: [0, 0, 0.09] },
  railgun: { fromEye: [0.26, -0.31, -0.7], kick: 1.2, flash: 0.3, color: rgbFromHex(PALETTE.glow), eject: DOWN },
  rocket: { fromEye: [0.34, -0.37, -0.78], kick: 1.1, flash: 0.36, color: FIRE, eject: [0, -0.25, -0.3] },
  grenade: { fromEye: [0.25, -0.22, -0.68], kick: 0, flash: 0, color: FIRE, eject: DOWN },
  crowbar: { fromEye: [0.3, -0.29, -0.72], kick: 0, flash: 0, color: FIRE, eject: DOWN },
};

/** Seconds that a muzzle flash lasts, and that a swing or a throw takes. */
export const FLASH_SECONDS = 0.055;
export const SWING_SECONDS = 0.4;

/** Rises from 0 to 1 between the first two values of `share`, and falls back between the last two. */
export function hump(share: number, start: number, up: number, down: number, end: number): number {
  const ease = (from: number, to: number) => {
    const way = Math.min(1, Math.max(0, (share - from) / (to - from)));
    return way * way * (3 - 2 * way);
  };
  return ease(start, up) - ease(down, end);
}
