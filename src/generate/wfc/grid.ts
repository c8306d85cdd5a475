/** Cells are numbered along each row, then down the rows, then up the floors. */
export interface Grid {
  width: number;
  height: number;
  /** Floors, for rules with six directions. */
  depth?: number;
  /** Its sides wrap round. */
  periodic?: boolean;
}

export function countCells({ width, height, depth = 1 }: Grid): number {
  return width * height * depth;
}

/** For each cell and direction, the cell there or −1. Floors never wrap. */
export function linkCells(grid: Grid, directions: number): Int32Array {
  const { width, height, depth = 1, periodic } = grid;
  const floor = width * height;
  const links = new Int32Array(countCells(grid) * directions);
  for (let z = 0, cell = 0; z < depth; z++) {
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++, cell++) {
        const at = cell * directions;
        links[at] = x + 1 < width ? cell + 1 : periodic ? cell - x : -1;
        links[at + 1] = x > 0 ? cell - 1 : periodic ? cell + width - 1 : -1;
        links[at + 2] = y + 1 < height ? cell + width : periodic ? cell - y * width : -1;
        links[at + 3] = y > 0 ? cell - width : periodic ? cell + floor - width : -1;
        if (directions < 6) continue;
        links[at + 4] = z + 1 < depth ? cell + floor : -1;
        links[at + 5] = z > 0 ? cell - floor : -1;
      }
    }
  }
  return links;
}

export function placeOf({ width, height }: Grid, cell: number): [x: number, y: number, z: number] {
  return [cell % width, Math.floor(cell / width) % height, Math.floor(cell / (width * height))];
}

/** The cells at most `radius` from one along each axis, each once. */
export function cellsAround(grid: Grid, cell: number, radius: number): number[] {
  const { width, height, depth = 1, periodic } = grid;
  const span = (middle: number, size: number, wraps?: boolean) => {
    const first = wraps ? middle - radius : Math.max(middle - radius, 0);
    const length = wraps ? Math.min(2 * radius + 1, size) : Math.min(middle + radius + 1, size) - first;
    return Array.from({ length }, (_, step) => (((first + step) % size) + size) % size);
  };
  const [x, y, z] = placeOf(grid, cell);
  const [columns, rows] = [span(x, width, periodic), span(y, height, periodic)];
  const cells: number[] = [];
  for (const floor of span(z, depth))
    for (const row of rows) for (const column of columns) cells.push((floor * height + row) * width + column);
  return cells;
}

/** The cells along the four sides of every floor. */
export function borderCells(grid: Grid): number[] {
  return Array.from({ length: countCells(grid) }, (_, cell) => cell).filter((cell) => {
    const [x, y] = placeOf(grid, cell);
    return x === 0 || y === 0 || x === grid.width - 1 || y === grid.height - 1;
  });
}
