import { InputError } from '../../core/errors.ts';
import type { Triple } from '../../core/vec3.ts';
import type { Level, TileType } from '../../generate/level.ts';

/** Cells on all floors together. */
export const MOST_CELLS = 512 * 512;
/** In `Space.tiles`: the level has no tile of the form that was wanted. */
export const NO_TILE = 0xffff;

/** What is in a box of a space. `Hidden` is solid, but a model is drawn in its place. From `Wall` on it is drawn. */
export const Fill = { Open: 0, Water: 1, Lava: 2, Pit: 3, Clip: 4, Hidden: 5, Wall: 6, Ground: 7, Roof: 8 } as const;

/** Metres. A player steps out of water this deep. */
export const SLAB = 0.4;
const PIT_DEPTH = 4;
const LOW_WALL = 1.1;
const DOOR_HEIGHT = 2.8;
/** A pillar's half width, in cells. No player fits between two that stand side by side. */
export const PILLAR_HALF = 0.31;

/** A level in three dimensions: a grid of boxes whose slices need not be equally thick. It has a border all round. */
export interface Space {
  level: Level;
  isRoofed: boolean;
  /** Where the slices meet, along X, Y and Z. */
  edges: readonly [number[], number[], number[]];
  /** From a box to the next, along each axis. */
  strides: Triple;
  fills: Uint8Array;
  /** For each box, the tile whose looks it has. */
  tiles: Uint16Array;
  /** Metres from a floor to its ceiling, and to the top of a door. From the side, both are one cell. */
  height: number;
  doorHeight: number;
  /** For a level seen from the side, the metres between its back and its front. */
  depth: number;
}

type Form = TileType['form'];

/** `walkable` has the last word, since the level's route relies on it. */
export function formOf({ form, walkable }: TileType): Form {
  return walkable && (form === 'wall' || form === 'pillar' || form === 'pit' || form === 'lava') ? 'floor' : form;
}

/** Beyond the edge there is wall. */
export function formAt({ width, height, types, cells, floors }: Level, x: number, y: number, storey = 0): Form {
  const grid = storey === 0 ? cells : floors[storey - 1];
  return x < 0 || y < 0 || x >= width || y >= height || !grid ? 'wall' : formOf(types[grid[y * width + x]]);
}

/** The middle of a cell's floor. */
export function placeOf(
  { level: { view, cell, height: rows }, height }: Space,
  x: number,
  y: number,
  storey = 0,
): Triple {
  if (view === 'side') return [(x + 0.5) * cell, (rows - 1 - y) * cell, 0];
  return [(x + 0.5) * cell, storey * (height + SLAB), (y + 0.5) * cell];
}

/** The slice that holds a coordinate, or −1. */
export function sliceAt(edges: readonly number[], at: number): number {
  if (!(at >= edges[0] && at < edges[edges.length - 1])) return -1;
  let low = 0;
  for (let high = edges.length - 1; high - low > 1; ) {
    const middle = (low + high) >> 1;
    if (edges[middle] <= at) low = middle;
    else high = middle;
  }
  return low;
}

/** Calls back for each cell of each floor. */
export function visitCells(level: Level, visit: (type: TileType, x: number, y: number, storey: number) => void): void {
  const { width, types, cells, floors } = level;
  for (const [storey, grid] of [cells, ...floors].entries())
    for (let at = 0; at < grid.length; at++) visit(types[grid[at]], at % width, Math.floor(at / width), storey);
}

function commonest({ types, cells }: Level, form: Form): number {
  const counts = types.map(() => 0);
  for (const type of cells) if (formOf(types[type]) === form) counts[type]++;
  return counts.reduce((best, count, type) => (count > (counts[best] ?? 0) ? type : best), NO_TILE);
}

/** A map whose images are all missing is dressed like a generated level. */
export function showsArt({ art }: Level): boolean {
  return Object.values(art?.images ?? {}).some(Boolean);
}

function looksRoofed(level: Level): boolean {
  return (
    !showsArt(level) &&
    !level.types.some(({ form, material }) => form === 'road' || material === 'grass' || material === 'sand')
  );
}

type Put = (x: number, y: number, z: number, fill: number, tile: number) => void;

function fillFromAbove({ level, isRoofed }: Space, put: Put): void {
  const { width, height, types } = level;
  const art = showsArt(level);
  const storeys = [level.cells, ...level.floors];
  const [wall, floor] = [art ? NO_TILE : commonest(level, 'wall'), commonest(level, 'floor')];
  const isLow = !isRoofed && storeys.length === 1;
  for (let y = -1; y <= height; y++) {
    for (let x = -1; x <= width; x++) {
      const isInside = x >= 0 && y >= 0 && x < width && y < height;
      const column = (slice: number, fill: number, tile = wall) => put(x + 1, slice, y + 1, fill, tile);
      storeys.forEach((grid, storey) => {
        const own = isInside ? grid[y * width + x] : wall;
        const form = formAt(level, x, y, storey);
        const slab = 2 + storey * 3;
        const ground = art || form === 'floor' || form === 'road' || form === 'bridge' ? own : floor;
        const isHatch = form === 'ladder' && storey > 0 && formAt(level, x, y, storey - 1) === 'ladder';
        const hollow = { water: Fill.Water, lava: Fill.Lava, pit: Fill.Open }[form as string];
        if (storey === 0) {
          column(0, Fill.Wall);
          column(1, form === 'pit' ? Fill.Pit : Fill.Ground, ground);
        }
        if (isHatch || (hollow !== undefined && (storey === 0 || form === 'pit')))
          column(slab, hollow ?? Fill.Open, own);
        else column(slab, Fill.Ground, ground);
        if (form === 'wall') {
          const fill = isInside && types[own].model !== undefined ? Fill.Hidden : Fill.Wall;
          column(slab + 1, fill, own);
          column(slab + 2, isLow ? Fill.Clip : fill, own);
        } else if (!types[own].walkable && form !== 'pillar' && form !== 'pit' && form !== 'lava') {
          for (const slice of [slab + 1, slab + 2]) column(slice, Fill.Clip);
        } else if (form === 'door' && !isLow) {
          column(slab + 2, Fill.Wall);
        }
      });
      if (isRoofed) column(2 + storeys.length * 3, Fill.Roof);
    }
  }
}

function fillFromSide({ level, isRoofed }: Space, put: Put): void {
  const { width, height, types, cells } = level;
  const art = showsArt(level);
  const wall = art ? NO_TILE : commonest(level, 'wall');
  for (let y = -1; y <= height; y++) {
    for (let x = -1; x <= width; x++) {
      const isInside = x >= 0 && y >= 0 && x < width && y < height;
      const own = isInside ? cells[y * width + x] : wall;
      const form = formAt(level, x, y);
      const isSky = y < 0 && !isRoofed;
      let fill: number = { water: Fill.Water, lava: Fill.Lava, pit: Fill.Pit }[form as string] ?? Fill.Open;
      if (form === 'wall' || form === 'pillar') fill = isInside && types[own].model ? Fill.Hidden : Fill.Wall;
      else if (!types[own].walkable && fill <= Fill.Water) fill = Fill.Clip;
      const back = art || (isInside && types[own].material !== undefined) ? own : wall;
      put(x + 1, height - y, 0, isSky ? Fill.Clip : Fill.Wall, back);
      for (const z of [1, 2]) put(x + 1, height - y, z, isSky ? Fill.Clip : fill, own);
      put(x + 1, height - y, 3, isRoofed ? Fill.Wall : Fill.Clip, back);
    }
  }
}

/** Throws `InputError` for a level that is too large. Without `roof`, its tiles decide whether it has one. */
export function createSpace(level: Level, roof?: boolean): Space {
  const { width, cell, view } = level;
  const storeys = view === 'top' ? level.floors.length + 1 : 1;
  if (width * level.height * storeys > MOST_CELLS)
    throw new InputError(
      `A level to walk in has at most ${MOST_CELLS} cells, and this one has ${width * level.height * storeys}.`,
    );
  const isRoofed = roof ?? looksRoofed(level);
  const along = (cells: number) => Array.from({ length: cells + 3 }, (_, n) => (n - 1) * cell);
  const depth = Math.max(4, cell);
  const height = view === 'side' ? cell : storeys > 1 ? Math.max(cell, 3) - SLAB : Math.max(cell, 4);
  const doorHeight = view === 'side' ? cell : Math.min(DOOR_HEIGHT, height - 0.3);
  const low = isRoofed || storeys > 1 ? doorHeight : LOW_WALL;
  const rises = Array.from({ length: storeys }, (_, n) => [0, low, height].map((y) => y + n * (height + SLAB))).flat();
  const edges: Space['edges'] =
    view === 'side'
      ? [along(width), along(level.height), [-depth / 2 - SLAB, -depth / 2, 0, depth / 2, depth / 2 + SLAB]]
      : [
          along(width),
          [-PIT_DEPTH - SLAB, -PIT_DEPTH, -SLAB, ...rises, storeys * (height + SLAB)],
          along(level.height),
        ];
  const [nx, ny, nz] = edges.map(({ length }) => length - 1);
  const [fills, tiles] = [new Uint8Array(nx * ny * nz), new Uint16Array(nx * ny * nz)];
  const space: Space = { level, isRoofed, edges, strides: [1, nx * nz, nx], fills, tiles, height, doorHeight, depth };
  (view === 'side' ? fillFromSide : fillFromAbove)(space, (x, y, z, fill, tile) => {
    fills[(y * nz + z) * nx + x] = fill;
    tiles[(y * nz + z) * nx + x] = tile;
  });
  return space;
}

export interface Box {
  min: Triple;
  max: Triple;
}

/** Covers the boxes that have a key, from 1, with few large boxes of one key each. */
export function mergeBoxes(
  { edges, strides, fills }: Space,
  keyOf: (box: number) => number,
): (Box & { key: number })[] {
  const keys = Uint16Array.from(fills, (_, box) => keyOf(box));
  const sizes = edges.map(({ length }) => length - 1);
  const merged: (Box & { key: number })[] = [];
  const every = (from: number[], to: number[], test: (box: number) => boolean) => {
    for (let y = from[1]; y < to[1]; y++)
      for (let z = from[2]; z < to[2]; z++)
        for (let x = from[0]; x < to[0]; x++) if (!test(x + y * strides[1] + z * strides[2])) return false;
    return true;
  };
  keys.forEach((key, first) => {
    if (key === 0) return;
    const from = strides.map((stride, axis) => Math.floor(first / stride) % sizes[axis]);
    const to = from.map((slice) => slice + 1);
    for (const axis of [0, 2, 1]) {
      const canGrow = () => every(from.with(axis, to[axis]), to.with(axis, to[axis] + 1), (box) => keys[box] === key);
      while (to[axis] < sizes[axis] && canGrow()) to[axis]++;
    }
    every(from, to, (box) => {
      keys[box] = 0;
      return true;
    });
    const corner = ([x, y, z]: number[]): Triple => [edges[0][x], edges[1][y], edges[2][z]];
    merged.push({ min: corner(from), max: corner(to), key });
  });
  return merged;
}
