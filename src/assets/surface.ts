import type { Rgb } from '../core/color.ts';

/** `dxt1` has one-bit alpha. All are sRGB, with rows from the top, which is where v = 0. */
export type TextureFormat = 'rgba8' | 'dxt1' | 'dxt3' | 'dxt5';

export interface TextureLevel {
  width: number;
  height: number;
  data: Uint8Array;
}

export interface Texture {
  format: TextureFormat;
  /** Largest first. The chain may stop short of 1×1; a lone `rgba8` level gets its smaller ones made. */
  levels: TextureLevel[];
  clampU?: boolean;
  clampV?: boolean;
}

/** Baked light. Pixel = albedo × light. */
export interface Lightmap {
  width: number;
  height: number;
  /** One texel each, in linear light, as WebGL's RGB9_E5: nine bits each of red, green, blue, then the exponent. */
  data: Uint32Array;
}

export interface Material {
  name: string;
  /**
   * `lit` takes the environment's sun and sky; `baked` takes the mesh's lightmap; `unlit` takes no light;
   * `sky` is a window onto the sky that hides what lies behind it; `water` is a water surface of this `color`.
   */
  shading: 'lit' | 'baked' | 'unlit' | 'sky' | 'water';
  /** Multiplies the texture. */
  color: Rgb;
  texture?: Texture;
  /** The texture could not be found: `color` is its average, and it is drawn with a faint grid, one cell per UV unit. */
  missing?: boolean;
  /** Without this, the texture's alpha is ignored. */
  blend?: 'cutout' | 'translucent' | 'additive';
  /** Multiplies the texture's alpha when blending. */
  opacity?: number;
  doubleSided?: boolean;
  /** For `lit`: 0 is a mirror, 1 (the default) is matt. */
  roughness?: number;
  metalness?: number;
  /** For `lit` without `blend`: the texture's alpha is a height, and this is how strongly it bends the light. */
  relief?: number;
  /** For `lit`: how much brightness drifts over many repeats of the texture, from 0 to 1, to hide the repeats. */
  mottle?: number;
}

/** Triangles of one material, counter-clockwise from the front. */
export interface Mesh {
  positions: Float32Array;
  normals: Float32Array;
  uvs: Float32Array;
  /** Into the `lightmap`, from 0 to 1. */
  lightmapUvs?: Float32Array;
  lightmap?: Lightmap;
  /** Linear RGB per vertex; multiplies the material. */
  colors?: Float32Array;
  indices: Uint32Array;
  material: Material;
}
