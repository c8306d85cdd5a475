import type { Vec3 } from '../core/vec3.ts';
import type { LayerEdit } from './layer.ts';

/** Metres. A stroke's cost grows with its cube. */
export const LARGEST_STROKE = 16;

/** A ball of clay, taken away or added. */
export interface Sculpting {
  center: Readonly<Vec3>;
  radius: number;
  adds: boolean;
}

/** What a layer that can be sculpted offers, in its own coordinates. */
export interface Clay {
  /** It has no shape of its own, and is there to be added to. */
  readonly isFree: boolean;
  /** Whether clay that is added to it becomes a part of it. A finely meshed shape is only carved. */
  readonly grows: boolean;
  /** Gives the edit that takes it back, or undefined if nothing changed. Throws `InputError` once the layer is full. */
  sculpt(sculpting: Sculpting): LayerEdit | undefined;
}
