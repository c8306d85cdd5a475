import { InputError } from '../../../core/errors.ts';
import { decodeText } from './bytes.ts';
import { parseKeyValues } from './key-values.ts';
import { MODEL_LIMITS, type ModelBytes } from './mdl-bytes.ts';

/** A convex hull, in metres and on our axes. */
export interface PhyPiece {
  points: Float64Array;
  /** Three indices into the points each. */
  triangles: Uint16Array;
}

export interface PhySolid {
  pieces: PhyPiece[];
  /** In a ragdoll, the bone in whose space it is. In lower case. */
  name: string;
  /** Kilograms, or 0 if the file does not say. */
  mass: number;
  surface: string;
}

export interface PhyConstraint {
  parent: number;
  child: number;
  /** The least and greatest degrees about each of the child bone's own axes. */
  limits: [number, number][];
}

export interface Phy {
  solids: PhySolid[];
  constraints: PhyConstraint[];
}

const NODE_BYTES = 28;
const TRIANGLE_BYTES = 16;
const POINT_BYTES = 16;
const MOST_SOLIDS = 1024;

function readPiece(data: ModelBytes, at: number): PhyPiece {
  const first = at + data.i32(at);
  const count = data.count(at, data.i16(at + 12), 'hull triangles', MODEL_LIMITS.triangles);
  data.check(at + 16, count * TRIANGLE_BYTES);
  const renumbered = new Map<number, number>();
  const points: number[] = [];
  const triangles = new Uint16Array(count * 3);
  for (let corner = 0; corner < triangles.length; corner++) {
    const index = data.u16(at + 16 + Math.floor(corner / 3) * TRIANGLE_BYTES + 4 + (corner % 3) * 4);
    if (!renumbered.has(index)) {
      renumbered.set(index, renumbered.size);
      const { x, y, z } = data.vec(first + index * POINT_BYTES);
      // The physics engine's Y points down.
      points.push(x, -y, -z);
    }
    triangles[corner] = renumbered.get(index)!;
  }
  return { points: Float64Array.from(points), triangles };
}

function readPieces(data: ModelBytes, start: number): PhyPiece[] {
  const hasHeader = data.signature(start) === 'VPHY';
  if (hasHeader && data.i16(start + 6) !== 0)
    throw new InputError('Its collision is not made of convex pieces.', { file: data.file, place: `byte ${start}` });
  const surface = hasHeader ? start + 28 : start;
  const pieces: PhyPiece[] = [];
  const pending = [surface + data.i32(surface + 32)];
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    // Also what ends a tree that leads back into itself.
    data.count(node, 1, 'hull nodes');
    const right = data.i32(node);
    if (right === 0) pieces.push(readPiece(data, node + data.i32(node + 4)));
    else pending.push(node + right, node + NODE_BYTES);
  }
  return pieces;
}

export function readPhy(data: ModelBytes): Phy {
  if (data.i32(0) !== 16) throw new InputError("This is not a model's collision file.", { file: data.file });
  let at = 16;
  const solids = Array.from({ length: data.count(8, data.i32(8), 'solids', MOST_SOLIDS) }, (): PhySolid => {
    const start = data.check(at + 4, data.i32(at));
    at = start + data.i32(at);
    return { pieces: readPieces(data, start), name: '', mass: 0, surface: '' };
  });
  const constraints: PhyConstraint[] = [];
  for (const [kind, block] of parseKeyValues(decodeText(data.bytes.subarray(at)), data.file)) {
    if (typeof block === 'string') continue;
    const keys = new Map(block);
    const text = (key: string) => String(keys.get(key) ?? '').toLowerCase();
    const number = (key: string) => (Number.isFinite(Number(text(key))) ? Number(text(key)) : 0);
    const [solid, parent, child] = ['index', 'parent', 'child'].map(number);
    if (kind === 'solid' && solids[solid]) {
      Object.assign(solids[solid], {
        name: text('name'),
        mass: Math.max(0, number('mass')),
        surface: text('surfaceprop'),
      });
    } else if (kind === 'ragdollconstraint' && solids[parent] && solids[child] && parent !== child) {
      constraints.push({
        parent,
        child,
        limits: [...'xyz'].map((axis) => [number(`${axis}min`), number(`${axis}max`)]),
      });
    }
  }
  return { solids, constraints };
}
