// What a designer's properties, classes and names say about a tile.
import { clamp } from '../../core/math.ts';
import { isRecord } from '../../core/schema.ts';
import { PAINT_LAYERS } from '../paint.ts';
import { OPEN_FORMS, type TileFile, type TileType } from '../rules/rules-schema.ts';
import type { Described } from './tiled-schema.ts';

type Form = TileType['form'];

/** Words in the name of a layer, class, Wang colour or IntGrid value. The first form that has one wins. */
const FORM_WORDS: Record<Form, string> = {
  bridge: 'bridge',
  ladder: 'ladder',
  door: 'door',
  pillar: 'pillar column',
  wall: 'wall solid collision collider obstacle blocked blocking impassable cliff fence tree building',
  lava: 'lava',
  water: 'water river lake sea ocean',
  pit: 'pit hole chasm abyss',
  road: 'road',
  floor: 'floor walkable path grass sand',
};
/** "Wall shadows" and "Tree tops" are not in the way. */
const SCENERY_WORDS = 'shadow top above overhead background bg decor decoration';
const SOLID_PROPERTIES = ['solid', 'collides', 'collide', 'collision', 'collidable', 'blocked'];

/** Those that are read, and are long enough to tell a slip from another word. */
export const TILE_PROPERTIES = ['walkable', 'marker', 'material', 'collision'];

/** Lower-case and singular, split at capitals too. */
export function wordsOf(name: string): string[] {
  const words = name.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
  return words.match(/[a-z]+/g)?.map((word) => word.replace(/(?<=[^s])s$/, '')) ?? [];
}

/** The first key whose list has a word of the name. */
export function meaningOf<Key extends string>(name: string, lists: Record<Key, string>): Key | undefined {
  const words = wordsOf(name);
  return (Object.keys(lists) as Key[]).find((key) => lists[key].split(' ').some((word) => words.includes(word)));
}

export function formOfName(name: string): Form | undefined {
  return meaningOf(name, { scenery: SCENERY_WORDS }) ? undefined : meaningOf(name, FORM_WORDS);
}

/** By lower-case name. The members of a class property are listed as `name.member`. */
export function valuesOf(...parts: (Described | undefined)[]): Map<string, unknown> {
  const values = new Map<string, unknown>();
  for (const { name, value } of parts.flatMap((part) => part?.properties ?? [])) {
    const key = name.trim().toLowerCase();
    values.set(key, value);
    for (const [member, inner] of isRecord(value) ? Object.entries(value) : [])
      values.set(`${key}.${member.toLowerCase()}`, inner);
  }
  return values;
}

/** Tiled's default type is text, so "true" and "0.5" count too. */
function flagOf(value: unknown): boolean | undefined {
  const text = String(value).trim();
  return /^(true|yes|1)$/i.test(text) ? true : /^(false|no|0)$/i.test(text) ? false : undefined;
}

export function numberOf(value: unknown): number | undefined {
  const number = typeof value === 'string' && value.trim() === '' ? Number.NaN : Number(value ?? Number.NaN);
  return Number.isFinite(number) ? number : undefined;
}

export function textOf(value: unknown, most = 100): string | undefined {
  return typeof value === 'string' || typeof value === 'number'
    ? `${value}`.trim().slice(0, most) || undefined
    : undefined;
}

/** A game may use these names for its own ends, so a value that makes no sense here is passed over. */
export function keysOfProperties(values: ReadonlyMap<string, unknown>): TileFile {
  const within = (key: string, least: number, most: number) => {
    const number = numberOf(values.get(key));
    return number !== undefined && number >= least && number <= most ? number : undefined;
  };
  const count = (key: string) => (Number.isInteger(within(key, 0, 1e6)) ? within(key, 0, 1e6) : undefined);
  const paint = [...values].flatMap(([key, value]) => {
    const layer = /^paint[.:_ ] *(.{1,100})$/.exec(key)?.[1] ?? PAINT_LAYERS.slice(0, 2).find((name) => name === key);
    const pull = numberOf(flagOf(value) ?? value);
    return layer && pull !== undefined ? [[layer, clamp(pull, -1, 1)] as const] : [];
  });
  const drawnTo = textOf(values.get('paint'))?.toLowerCase();
  const form = textOf(values.get('form'))?.toLowerCase();
  const color = /^#(?:[0-9a-f]{2})?([0-9a-f]{6})$/i.exec(textOf(values.get('color')) ?? '')?.[1];
  const model = textOf(values.get('model'), 1000);
  const isSolid = SOLID_PROPERTIES.some((key) => flagOf(values.get(key)));
  const keys: TileFile = {
    form: (Object.keys(FORM_WORDS) as Form[]).find((known) => known === form),
    walkable: flagOf(values.get('walkable')) ?? (isSolid ? false : undefined),
    marker: textOf(values.get('marker'))?.toLowerCase(),
    weight: within('weight', 0, 1e9),
    min: count('min'),
    max: count('max'),
    turn: within('turn', -360, 360),
    color: color && `#${color}`,
    material: textOf(values.get('material')),
    model: model && /\.gl(b|tf)$/i.test(model) ? model : undefined,
    paint: drawnTo || paint.length > 0 ? Object.fromEntries(drawnTo ? [[drawnTo, 1], ...paint] : paint) : undefined,
  };
  return Object.fromEntries(Object.entries(keys).filter(([, value]) => value !== undefined));
}

/** `form` and `walkable` overrule each other, and paint adds up. */
export function overlayKeys(under: TileFile, over: TileFile): TileFile {
  const keys = { ...under, ...over, paint: { ...under.paint, ...over.paint } };
  if (over.form !== undefined && over.walkable === undefined) delete keys.walkable;
  const isOpen = OPEN_FORMS.some((form) => form === keys.form);
  const isAtOdds = over.walkable ? !isOpen : over.walkable === false && isOpen && keys.form !== 'water';
  if (over.form === undefined && isAtOdds) delete keys.form;
  return keys;
}
