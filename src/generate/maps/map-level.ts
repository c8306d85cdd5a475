import { InputError } from '../../core/errors.ts';
import type { ByteSource, FileSystem } from '../../core/files.ts';
import { clamp } from '../../core/math.ts';
import { markerAt } from '../layouts/layout.ts';
import type { Level, TileType } from '../level.ts';
import { canStand, findRoute, flood, movesFrom, stepsFrom } from '../reach.ts';
import { LONGEST_SIDE, toTileType } from '../rules/rules-schema.ts';
import { applyRecord, readRecord } from './level-record.ts';
import { loadArt } from './load-art.ts';
import { readMapDocument } from './map-document.ts';
import { blockedCells, markersOf } from './map-objects.ts';
import { openMaps, placeOf } from './open-maps.ts';
import { countStacks, describeStacks, findStacks, isOwnTileset } from './stacks.ts';
import { numberOf, textOf, valuesOf } from './tile-keys.ts';
import { type TileMap, tileFinder } from './tile-map.ts';

/** From the properties of a map, or the fields of an LDtk level. */
function settingsOf(map: TileMap): Pick<Level, 'view' | 'cell' | 'moves'> {
  const values = valuesOf(map);
  const count = (key: string, usual: number, most: number) =>
    Math.round(clamp(numberOf(values.get(`moves.${key}`)) ?? usual, 0, most));
  return {
    view: textOf(values.get('view'))?.toLowerCase() === 'side' ? 'side' : 'top',
    cell: clamp(numberOf(values.get('cell')) ?? 2, 0.5, 100),
    moves: { jump: count('jump', 1, 8), gap: count('gap', 1, 8), fall: count('fall', 8, LONGEST_SIDE) },
  };
}

/** A cell to stand on in the largest piece of floor. */
function mainFloor(level: Level): number {
  const seen = new Uint8Array(level.cells.length);
  let [best, most] = [-1, 0];
  for (let start = 0; start < seen.length; start++) {
    if (seen[start] || !canStand(level, start)) continue;
    const piece = [start];
    seen[start] = 1;
    for (const cell of piece) for (const next of stepsFrom(level, cell)) seen[next] ||= Math.sign(piece.push(next));
    if (piece.length > most) [best, most] = [start, piece.length];
  }
  return best;
}

/** The map's own entry and exit move to the nearest footing. Without them, they are as far apart as can be. */
function placeEnds(level: Level, file: string): void {
  const { width, cells, types, markers } = level;
  const taken = new Set(markers.map(({ x, y }) => y * width + x));
  const main = mainFloor(level);
  if (main < 0)
    throw new InputError('No cell of this map is walkable. Give its floor the property "walkable".', { file });
  const best = (score: (cell: number) => number) => {
    let [found, most] = [main, -Infinity];
    for (let cell = 0; cell < cells.length; cell++)
      if (canStand(level, cell) && score(cell) > most) [found, most] = [cell, score(cell)];
    return found;
  };
  const furthestFrom = (start: number) => {
    const { distances } = flood(cells.length, start, (cell) => movesFrom(level, cell));
    const isPlain = (cell: number) => !taken.has(cell) && types[cells[cell]].form !== 'water';
    return best((cell) =>
      distances[cell] < 0 ? -1 : distances[cell] + (isPlain(cell) && cell !== start ? cells.length : 0),
    );
  };
  const [entry, exit] = ['entry', 'exit'].map((end) => {
    const marker = markers.find(({ kind }) => kind === end);
    if (!marker) return undefined;
    const cell = best((at) => -Math.abs((at % width) - marker.x) - Math.abs(Math.floor(at / width) - marker.y));
    Object.assign(marker, markerAt(end, cell, width));
    return cell;
  });
  const start = entry ?? furthestFrom(exit ?? furthestFrom(main));
  if (entry === undefined) markers.unshift(markerAt('entry', start, width));
  if (exit === undefined) markers.push(markerAt('exit', furthestFrom(start), width));
}

/** A map of swatches that was written here: each tile is a type, and each layer a floor. */
async function swatchGrids(map: TileMap, files: FileSystem) {
  const planes = map.layers.map((layer) => ({ ...map, layers: [layer] }));
  const { stacks, cells } = findStacks(planes);
  const tiles = describeStacks(await loadArt(planes[0], [], files), stacks, { counts: countStacks(stacks, cells) });
  const find = tileFinder(map.tilesets);
  const types = tiles.map(({ name, keys, ids }) => {
    const values = valuesOf(find(ids![0])?.tile);
    return toTileType(name, { ...keys, like: textOf(values.get('like')), char: textOf(values.get('char'), 1) });
  });
  return { types, cells: cells[0], floors: cells.slice(1), art: undefined };
}

async function artGrids(map: TileMap, files: FileSystem) {
  const { stacks, cells } = findStacks([map]);
  const art = await loadArt(map, stacks.flat(), files);
  const tiles = describeStacks(art, stacks, { hasIntGrid: map.hasIntGrid, counts: countStacks(stacks, cells) });
  const types = tiles.map(({ name, keys, ids }): TileType => ({ ...toTileType(name, keys), ids }));
  return { types, cells: cells[0], floors: [], art };
}

/**
 * A Tiled map, or a level of an LDtk project (the first, unless `level` names one), ready to play. `files` opens paths
 * beside it. The route is empty if no way leads to the map's own exit.
 */
export async function readMapLevel(
  source: ByteSource,
  files: FileSystem,
  options: { level?: string } = {},
): Promise<Level> {
  const [map] = await openMaps(await readMapDocument(source), placeOf(source, files), options.level, 1);
  const { name, width, height, tilesets, layers } = map;
  const isPlain = layers.length > 0 && tilesets.length > 0 && tilesets.every(isOwnTileset);
  const { types, cells, floors, art } = await (isPlain ? swatchGrids : artGrids)(map, files);
  const settings = settingsOf(map);
  const record = readRecord(map);
  // From the side, a cell with no tile is open air.
  const empty = types.findIndex(({ ids }) => ids?.every((id) => id === 0));
  if (settings.view === 'side' && empty >= 0) {
    const hasSolids = types.some(({ walkable }, type) => !walkable && type !== empty);
    for (const type of types)
      if (!hasSolids && type.form === 'floor') Object.assign(type, { form: 'wall', walkable: false });
    types[empty] = { ...toTileType(types[empty].name, {}), ids: types[empty].ids };
  }
  if (record) applyRecord(record, map, types, cells);
  const walls = new Map<number, number>();
  for (const [cell, isBlocked] of blockedCells(map).entries()) {
    const open = types[cells[cell]];
    if (!isBlocked || !open.walkable) continue;
    if (!walls.has(cells[cell]))
      walls.set(cells[cell], types.push({ ...open, name: `${open.name} blocked`, form: 'wall', walkable: false }) - 1);
    cells[cell] = walls.get(cells[cell])!;
  }

  const markers = markersOf(map, record !== undefined);
  const placed = new Set(markers.map(({ kind, x, y }) => `${y * width + x} ${kind}`));
  for (const [cell, type] of record ? [] : cells.entries()) {
    const { marker } = types[type];
    if (marker !== undefined && !placed.has(`${cell} ${marker}`)) markers.push(markerAt(marker, cell, width));
  }
  const walkable = Uint8Array.from(cells, (type) => Number(types[type].walkable));
  const seed = record?.seed ?? 0;
  const level = { name, seed, width, height, ...settings, types, cells, floors, walkable, markers, art, rejected: {} };
  placeEnds({ ...level, route: [] }, map.file);
  return { ...level, route: findRoute(level) ?? [] };
}
