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

function isNearPath({ from, delta, extent, skin, fraction }: Trace, { prop: { position }, shape }: Entry): boolean {
  const reach = shape.radius + skin;
  // Box against box, axis by axis: most props fail on the first.
  const x = delta.x * fraction * 0.5;
  if (Math.abs(position.x - from.x - x) > Math.abs(x) + extent.x + reach) return false;
  const z = delta.z * fraction * 0.5;
  if (Math.abs(position.z - from.z - z) > Math.abs(z) + extent.z + reach) return false;
  const y = delta.y * fraction * 0.5;
  return Math.abs(position.y - from.y - y) <= Math.abs(y) + extent.y + reach;
}

function traceEntry(trace: Trace, entry: Entry): void {
  const { prop, shape } = entry;
  for (let i = 0; i < shape.hulls.length; i++) {
    if (touchPosedHull(_touch, trace, shape.hulls[i], prop)) offerProp(trace, entry);
  }
  for (let i = 0; i < shape.spheres.length; i++) {
    if (touchPosedSphere(_touch, trace, shape.spheres[i], prop)) offerProp(trace, entry);
  }
}

/** Casts against props where their state says they are, with no help from the rigid-body engine. */
export class PropTable implements PoseTable {
  readonly #entries: Entry[] = [];
  readonly #byId = new Map<string, Entry>();

  add(prop: PropState, shape: PropShape): void {
    const entry = { prop, shape };
    if (prop.role !== 'pickup') this.#entries.push(entry);
    this.#byId.set(prop.id, entry);
  }

  remove(id: string): void {
    const entry = this.#byId.get(id);
    if (!entry) return;
    if (entry.prop.role !== 'pickup') this.#entries.splice(this.#entries.indexOf(entry), 1);
    this.#byId.delete(id);
  }

  find(id: string): PropState | undefined {
    return this.#byId.get(id)?.prop;
  }

  shapeOf(id: string): PropShape {
    return this.#byId.get(id)!.shape;
  }

  trace(trace: Trace, ignoredId = ''): void {
    if (!(trace.mask & Contents.Solid)) return;
    for (let i = 0; i < this.#entries.length; i++) {
      const entry = this.#entries[i];
      if (isNearPath(trace, entry) && entry.prop.id !== ignoredId) traceEntry(trace, entry);
    }
  }

  /** Traces one prop, whatever the mask. */
  traceOne(trace: Trace, id: string): void {
    const entry = this.#byId.get(id);
    if (entry && isNearPath(trace, entry)) traceEntry(trace, entry);
  }
}
