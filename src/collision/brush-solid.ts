import { readVec3, type Vec3, vec3 } from '../core/vec3.ts';
import { bevelPlanes } from './bevels.ts';
import type { ColliderShape } from './collider.ts';
import { type Hull, hullShape } from './hull.ts';
import type { SolidData } from './solid-data.ts';
import { createTouch, offerTouch } from './touch.ts';
import { touchHull } from './touch-hull.ts';
import { touchPlanes } from './touch-planes.ts';
import type { Trace } from './trace.ts';

const _touch = createTouch();

/** One brush made ready for traces. */
export class BrushSolid {
  readonly #hull: Hull;
  /** The hull's planes, then its bevels. */
  readonly #planes: Float64Array;
  readonly #contents: number;
  /** Per plane of `#planes`. A bevel has that of the side that it most resembles. */
  readonly #materials: string[] = [];

  constructor({ brushes, materials }: SolidData, index: number, hull: Hull) {
    this.#hull = hull;
    this.#planes = bevelPlanes(hull);
    this.#contents = brushes.contents[index];
    const sides = brushes.planes.subarray(brushes.firstPlane[index] * 4, brushes.firstPlane[index + 1] * 4);
    for (let i = 0; i < this.#planes.length; i += 4) {
      const side = facing(sides, readVec3(vec3(), this.#planes, i));
      this.#materials.push(materials[brushes.planeMaterials[brushes.firstPlane[index] + side]] ?? '');
    }
  }

  trace(trace: Trace): void {
    const touches =
      trace.shape === 'box'
        ? touchPlanes(_touch, trace, this.#planes, this.#planes.length >> 2, trace.extent)
        : touchHull(_touch, trace, this.#hull);
    if (touches && offerTouch(trace, _touch)) {
      trace.contents = this.#contents;
      const byPlanes = trace.shape === 'box' || trace.shape === 'ray';
      trace.material = this.#materials[byPlanes ? _touch.plane : facing(this.#hull.planes, _touch.normal)];
    }
  }

  contains({ x, y, z }: Readonly<Vec3>): boolean {
    const { planes } = this.#hull;
    for (let i = 0; i < planes.length; i += 4) {
      if (planes[i] * x + planes[i + 1] * y + planes[i + 2] * z > planes[i + 3]) return false;
    }
    return true;
  }

  colliderShape(): ColliderShape {
    return hullShape(this.#hull);
  }
}

/** The index of the plane that faces most nearly along `normal`. */
function facing(planes: Float64Array, { x, y, z }: Readonly<Vec3>): number {
  let best = 0;
  let closest = -2;
  for (let i = 0; i < planes.length; i += 4) {
    const likeness = planes[i] * x + planes[i + 1] * y + planes[i + 2] * z;
    if (likeness > closest) {
      closest = likeness;
      best = i >> 2;
    }
  }
  return best;
}
