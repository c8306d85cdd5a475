import type * as z from 'zod';
import { blame, check, type Document } from '../../core/document.ts';
import { baseName, type FileSystem, normalizePath } from '../../core/files.ts';
import type { KeyPath } from '../../core/schema.ts';
import { decodeIds } from './layer-data.ts';
import { type MapDocument, readMapDocument } from './map-document.ts';
import { movePaths, readTileset } from './read-tileset.ts';
import {
  cellMiddle,
  checkMapSize,
  ID_MASK,
  type MapLayer,
  type MapObject,
  type MapTileset,
  pathBeside,
  type TileMap,
} from './tile-map.ts';
import {
  gridSchema,
  type LayerLook,
  layerSchema,
  lookSchema,
  mapSchema,
  type TiledObject,
  templateSchema,
} from './tiled-schema.ts';

export const MOST_DEPTH = 64;
export const MOST_TILESETS = 1024;
export const MOST_LAYERS = 1024;
export const MOST_OBJECTS = 100_000;
/** Chunks are checked against the limit on a map's cells as if they lay in rows of this many cells. */
const CHUNK_ROW = 1024;

/** `files` opens paths as seen from some folder, and `path` is the file's own from there. */
export interface MapPlace {
  file: string;
  path: string;
  files: FileSystem;
}

interface Patch {
  x: number;
  y: number;
  width: number;
  ids: Uint32Array;
}

/** A group's offset, opacity and properties pass on to what is in it. */
function inherit(group: LayerLook, own: LayerLook): LayerLook {
  const properties = [...(group.properties ?? []), ...(own.properties ?? [])];
  return {
    ...own,
    properties: [...new Map(properties.map((property) => [property.name, property])).values()],
    visible: group.visible && own.visible,
    opacity: group.opacity * own.opacity,
    offsetx: (group.offsetx ?? 0) + (own.offsetx ?? 0),
    offsety: (group.offsety ?? 0) + (own.offsety ?? 0),
  };
}

function visitTiles({ x, y, width, ids }: Patch, visit: (x: number, y: number, id: number) => void): void {
  for (let at = 0; at < ids.length; at++)
    if (ids[at] !== 0) visit(x + (at % width), y + Math.floor(at / width), ids[at]);
}

/** The box round all tiles, or undefined if there are none. */
function boundsOf(patches: readonly Patch[]): number[] | undefined {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const patch of patches)
    visitTiles(patch, (x, y) => {
      left = Math.min(left, x);
      top = Math.min(top, y);
      right = Math.max(right, x);
      bottom = Math.max(bottom, y);
    });
  return left <= right ? [left, top, right - left + 1, bottom - top + 1] : undefined;
}

export async function readTiledMap(document: Document, { file, path, files }: MapPlace): Promise<TileMap> {
  const map = check(document, mapSchema);
  const grid = gridSchema.parse(map);
  const beside = (written: string) => pathBeside(path, written);
  const missing = new Set<string>();
  const opened = new Map<string, MapDocument | undefined>();
  async function open(other: string): Promise<MapDocument | undefined> {
    if (opened.has(other)) return opened.get(other);
    const source = await files.open(other);
    if (!source) missing.add(other);
    return opened.set(other, source && (await readMapDocument(source))).get(other);
  }

  if (map.tilesets.length > MOST_TILESETS) throw document.error(['tilesets'], `The limit is ${MOST_TILESETS}.`);
  const tilesets: MapTileset[] = [];
  for (const [index, given] of map.tilesets.entries()) {
    const source = given.source === undefined ? undefined : beside(given.source);
    const external = source === undefined ? undefined : await open(source);
    if (external?.kind === 'map')
      throw document.error(['tilesets', index, 'source'], 'This names a map, not a tileset.');
    const standIn = { name: baseName(source ?? ''), tilewidth: grid.tilewidth, tileheight: grid.tileheight };
    const data = external
      ? (tilesets.find((earlier) => earlier.source === source)?.data ??
        readTileset(external, external.data, [], source!))
      : readTileset(document, source === undefined ? given : standIn, ['tilesets', index], path);
    tilesets.push({ firstId: given.firstgid, source, data });
  }
  tilesets.sort((a, b) => a.firstId - b.firstId);

  const templates = new Map<Document, z.output<typeof templateSchema>>();
  async function applyTemplate(object: TiledObject): Promise<TiledObject> {
    const template = object.template ? await open(beside(object.template)) : undefined;
    if (!template) return object;
    if (!templates.has(template)) templates.set(template, check(template, templateSchema));
    const { object: usual, tileset } = templates.get(template)!;
    if (usual.template) throw template.error(['object', 'template'], 'A template cannot use a template.');
    // A template numbers tiles by its own reference to the tileset.
    const wanted = tileset && normalizePath(pathBeside(beside(object.template!), tileset.source));
    const ours = tilesets.find(({ source }) => source !== undefined && normalizePath(source) === wanted);
    const gid = usual.gid && (ours ? (usual.gid & ID_MASK) - tileset!.firstgid + ours.firstId : ID_MASK);
    return { ...usual, gid, ...object, properties: [...(usual.properties ?? []), ...(object.properties ?? [])] };
  }

  const layers: (Omit<MapLayer, 'ids'> & { patches: Patch[] })[] = [];
  const objects: MapObject[] = [];
  let [cells, layerCount, isInfinite] = [0, 0, false];
  async function readLayers(list: unknown[], under: KeyPath, groups: string[], outer: LayerLook): Promise<void> {
    if (groups.length > MOST_DEPTH) throw document.error(under, `Groups nest more than ${MOST_DEPTH} deep.`);
    for (const [index, given] of list.entries()) {
      const keys = [...under, 'layers', index];
      if (++layerCount > MOST_LAYERS)
        throw document.error(keys, `The map has more than the limit of ${MOST_LAYERS} layers.`);
      const layer = check(document, layerSchema, given, keys);
      const { name = '', width = map.width, height = map.height, data, chunks } = layer;
      const look = inherit(outer, movePaths(lookSchema.parse(layer), beside));
      if (layer.type === 'group') await readLayers(layer.layers, keys, [...groups, name], look);
      for (const written of layer.objects) {
        if (objects.length === MOST_OBJECTS)
          throw document.error(keys, `The map has more than the limit of ${MOST_OBJECTS} objects.`);
        const object = await applyTemplate(written);
        const [x, y] = [(object.x ?? 0) + look.offsetx!, (object.y ?? 0) + look.offsety!];
        objects.push({ ...object, x, y, layer: { name, class: look.class, properties: look.properties } });
      }
      if (layer.type !== 'tilelayer') continue;
      isInfinite ||= chunks !== undefined;
      if (!chunks) checkMapSize(width, height, 1, file);
      const patches = (chunks ?? [{ x: 0, y: 0, width, height, data }]).map((patch) => {
        const count = patch.width * patch.height;
        cells += count;
        checkMapSize(CHUNK_ROW, 1, cells / CHUNK_ROW, file);
        return { ...patch, ids: blame(document, [...keys, 'data'], () => decodeIds(patch.data, layer, count)) };
      });
      const firstId = tilesets[0]?.firstId ?? Infinity;
      for (const patch of patches)
        visitTiles(patch, (x, y, id) => {
          if ((id & ID_MASK) !== 0 && (id & ID_MASK) < firstId)
            throw document.error([...keys, 'data'], `No tileset has the tile ${id & ID_MASK}, at (${x}, ${y}).`);
        });
      layers.push({ name, groups, look, patches });
    }
  }
  await readLayers(map.layers, [], [], { visible: true, opacity: 1 });

  const bounds = isInfinite ? boundsOf(layers.flatMap(({ patches }) => patches)) : undefined;
  const [left, top, width, height] = bounds ?? [0, 0, map.width, map.height];
  checkMapSize(width, height, layers.length, file);
  // Starting at an odd line swaps which lines are staggered.
  const isSwapped = grid.staggerindex && (grid.staggeraxis === 'x' ? left : top) & 1;
  const moved = isSwapped ? ({ ...grid, staggerindex: grid.staggerindex === 'odd' ? 'even' : 'odd' } as const) : grid;
  const [before, after] = [cellMiddle(grid, left, top), cellMiddle(moved, 0, 0)];
  return {
    file,
    name: baseName(path).replace(/\.\w+$/, ''),
    width,
    height,
    grid: moved,
    tilesets,
    layers: layers.map(({ patches, ...layer }) => {
      const ids = new Uint32Array(width * height);
      for (const patch of patches)
        visitTiles(patch, (x, y, id) => {
          if (x - left < width && y - top < height && id & ID_MASK) ids[(y - top) * width + x - left] = id;
        });
      return { ...layer, ids };
    }),
    objects: objects.map((one) => ({ ...one, x: one.x! - before[0] + after[0], y: one.y! - before[1] + after[1] })),
    properties: movePaths(map, beside).properties ?? [],
    missing: [...missing],
  };
}
