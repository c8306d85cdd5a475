import type { Mesh } from '../assets/surface.ts';
import type { Bounds } from '../core/bounds.ts';
import type { Rgb } from '../core/color.ts';
import type { Quat } from '../core/quat.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { LightProbe } from './environment.ts';

/** One copy of a model that never moves, in its layer's coordinates. */
export interface ScatterCopy {
  position: Vec3;
  rotation: Quat;
  scale: number;
  tint: Rgb;
  bounds: Bounds;
  /** It is not drawn from further away than this, in metres. */
  range: number;
  probe: LightProbe;
  /**
   * Baked light, used in place of the probe: four bytes for each vertex of each mesh in turn.
   * Of the first three, a byte `c` is the linear light (2c / 255)^2.2.
   */
  vertexLight?: Uint8Array;
}

/** A model's meshes and all its copies. It takes one draw call for each mesh. */
export interface Scatter {
  meshes: Mesh[];
  copies: ScatterCopy[];
}
