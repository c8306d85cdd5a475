import { type BoxTree, buildBoxTree } from './box-tree.ts';
import { type ItemTracer, walkPath } from './box-tree-walk.ts';
import { isShortSweep, Neighbourhood } from './neighbourhood.ts';
import type { TrianglePatch } from './solid-data.ts';
import { createTouch, offerTouch } from './touch.ts';
import { touchPlanes } from './touch-planes.ts';
import { touchTriangle } from './touch-triangle.ts';
import type { Trace } from './trace.ts';
import { trianglePlanes } from './triangle-planes.ts';

const _touch = createTouch();
let serials = 0;

/** A triangle patch made ready for traces. */
export class PatchSolid implements ItemTracer {
  readonly #patch: TrianglePatch;
  readonly #material: string;
  readonly #tree: BoxTree;
  readonly #boxes: Float64Array;
  readonly #serial = serials++;
  #near: Neighbourhood | undefined;

  constructor(patch: TrianglePatch, material: string) {
    const { positions, indices } = patch;
    const boxes = new Float64Array(indices.length * 2);
    for (let i = 0; i < indices.length; i += 3) {
      for (let axis = 0; axis < 3; axis++) {
        const a = positions[indices[i] * 3 + axis];
        const b = positions[indices[i + 1] * 3 + axis];
        const c = positions[indices[i + 2] * 3 + axis];
        boxes[i * 2 + axis] = Math.min(a, b, c);
        boxes[i * 2 + 3 + axis] = Math.max(a, b, c);
      }
    }
    this.#patch = patch;
    this.#material = material;
    this.#boxes = boxes;
    this.#tree = buildBoxTree(boxes);
  }

  trace(trace: Trace): void {
    if (isShortSweep(trace)) {
      this.#near ??= new Neighbourhood(
        this.#tree,
        this.#boxes,
        new Uint16Array(this.#boxes.length / 6).fill(this.#patch.contents),
      );
      this.#near.sweep(trace, this);
    } else {
      walkPath(this.#tree, trace, this);
    }
  }

  traceItem(trace: Trace, triangle: number): void {
    const bound = trace.shape === 'box' ? trianglePlanes(this.#patch, this.#serial, triangle) : undefined;
    const touches = bound
      ? bound.count > 0 && touchPlanes(_touch, trace, bound.planes, bound.count, trace.extent)
      : touchTriangle(_touch, trace, this.#patch, triangle);
    if (touches && offerTouch(trace, _touch)) {
      trace.contents = this.#patch.contents;
      trace.material = this.#material;
    }
  }
}
