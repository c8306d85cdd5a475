import { InputError } from '../../core/errors.ts';
import { LARGEST_STROKE, type Sculpting } from '../../world/clay.ts';
import type { LayerEdit } from '../../world/layer.ts';
import type { ClayField } from './field.ts';
import { checked, editSchema, FURTHEST_STROKE, MOST_STROKES, type Stroke, savedSchema } from './strokes.ts';

/** To the millimetre, which keeps saves and messages short. Never −0, which JSON would lose. */
const rounded = (metres: number) => Math.round(metres * 1000) / 1000 + 0;

/** Keeps the strokes of a field: they are all that is saved, hashed and sent. */
export class Sculptor {
  /** Strokes note the tick, so that a view can tell a fresh cut from an old one. */
  tick = 0;
  readonly #field: ClayField;
  readonly #strokes = new Map<number, Stroke>();
  readonly #watchers = new Set<(edit: LayerEdit) => void>();
  #nextId = 1;

  constructor(field: ClayField) {
    this.#field = field;
  }

  get isUntouched(): boolean {
    return this.#strokes.size === 0;
  }

  sculpt({ center: { x, y, z }, radius, adds }: Sculpting): LayerEdit | undefined {
    const size = rounded(Math.min(radius, LARGEST_STROKE));
    const stroke: Stroke = [this.#nextId, rounded(x), rounded(y), rounded(z), adds ? size : -size, this.tick];
    const isTooFar = !(Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= FURTHEST_STROKE);
    if (adds && isTooFar) throw new InputError(`Clay reaches ${FURTHEST_STROKE} m from its layer's origin.`);
    if (isTooFar || !(size > 0) || (!adds && !this.#field.isCutBy(stroke))) return undefined;
    return this.#change([stroke], []);
  }

  /** A full layer takes no more craters, and the blast goes on without one. */
  blast(center: Sculpting['center'], radius: number): LayerEdit | undefined {
    return this.#strokes.size < MOST_STROKES ? this.sculpt({ center, radius, adds: false }) : undefined;
  }

  watch(listener: (edit: LayerEdit) => void): () => void {
    this.#watchers.add(listener);
    return () => this.#watchers.delete(listener);
  }

  apply(edit: LayerEdit): LayerEdit | undefined {
    const { put = [], take = [] } = checked(editSchema, edit);
    return this.#change(put, take);
  }

  save(): unknown {
    return { version: 1, nextId: this.#nextId, strokes: [...this.#strokes.values()].sort((a, b) => a[0] - b[0]) };
  }

  load(saved: unknown): void {
    const { strokes, nextId } = checked(savedSchema, saved);
    this.#change(strokes, [...this.#strokes.keys()]);
    this.#nextId = Math.max(this.#nextId, nextId);
    for (const stroke of strokes) this.tick = Math.max(this.tick, stroke[5]);
  }

  #change(put: readonly Stroke[], take: readonly number[]): LayerEdit | undefined {
    const strokes = this.#strokes;
    if (strokes.size + put.length - take.length > MOST_STROKES)
      throw new InputError(`A layer of clay holds at most ${MOST_STROKES} strokes.`);
    const taken = [...new Set(take)].flatMap((id) => (strokes.has(id) ? [strokes.get(id)!] : []));
    for (const [id] of taken) strokes.delete(id);
    this.#field.remove(taken);
    const added = put.filter((stroke) => !strokes.has(stroke[0]) && strokes.set(stroke[0], stroke));
    for (const stroke of added) {
      this.#field.add(stroke);
      this.#nextId = Math.max(this.#nextId, stroke[0] + 1);
    }
    if (added.length + taken.length === 0) return undefined;
    for (const watcher of this.#watchers) watcher(editOf(added, taken));
    return editOf(taken, added);
  }
}

function editOf(put: readonly Stroke[], take: readonly Stroke[]): LayerEdit {
  return { ...(put.length > 0 && { put }), ...(take.length > 0 && { take: take.map(([id]) => id) }) };
}
