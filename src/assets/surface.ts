import type { Rgb } from '../core/color.ts';

/** `dxt1` has one-bit alpha. Rows run from the top, which is where v = 0. */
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
  /** Its texels are plain numbers, as in a normal map or a mask, and not sRGB colours. */
  isLinear?: boolean;
  /** Shown in its place one after another, `rate` a second, over and over. */
  animation?: { frames: Texture[]; rate: number };
}

/**
 * The six faces of a GL cube map (+X, −X, +Y, −Y, +Z, −Z), one below the other in a single level. The cube's Z is up:
 * our direction (x, y, z) is its (x, −z, y).
 */
export type CubeStrip = Texture;

/** How a mesh's UVs become a texture's. */
export interface UvMapping {
  /** Two rows of three, which multiply (u, v, 1). */
  matrix: readonly [number, number, number, number, number, number];
  /** Added each second. */
  scroll: readonly [number, number];
}

/** A rectangle of a lightmap whose light is the sum of several styles, each at its own level. */
export interface StyledTile {
  x: number;
  y: number;
  width: number;
  height: number;
  styles: number[];
  /** Into `Lightmap.styled.layers`, where each style has `width` × `height` texels in turn. */
  first: number;
}

/** Baked light. Pixel = albedo × light. */
export interface Lightmap {
  width: number;
  height: number;
  /** One texel each, in linear light, as WebGL's RGB9_E5: nine bits each of red, green, blue, then the exponent. */
  data: Uint32Array;
  /** Brighter light is dimmed to this when it is drawn. */
  ceiling?: number;
  /** The parts that flicker or are switched. A view rewrites `data` there. */
  styled?: { tiles: StyledTile[]; layers: Uint32Array };
}

/** How a detail texture joins the main one. `double` is twice their product, and `glow` is added after lighting. */
export type DetailMode = 'double' | 'multiply' | 'add' | 'over' | 'fade' | 'under' | 'glow';

export interface Reflection {
  /** Without one, the layer's nearest is used. */
  cube?: CubeStrip;
  tint: Rgb;
  /** What dims it: a texture's colour, the main texture's alpha or its inverse, or the normal map's alpha. */
  mask?: Texture | 'alpha' | 'inverseAlpha' | 'normalAlpha';
  /** From 0 (as it is) to 1 (squared). */
  contrast: number;
  /** From 0 (grey) to 1 (as it is). */
  saturation: number;
  /** The share that is left when seen head on. */
  headOn: number;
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
  mapping?: UvMapping;
  /** Without this, the texture's alpha is ignored. `modulate` multiplies what lies behind; with `modulate2x`, mid grey leaves it be. */
  blend?: 'cutout' | 'translucent' | 'additive' | 'modulate' | 'modulate2x';
  /** For `cutout`: the least alpha that is drawn. The default is 0.5. */
  cutoff?: number;
  /** It lies on another surface, and is drawn over it. Higher numbers go on top. */
  decal?: number;
  /** Multiplies the texture's alpha when blending. */
  opacity?: number;
  doubleSided?: boolean;
  /** Fog does not reach it. */
  unfogged?: boolean;
  /** `color`, and the tint of a copy, count only as far as the texture's alpha says. */
  tintsByAlpha?: boolean;
  /** For `lit`: 0 is a mirror, 1 (the default) is matt. */
  roughness?: number;
  metalness?: number;
  /** For `lit` without `blend`: the texture's alpha is a height, and this is how strongly it bends the light. */
  relief?: number;
  /** For `lit`: how much brightness drifts over many repeats of the texture, from 0 to 1, to hide the repeats. */
  mottle?: number;
  /** What the mesh's `blends` fade to. In `edge`, green is where the change comes and red is how softly. */
  second?: { texture: Texture; mapping?: UvMapping; normalMap?: Texture; edge?: Texture };
  detail?: { texture: Texture; mapping: UvMapping; mode: DetailMode; strength: number; tint: Rgb };
  /** Where the mask, or else the texture's alpha, is 1, the light is `tint` whatever falls on it. */
  glow?: { tint: Rgb; mask?: Texture };
  /** Red runs along u and green along v. With `weightScale`, the channels times that weigh the three directional lightmaps instead. */
  normalMap?: { texture: Texture; mapping?: UvMapping; weightScale?: number };
  reflection?: Reflection;
  /** For `water`: it hides what is `fogEnd` metres in, and tints what it mirrors. With `isLit`, `color` takes the sun and sky. */
  water?: { fogStart: number; fogEnd: number; reflectTint: Rgb; isLit?: boolean };
}

/** A mesh's triangles in runs, each to be drawn only if one of its clusters can be seen. */
export interface MeshParts {
  /** Per part, where its indices end. */
  ends: Uint32Array;
  /** Per part, where its `clusters` end. A part with none is always drawn. */
  clusterEnds: Uint32Array;
  clusters: Uint16Array;
}

/** Triangles of one material, counter-clockwise from the front. */
export interface Mesh {
  positions: Float32Array;
  normals: Float32Array;
  uvs: Float32Array;
  /** Into the `lightmap`, from 0 to 1. */
  lightmapUvs?: Float32Array;
  lightmap?: Lightmap;
  /** Per vertex, how many texels to the right each of its three directional lightmaps follows; 0 if it has none. */
  lightmapSteps?: Uint16Array;
  /** Per vertex, from 0 to 255: how much of the material's `second` shows. */
  blends?: Uint8Array;
  /** Four bones per vertex, and how much each moves it. */
  joints?: Uint8Array;
  weights?: Float32Array;
  parts?: MeshParts;
  /** Nothing solid goes with it, as with grass. */
  isScenery?: boolean;
  /** Linear RGB per vertex; multiplies the material. */
  colors?: Float32Array;
  indices: Uint32Array | Uint16Array;
  material: Material;
}
