import { isRecord } from '../../core/schema.ts';

type Json = Record<string, unknown>;

const LAYER_ELEMENTS = new Map(Object.entries({ tilelayer: 'layer', objectgroup: 'objectgroup', group: 'group' }));
/** By JSON list: the element of each item, and the one round them all. They are written in this order. */
const LISTS: [key: string, item: string, wrapper?: string][] = [
  ['tilesets', 'tileset'],
  ['tiles', 'tile'],
  ['animation', 'frame', 'animation'],
  ['wangsets', 'wangset', 'wangsets'],
  ['colors', 'wangcolor'],
  ['wangtiles', 'wangtile'],
  ['objects', 'object'],
];
const NOT_ATTRIBUTES = /^(image(width|height)?|transparentcolor|ellipse|point|text)$/;

const escaped = (text: string) =>
  // biome-ignore lint/suspicious/noControlCharactersInRegex: XML has no way to write them.
  text.replace(/[\0-\x08\x0b\x0c\x0e-\x1f]/g, '').replace(/[<>&"\t\r\n]/g, (char) => `&#${char.charCodeAt(0)};`);

const listOf = (value: unknown) => (Array.isArray(value) ? value.filter(isRecord) : []);

function element(name: string, attributes: Json, inner: string[] | string = []): string[] {
  const written = Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined || typeof value === 'object' || !/^[a-z]+$/.test(key)
      ? []
      : ` ${key}="${escaped(String(typeof value === 'boolean' ? Number(value) : value))}"`,
  );
  const opening = `<${name}${written.join('')}`;
  if (typeof inner === 'string') return [`${opening}>${inner}</${name}>`];
  return inner.length === 0 ? [`${opening}/>`] : [`${opening}>`, ...inner.map((line) => ` ${line}`), `</${name}>`];
}

function properties(list: Json[]): string[] {
  const typeOf = (value: unknown) =>
    isRecord(value) ? 'class' : typeof value === 'boolean' ? 'bool' : typeof value === 'number' ? 'float' : 'string';
  const lines = list.flatMap(({ value, type = typeOf(value), ...names }) =>
    isRecord(value)
      ? element(
          'property',
          { ...names, type },
          properties(Object.entries(value).map(([name, own]) => ({ name, value: own }))),
        )
      : element('property', { ...names, type: type === 'string' ? undefined : type, value: String(value ?? '') }),
  );
  return lines.length > 0 ? element('properties', {}, lines) : [];
}

function convert(name: string, json: Json): string[] {
  const { image: source, imagewidth: width, imageheight: height, transparentcolor, data, text, wangid } = json;
  const trans = typeof transparentcolor === 'string' ? transparentcolor.slice(-6) : undefined;
  const rows = (ids: number[], wide: number) =>
    Array.from({ length: ids.length / wide }, (_, y) => ids.slice(y * wide, (y + 1) * wide).join());
  const inner = [
    ['tileoffset', 'grid', 'transformations'].flatMap((key) => (isRecord(json[key]) ? element(key, json[key]) : [])),
    properties(listOf(json.properties)),
    source ? element('image', { source, trans, width, height }) : [],
    Array.isArray(data)
      ? element('data', { encoding: 'csv' }, `\n${rows(data, Number(json.width)).join(',\n')}\n`)
      : [],
    ['ellipse', 'point'].flatMap((key) => (json[key] ? element(key, {}) : [])),
    ['polygon', 'polyline'].flatMap((key) =>
      json[key]
        ? element(key, {
            points: listOf(json[key])
              .map(({ x, y }) => `${x},${y}`)
              .join(' '),
          })
        : [],
    ),
    isRecord(text) ? element('text', { ...text, text: undefined }, escaped(String(text.text ?? ''))) : [],
    isRecord(json.objectgroup) ? convert('objectgroup', json.objectgroup) : [],
    LISTS.flatMap(([key, item, wrapper]) => {
      const lines = listOf(json[key]).flatMap((one) => convert(item, one));
      return wrapper && lines.length > 0 ? element(wrapper, {}, lines) : lines;
    }),
    listOf(json.layers).flatMap((layer) => convert(LAYER_ELEMENTS.get(String(layer.type))!, layer)),
  ];
  const attributes = Object.fromEntries(Object.entries(json).filter(([key]) => !NOT_ATTRIBUTES.test(key)));
  // In JSON, the `type` of most things says which element they are.
  if (!['tile', 'object', 'wangset'].includes(name)) delete attributes.type;
  if (Array.isArray(wangid)) attributes.wangid = wangid.join();
  return element(name, attributes, inner.flat());
}

/** A map in Tiled's JSON format, as the text of a `.tmx` file. */
export function tmxOf(map: Json): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n${convert('map', map).join('\n')}\n`;
}
