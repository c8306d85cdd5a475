import { type BoxTree, buildBoxTree } from './box-tree.ts';
import { type ItemTracer, walkPath } from './box-tree-walk.ts';
import type { TrianglePatch } from './solid-data.ts';
import { createTouch, offerTouch } from './touch.ts';
import { touchTriangle } from './touch-triangle.ts';
import type { Trace } from './trace.ts';

const _touch = createTouch();

/** A triangle patch made ready for traces. */
export class PatchSolid implements ItemTracer {
  readonly #patch: TrianglePatch;
  readonly #material: string;
  readonly #tree: BoxTree;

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
    this.#tree = buildBoxTree(boxes);
  }

  trace(trace: Trace): void {
    walkPath(this.#tree, trace, this);
  }

  traceItem(trace: Trace, triangle: number): void {
    if (touchTriangle(_touch, trace, this.#patch, triangle) && offerTouch(trace, _touch)) {
      trace.contents = this.#patch.contents;
      trace.material = this.#material;
    }
  }
}
