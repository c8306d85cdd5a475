import type { TrianglePatch } from './solid-data.ts';

/** Two for each separating axis: the triangle's normal, the three axes, and each axis across each edge. */
const MOST_PLANES = 26;
/** A player touches a few triangles at a time, and the same ones for many ticks. */
const SLOTS = 256;

/** The planes that bound a triangle for the sweep of any upright box. */
export class TrianglePlanes {
  readonly planes = new Float64Array(MOST_PLANES * 4);
  count = 0;
  patch = -1;
  triangle = -1;

  fill({ positions, indices }: TrianglePatch, triangle: number): void {
    for (let i = 0; i < 9; i++) _corners[i] = positions[indices[triangle * 3 + ((i / 3) | 0)] * 3 + (i % 3)];
    for (let i = 0; i < 9; i++) _edges[i] = _corners[(i + 3) % 9] - _corners[i];
    this.count = 0;
    for (let i = 0; i < 3; i++)
      _axis[i] = _edges[(i + 1) % 3] * _edges[3 + ((i + 2) % 3)] - _edges[(i + 2) % 3] * _edges[3 + ((i + 1) % 3)];
    // A triangle with no area stops nothing.
    if (!this.#addSlab()) return;
    for (let axis = 0; axis < 3; axis++) {
      _axis.fill(0)[axis] = 1;
      this.#addSlab();
    }
    for (let edge = 0; edge < 9; edge += 3) {
      for (let axis = 0; axis < 3; axis++) {
        const u = (axis + 1) % 3;
        const v = (axis + 2) % 3;
        _axis[axis] = 0;
        _axis[u] = _edges[edge + v];
        _axis[v] = -_edges[edge + u];
        // Otherwise it is one of the three axes again, as most are on a grid of terrain.
        if (_axis[u] !== 0 && _axis[v] !== 0) this.#addSlab();
      }
    }
  }

  /** Across `_axis`. False if that has no length. */
  #addSlab(): boolean {
    const size = Math.sqrt(_axis[0] * _axis[0] + _axis[1] * _axis[1] + _axis[2] * _axis[2]);
    if (size < 1e-12) return false;
    const { planes } = this;
    const at = this.count * 4;
    for (let i = 0; i < 3; i++) {
      planes[at + i] = _axis[i] / size + 0;
      planes[at + 4 + i] = 0 - planes[at + i];
    }
    planes[at + 3] = planes[at + 7] = -Infinity;
    for (let i = 0; i < 9; i += 3) {
      const along = planes[at] * _corners[i] + planes[at + 1] * _corners[i + 1] + planes[at + 2] * _corners[i + 2];
      planes[at + 3] = Math.max(planes[at + 3], along);
      planes[at + 7] = Math.max(planes[at + 7], -along);
    }
    this.count += 2;
    return true;
  }
}

const _corners = new Float64Array(9);
const _edges = new Float64Array(9);
const _axis = new Float64Array(3);
const slots = Array.from({ length: SLOTS }, () => new TrianglePlanes());

/** `serial` is a number that no other patch has. The result lasts until the next call. */
export function trianglePlanes(patch: TrianglePatch, serial: number, triangle: number): TrianglePlanes {
  const slot = slots[(triangle + serial * 83) & (SLOTS - 1)];
  if (slot.patch !== serial || slot.triangle !== triangle) {
    slot.fill(patch, triangle);
    slot.patch = serial;
    slot.triangle = triangle;
  }
  return slot;
}
