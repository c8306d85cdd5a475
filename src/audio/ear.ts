import { quat, quatFromAngles, unrotate } from '../core/quat.ts';
import { copyVec3, distance, setVec3, subtract, type Vec3, vec3 } from '../core/vec3.ts';

/** In metres. A sound is at full strength within `NEAR`, half as strong at twice that, and gone at `FAR`. */
const NEAR = 3;
const FAR = 120;

const _offset = vec3();

/**
 * Where the listener is. Web Audio's own listener is left alone: its 32-bit positions are too coarse far from the
 * origin, and its panner sends a sound to one ear only, which is tiring in headphones.
 */
export class Ear {
  readonly #position = vec3();
  readonly #rotation = quat();

  place(feet: Readonly<Vec3>, height: number, yaw: number, pitch: number): void {
    copyVec3(this.#position, feet).y += height;
    quatFromAngles(this.#rotation, yaw, pitch);
  }

  /** The share of a sound's strength that arrives from there. */
  reach(position: Readonly<Vec3> | undefined, range?: number): number {
    const away = position ? distance(position, this.#position) : 0;
    if (range !== undefined) return Math.min(1, range / 8 / away) * Math.max(1 - away / range, 0);
    return (NEAR / Math.max(away, NEAR)) * Math.max(1 - away / FAR, 0);
  }

  /** Towards a place, with +X to the right and +Z behind. It shrinks close by, so a sound passes through smoothly. */
  direction(out: Vec3, position: Readonly<Vec3> | undefined): Vec3 {
    if (!position) return setVec3(out, 0, 0, 0);
    const { x, y, z } = unrotate(_offset, subtract(_offset, position, this.#position), this.#rotation);
    const away = Math.max(Math.hypot(x, y, z), 1);
    return setVec3(out, x / away, y / away, z / away);
  }
}
