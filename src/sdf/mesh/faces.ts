// A quad around each lattice edge that the surface crosses.
import type { MeshBuffers } from './buffers.ts';
import { CASES } from './cases.ts';
import type { Lattice } from './field.ts';
import type { Brick } from './vertices.ts';

const { DOUBLED_FACES, SHEET_OF } = CASES;

/** The four cells around an edge, anticlockwise about its axis, by which of their own four parallel edges it is. */
const AROUND = [0, 1, 3, 2];
/** How far a parting vertex moves from between its two neighbours towards the corner that it cuts off. */
const PARTING = 0.25;

/** At `8 × cell + axes`, the cell that is one lower on each of those axes: its brick times 64, plus its place there. */
const LOWER_CELLS = Uint16Array.from({ length: 512 }, (_, at) => {
  const [x, y, z] = [0, 1, 2].map((axis) => ((at >> (3 + 2 * axis)) & 3) - ((at >> axis) & 1));
  return (x & 3) | ((y & 3) << 2) | ((z & 3) << 4) | ((x >>> 31) << 6) | ((y >>> 31) << 7) | ((z >>> 31) << 8);
});

export class Faces {
  /** Where the cells of the brick in hand, and of its seven lower neighbours, start in `mesh.cells`. */
  readonly bases = new Int32Array(8);
  private readonly mesh: MeshBuffers;
  private readonly lattice: Lattice;
  private readonly partings = new Map<string, number>();

  constructor(mesh: MeshBuffers, lattice: Lattice) {
    this.mesh = mesh;
    this.lattice = lattice;
  }

  private entry(cell: number, lower: number): number {
    const found = LOWER_CELLS[8 * cell + lower];
    return this.mesh.cells[this.bases[found >> 6] + (found & 63)];
  }

  /** The lattice's first layer of cells, on each axis, only lends its vertices. */
  add(brick: Brick): void {
    const { mesh, lattice, bases } = this;
    const { cells, indices, sharp } = mesh;
    const { cell: cellOf, edges: edgesOf, count } = brick;
    const isFirstX = brick.x === lattice.start[0];
    const isFirstY = brick.y === lattice.start[1];
    const isFirstZ = brick.z === lattice.start[2];
    let at = mesh.indexCount;
    for (let vertex = 0; vertex < count; vertex++) {
      const cell = cellOf[vertex];
      if ((isFirstX && !(cell & 3)) || (isFirstY && !(cell & 12)) || (isFirstZ && cell < 16)) continue;
      const own = cells[bases[0] + cell];
      for (let left = edgesOf[vertex] & 0x111; left; left &= left - 1) {
        const edge = 31 - Math.clz32(left & -left);
        const axis = edge >> 2;
        const u = (0b001_100_010 >> (3 * axis)) & 7;
        const v = 7 ^ u ^ (1 << axis);
        const second = this.entry(cell, u);
        const third = this.entry(cell, u | v);
        const fourth = this.entry(cell, v);
        if (DOUBLED_FACES[own & 255] | DOUBLED_FACES[third & 255]) {
          at = this.addParted(brick, cell, axis, [own, second, third, fourth], at);
          continue;
        }
        const a = brick.first + vertex;
        const next = (second >> 8) + SHEET_OF[12 * (second & 255) + edge + 1];
        const c = (third >> 8) + SHEET_OF[12 * (third & 255) + edge + 3];
        const last = (fourth >> 8) + SHEET_OF[12 * (fourth & 255) + edge + 2];
        const swap = (next ^ last) & ((own & 1) - 1);
        const b = next ^ swap;
        const d = last ^ swap;
        // The diagonal follows a crease, or it would cut a notch in it.
        const isAcross = sharp[b] + sharp[d] > sharp[a] + sharp[c];
        indices[at] = a;
        indices[at + 1] = b;
        indices[at + 2] = isAcross ? d : c;
        indices[at + 3] = isAcross ? b : a;
        indices[at + 4] = c;
        indices[at + 5] = d;
        at += 6;
      }
    }
    mesh.indexCount = at;
  }

  /**
   * Where one sheet crosses a face twice from both sides, two edges of the mesh would join the same two vertices, and
   * it would not be a manifold. A vertex in the middle of each keeps them apart.
   */
  private addParted(brick: Brick, cell: number, axis: number, entries: number[], start: number): number {
    const startsInside = (entries[0] & 1) === 1;
    const inside = [brick.x + (cell & 3), brick.y + ((cell >> 2) & 3), brick.z + (cell >> 4)];
    if (!startsInside) inside[axis]++;
    const corners = entries.map((entry, at) => (entry >> 8) + SHEET_OF[12 * (entry & 255) + 4 * axis + AROUND[at]]);
    const ring: number[] = [];
    let hub = corners[0];
    for (let at = 0; at < 4; at++) {
      const next = (at + 1) % 4;
      const face = 2 * ((axis + 1 + (at & 1)) % 3) + (at >> 1);
      ring.push(corners[at]);
      if ((DOUBLED_FACES[entries[at] & 255] >> face) & (DOUBLED_FACES[entries[next] & 255] >> (face ^ 1)) & 1) {
        hub = this.parting(corners[at], corners[next], inside);
        ring.push(hub);
      }
    }
    if (!startsInside) ring.reverse();
    const around = (steps: number) => ring[(ring.indexOf(hub) + steps) % ring.length];
    for (let at = 1; at < ring.length - 1; at++)
      this.mesh.indices.set([hub, around(at), around(at + 1)], start + 3 * at - 3);
    return start + 3 * (ring.length - 2);
  }

  private parting(a: number, b: number, inside: readonly number[]): number {
    const key = `${Math.min(a, b)} ${Math.max(a, b)} ${inside}`;
    const known = this.partings.get(key);
    if (known !== undefined) return known;
    const { positions, normals, colors, sharp } = this.mesh;
    const vertex = this.mesh.vertexCount++;
    for (let axis = 0; axis < 3; axis++) {
      const between = (positions[3 * a + axis] + positions[3 * b + axis]) / 2;
      const corner = this.lattice.origin[axis] + inside[axis] * this.lattice.cell;
      positions[3 * vertex + axis] = between + (corner - between) * PARTING;
      normals[3 * vertex + axis] = normals[3 * Math.min(a, b) + axis];
      colors[3 * vertex + axis] = colors[3 * Math.min(a, b) + axis];
    }
    sharp[vertex] = 0;
    this.partings.set(key, vertex);
    return vertex;
  }
}
