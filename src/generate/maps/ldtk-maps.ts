// LDtk levels in Tiled's terms: an IntGrid is a hidden layer of swatches, and tiles that share a cell fill more layers.
import { parseJson } from '../../core/json.ts';
import { isRecord } from '../../core/schema.ts';
import type { LdtkDefinitions, LdtkLayer, LdtkLevel } from './ldtk-schema.ts';
import type { LdtkProject } from './read-ldtk.ts';
import { formOfName } from './tile-keys.ts';
import {
  checkMapSize,
  FLIP_X,
  FLIP_Y,
  type MapLayer,
  type MapObject,
  type MapTileset,
  pathBeside,
  type TileMap,
} from './tile-map.ts';
import type { Property, TiledTile } from './tiled-schema.ts';

/** Of one layer in one cell. Any more replace the top one. */
const MOST_STACKED = 8;

const tilesIn = ({ gridTiles, autoLayerTiles }: LdtkLayer) => [...autoLayerTiles, ...gridTiles];

const valuesIn = ({ intGridCsv, intGrid }: LdtkLayer): Map<number, number> =>
  new Map(
    intGridCsv.length > 0
      ? [...intGridCsv.entries()].filter(([, value]) => value > 0)
      : intGrid.map(({ coordId, v }) => [coordId, v + 1]),
  );

const propertiesOf = (fields: LdtkLevel['fieldInstances']): Property[] =>
  fields.flatMap(({ __identifier: name, __value: given }) => {
    const value = Array.isArray(given) && given.every((item) => typeof item === 'string') ? given.join('\n') : given;
    return ['string', 'number', 'boolean'].includes(typeof value) ? [{ name, value }] : [];
  });

/** A tile's custom data counts if it is a JSON object, or lines of `name: value`. */
function customProperties(text: string): Property[] {
  try {
    const data: unknown = parseJson(text, String);
    return isRecord(data) ? Object.entries(data).map(([name, value]) => ({ name, value })) : [];
  } catch {
    return [...text.matchAll(/^ *([\w.]+) *[:=] *(.+)$/gm)].map(([, name, value]) => ({ name, value: value.trim() }));
  }
}

function artTileset(set: LdtkDefinitions['tilesets'][0], project: string): MapTileset['data'] {
  const { identifier: name, relPath, pxWid, pxHei, tileGridSize: side, spacing, padding: margin } = set;
  const [columns, rows] = [pxWid, pxHei].map((size) =>
    Math.max(1, Math.floor((size - margin + spacing) / (side + spacing))),
  );
  const tiles = new Map<number, TiledTile>();
  const tileOf = (id: number) => tiles.get(id) ?? tiles.set(id, { id }).get(id)!;
  // LDtk counts a cut-off column at the image's edge, which Tiled does not.
  const counted = Math.ceil((pxWid - margin * 2) / (side + spacing)) || 1;
  const renumber = (id: number) => Math.floor(id / counted) * columns + (id % counted);
  for (const { enumValueId, tileIds } of set.enumTags)
    for (const id of tileIds) tileOf(renumber(id)).type ??= enumValueId;
  for (const { tileId, data } of set.customData) tileOf(renumber(tileId)).properties = customProperties(data);
  return {
    name,
    image: relPath && pathBeside(project, relPath),
    imagewidth: pxWid,
    imageheight: pxHei,
    tilewidth: side,
    tileheight: side,
    tilecount: columns * rows,
    columns,
    margin,
    spacing,
    tiles: [...tiles.values()],
    wangsets: [],
  };
}

/** The size of cell that covers the most ground. */
function usualGrid(layers: readonly LdtkLayer[]): number {
  const areas = new Map<number, number>();
  for (const layer of layers) {
    const { __gridSize: side } = layer;
    areas.set(side, (areas.get(side) ?? 0) + (valuesIn(layer).size + tilesIn(layer).length) * side * side);
  }
  return [...areas].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 16;
}

/** The maps share their tilesets, and have the same layers. */
export function ldtkMaps({ definitions, path }: LdtkProject, levels: readonly LdtkLevel[], file: string): TileMap[] {
  const instances = levels.flatMap(({ layerInstances = [] }) => layerInstances);
  const side = usualGrid(instances);
  const tilesets: MapTileset[] = [];
  const addTileset = (data: MapTileset['data'], swatches?: string[]) => {
    const last = tilesets.at(-1);
    return tilesets[tilesets.push({ firstId: last ? last.firstId + last.data.tilecount! : 1, data, swatches }) - 1];
  };
  const used = new Set(instances.flatMap((layer) => (tilesIn(layer).length > 0 ? [layer.__tilesetDefUid] : [])));
  const artSets = new Map(
    definitions.tilesets.flatMap((set) => (used.has(set.uid) ? [[set.uid, addTileset(artTileset(set, path))]] : [])),
  );

  // By layer, then by value.
  const valueIds = new Map<string, Map<number, number>>();
  for (const layer of instances) {
    const ids = valueIds.get(layer.__identifier) ?? new Map();
    for (const value of valuesIn(layer).values()) ids.set(value, 0);
    if (ids.size > 0) valueIds.set(layer.__identifier, ids);
  }
  const grids = [...valueIds].map(([name, ids]) => {
    const defined = definitions.layers.find(({ identifier }) => identifier === name)?.intGridValues ?? [];
    const byValue = new Map(defined.map((value, index) => [value.value ?? index + 1, value]));
    const values = [...ids.keys()].sort((a, b) => a - b).map((value) => ({ ...byValue.get(value), value }));
    return {
      name,
      ids,
      values,
      forms: values.map(({ identifier = '' }) => formOfName(identifier) ?? formOfName(name)),
    };
  });
  const hasWalls = grids.some(({ forms }) => forms.includes('wall'));
  for (const { name, ids, values, forms } of grids) {
    const tiles = values.map(({ value, identifier }, id) => {
      const form = forms[id] ?? (hasWalls ? undefined : 'wall');
      return { id, type: identifier ?? `${name} ${value}`, properties: form && [{ name: 'form', value: form }] };
    });
    const { firstId } = addTileset(
      { name, tilewidth: side, tileheight: side, tilecount: tiles.length, margin: 0, spacing: 0, tiles, wangsets: [] },
      values.map(({ color = '' }) => (/^#[0-9a-f]{6}$/i.test(color) ? color : '#808080')),
    );
    for (const [id, { value }] of values.entries()) ids.set(value, firstId + id);
  }

  // LDtk lists layers from the top down.
  const order = [...new Set(instances.map(({ __identifier }) => __identifier))].reverse();
  const planes = new Map<string, Omit<MapLayer, 'ids'> & { rank: number }>();
  let cells = 0;
  const maps = levels.map(({ identifier, pxWid, pxHei, layerInstances = [], fieldInstances }) => {
    const [width, height] = [pxWid, pxHei].map((size) => Math.ceil(size / side));
    checkMapSize(width, height, 1, file);
    cells += width * height;
    const filled = new Map<string, Uint32Array>();
    const objects: MapObject[] = [];
    for (const layer of layerInstances) {
      const { __identifier: own, __gridSize: size, __pxTotalOffsetX: offsetx, __pxTotalOffsetY: offsety } = layer;
      /** Depth 0 is the IntGrid. */
      const plane = (depth: number) => {
        const name = depth === 0 ? `${own} values` : depth === 1 ? own : `${own} ${depth}`;
        if (filled.has(name)) return filled.get(name)!;
        const look = { visible: depth > 0 ? layer.visible : artSets.size === 0, opacity: layer.__opacity, class: own };
        const rank = order.indexOf(own) * (MOST_STACKED + 1) + depth;
        planes.set(name, { name, groups: [], look: { ...look, offsetx, offsety }, rank });
        checkMapSize(1, 1, planes.size * cells, file);
        return filled.set(name, new Uint32Array(width * height)).get(name)!;
      };
      const values = valuesIn(layer);
      for (let cell = 0; values.size > 0 && cell < width * height; cell++) {
        const [x, y] = [cell % width, Math.floor(cell / width)].map((at) => Math.floor(((at + 0.5) * side) / size));
        const value = values.get(y * layer.__cWid + Math.min(x, layer.__cWid - 1));
        if (value) plane(0)[cell] = valueIds.get(own)!.get(value)!;
      }
      const set = artSets.get(layer.__tilesetDefUid!);
      for (const { px, src, f } of set && size >= side ? tilesIn(layer) : []) {
        const { firstId, data } = set!;
        const [x, y] = [Math.round(px[0] / side), Math.round((px[1] + size) / side) - 1];
        const [column, row] = src.map((at) => Math.round((at - data.margin) / (data.tilewidth + data.spacing)));
        const id = row * data.columns! + column;
        if (x < 0 || y < 0 || x >= width || y >= height || id < 0 || id >= data.tilecount!) continue;
        let depth = 1;
        while (depth < MOST_STACKED && plane(depth)[y * width + x] !== 0) depth++;
        plane(depth)[y * width + x] = firstId + id + (f & 1 ? FLIP_X : 0) + (f & 2 ? FLIP_Y : 0);
      }
      for (const { __identifier: type, __pivot: pivot, __tags: tags, px, ...entity } of layer.entityInstances) {
        objects.push({
          type,
          name: tags.join(' '),
          x: px[0] + offsetx - pivot[0] * entity.width,
          y: px[1] + offsety - pivot[1] * entity.height,
          width: entity.width,
          height: entity.height,
          properties: propertiesOf(entity.fieldInstances),
          layer: {},
        });
      }
    }
    return { name: identifier, width, height, filled, objects, properties: propertiesOf(fieldInstances) };
  });
  checkMapSize(1, 1, planes.size * cells, file);
  const layers = [...planes.values()].sort((a, b) => a.rank - b.rank);
  return maps.map(({ filled, ...map }) => ({
    ...map,
    file,
    grid: { orientation: 'orthogonal', tilewidth: side, tileheight: side },
    tilesets,
    layers: layers.map((layer) => ({
      ...layer,
      ids: filled.get(layer.name) ?? new Uint32Array(map.width * map.height),
    })),
    hasIntGrid: grids.length > 0,
    missing: [],
  }));
}
