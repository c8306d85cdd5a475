/** Convex solids, each the points behind all of its planes. Plain arrays, so a worker can make them. */
export interface BrushSet {
  /** Six per brush: the least x, y, z, then the greatest. A brush is cut off at its bounds. */
  bounds: Float64Array;
  /** Brush `i` owns the planes from `firstPlane[i]` up to `firstPlane[i + 1]`. */
  firstPlane: Uint32Array;
  /** Four per plane: the outward unit normal and `d`; inside, `n·p ≤ d`. Bevels are not needed. */
  planes: Float64Array;
  /** Per plane, an index into the material names. */
  planeMaterials: Uint16Array;
  /** Per brush, its `Contents` bits. */
  contents: Uint16Array;
}

/** A surface with no inside, such as terrain. Triangles are counter-clockwise from the front and stop both ways. */
export interface TrianglePatch {
  positions: Float32Array;
  indices: Uint16Array | Uint32Array;
  contents: number;
  /** An index into the material names. */
  material: number;
}

export interface SolidData {
  brushes: BrushSet;
  patches: readonly TrianglePatch[];
  materials: readonly string[];
}

/** One brush, for code that makes them one at a time. */
export interface Brush {
  min: readonly [number, number, number];
  max: readonly [number, number, number];
  /** Planes that cut the box from `min` to `max`, each `[nx, ny, nz, d]` with a unit normal. */
  cuts?: readonly (readonly [number, number, number, number])[];
  contents: number;
  material: number;
}

export function packBrushes(brushes: readonly Brush[]): BrushSet {
  const firstPlane = new Uint32Array(brushes.length + 1);
  const planes: number[] = [];
  const planeMaterials: number[] = [];
  brushes.forEach(({ min, max, cuts = [], material }, index) => {
    planes.push(-1, 0, 0, -min[0], 0, -1, 0, -min[1], 0, 0, -1, -min[2]);
    planes.push(1, 0, 0, max[0], 0, 1, 0, max[1], 0, 0, 1, max[2], ...cuts.flat());
    firstPlane[index + 1] = planes.length / 4;
    while (planeMaterials.length < planes.length / 4) planeMaterials.push(material);
  });
  return {
    bounds: Float64Array.from(brushes.flatMap(({ min, max }) => [...min, ...max])),
    firstPlane,
    planes: Float64Array.from(planes),
    planeMaterials: Uint16Array.from(planeMaterials),
    contents: Uint16Array.from(brushes, ({ contents }) => contents),
  };
}
