// Tiled and LDtk files as something to learn from.
import { InputError } from '../../core/errors.ts';
import type { FileSystem } from '../../core/files.ts';
import type { SourceTile, TileSource, TileSourceReader } from '../rules/tile-sources.ts';
import type { Sample } from '../wfc/patterns.ts';
import { rulesFromPairs, rulesFromSides, type TileRules } from '../wfc/tile-rules.ts';
import { learnSurroundings, windowSide } from './grid-surroundings.ts';
import { loadArt } from './load-art.ts';
import { readMapDocument } from './map-document.ts';
import { openMaps, placeOf } from './open-maps.ts';
import { readTileset } from './read-tileset.ts';
import { countStacks, describeStacks, findStacks } from './stacks.ts';
import { type TileMap, tileFinder } from './tile-map.ts';
import { findWangSet, wangSide, wangTiles } from './wang.ts';

/** There is one entry and one exit, and they go where the paint says. */
const isEnd = ({ keys }: SourceTile) => keys.marker === 'entry' || keys.marker === 'exit';

async function fromWangSet(map: TileMap, subset: string | undefined, files: FileSystem): Promise<TileSource> {
  const { tileset, set } = findWangSet(map.tilesets, subset, map.file);
  const wang = wangTiles(tileset, set);
  const layer = { name: set.name || 'Tiles', groups: [], look: { visible: true, opacity: 1 }, ids: new Uint32Array() };
  const stacks = wang.map(({ id }) => [id]);
  const art = await loadArt({ ...map, layers: [layer] }, stacks.flat(), files);
  const tiles = describeStacks({ ...art, layers: [''] }, stacks);
  const rules = rulesFromSides(
    tiles.map(({ name }) => name),
    wang.map(({ weight }, tile) => (isEnd(tiles[tile]) ? 0 : weight)),
    4,
    (tile, direction) => wangSide(wang[tile], direction),
  );
  return { tiles, rules, art };
}

/**
 * Which stacks touch. At the example's own frequencies the commonest one crowds out whatever takes several tiles to
 * draw, so those are made less rare. What stands alone on the commonest one, such as a bush, keeps its frequency.
 */
function learnNeighbours(samples: readonly Sample[], names: string[], counts: readonly number[]): TileRules {
  const [across, down]: [number, number][][] = [[], []];
  for (const { width, values } of samples) {
    for (let at = 0; at < values.length; at++) {
      if ((at + 1) % width > 0) across.push([values[at], values[at + 1]]);
      if (at + width < values.length) down.push([values[at], values[at + width]]);
    }
  }
  const rules = rulesFromPairs(names, counts, [across, down]);
  const ground = counts.indexOf(Math.max(...counts));
  const weights = counts.map((count, tile) =>
    rules.neighbours.every((lists) => lists[tile].includes(ground))
      ? count
      : count * Math.sqrt(Math.sqrt(counts[ground] / count)),
  );
  return { ...rules, weights };
}

async function fromIntGrid(
  map: TileMap,
  samples: Sample[],
  stacks: number[][],
  files: FileSystem,
): Promise<TileSource> {
  const find = tileFinder(map.tilesets);
  const grounds = new Map<string, number>();
  const groundOf = stacks.map((ids) => {
    const key = ids.filter((id) => find(id)?.tileset.swatches).join();
    return grounds.get(key) ?? grounds.set(key, grounds.size).size - 1;
  });
  const art = await loadArt(map, stacks.flat(), files);
  if (grounds.size === stacks.length) {
    const tiles = describeStacks(art, stacks, { hasIntGrid: true });
    return { tiles, samples, art, learning: { n: 3, symmetry: 2, periodicInput: false } };
  }
  const learnt = learnSurroundings(samples, groundOf);
  const tiles = describeStacks(
    art,
    learnt.map(({ stack }) => stacks[stack]),
    { hasIntGrid: true },
  );
  const rules = rulesFromSides(
    tiles.map(({ name }) => name),
    learnt.map(({ weight }) => weight),
    4,
    (tile, direction) => windowSide(learnt[tile], direction),
  );
  return { tiles, rules, art };
}

async function fromExamples(maps: TileMap[], files: FileSystem): Promise<TileSource> {
  const [first] = maps;
  const { stacks, cells } = findStacks(maps);
  if (!stacks.some((ids) => ids.some(Boolean)))
    throw new InputError('This map has no tiles to learn from.', { file: first.file });
  const samples = maps.map(({ width, height }, index) => ({ width, height, values: cells[index] }));
  if (first.hasIntGrid) return fromIntGrid(first, samples, stacks, files);
  const art = await loadArt(first, stacks.flat(), files);
  const counts = countStacks(stacks, cells);
  const tiles = describeStacks(art, stacks, { counts });
  const find = tileFinder(first.tilesets);
  for (const tile of tiles)
    if (isEnd(tile) || tile.ids!.some((id) => find(id)?.tile?.probability === 0)) tile.keys.weight ??= 0;
  const rules = learnNeighbours(
    samples,
    tiles.map(({ name }) => name),
    counts,
  );
  // Art has a top and a bottom, so nothing is turned or mirrored.
  return { tiles, samples, rules, art, learning: { n: 1, symmetry: 1, periodicInput: false } };
}

/** A tileset gives a Wang set, and so does a map when `subset` names one. Otherwise maps are examples. */
export const readMapSource: TileSourceReader = async (source, { path, files, subset }) => {
  const [document, place] = [await readMapDocument(source), placeOf(source, files, path)];
  if (document.kind === 'tileset') {
    const data = readTileset(document, document.data, [], path);
    const grid = {
      orientation: 'orthogonal',
      tilewidth: data.tilewidth || 1,
      tileheight: data.tileheight || 1,
    } as const;
    const empty = { name: '', width: 0, height: 0, layers: [], objects: [], properties: [], missing: [] };
    return fromWangSet(
      { ...empty, file: source.name, grid, tilesets: [{ firstId: 1, source: path, data }] },
      subset,
      files,
    );
  }
  const maps = await openMaps(document, place, subset);
  return document.kind === 'map' && subset !== undefined
    ? fromWangSet(maps[0], subset, files)
    : fromExamples(maps, files);
};
