/** docs/props.md lists these for users. */
export const GLB_LIMITS = {
  megabytes: 128,
  /** Of all copies of all meshes together. */
  triangles: 500_000,
  vertices: 1_500_000,
  /** Of any one kind: nodes, meshes, accessors and so on. */
  objects: 50_000,
  /** Those that are used. Each costs a draw call. */
  materials: 64,
  /** In all accessors together. */
  numbers: 64_000_000,
  /** A larger image is left out, as are those that come after the total is spent. */
  imagePixels: 4096 * 4096,
  allImagePixels: 8 * 4096 * 4096,
  /** Images are halved until neither side is longer. */
  textureSide: 1024,
  /** In metres. A model whose longest side is outside this range was made in other units, and is scaled to 1 m. */
  shortest: 0.05,
  longest: 20,
  /** In metres: the least that a collider measures in any direction. */
  thickness: 0.02,
  hulls: 12,
  hullPoints: 64,
} as const;
