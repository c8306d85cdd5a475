import { InputError } from '../../core/errors.ts';
import { tidyPath } from '../../core/files.ts';
import { LONGEST_SIDE } from '../rules/rules-schema.ts';
import type { Described, LayerLook, MapGrid, Property, TiledObject, TiledTile, Tileset } from './tiled-schema.ts';

/** The top bits of a tile's id in a map. The diagonal flip swaps x and y, and comes first. */
export const [FLIP_X, FLIP_Y, FLIP_DIAGONAL, HEX_TURN] = [0x80000000, 0x40000000, 0x20000000, 0x10000000];
export const ID_MASK = 0x0fffffff;

/** Of all tile layers together. */
const MOST_LAYER_CELLS = 32 * 1024 * 1024;

export interface MapTileset {
  firstId: number;
  /** The file that holds it, if the map does not. Like all paths here, it is as seen from the map's `files`. */
  source?: string;
  /** In Tiled's JSON format. */
  data: Tileset;
  /** In place of an image, for tiles that are plain colours. */
  swatches?: string[];
}

export interface MapLayer {
  name: string;
  /** The names of the groups that it is in, the outermost first. */
  groups: string[];
  look: LayerLook;
  ids: Uint32Array;
}

/** An object in pixels from the corner of the first cell, with its template applied. */
export interface MapObject extends TiledObject {
  layer: Described;
}

/** A Tiled map, or a level of an LDtk project. */
export interface TileMap {
  file: string;
  name: string;
  width: number;
  height: number;
  grid: MapGrid;
  /** By rising `firstId`. */
  tilesets: MapTileset[];
  /** From the bottom up. */
  layers: MapLayer[];
  objects: MapObject[];
  properties: Property[];
  /** Its IntGrid says where the walls are, so the names and gaps of its other layers say nothing. */
  hasIntGrid?: boolean;
  /** Files that it names and that are not there. */
  missing: string[];
}

export function checkMapSize(width: number, height: number, layers: number, file: string): void {
  if (!(width >= 1 && height >= 1 && width <= LONGEST_SIDE && height <= LONGEST_SIDE)) {
    const problem = `This map is ${width} × ${height}. A level has from 1 to ${LONGEST_SIDE} cells along a side.`;
    throw new InputError(problem, { file });
  }
  if (width * height * layers > MOST_LAYER_CELLS)
    throw new InputError(`Its layers together have more than the limit of ${MOST_LAYER_CELLS} cells.`, { file });
}

/** The path that `written` means, in the file at `holder`. */
export function pathBeside(holder: string, written: string): string {
  const path = /^([\\/]|[a-z]:)/i.test(written) ? written : holder.replace(/[^\\/]*$/, '') + written;
  return (/^[\\/]/.test(path) ? '/' : '') + tidyPath(path);
}

export const classOf = (part?: Described): string => part?.class || part?.type || '';

export interface FoundTile {
  tileset: MapTileset;
  /** Within the tileset. */
  id: number;
  tile?: TiledTile;
}

/** Finds the tile that a map's id stands for, whatever its flips. */
export function tileFinder(tilesets: readonly MapTileset[]): (gid: number) => FoundTile | undefined {
  const tiles = tilesets.map(({ data }) => new Map(data.tiles.map((tile) => [tile.id, tile])));
  return (gid) => {
    const index = tilesets.findLastIndex(({ firstId }) => firstId <= (gid & ID_MASK));
    if (index < 0) return undefined;
    const id = (gid & ID_MASK) - tilesets[index].firstId;
    return { tileset: tilesets[index], id, tile: tiles[index].get(id) };
  };
}

/** The top left of the box round a cell, in the pixels of the map's picture. `rows` is the map's height. */
export function cellCorner(grid: MapGrid, x: number, y: number, rows: number): [number, number] {
  const { orientation, tilewidth: wide, tileheight: tall, staggeraxis, staggerindex } = grid;
  if (orientation === 'isometric') return [((x - y + rows - 1) * wide) / 2, ((x + y) * tall) / 2];
  if (orientation !== 'staggered' && orientation !== 'hexagonal') return [x * wide, y * tall];
  const side = orientation === 'hexagonal' ? (grid.hexsidelength ?? 0) : 0;
  const shift = (line: number) => ((line & 1) === (staggerindex === 'even' ? 0 : 1) ? 0.5 : 0);
  return staggeraxis === 'x'
    ? [(x * (wide + side)) / 2, (y + shift(x)) * tall]
    : [(x + shift(y)) * wide, (y * (tall + side)) / 2];
}

/** The middle of a cell, in the pixels that objects use. On an isometric map those run along the grid. */
export function cellMiddle(grid: MapGrid, x: number, y: number): [number, number] {
  if (grid.orientation === 'isometric') return [(x + 0.5) * grid.tileheight, (y + 0.5) * grid.tileheight];
  const [left, top] = cellCorner(grid, x, y, 0);
  return [left + grid.tilewidth / 2, top + grid.tileheight / 2];
}

/** The cell whose middle is nearest to an object's point. It may lie outside the map. */
export function cellAt(grid: MapGrid, across: number, down: number): [number, number] {
  const [[left, top], [right, bottom]] = [cellMiddle(grid, 0, 0), cellMiddle(grid, 2, 2)];
  const [x, y] = [((across - left) * 2) / (right - left), ((down - top) * 2) / (bottom - top)].map(Math.round);
  const near = [0, -1, 1].flatMap((dy) => [0, -1, 1].map((dx): [number, number] => [x + dx, y + dy]));
  const distance = (cell: [number, number]) => {
    const [u, v] = cellMiddle(grid, ...cell);
    return (u - across) * (u - across) + (v - down) * (v - down);
  };
  return near.reduce((best, cell) => (distance(cell) < distance(best) ? cell : best));
}
