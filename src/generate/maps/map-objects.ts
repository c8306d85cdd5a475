// What a map's objects mean: markers, and shapes that block the way.
import { cos, sin } from '../../core/math.ts';
import type { Marker } from '../level.ts';
import { formOfName, keysOfProperties, meaningOf, numberOf, textOf, valuesOf } from './tile-keys.ts';
import { cellAt, cellMiddle, classOf, type MapObject, type TileMap, tileFinder } from './tile-map.ts';
import type { TiledObject } from './tiled-schema.ts';

/** Words in an object's class or name. The first kind that has one wins: an "enemy spawn" is no entry. */
const MARKER_WORDS = {
  boss: 'boss',
  enemy: 'enemy enemie monster mob guard',
  key: 'key',
  loot: 'loot chest treasure item coin gold gem pickup',
  checkpoint: 'checkpoint',
  exit: 'exit goal finish end',
  entry: 'entry entrance start player hero spawn spawnpoint playerstart',
  story: 'story sign message note',
  door: 'door gate',
};

export const markerOfName = (name: string) => meaningOf(name, MARKER_WORDS);

type Point = [x: number, y: number];

function turned([x, y]: Point, degrees = 0): Point {
  const angle = (degrees * Math.PI) / 180;
  return degrees ? [x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)] : [x, y];
}

/** Whether a rectangle, ellipse or polygon holds a point. */
export function covers(shape: TiledObject, [across, down]: Point): boolean {
  const { x: left = 0, y: top = 0, width = 0, height = 0, rotation = 0, polygon, ellipse } = shape;
  const [x, y] = turned([across - left, down - top], -rotation);
  if (polygon) {
    const crossed = polygon.filter((from, at) => {
      const to = polygon[(at + 1) % polygon.length];
      return from.y > y !== to.y > y && x < from.x + ((to.x - from.x) * (y - from.y)) / (to.y - from.y);
    });
    return crossed.length % 2 === 1;
  }
  const [u, v] = [(2 * x) / width - 1, (2 * y) / height - 1];
  return ellipse ? u * u + v * v <= 1 : Math.abs(u) <= 1 && Math.abs(v) <= 1;
}

function isBarrier(object: MapObject): boolean {
  const { walkable } = keysOfProperties(valuesOf(object.layer, object));
  if (walkable !== undefined) return !walkable;
  const names = [classOf(object), object.name, object.layer.class, object.layer.name];
  return names.some((name = '') => formOfName(name) === 'wall');
}

/** Each object with its tile's class and properties, and with its own corner at the top left. */
function plainObjects({ objects, tilesets, grid }: TileMap): MapObject[] {
  const find = tileFinder(tilesets);
  return objects.map((object) => {
    if (!object.gid) return object;
    const { tileset, tile } = find(object.gid) ?? {};
    const { x = 0, y = 0, width = grid.tilewidth, height = grid.tileheight, rotation } = object;
    const given = tileset?.data.objectalignment ?? 'unspecified';
    const anchor = given !== 'unspecified' ? given : grid.orientation === 'isometric' ? 'bottom' : 'bottomleft';
    const share = (least: string, most: string) => (anchor.includes(least) ? 0 : anchor.includes(most) ? 1 : 0.5);
    // On an isometric map the picture stands upright, on its anchor.
    const [across, down] =
      grid.orientation === 'isometric' ? [0.5, 0.5] : [share('left', 'right'), share('top', 'bottom')];
    const [dx, dy] = turned([across * width, down * height], rotation);
    const properties = [...(tile?.properties ?? []), ...(object.properties ?? [])];
    return { ...object, class: classOf(object) || classOf(tile), properties, x: x - dx, y: y - dy, width, height };
  });
}

/** 1 for each cell whose middle lies in an object that blocks the way. */
export function blockedCells(map: TileMap): Uint8Array {
  const { width, height, grid } = map;
  const blocked = new Uint8Array(width * height);
  for (const shape of plainObjects(map).filter(isBarrier)) {
    const { x: left = 0, y: top = 0, width: wide = 0, height: tall = 0, polygon, rotation } = shape;
    const outline = polygon ?? [0, wide].flatMap((x) => [0, tall].map((y) => ({ x, y })));
    const corners = outline
      .map(({ x, y }) => turned([x, y], rotation))
      .map(([x, y]) => cellAt(grid, left + x, top + y));
    const [[x0, x1], [y0, y1]] = [width, height].map((size, axis) => [
      Math.max(0, corners.reduce((least, cell) => Math.min(least, cell[axis]), Infinity) - 1),
      Math.min(size - 1, corners.reduce((most, cell) => Math.max(most, cell[axis]), -Infinity) + 1),
    ]);
    for (let y = y0; y <= y1; y++)
      for (let x = x0; x <= x1; x++) blocked[y * width + x] ||= Number(covers(shape, cellMiddle(grid, x, y)));
  }
  return blocked;
}

/** With `isOurs`, a class is a marker's kind as it stands. */
export function markersOf(map: TileMap, isOurs: boolean): Marker[] {
  const markers = plainObjects(map).flatMap((object): Marker[] => {
    const values = valuesOf(object.layer, object);
    const first = (keys: string[], most?: number) => keys.map((key) => textOf(values.get(key), most)).find(Boolean);
    const own = classOf(object);
    const item = first(['type', 'item']);
    const kind =
      first(['marker'])?.toLowerCase() ??
      (isOurs ? own || undefined : undefined) ??
      (item && markerOfName(item) === 'key' ? 'key' : undefined) ??
      [own, object.name, object.layer.class, object.layer.name].map((name = '') => markerOfName(name)).find(Boolean) ??
      (object.text ? 'story' : isBarrier(object) ? undefined : textOf(own)?.toLowerCase());
    if (!kind) return [];
    const [dx, dy] = turned([(object.width ?? 0) / 2, (object.height ?? 0) / 2], object.rotation);
    const [x, y] = cellAt(map.grid, (object.x ?? 0) + dx + 1e-6, (object.y ?? 0) + dy + 1e-6);
    // One that stands on the very edge belongs to the cell inside.
    if (x < -1 || y < -1 || x > map.width || y > map.height) return [];
    const details = {
      text: textOf(object.text?.text, 1000) ?? first(['text', 'texts', 'message'], 1000),
      lock: first(['lock', 'lockedwith']) ?? (kind === 'key' ? item : undefined),
      order: numberOf(values.get('order')),
    };
    const inside = (at: number, size: number) => Math.max(0, Math.min(at, size - 1));
    const given = Object.entries(details).filter(([, value]) => value !== undefined);
    return [{ kind, x: inside(x, map.width), y: inside(y, map.height), ...Object.fromEntries(given) }];
  });
  // A door whose key lies in another level would stay shut for ever.
  const keys = new Set(markers.flatMap(({ kind, lock }) => (kind === 'key' ? [lock] : [])));
  for (const marker of markers) if (marker.kind === 'door' && !keys.has(marker.lock)) delete marker.lock;
  return markers;
}
