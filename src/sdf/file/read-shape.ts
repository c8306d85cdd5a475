import { blame, type Document, documentOf, parseYaml, readYaml } from '../../core/document.ts';
import { InputError } from '../../core/errors.ts';
import type { ByteSource, FileSystem } from '../../core/files.ts';
import { LIMITS } from '../../core/limits.ts';
import { DEGREE } from '../../core/math.ts';
import { readPng } from '../../core/png.ts';
import { checkValue, isRecord, type KeyPath, memberOf, versionSchema } from '../../core/schema.ts';
import { describeUnknown } from '../../core/suggest.ts';
import { checkTree } from '../check.ts';
import { recordShape } from '../code/print.ts';
import { FIELDS, type Field, findFault } from '../fields.ts';
import { heightMapOf } from '../height-map.ts';
import { linearColor, Shape } from '../shape.ts';
import { slopeOf } from '../slope.ts';
import { AXES, type HeightMap, type Scalar, SHAPE_LIMITS, type ShapeNode, type ShapeParameter } from '../tree.ts';
import { BODIES, JOINS, MODIFIERS, SYNONYMS, writtenAs } from './words.ts';

export interface ReadShapeOptions {
  /** What errors call it. */
  name?: string;
  /** Where its textures are. */
  files?: Pick<FileSystem, 'open'>;
}

/** A value, and where the file has it. */
interface Entry {
  value: unknown;
  path: KeyPath;
}

const inside = ({ path }: Entry, key: string | number, value: unknown): Entry => ({ value, path: [...path, key] });

class Reader {
  private readonly document: Document;
  private readonly files: ReadShapeOptions['files'];
  private readonly parameters = new Map<string, ShapeParameter>();
  private readonly maps = new Map<string, HeightMap>();
  private nodes = 0;

  constructor(document: Document, files: ReadShapeOptions['files']) {
    this.document = document;
    this.files = files;
  }

  private fail({ path }: Entry, problem: string): never {
    throw this.document.error(path, problem);
  }

  /** The members of a record, under their proper keys. A key with nothing after it counts as left out. */
  private members(entry: Entry, known: readonly string[], example: string): Record<string, Entry | undefined> {
    if (!isRecord(entry.value)) this.fail(entry, `Expected keys with values, such as ${example}.`);
    const found: Record<string, Entry> = {};
    for (const [written, value] of Object.entries(entry.value)) {
      const word = written.toLowerCase().replace(/[-_ ]/g, '');
      const key =
        known.find((name) => name.toLowerCase() === word) ?? known.find((name) => SYNONYMS[name]?.includes(word));
      const member = inside(entry, written, value);
      if (key === undefined) {
        const problem = describeUnknown('key', written, known);
        this.fail(member, problem.endsWith('".') ? `${problem} Choose from: ${known.join(', ')}.` : problem);
      }
      if (found[key]) this.fail(member, `"${key}" is given twice. Keep one.`);
      if ((value !== null && value !== undefined) || BODIES.includes(key)) found[key] = member;
    }
    return found;
  }

  private number(entry: Entry): number {
    if (Number.isFinite(entry.value)) return entry.value as number;
    return this.fail(entry, `Expected a number${typeof entry.value === 'string' ? ', without quotes' : ''}.`);
  }

  private readParameters(entry: Entry): void {
    if (!isRecord(entry.value))
      this.fail(entry, 'Expected names with ranges, such as size: { value: 1, min: 0, max: 2 }.');
    for (const [name, written] of Object.entries(entry.value)) {
      const member = inside(entry, name, written);
      const given =
        typeof written === 'number'
          ? { value: member }
          : this.members(member, ['value', 'min', 'max'], '{ value: 1, min: 0, max: 2 }');
      const value = this.number(given.value ?? given.min ?? member);
      const min = given.min ? this.number(given.min) : Math.min(2 * value, 0);
      const max = given.max ? this.number(given.max) : Math.max(2 * value, value === 0 ? 1 : 0);
      const fault = findFault({ type: 'scalar' }, { name, value, min, max });
      if (fault) this.fail(member, fault);
      this.parameters.set(name, { name, value, min, max });
    }
  }

  private scalar(entry: Entry, unit: number): Scalar {
    const { value } = entry;
    if (!isRecord(value) && (typeof value !== 'string' || !Number.isNaN(Number(value))))
      return this.number(entry) * unit;
    const example = '{ parameter: size, times: 2, plus: 1 }';
    const given = isRecord(value) ? this.members(entry, ['parameter', 'times', 'plus'], example) : { parameter: entry };
    if (typeof given.parameter?.value !== 'string')
      this.fail(entry, `Expected a number, a parameter's name or ${example}.`);
    const written = given.parameter.value.trim();
    const [, sign, name] = this.parameters.has(written) ? ['', '', written] : /^(-?)\$?(.*)$/s.exec(written)!;
    const parameter = this.parameters.get(name);
    if (!parameter) {
      const hint = this.parameters.size > 0 ? '' : ' Write a number, or list it under "parameters".';
      this.fail(entry, describeUnknown('parameter', name, [...this.parameters.keys()]) + hint);
    }
    const [times, plus] = [given.times ? this.number(given.times) : 1, given.plus ? this.number(given.plus) : 0];
    return { ...parameter, times: (sign ? -times : times) * unit, plus: plus * unit };
  }

  private async map(entry: Entry): Promise<HeightMap> {
    const path = entry.value;
    if (typeof path !== 'string') this.fail(entry, 'Expected the name of a PNG file.');
    if (this.maps.has(path)) return this.maps.get(path)!;
    if (this.maps.size >= SHAPE_LIMITS.textures)
      this.fail(entry, `A shape has at most ${SHAPE_LIMITS.textures} textures.`);
    const source = await this.files?.open(path);
    if (!source) this.fail(entry, `There is no file ${JSON.stringify(path)} beside this one.`);
    this.maps.set(path, heightMapOf(await readPng(source)));
    return this.maps.get(path)!;
  }

  private convert(field: Field, entry: Entry): unknown {
    const { value } = entry;
    const unit = field.isAngle ? DEGREE : 1;
    switch (field.type) {
      case 'scalar':
        return this.scalar(entry, unit);
      case 'vector':
        if (Array.isArray(value)) return value.map((part, at) => this.scalar(inside(entry, at, part), unit));
        // One number will do for a size.
        return field.min === 0 ? Array(3).fill(this.scalar(entry, unit)) : value;
      case 'color':
        return Array.isArray(value) ? value : blame(this.document, entry.path, () => linearColor(String(value)));
      case 'axis':
        return String(value).trim().toLowerCase();
      case 'map':
        return this.map(entry);
      default:
        return value;
    }
  }

  /** A node of that kind, from its settings. The first may stand alone, as in `round: 0.1`. */
  private async build(kind: ShapeNode['kind'], entry: Entry, rest: object): Promise<ShapeNode> {
    const fields = Object.entries(FIELDS[kind]);
    const keys = fields.map(([key]) => writtenAs(key));
    const { value } = entry;
    const isAlone = !isRecord(value) || memberOf(value, 'parameter') !== undefined;
    const given = !isAlone ? this.members(entry, keys, '') : value === null ? {} : { [keys[0]]: entry };
    const node: Record<string, unknown> = { kind, ...rest };
    for (const [key, field] of fields) {
      const member = given[writtenAs(key)];
      if (!member && field.fallback === undefined)
        this.fail(entry, `"${writtenAs(key)}" is missing. This takes: ${keys.join(', ')}.`);
      node[key] = member ? await this.convert(field, member) : field.fallback;
      const fault = findFault(field, node[key]);
      if (fault) this.fail(member ?? entry, fault);
    }
    blame(this.document, entry.path, () => slopeOf(node as unknown as ShapeNode));
    return node as unknown as ShapeNode;
  }

  private async join(key: string, entry: Entry, depth: number): Promise<ShapeNode> {
    const isSmooth = key.startsWith('smooth');
    const example = '{ k: 0.3, of: [...] }';
    const { k, of } = Array.isArray(entry.value)
      ? { k: undefined, of: entry }
      : this.members(entry, ['k', 'of'], isSmooth ? example : 'a list of shapes');
    if (isSmooth && !k) this.fail(entry, `Give the width of the seam too: ${example}.`);
    if (!of || !Array.isArray(of.value) || of.value.length === 0)
      this.fail(of ?? entry, 'Expected a list of one shape or more.');
    const parts: ShapeNode[] = [];
    for (const [at, part] of of.value.entries()) parts.push(await this.node(inside(of, at, part), depth + 1));
    return this.build(JOINS[key], k ?? { ...entry, value: 0 }, { of: parts });
  }

  private async node(entry: Entry, depth: number): Promise<ShapeNode> {
    if (++this.nodes > SHAPE_LIMITS.nodes) this.fail(entry, `A shape has at most ${SHAPE_LIMITS.nodes} nodes.`);
    if (depth > SHAPE_LIMITS.depth)
      this.fail(
        { ...entry, path: entry.path.slice(0, 4) },
        `Shapes nest at most ${SHAPE_LIMITS.depth} deep, and never in themselves.`,
      );
    const given = this.members(entry, [...BODIES, ...MODIFIERS.map(writtenAs)], 'sphere: { radius: 1 }');
    // A modifier may hold its shape, as the joins do: `twist: { rate: 90, of: { box: ... } }`.
    const bodies = BODIES.flatMap((key) => (given[key] ? [{ key, ...given[key] }] : []));
    for (const key of MODIFIERS.map(writtenAs)) {
      const modifier = given[key];
      if (!isRecord(modifier?.value)) continue;
      const { of, shape, ...settings } = modifier.value;
      if (of || shape) bodies.push({ key: 'shape', ...inside(modifier, of ? 'of' : 'shape', of ?? shape) });
      given[key] = { ...modifier, value: settings };
    }
    if (bodies.length === 0) this.fail(entry, 'This names no shape. Add one, such as sphere: { radius: 1 }.');
    if (bodies.length > 1)
      this.fail(bodies[1], 'This is a second shape in one node. List both under "union", each after a dash.');

    const [{ key, ...body }] = bodies;
    let node: ShapeNode;
    if (key === 'shape') node = await this.node(body, depth + 1);
    else node = await (JOINS[key] ? this.join(key, body, depth) : this.build(key as ShapeNode['kind'], body, {}));
    for (const kind of MODIFIERS) {
      const modifier = given[writtenAs(kind)];
      if (!modifier) continue;
      const axes = kind === 'mirror' && /^[xyz](,?[xyz]){1,2}$/i.test(String(modifier.value));
      const values = axes
        ? AXES.filter((axis) => String(modifier.value).toLowerCase().includes(axis))
        : [modifier.value];
      for (const value of values)
        node = await this.build(
          kind,
          { ...modifier, value: kind === 'mirror' && Array.isArray(value) ? String(value) : value },
          { of: node },
        );
    }
    return node;
  }

  async read(entry: Entry, needsVersion: boolean): Promise<Shape> {
    const has = (key: string) => memberOf(entry.value, key) !== undefined;
    let shape = entry;
    if (needsVersion || ['version', 'parameters', 'params'].some(has)) {
      const version = checkValue(versionSchema, memberOf(entry.value, 'version'));
      if (!version.ok && (needsVersion || has('version'))) this.fail(inside(entry, 'version', 0), version.problem);
      const given = this.members(entry, ['version', 'parameters', 'shape', '$schema'], 'version: 1');
      if (given.parameters) this.readParameters(given.parameters);
      shape =
        given.shape ?? this.fail(entry, '"shape" is missing. Add it, with a shape such as sphere: { radius: 1 }.');
    }
    const root = await this.node(shape, 0);
    blame(this.document, shape.path, () => checkTree(root) && recordShape(root, 'color'));
    return new Shape(root);
  }
}

/** A shape that stands under `path` in a larger document: a node, or `parameters` and a `shape`. */
export function readShapeAt(
  document: Document,
  path: KeyPath,
  value: unknown,
  { files }: ReadShapeOptions = {},
): Promise<Shape> {
  return new Reader(document, files).read({ value, path }, false);
}

/** From a shape file or its text, or from the same as data, where a bare node will do too. Throws `InputError`. */
export async function readShape(source: unknown, { name = 'shape', files }: ReadShapeOptions = {}): Promise<Shape> {
  const isText = typeof source === 'string';
  if (isText && source.length > LIMITS.documentBytes)
    throw new InputError(`The file is over the limit of ${LIMITS.documentBytes} bytes.`, { file: name });
  const isFile = typeof (source as ByteSource | undefined)?.read === 'function';
  const document = isFile
    ? await readYaml(source as ByteSource)
    : isText
      ? parseYaml(source, name)
      : documentOf(source, name);
  return new Reader(document, files).read({ value: document.data, path: [] }, isText || isFile);
}
