import { type ByteSource, baseName, type FileSystem } from '../../core/files.ts';
import { readPng } from '../../core/png.ts';
import { Registry } from '../../core/registry.ts';
import { type LevelArt, meanColor } from '../maps/level-art.ts';
import { readMapSource } from '../maps/map-source.ts';
import { MAP_ENDINGS, TILESET_ENDINGS } from '../maps/open-maps.ts';
import type { PatternOptions, Sample } from '../wfc/patterns.ts';
import type { TileRules } from '../wfc/tile-rules.ts';
import { readTilePictures } from '../wfc/tileset-pictures.ts';
import { readTilesetXml } from '../wfc/tileset-xml.ts';
import type { TileFile } from './rules-schema.ts';

export interface SourceTile {
  name: string;
  /** Other names by which the rules' `tiles` may describe it, the least particular first. */
  aliases?: readonly string[];
  /** For aliases that describe only a part of it, as a Wang colour does a shore: how much, from 0 to 1. */
  shares?: readonly (readonly [alias: string, share: number])[];
  /** What its own file says of it. The rules win. */
  keys: TileFile;
  ids?: readonly number[];
}

/** What a rules file's `from` gives: tiles, and either examples of them or which may touch. */
export interface TileSource {
  tiles: SourceTile[];
  /** Their values are places in `tiles`. */
  samples?: Sample[];
  /** What suits those samples, unless the rules say otherwise. */
  learning?: PatternOptions;
  rules?: TileRules;
  art?: LevelArt;
}

/** `files` opens paths as seen from the rules file, and `path` is the source's own. */
export type TileSourceReader = (
  source: ByteSource,
  context: { path: string; files: FileSystem; subset?: string },
) => Promise<TileSource>;

/** By the ending of a file's name. */
export const tileSources = new Registry<TileSourceReader>('kind of file to learn from');

// Each colour is a tile, named as "#rrggbb". Dark ones are walls unless the rules say otherwise.
tileSources.add('.png', async (source) => {
  const { width, height, data } = await readPng(source, 1024 * 1024);
  const places = new Map<string, number>();
  const tiles: SourceTile[] = [];
  const values = Array.from({ length: width * height }, (_, at) => {
    const pixel = data.subarray(at * 4, at * 4 + 4);
    const name = meanColor({ width: 1, height: 1, data: Uint8Array.of(...pixel.subarray(0, 3), 255) });
    if (!places.has(name))
      places.set(name, tiles.push({ name, keys: { color: name, walkable: pixel[0] + pixel[1] + pixel[2] > 150 } }) - 1);
    return places.get(name)!;
  });
  return { tiles, samples: [{ width, height, values }], learning: { n: 3, symmetry: 8, periodicInput: true } };
});

tileSources.add('.xml', async (source, { path, files, subset }) => {
  const tileset = await readTilesetXml(source, subset);
  const folder = path.slice(0, -'.xml'.length);
  const hasPictures = await files.open(
    `${folder}/${baseName(tileset.tiles[0].name)}${tileset.isUnique ? ' 0' : ''}.png`,
  );
  const pictures = hasPictures ? await readTilePictures(tileset, files, folder) : undefined;
  const tiles = tileset.tiles.map(({ name, variant }, tile) => ({
    name: tileset.rules.names[tile],
    aliases: [name],
    keys: { color: pictures && meanColor(pictures[tile]), turn: (variant % 4) * 90 },
  }));
  return { tiles, rules: tileset.rules };
});

for (const ending of [...MAP_ENDINGS, ...TILESET_ENDINGS, '.json']) tileSources.add(ending, readMapSource);
