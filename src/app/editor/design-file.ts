import { type Document, isMap, isScalar, isSeq, parseDocument, Scalar, YAMLMap, YAMLSeq } from 'yaml';
import * as z from 'zod';
import { InputError } from '../../core/errors.ts';
import { hashData } from '../../core/hash.ts';
import { sameWord } from '../../core/schema.ts';
import { PAINT_LAYERS, type Paint, paintFromRows, paintToRows } from '../../generate/paint.ts';
import { LONGEST_SIDE } from '../../generate/rules/rules-schema.ts';
import { blankDesign, type Design, type RulesFacts, type Snapshot, type Work } from './design.ts';
import { MOST_PACKED_CHARS, MOST_UNPACKED_BYTES, packText, unpackText } from './packing.ts';

// A level that grew stroke by stroke is not what its seed alone gives, so the file ends in a comment that holds it.
const STAMP_TITLE = '# For the level editor: the seed, and the level as it was. Other readers skip this.';
const STAMP = /^# For the level editor:.*\n# seed (-?\w{1,20})(?: level (\S+))? *\n?/m;
const LAYOUT = { lineWidth: 0 };

const whole = (most: number) => z.int().min(0).max(most);
const side = z.int().min(1).max(LONGEST_SIDE);
const grid = z.array(whole(0xffff)).transform((values) => Uint16Array.from(values));
const cell = whole(LONGEST_SIDE * LONGEST_SIDE);
const pinsSchema = z.array(z.strictObject({ at: z.tuple([cell, cell]), tile: z.string() }));

const snapshotSchema = z
  .object({
    seed: z.union([z.number(), z.string()]),
    width: side,
    height: side,
    cells: grid,
    floors: z.array(grid),
    walkable: z.array(whole(1)).transform((values) => Uint8Array.from(values)),
    markers: z.array(
      z.object({
        kind: z.string(),
        x: cell,
        y: cell,
        text: z.string().optional(),
        lock: z.string().optional(),
        order: cell.optional(),
      }),
    ),
    route: z.array(cell),
    rejected: z.record(z.string(), cell),
    memory: z
      .object({
        tiles: z.array(cell).transform((values) => Int32Array.from(values)),
        places: z.record(z.string(), cell),
      })
      .optional(),
  })
  .refine(
    ({ width, height, cells, floors, walkable, markers, route }) =>
      [cells, ...floors, walkable].every(({ length }) => length === width * height) &&
      markers.every(({ x, y }) => x < width && y < height) &&
      route.every((at) => at < width * height),
  );

/** The key as the file spells it, since the rules' reader does not mind its case. */
function keyIn(map: YAMLMap, wanted: string): string {
  const written = map.items.map(({ key }) => String(isScalar(key) ? key.value : key));
  return written.find((key) => sameWord(key, wanted)) ?? wanted;
}

function mapUnder(parent: YAMLMap, key: string): YAMLMap {
  const found = parent.get(key);
  const map = isMap(found) ? found : new YAMLMap();
  // Rows of paint cannot stand between braces.
  parent.flow = map.flow = false;
  parent.set(key, map);
  return map;
}

function parseRules(text: string): { yaml: Document; root: YAMLMap } | undefined {
  const yaml = parseDocument(text, { logLevel: 'silent' });
  return yaml.errors.length === 0 && isMap(yaml.contents) ? { yaml, root: yaml.contents } : undefined;
}

function withPaintAndPins({ text, paint, pins }: Design, { paint: own }: RulesFacts): string {
  const layers = Object.entries(paint).filter(
    ([layer, { values }]) => layer in own || Array.from(values).some(Boolean),
  );
  const parsed = layers.length + pins.length > 0 ? parseRules(text) : undefined;
  if (!parsed) return text;
  const { yaml, root } = parsed;
  for (const [layer, painted] of layers) {
    const settings = mapUnder(mapUnder(root, keyIn(root, 'paint')), layer);
    const rows = Object.assign(new Scalar(paintToRows(painted)), { type: Scalar.BLOCK_LITERAL });
    settings.set(keyIn(settings, 'rows'), rows);
  }
  if (pins.length > 0) {
    const found = root.get(keyIn(root, 'pins'));
    const list = isSeq(found) ? found : new YAMLSeq();
    list.flow = false;
    for (const { at, tile } of pins) list.add(yaml.createNode({ at: [...at], tile }, { flow: true }));
    root.set(keyIn(root, 'pins'), list);
  }
  return yaml.toString(LAYOUT);
}

/** Takes out the paint and pins that the brushes can look after. What is faulty stays, to be reported in its place. */
function splitRules(text: string): Pick<Design, 'text' | 'paint' | 'pins'> {
  const parsed = parseRules(text);
  if (!parsed) return { text, paint: {}, pins: [] };
  const { yaml, root } = parsed;
  const paint = new Map<string, Paint>();
  const layers = root.get(keyIn(root, 'paint'));
  for (const { key, value: settings } of isMap(layers) ? [...layers.items] : []) {
    const rows = isMap(settings) && settings.get(keyIn(settings, 'rows'));
    if (typeof rows !== 'string' || !isMap(settings) || !isMap(layers)) continue;
    try {
      paint.set(String(key), paintFromRows(rows));
    } catch {
      continue;
    }
    settings.delete(keyIn(settings, 'rows'));
    // A layer of the designer's own exists because it is named here.
    const isUsual = PAINT_LAYERS.some((usual) => usual === String(key));
    if (settings.items.length === 0 && isUsual) layers.delete(key);
    if (layers.items.length === 0) root.delete(keyIn(root, 'paint'));
  }
  const list = root.get(keyIn(root, 'pins'));
  const { data: pins = [] } = pinsSchema.safeParse(isSeq(list) && list.toJSON());
  if (pins.length > 0) root.delete(keyIn(root, 'pins'));
  try {
    return {
      text: paint.size + pins.length > 0 ? yaml.toString(LAYOUT) : text,
      paint: Object.fromEntries(paint),
      pins,
    };
  } catch {
    // What was taken out is the target of an alias.
    return { text, paint: {}, pins: [] };
  }
}

/** One rules file with the paint and pins in it, which `propyard generate` reads. */
export async function writeDesign({ design, snapshot }: Work, facts: RulesFacts): Promise<string> {
  const rules = `${withPaintAndPins(design, facts).trimEnd()}\n`;
  const json = JSON.stringify({ of: hashData([rules, design.seed]), snapshot }, (_, value) =>
    ArrayBuffer.isView(value) ? Array.from(value as Uint8Array) : value,
  );
  const packed = snapshot && json.length <= MOST_UNPACKED_BYTES ? await packText(json) : '';
  const level = packed && packed.length <= MOST_PACKED_CHARS ? ` level ${packed}` : '';
  return `${rules}${STAMP_TITLE}\n# seed ${design.seed}${level}\n`;
}

async function readSnapshot(packed: string, hash: string): Promise<Snapshot | undefined> {
  try {
    const { of, snapshot } = JSON.parse(await unpackText(packed, 'The level'));
    return of === hash ? snapshotSchema.parse(snapshot) : undefined;
  } catch {
    return undefined;
  }
}

/** Any rules file. It comes with its level only if it is just as `writeDesign` left it. */
export async function readDesign(written: string, files: Design['files'] = {}): Promise<Work> {
  const text = written.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  const [, seed = '1', packed] = STAMP.exec(text) ?? [];
  const rules = text.replace(STAMP, '');
  return {
    design: { ...blankDesign(rules, files), ...splitRules(rules), seed },
    snapshot: packed ? await readSnapshot(packed, hashData([rules, seed])) : undefined,
  };
}

/** What follows `#editor=` in a link. */
export async function writeLink(work: Work, facts: RulesFacts): Promise<string> {
  const text = await writeDesign(work, facts);
  const packed = await packText(text);
  const hasLevel = !work.snapshot || STAMP.exec(text)?.[2] !== undefined;
  if (!hasLevel || new Blob([text]).size > MOST_UNPACKED_BYTES || packed.length > MOST_PACKED_CHARS)
    throw new InputError('This level is too big for a link. Download its rules and send those.');
  return packed;
}

export async function readLink(packed: string): Promise<Work> {
  return readDesign(await unpackText(packed, 'This link'));
}
