import type { Mesh, Texture } from '../assets/surface.ts';
import type { MissingAsset } from './layer-assets.ts';

export interface LayerGeometry {
  meshes: Mesh[];
  /**
   * Pictures to show instead of the sky's gradient, unlit and unfogged: those seen towards +X, −X, +Y, −Y, +Z and −Z,
   * each as from inside the box (not mirrored, unlike a GL cube map). The four sides have +Y at the top. The other two
   * are as seen by facing +X and then looking up or down, so +Z is on their right. Sizes and formats may differ.
   * A side that is less tall than wide keeps its shape and hangs from the top edge, its last row repeated below.
   */
  skybox?: readonly [Texture, Texture, Texture, Texture, Texture, Texture];
  missing?: MissingAsset[];
}
