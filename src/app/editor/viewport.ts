import { clamp } from '../../core/math.ts';

/** Pixels across a cell, at the closest. */
const LARGEST_CELL = 96;

export interface Size {
  width: number;
  height: number;
}

/** `zoom` 1 shows the whole level. `x` and `y` are the point in the middle of the frame, as shares of the level. */
export interface Viewport {
  zoom: number;
  x: number;
  y: number;
}

export const WHOLE: Viewport = { zoom: 1, x: 0.5, y: 0.5 };

const fittedCell = (grid: Size, frame: Size) =>
  Math.max(Math.min(frame.width / grid.width, frame.height / grid.height) * 0.96, 0.01);

/** Pixels across a cell, and where in the frame the level's corner lies. */
export function placement({ zoom, x, y }: Viewport, grid: Size, frame: Size) {
  const cell = fittedCell(grid, frame) * zoom;
  return { cell, left: frame.width / 2 - x * grid.width * cell, top: frame.height / 2 - y * grid.height * cell };
}

/** Zooms by `factor`, and brings what was under the pixel `from` to the pixel `to`. */
export function moveViewport(
  view: Viewport,
  grid: Size,
  frame: Size,
  from: number[],
  to: number[],
  factor = 1,
): Viewport {
  const zoom = clamp(view.zoom * factor, 1, Math.max(LARGEST_CELL / fittedCell(grid, frame), 1));
  const [before, cell] = [placement(view, grid, frame), fittedCell(grid, frame) * zoom];
  const middle = (axis: 0 | 1, corner: number, cells: number, pixels: number) => {
    const share = ((from[axis] - corner) / before.cell + (pixels / 2 - to[axis]) / cell) / cells;
    const margin = Math.min((0.48 * pixels) / (cells * cell), 0.5);
    return clamp(share, margin, 1 - margin);
  };
  return {
    zoom,
    x: middle(0, before.left, grid.width, frame.width),
    y: middle(1, before.top, grid.height, frame.height),
  };
}
