import { type Bounds, emptyBounds, growBounds } from '../../core/bounds.ts';

/** Changes within one cube of this many metres are merged, so that a million of them make a short list. */
const CELL = 16;

/** Where the layers have changed since the last `take`. */
export class ChangeList {
  readonly #boxes = new Map<string, Bounds>();
  #last = { x: Number.NaN, y: 0, z: 0, box: emptyBounds() };

  add({ min, max }: Bounds): void {
    const [x, y, z] = [Math.floor(min.x / CELL), Math.floor(min.y / CELL), Math.floor(min.z / CELL)];
    if (x !== this.#last.x || y !== this.#last.y || z !== this.#last.z) {
      const key = `${x} ${y} ${z}`;
      this.#last = { x, y, z, box: this.#boxes.get(key) ?? emptyBounds() };
      this.#boxes.set(key, this.#last.box);
    }
    growBounds(this.#last.box, min);
    growBounds(this.#last.box, max);
  }

  take(): Bounds[] | undefined {
    if (this.#boxes.size === 0) return undefined;
    const boxes = [...this.#boxes.values()];
    this.#boxes.clear();
    this.#last.x = Number.NaN;
    return boxes;
  }
}
