import { Contents } from '../../collision/contents.ts';
import { createTouch, offerTouch } from '../../collision/touch.ts';
import { touchPosedHull, touchPosedSphere } from '../../collision/touch-posed.ts';
import type { Trace } from '../../collision/trace.ts';
import type { PoseTable } from '../movement/move.ts';
import type { PropState } from '../state.ts';
import type { PropShape } from './prop-shape.ts';

interface Entry {
  readonly prop: PropState;
  readonly shape: PropShape;
}

const _touch = createTouch();

function offerProp(trace: Trace, { prop, shape }: Entry): void {
  if (!offerTouch(trace, _touch)) return;
  trace.prop = prop.id;
  trace.contents = Contents.Solid;
  trace.material = shape.material;
}

/** Casts against props where their state says they are, with no help from the rigid-body engine. */
export class PropTable implements PoseTable {
  readonly #entries: Entry[] = [];
  readonly #byId = new Map<string, Entry>();

  add(prop: PropState, shape: PropShape): void {
    const entry = { prop, shape };
    this.#entries.push(entry);
    this.#byId.set(prop.id, entry);
  }

  remove(id: string): void {
    const entry = this.#byId.get(id);
    if (!entry) return;
    this.#entries.splice(this.#entries.indexOf(entry), 1);
    this.#byId.delete(id);
  }

  find(id: string): PropState | undefined {
    return this.#byId.get(id)?.prop;
  }

  shapeOf(id: string): PropShape {
    return this.#byId.get(id)!.shape;
  }

  trace(trace: Trace, ignoredId = ''): void {
    if (this.#entries.length === 0 || !(trace.mask & Contents.Solid)) return;
    const { from, delta, extent } = trace;
    const squaredLength = delta.x * delta.x + delta.y * delta.y + delta.z * delta.z || 1;
    const ownReach = Math.sqrt(extent.x * extent.x + extent.y * extent.y + extent.z * extent.z) + trace.skin;

    for (let i = 0; i < this.#entries.length; i++) {
      const entry = this.#entries[i];
      const { prop, shape } = entry;
      let x = prop.position.x - from.x;
      let y = prop.position.y - from.y;
      let z = prop.position.z - from.z;
      const along = Math.min(Math.max((x * delta.x + y * delta.y + z * delta.z) / squaredLength, 0), trace.fraction);
      x -= delta.x * along;
      y -= delta.y * along;
      z -= delta.z * along;
      const reach = ownReach + shape.radius;
      if (x * x + y * y + z * z > reach * reach || prop.id === ignoredId) continue;

      for (let j = 0; j < shape.hulls.length; j++) {
        if (touchPosedHull(_touch, trace, shape.hulls[j], prop)) offerProp(trace, entry);
      }
      for (let j = 0; j < shape.spheres.length; j++) {
        if (touchPosedSphere(_touch, trace, shape.spheres[j], prop)) offerProp(trace, entry);
      }
    }
  }
}
