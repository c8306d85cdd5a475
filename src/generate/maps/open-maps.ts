import { InputError } from '../../core/errors.ts';
import { type ByteSource, baseName, type FileSystem } from '../../core/files.ts';
import { describeSlips } from '../../core/suggest.ts';
import { ldtkMaps } from './ldtk-maps.ts';
import { type MapDocument, readMapDocument } from './map-document.ts';
import { chooseLevels, readLdtkProject, readLevel } from './read-ldtk.ts';
import { type MapPlace, readTiledMap } from './read-tiled.ts';
import { readTileset } from './read-tileset.ts';
import { TILE_PROPERTIES, valuesOf } from './tile-keys.ts';
import { pathBeside, type TileMap } from './tile-map.ts';

/** Tiled's and LDtk's own. Both may also write `.json`. */
export const MAP_ENDINGS = ['.tmx', '.tmj', '.ldtk', '.ldtkl'] as const;
export const TILESET_ENDINGS = ['.tsx', '.tsj'] as const;

export const placeOf = ({ name }: ByteSource, files: FileSystem, path = baseName(name)): MapPlace => ({
  file: name,
  path,
  files,
});

/** Whether a file, such as a `.json`, holds a Tiled map or tileset or an LDtk project. */
export async function isMapFile(source: ByteSource): Promise<boolean> {
  try {
    return (await readMapDocument(source)).kind !== undefined;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** A Tiled map, or up to `most` of the LDtk levels that `level` names. */
export async function openMaps(
  document: MapDocument,
  place: MapPlace,
  level?: string,
  most = Infinity,
): Promise<TileMap[]> {
  const { file } = place;
  if (document.kind === 'map') return [await readTiledMap(document, place)];
  if (document.kind === 'tileset')
    throw new InputError('This is a tileset. Open a map that uses it, or generate a level from it.', { file });
  if (document.kind !== 'ldtk' && document.kind !== 'ldtkl')
    throw new InputError('This is neither a Tiled map nor an LDtk project.', { file });
  const project = await readLdtkProject(document, place);
  const chosen = chooseLevels(project, level, file).slice(0, most);
  return ldtkMaps(project, await Promise.all(chosen.map((entry) => readLevel(entry, file))), file);
}

async function missingImages({ tilesets }: Pick<TileMap, 'tilesets'>, files: FileSystem): Promise<string[]> {
  const paths = tilesets.flatMap(({ data }) => [data, ...data.tiles].flatMap(({ image }) => image || []));
  const missing: string[] = [];
  for (const path of new Set(paths)) if (!(await files.open(path))) missing.push(path);
  return missing;
}

/** Tiles may have properties of any name, so one that looks mistyped is only pointed out. */
function hintsFor(tilesets: TileMap['tilesets']): { hints?: string[] } {
  const tiles = [...new Set(tilesets.map(({ data }) => data))].flatMap((data) => data.tiles);
  const hints = new Set(tiles.flatMap((tile) => describeSlips([...valuesOf(tile).keys()], TILE_PROPERTIES)));
  return hints.size > 0 ? { hints: [...hints] } : {};
}

/** What `propyard inspect` says of a Tiled map or tileset, or an LDtk project. `files` opens paths beside it. */
export async function inspectMapFile(source: ByteSource, files: FileSystem) {
  const [document, place] = [await readMapDocument(source), placeOf(source, files)];
  if (document.kind === 'tileset') {
    const data = readTileset(document, document.data, [], place.path);
    return {
      format: 'tiled-tileset' as const,
      tiles: data.tilecount ?? data.tiles.length,
      tileWidth: data.tilewidth,
      tileHeight: data.tileheight,
      wangSets: data.wangsets.map(({ name = '' }) => name),
      missing: await missingImages({ tilesets: [{ firstId: 1, data }] }, files),
      ...hintsFor([{ firstId: 1, data }]),
    };
  }
  if (document.kind === 'ldtk' || document.kind === 'ldtkl') {
    const { levels, definitions, path } = await readLdtkProject(document, place);
    const missing: string[] = [];
    let entities = 0;
    for (const { read, file } of levels) {
      const level = await read();
      if (!level) missing.push(file!);
      for (const { entityInstances } of level?.layerInstances ?? []) entities += entityInstances.length;
    }
    for (const { relPath } of definitions.tilesets)
      if (relPath && !(await files.open(pathBeside(path, relPath)))) missing.push(pathBeside(path, relPath));
    return {
      format: 'ldtk' as const,
      levels: levels.length,
      entities,
      levelNames: levels.map(({ name }) => name),
      layers: definitions.layers.map(({ identifier }) => identifier),
      missing,
    };
  }
  const [map] = await openMaps(document, place);
  return {
    format: 'tiled' as const,
    width: map.width,
    height: map.height,
    orientation: map.grid.orientation,
    tileWidth: map.grid.tilewidth,
    tileHeight: map.grid.tileheight,
    layers: map.layers.map(({ name }) => name),
    tilesets: map.tilesets.map(({ data }) => data.name ?? ''),
    objects: map.objects.length,
    missing: [...map.missing, ...(await missingImages(map, files))],
    ...hintsFor(map.tilesets),
  };
}
