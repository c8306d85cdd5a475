import { signal } from '@preact/signals';
import { clamp } from '../../../core/math.ts';
import type { Cell } from '../brush.ts';
import type { Painting } from '../painting.ts';
import { moveViewport, placement, type Size, WHOLE } from '../viewport.ts';

const ARROWS = new Map([
  ['ArrowLeft', [-1, 0]],
  ['ArrowRight', [1, 0]],
  ['ArrowUp', [0, -1]],
  ['ArrowDown', [0, 1]],
]);
export const ZOOM_STEP = 1.4;

/** Turns pointers, the wheel and keys on the map into strokes and changes of view. */
export class MapInput {
  readonly view = signal(WHOLE);
  readonly cursor = signal<Cell | undefined>(undefined);
  readonly frame = signal<Size>({ width: 1, height: 1 });
  grid: Size = { width: 1, height: 1 };
  /** Without it the map can only be moved. */
  painting?: Painting;
  /** Takes up the tile in a cell, for the pin. */
  pick?: (cell: Cell) => void;
  readonly #pointers = new Map<number, number[]>();

  zoom(factor: number): void {
    const middle = [this.frame.value.width / 2, this.frame.value.height / 2];
    this.#move(middle, middle, factor);
  }

  readonly onPointerDown = (event: PointerEvent): void => {
    const target = event.currentTarget as HTMLElement;
    target.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    const cell = this.#cellAt(event);
    this.cursor.value = cell;
    if (this.#pointers.size > 1) this.painting?.cancel();
    else if (event.altKey) this.pick?.(cell);
    else if (event.button !== 1 && !event.shiftKey)
      this.painting?.begin(cell, this.#gridSize(), event.button === 0 ? undefined : true);
  };

  readonly onPointerMove = (event: PointerEvent): void => {
    const [from, to] = [this.#pointers.get(event.pointerId), [event.offsetX, event.offsetY]];
    const cell = this.#cellAt(event);
    if (cell.x !== this.cursor.value?.x || cell.y !== this.cursor.value.y) this.cursor.value = cell;
    if (!from) return;
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    this.#pointers.set(event.pointerId, to);
    if (other) {
      const gap = ([x, y]: number[]) => Math.hypot(x - other[0], y - other[1]) || 1;
      this.#move(
        ...([from, to].map((at) => at.map((value, axis) => (value + other[axis]) / 2)) as [number[], number[]]),
        gap(to) / gap(from),
      );
    } else if (this.painting?.isStroking) this.painting.move(cell);
    else this.#move(from, to);
  };

  readonly onPointerUp = (event: PointerEvent): void => {
    this.#pointers.delete(event.pointerId);
    this.painting?.end();
    if (event.pointerType === 'touch') this.cursor.value = undefined;
  };

  readonly onPointerLeave = (): void => {
    this.cursor.value = undefined;
  };

  readonly onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const at = [event.offsetX, event.offsetY];
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : 33);
    this.#move(at, at, Math.exp(-clamp(pixels, -200, 200) / (event.ctrlKey ? 100 : 500)));
  };

  readonly onKeyDown = (event: KeyboardEvent): void => {
    const { width, height } = this.grid;
    const arrow = ARROWS.get(event.key);
    const from = this.cursor.value ?? { x: width >> 1, y: height >> 1 };
    if (event.ctrlKey || event.metaKey) return;
    if (arrow) {
      const stride = event.shiftKey ? 5 : 1;
      const to = {
        x: clamp(from.x + arrow[0] * stride, 0, width - 1),
        y: clamp(from.y + arrow[1] * stride, 0, height - 1),
      };
      this.cursor.value = to;
      this.painting?.move(to);
      this.#reveal(to);
    } else if (event.key === ' ' || event.key === 'Enter') {
      this.cursor.value = from;
      if (!event.repeat) this.painting?.begin(from, this.#gridSize());
    } else if (event.key === '+' || event.key === '=') this.zoom(ZOOM_STEP);
    else if (event.key === '-') this.zoom(1 / ZOOM_STEP);
    else return;
    event.preventDefault();
  };

  readonly onKeyUp = ({ key }: KeyboardEvent): void => {
    if (key === ' ' || key === 'Enter') this.painting?.end();
  };

  #gridSize(): Size {
    return { width: this.grid.width, height: this.grid.height };
  }

  #reveal({ x, y }: Cell): void {
    const frame = this.frame.value;
    const { cell, left, top } = placement(this.view.value, this.grid, frame);
    const at = [left + (x + 0.5) * cell, top + (y + 0.5) * cell];
    this.#move(at, [clamp(at[0], cell, frame.width - cell), clamp(at[1], cell, frame.height - cell)]);
  }

  #move(from: number[], to: number[], factor?: number): void {
    this.view.value = moveViewport(this.view.value, this.grid, this.frame.value, from, to, factor);
  }

  #cellAt({ offsetX, offsetY }: PointerEvent): Cell {
    const { cell, left, top } = placement(this.view.value, this.grid, this.frame.value);
    return { x: Math.floor((offsetX - left) / cell), y: Math.floor((offsetY - top) / cell) };
  }
}
