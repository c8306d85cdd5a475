import type { CubeStrip, Lightmap, Mesh, Texture } from '../assets/surface.ts';
import type { Bounds } from '../core/bounds.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { Environment } from './environment.ts';
import type { MissingAsset } from './layer-assets.ts';
import type { Scatter } from './scatter.ts';

/** Which clusters of a layer's space can see which, in the layer's own coordinates. */
export interface Visibility {
  /** −1 outside the map and inside its walls. */
  clusterAt(point: Readonly<Vec3>): number;
  /** A bit for each cluster, lowest first. Undefined if anything may be seen. */
  visibleFrom(cluster: number): Uint8Array | undefined;
  clustersIn(bounds: Bounds): number[];
  /** Whether the point is in the `skyRoom`. */
  isInSky(point: Readonly<Vec3>): boolean;
}

/** A miniature that is seen behind everything else: its point p appears at (p − `origin`) × `scale`. */
export interface SkyRoom {
  meshes: Mesh[];
  origin: Vec3;
  scale: number;
  /** Its distances are the room's own. */
  fog?: Environment['fog'];
}

/** The lights that flicker or are switched, by style number. Entities of type `light` switch them. */
export interface LightStyles {
  /** Ten letters a second, from `a` (dark) through `m` (as baked) to `z`. */
  patterns: Readonly<Record<number, string>>;
  /** 1 or 0 for each style. A view keeps this up to date, and the layer's `lightAt` follows it. */
  isOn: Uint8Array;
  /** Those that have `styled` parts. */
  lightmaps: Lightmap[];
}

export interface LayerGeometry {
  meshes: Mesh[];
  /**
   * Pictures to show instead of the sky's gradient, unlit and unfogged: those seen towards +X, −X, +Y, −Y, +Z and −Z,
   * each as from inside the box (not mirrored, unlike a GL cube map). The four sides have +Y at the top. The other two
   * are as seen by facing +X and then looking up or down, so +Z is on their right. Sizes and formats may differ.
   * A side that is less tall than wide keeps its shape and hangs from the top edge, its last row repeated below.
   */
  skybox?: readonly [Texture, Texture, Texture, Texture, Texture, Texture];
  scatters?: Scatter[];
  skyRoom?: SkyRoom;
  visibility?: Visibility;
  lightStyles?: LightStyles;
  /** The surroundings as seen from some points, for models that reflect the nearest. */
  reflections?: { position: Vec3; cube: CubeStrip }[];
  missing?: MissingAsset[];
}
