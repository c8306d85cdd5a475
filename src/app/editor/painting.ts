import { signal } from '@preact/signals';
import type { Paint } from '../../generate/paint.ts';
import { type Cell, fitPaint, PAINT_STEPS, paintLine, pinLine } from './brush.ts';
import type { Design } from './design.ts';
import type { Drafting } from './drafting.ts';

export const LARGEST_BRUSH = 25;

interface Stroke {
  /** The state that undo would come back to, were the stroke to change anything. */
  before: Design;
  last: Cell;
  erases: boolean;
  size: { width: number; height: number };
  paint?: Paint;
}

/** The brush and the pin, and the strokes that they make on a design. */
export class Painting {
  readonly tool = signal<'brush' | 'pin'>('brush');
  readonly layer = signal('danger');
  readonly tile = signal<string | undefined>(undefined);
  readonly size = signal(7);
  readonly strength = signal(PAINT_STEPS);
  readonly erases = signal(false);
  readonly #drafting: Drafting;
  #stroke?: Stroke;

  constructor(drafting: Drafting) {
    this.#drafting = drafting;
  }

  /** The chosen layer, or the first if the rules no longer have it. */
  get layerInHand(): string {
    const layers = this.#drafting.facts.value?.layers ?? [];
    return layers.includes(this.layer.value) ? this.layer.value : layers[0];
  }

  get tileInHand(): string | undefined {
    const types = this.#drafting.facts.value?.types ?? [];
    return (types.find(({ name }) => name === this.tile.value) ?? types[0])?.name;
  }

  get isStroking(): boolean {
    return this.#stroke !== undefined;
  }

  /** The design's own, or else the rules'. */
  paintOf(layer: string): Paint | undefined {
    const [own, brought] = [this.#drafting.design.value.paint, this.#drafting.facts.value?.paint ?? {}];
    return [own, brought].find((paint) => Object.hasOwn(paint, layer))?.[layer];
  }

  choose(layer: string): void {
    this.tool.value = 'brush';
    this.layer.value = layer;
  }

  /** `size` is that of the grid that `at` is a cell of. */
  begin(at: Cell, size: Stroke['size'], erases = this.erases.value): void {
    this.end();
    if (!this.#drafting.facts.value) return;
    const isBrush = this.tool.value === 'brush';
    const paint = isBrush ? fitPaint(this.paintOf(this.layerInHand), size.width, size.height) : undefined;
    this.#stroke = { before: this.#drafting.design.value, last: at, erases, size, paint };
    this.move(at);
  }

  move(to: Cell): void {
    const [stroke, drafting] = [this.#stroke, this.#drafting];
    if (!stroke) return;
    const { last, erases } = stroke;
    const design = drafting.design.value;
    stroke.last = to;
    let next: Design;
    if (stroke.paint) {
      const paint = paintLine(stroke.paint, last, to, { size: this.size.value, strength: this.strength.value, erases });
      if (paint === stroke.paint) return;
      stroke.paint = paint;
      next = { ...design, paint: { ...design.paint, [this.layerInHand]: paint } };
    } else {
      const pins = pinLine(design.pins, last, to, stroke.size, erases ? undefined : this.tileInHand);
      if (pins === design.pins) return;
      next = { ...design, pins };
    }
    if (design === stroke.before) drafting.checkpoint();
    drafting.design.value = next;
    // Sections give a level of another size each time, which would move under the brush.
    if (drafting.facts.value?.generator !== 'sections') drafting.refreshWhenFree();
  }

  end(): void {
    const drafting = this.#drafting;
    const hasChanged = this.#stroke && this.#stroke.before !== drafting.design.value;
    this.#stroke = undefined;
    if (hasChanged && !drafting.work.snapshot) drafting.refresh();
  }

  /** Takes back the stroke, which turned out to be the start of a pinch. */
  cancel(): void {
    const drafting = this.#drafting;
    if (this.#stroke && this.#stroke.before !== drafting.design.value) {
      drafting.undo();
      drafting.future.value = [];
    }
    this.#stroke = undefined;
  }

  /** Removes all of the layer in hand, or all pins. */
  clear(): void {
    const drafting = this.#drafting;
    const design = drafting.design.value;
    const change =
      this.tool.value === 'pin'
        ? { pins: [] }
        : { paint: { ...design.paint, [this.layerInHand]: fitPaint(undefined, 1, 1) } };
    drafting.checkpoint();
    drafting.show({ design: { ...design, ...change } });
  }
}
