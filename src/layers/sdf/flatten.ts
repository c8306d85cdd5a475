/** Triangles whose normals have a dot product above this are in one plane. */
const COPLANAR = 1 - 1e-8;
/** The least area that a triangle may be left with, as a share of the square of its longest side. */
const LEAST_FATNESS = 0.02;
const PASSES = 3;

/**
 * The same surface with fewer triangles where it is flat, as a player or a crate would rest on hundreds of them.
 * It merges vertices into their neighbours and moves none, and keeps the rim, so chunks still meet.
 */
export function flatten(positions: Float32Array, original: Uint32Array): Uint32Array {
  const indices = Int32Array.from(original);
  /** For each vertex, its places in `indices`. */
  const corners: number[][] = Array.from({ length: positions.length / 3 }, () => []);
  for (let at = 0; at < indices.length; at++) corners[indices[at]].push(at);
  const after = (at: number) => (at % 3 === 2 ? at - 2 : at + 1);
  const before = (at: number) => (at % 3 === 0 ? at + 2 : at - 1);

  /** Of the last triangle measured: its normal times twice its area, and the square of its longest side. */
  const measured = new Float64Array(4);
  function measure(a: number, b: number, c: number): number {
    const ux = positions[3 * b] - positions[3 * a];
    const uy = positions[3 * b + 1] - positions[3 * a + 1];
    const uz = positions[3 * b + 2] - positions[3 * a + 2];
    const vx = positions[3 * c] - positions[3 * a];
    const vy = positions[3 * c + 1] - positions[3 * a + 1];
    const vz = positions[3 * c + 2] - positions[3 * a + 2];
    const [uu, vv] = [ux * ux + uy * uy + uz * uz, vx * vx + vy * vy + vz * vz];
    measured[0] = uy * vz - uz * vy;
    measured[1] = uz * vx - ux * vz;
    measured[2] = ux * vy - uy * vx;
    measured[3] = Math.max(uu, vv, uu + vv - 2 * (ux * vx + uy * vy + uz * vz));
    return Math.sqrt(measured[0] * measured[0] + measured[1] * measured[1] + measured[2] * measured[2]);
  }

  /** The neighbour that leaves the fattest triangles, or −1 if the vertex has to stay. */
  function targetOf(vertex: number): number {
    const own = corners[vertex];
    if (own.length < 3) return -1;
    const size = measure(vertex, indices[after(own[0])], indices[before(own[0])]);
    const [nx, ny, nz] = [measured[0] / size, measured[1] / size, measured[2] / size];
    const along = () => measured[0] * nx + measured[1] * ny + measured[2] * nz;
    for (const at of own) {
      const next = indices[after(at)];
      const area = measure(vertex, next, indices[before(at)]);
      if (!(along() > COPLANAR * area) || !own.some((other) => indices[before(other)] === next)) return -1;
    }
    let [best, fattest] = [-1, LEAST_FATNESS];
    for (const candidate of own) {
      const target = indices[after(candidate)];
      let least = Infinity;
      for (let n = 0; n < own.length && least > fattest; n++) {
        const [b, c] = [indices[after(own[n])], indices[before(own[n])]];
        if (b === target || c === target) continue;
        measure(target, b, c);
        least = Math.min(least, along() / (2 * measured[3]));
      }
      if (least > fattest) [best, fattest] = [target, least];
    }
    return best;
  }

  function merge(vertex: number, target: number): void {
    for (const at of corners[vertex]) {
      const others = [after(at), before(at)];
      if (others.some((other) => indices[other] === target)) {
        for (const other of others) corners[indices[other]].splice(corners[indices[other]].indexOf(other), 1);
        indices.fill(-1, at - (at % 3), at - (at % 3) + 3);
      } else {
        indices[at] = target;
        corners[target].push(at);
      }
    }
    corners[vertex] = [];
  }

  for (let pass = 0, merges = 1; pass < PASSES && merges > 0; pass++) {
    merges = 0;
    for (let vertex = 0; vertex < corners.length; vertex++) {
      const target = targetOf(vertex);
      if (target < 0) continue;
      merge(vertex, target);
      merges++;
    }
  }
  return Uint32Array.from(indices.filter((index) => index >= 0));
}
