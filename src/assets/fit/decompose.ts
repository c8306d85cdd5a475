import { type Vec3, vec3 } from '../../core/vec3.ts';
import { outerHull } from './outer-hull.ts';
import { coordinateOf, Fill, type Voxels } from './voxels.ts';

/** Cells that one convex hull will cover. Volumes are counted in cells. */
interface Piece {
  cells: number[];
  corners: Vec3[];
  /** What the cells fill, with an allowance for their steps. */
  filled: number;
  /** What the hull covers besides. */
  waste: number;
}

/** A hull over a staircase of cells takes in about this much of a cell for each face that is open to the air. */
const STEP_ALLOWANCE = 0.4;
/** Waste below this share of the bounds is not worth another hull. */
const TOLERANCE = 0.012;
/** Enough to measure a hull by. */
const ROUGH_CORNERS = 32;
/** A cut that leaves more loose bits than this on one side leaves them as one piece. */
const MOST_ISLANDS = 8;
/** Tried on each axis: this many where the cross-section changes most, and the middle. */
const CUTS_TRIED = 2;

function createPiece(cells: number[], points: Vec3[], filled: number): Piece {
  const { corners, volume } = outerHull(points, ROUGH_CORNERS);
  return { cells, corners, filled, waste: Math.max(volume - filled, 0) };
}

class Cutter {
  readonly #voxels: Voxels;
  readonly #steps: number[];
  readonly #coordinates: Int8Array[];
  readonly #weights: Float64Array;
  readonly #unvisited: Uint8Array;

  constructor(voxels: Voxels) {
    const { fills, strides } = voxels;
    this.#voxels = voxels;
    this.#steps = strides.flatMap((stride) => [stride, -stride]);
    this.#coordinates = strides.map((_, axis) => Int8Array.from(fills, (_, cell) => coordinateOf(voxels, cell, axis)));
    this.#weights = Float64Array.from(
      fills,
      (_, cell) => 1 + STEP_ALLOWANCE * this.#steps.filter((step) => fills[cell + step] === Fill.empty).length,
    );
    this.#unvisited = new Uint8Array(fills.length);
  }

  measure(cells: number[]): Piece {
    // Of the cell corners on each line along X, only the first and last can be on the hull.
    const [, rows, layers] = this.#voxels.counts.map((count) => count + 1);
    const [xs, ys, zs] = this.#coordinates;
    const first = new Int8Array(rows * layers).fill(127);
    const last = new Int8Array(rows * layers);
    let filled = 0;
    for (const cell of cells) {
      filled += this.#weights[cell];
      for (let corner = 0; corner < 4; corner++) {
        const line = ys[cell] + (corner & 1) + (zs[cell] + (corner >> 1)) * rows;
        first[line] = Math.min(first[line], xs[cell]);
        last[line] = Math.max(last[line], xs[cell] + 1);
      }
    }
    const points: Vec3[] = [];
    last.forEach((end, line) => {
      if (end > 0) for (const x of [first[line], end]) points.push(vec3(x, line % rows, Math.floor(line / rows)));
    });
    return createPiece(cells, points, filled);
  }

  /** The best cut across an axis. It looks one cut further, since the first cut through a ring saves nothing. */
  split({ cells }: Piece, tolerance: number): Piece[] | undefined {
    let [best, least]: [Piece[] | undefined, number] = [undefined, Infinity];
    for (const along of this.#coordinates) {
      for (const cut of this.#cutsToTry(cells, along)) {
        const pieces = this.#cut(cells, along, cut);
        let cost = pieces.length;
        for (const piece of pieces)
          cost += piece.waste + (piece.waste > tolerance ? this.#wasteIfHalved(piece) : piece.waste);
        if (cost < least) [best, least] = [pieces, cost];
      }
    }
    return best;
  }

  #cut(cells: number[], along: Int8Array, cut: number): Piece[] {
    const halves = [cells.filter((cell) => along[cell] < cut), cells.filter((cell) => along[cell] >= cut)];
    return halves.flatMap((half) => this.#islands(half)).map((island) => this.measure(island));
  }

  #wasteIfHalved({ cells, waste }: Piece): number {
    const wastes = this.#coordinates.map((along) => {
      const middle = cells.reduce((sum, cell) => sum + along[cell], 0) / cells.length;
      return this.#cut(cells, along, middle).reduce((sum, piece) => sum + piece.waste, 0);
    });
    return Math.min(waste, ...wastes);
  }

  #cutsToTry(cells: number[], along: Int8Array): Set<number> {
    const sections = new Array<number>(128).fill(0);
    for (const cell of cells) sections[along[cell]]++;
    const low = sections.findIndex((area) => area > 0);
    const cuts = Array.from({ length: sections.findLastIndex((area) => area > 0) - low }, (_, n) => low + n + 1);
    const change = (cut: number) => Math.abs(sections[cut] - sections[cut - 1]);
    const sharpest = cuts.toSorted((a, b) => change(b) - change(a)).slice(0, CUTS_TRIED);
    return new Set([...sharpest, ...cuts.slice(cuts.length >> 1).slice(0, 1)]);
  }

  #islands(cells: number[]): number[][] {
    const unvisited = this.#unvisited;
    const islands: number[][] = [];
    for (const cell of cells) unvisited[cell] = 1;
    for (const start of cells) {
      if (!unvisited[start]) continue;
      unvisited[start] = 0;
      const island = [start];
      for (const cell of island) {
        for (const step of this.#steps) {
          if (unvisited[cell + step]) island.push(cell + step);
          unvisited[cell + step] = 0;
        }
      }
      islands.push(island);
    }
    return islands.length > MOST_ISLANDS ? [cells] : islands;
  }
}

/** Joins the pair that adds the least waste, again and again, while that is little or there are too many. */
function merge(pieces: Piece[], limit: number, tolerance: number): Piece[] {
  const pair = (a: Piece, b: Piece) => {
    const joined = createPiece([], [...a.corners, ...b.corners], a.filled + b.filled);
    return { a, b, joined, cost: joined.waste - a.waste - b.waste };
  };
  let pairs = pieces.flatMap((a, n) => pieces.slice(0, n).map((b) => pair(a, b)));
  while (pairs.length > 0) {
    const { a, b, joined, cost } = pairs.reduce((best, next) => (next.cost < best.cost ? next : best));
    if (pieces.length <= limit && (cost > tolerance / 2 || joined.waste > tolerance)) break;
    joined.cells = a.cells.concat(b.cells);
    const others = pieces.filter((piece) => piece !== a && piece !== b);
    pairs = pairs.filter((old) => others.includes(old.a) && others.includes(old.b));
    pairs.push(...others.map((other) => pair(joined, other)));
    pieces = [...others, joined];
  }
  return pieces;
}

/** Shares the cells out into at most `limit` groups, each as near to convex as it can be. */
export function decompose(voxels: Voxels, cells: number[], limit: number): number[][] {
  const tolerance = TOLERANCE * voxels.counts.reduce((product, count) => product * count);
  const cutter = new Cutter(voxels);
  let pieces = [cutter.measure(cells)];
  // Cutting too far and joining again undoes early cuts that were only a guess.
  while (pieces.length < 2 * limit) {
    const worst = pieces.reduce((best, piece) => (piece.waste > best.waste ? piece : best));
    const parts = worst.waste > tolerance && cutter.split(worst, tolerance);
    if (!parts) break;
    pieces = [...pieces.filter((piece) => piece !== worst), ...parts];
  }
  return merge(pieces, limit, tolerance).map((piece) => piece.cells);
}
