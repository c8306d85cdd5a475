import type { Document } from '../../core/document.ts';
import { isRecord } from '../../core/schema.ts';
import type { XmlNode } from '../../core/xml.ts';

const MOST_DEPTH = 64;

const NUMBERS = new Set(
  `id x y width height tilewidth tileheight hexsidelength firstgid tilecount columns margin spacing probability tile
  tileid duration opacity offsetx offsety parallaxx parallaxy rotation gid pixelsize`.split(/\s+/),
);
const FLAGS = new Set('visible locked hflip vflip dflip rotate preferuntransformed wrap bold italic'.split(' '));

/** By element: the JSON list that it joins. */
const LISTS = new Map(
  Object.entries({
    tile: 'tiles',
    object: 'objects',
    wangcolor: 'colors',
    wangedgecolor: 'edgecolors',
    wangcornercolor: 'cornercolors',
    wangtile: 'wangtiles',
  }),
);
/** Elements that only hold a list. */
const WRAPPERS = new Map(Object.entries({ wangsets: 'wangsets', terraintypes: 'terrains', animation: 'animation' }));
const LAYERS = new Map(
  Object.entries({ layer: 'tilelayer', objectgroup: 'objectgroup', imagelayer: 'imagelayer', group: 'group' }),
);

const isTrue = (text: string) => /^\s*(1|true)\s*$/i.test(text);

/** Text that is no number stays text, for the schema to refuse. */
const numberOr = (text: string) => (text.trim() !== '' && Number.isFinite(Number(text)) ? Number(text) : text);

function attributeValue(key: string, text: string): unknown {
  if (NUMBERS.has(key)) return numberOr(text);
  if (FLAGS.has(key)) return isTrue(text);
  if (key === 'terrain') return text.split(',').map((part) => (part.trim() === '' ? -1 : numberOr(part)));
  if (key !== 'wangid') return text;
  // Before 1.5 it was one hexadecimal number, with the top edge in its lowest digit.
  return /^0x/i.test(text)
    ? [...text.slice(2).padStart(8, '0')].reverse().map((digit) => numberOr(`0x${digit}`))
    : text.split(',').map(numberOr);
}

function propertiesOf(list: XmlNode | undefined, depth: number): { name?: string; value: unknown }[] {
  if (list && depth > MOST_DEPTH) throw list.error(`Properties nest more than ${MOST_DEPTH} deep.`);
  return (list?.children('property') ?? []).map((node) => {
    const { type = 'string', value: text = node.text } = node.attributes;
    const members = () =>
      Object.fromEntries(
        propertiesOf(node.children('properties')[0], depth + 1)
          .filter(({ name }) => name !== 'toString')
          .map(({ name, value }) => [name, value]),
      );
    const plain = type === 'bool' ? isTrue(text) : ['int', 'float', 'object'].includes(type) ? numberOr(text) : text;
    return { ...node.attributes, type, value: type === 'class' ? members() : plain };
  });
}

/** A `.tmx`, `.tsx` or `.tx` file as Tiled would write it in JSON. Errors point at the element's line. */
export function documentOfTmx(root: XmlNode): Document {
  const nodes = new Map<unknown, XmlNode>();

  function convert(node: XmlNode, depth: number): Record<string, unknown> {
    if (depth > MOST_DEPTH) throw node.error(`Elements nest more than ${MOST_DEPTH} deep.`);
    const json: Record<string, unknown> = Object.fromEntries(
      Object.entries(node.attributes).map(([key, text = '']) => [key, attributeValue(key, text)]),
    );
    nodes.set(json, node);
    const inner = (child: XmlNode) => convert(child, depth + 1);
    const append = (key: string, item: unknown) => {
      if (Array.isArray(json[key])) json[key].push(item);
      else json[key] = [item];
    };
    for (const child of node.children()) {
      const { name, attributes } = child;
      if (name === 'properties') json.properties = propertiesOf(child, depth);
      else if (name === 'data') {
        const dataOf = (holder: XmlNode) =>
          attributes.encoding ? holder.text : holder.children('tile').map((tile) => Number(tile.attributes.gid ?? 0));
        const chunks = child.children('chunk').map((chunk) => ({
          ...Object.fromEntries(Object.entries(chunk.attributes).map(([key, text = '']) => [key, numberOr(text)])),
          data: dataOf(chunk),
        }));
        const isChunked = chunks.length > 0 || isTrue(root.attributes.infinite ?? '');
        Object.assign(json, attributes, isChunked ? { chunks } : { data: dataOf(child) });
      } else if (name === 'image') {
        const { source: image, width: imagewidth, height: imageheight, trans } = inner(child);
        const transparentcolor = trans && `#${String(trans).replace('#', '')}`;
        Object.assign(json, { image, imagewidth, imageheight, transparentcolor });
      } else if (name === 'polygon' || name === 'polyline') {
        const pairs = attributes.points?.match(/\S+/g) ?? [];
        json[name] = pairs.map((pair) => pair.split(',').map(numberOr)).map(([x, y]) => ({ x, y }));
      } else if (name === 'ellipse' || name === 'point') json[name] = true;
      else if (name === 'text') json.text = { ...inner(child), text: child.text };
      else if (WRAPPERS.has(name)) json[WRAPPERS.get(name)!] = child.children().map(inner);
      else if (node.name === 'template') json[name] = inner(child);
      else if (node.name === 'tile' && name === 'objectgroup') json[name] = Object.assign(inner(child), { type: name });
      else if (LAYERS.has(name)) append('layers', Object.assign(inner(child), { type: LAYERS.get(name) }));
      else if (name === 'tileset') append('tilesets', inner(child));
      else if (LISTS.has(name)) append(LISTS.get(name)!, inner(child));
      else if (['tileoffset', 'grid', 'transformations'].includes(name)) json[name] = inner(child);
    }
    return json;
  }

  const data = Object.assign(convert(root, 0), { type: root.name });
  if (root.name === 'map') data.layers ??= [];
  return {
    data,
    error(path, problem) {
      let [value, node]: [unknown, XmlNode] = [data, root];
      for (const key of path) {
        value = isRecord(value) || Array.isArray(value) ? (value as Record<string, unknown>)[key] : undefined;
        node = nodes.get(value) ?? node;
      }
      const key = path.findLast((part) => typeof part === 'string');
      return node.error(`<${node.name}>${key && !nodes.has(value) ? ` ${key}` : ''}: ${problem}`);
    },
  };
}
