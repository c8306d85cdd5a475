import { type Vec3, vec3 } from '../../core/vec3.ts';
import { type ByteReader, type ByteWriter, damaged } from './bytes.ts';
import type { Words } from './words.ts';

/** What a value starts with. Patches use the numbers from 16 to 31. */
const Tag = {
  null: 0,
  false: 1,
  true: 2,
  whole: 3,
  fixed: 4,
  double: 5,
  text: 6,
  list: 7,
  record: 8,
  vector: 9,
} as const;
/** Whole numbers below this are their own tag, counted from `SMALL_START`. */
const SMALL = 224;
const SMALL_START = 32;
/** Rounded numbers are whole multiples of one over this. */
export const FIXED_STEPS = 1024;
const LARGEST = 1e12;
const DEEPEST = 64;

export type Data = Record<string, unknown>;

export function rounded(value: number): number {
  return Math.abs(value) < LARGEST ? Math.round(value * FIXED_STEPS) / FIXED_STEPS : value;
}

export function isFixed(value: unknown): value is number {
  return typeof value === 'number' && Math.abs(value) < LARGEST && Number.isInteger(value * FIXED_STEPS);
}

export function isVector(value: object): value is Vec3 {
  const { x, y, z } = value as Data;
  return typeof x === 'number' && typeof y === 'number' && typeof z === 'number' && Object.keys(value).length === 3;
}

/** A deep copy of plain data, with its numbers rounded if asked. */
export function copyData<Value>(value: Value, rounds = false): Value {
  if (typeof value === 'number') return (Number.isFinite(value) ? (rounds ? rounded(value) : value) : 0) as Value;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => copyData(item ?? null, rounds)) as Value;
  if (isVector(value))
    return vec3(copyData(value.x, rounds), copyData(value.y, rounds), copyData(value.z, rounds)) as Value;
  const copy: Data = {};
  for (const key in value)
    if (value[key] !== undefined && key !== '__proto__') copy[key] = copyData(value[key], rounds);
  return copy as Value;
}

function writeNumber(out: ByteWriter, value: number): void {
  if (value >= 0 && value < SMALL && Number.isInteger(value)) out.byte(SMALL_START + value);
  else if (!isFixed(value)) {
    out.byte(Tag.double);
    out.double(Number.isFinite(value) ? value : 0);
  } else {
    const isWhole = Number.isInteger(value);
    out.byte(isWhole ? Tag.whole : Tag.fixed);
    out.signed(isWhole ? value : value * FIXED_STEPS);
  }
}

/** Any JSON value, exactly. */
export function writeValue(out: ByteWriter, words: Words, value: unknown): void {
  if (typeof value === 'number') writeNumber(out, value);
  else if (typeof value === 'boolean') out.byte(value ? Tag.true : Tag.false);
  else if (typeof value === 'string') {
    out.byte(Tag.text);
    words.write(out, value);
  } else if (typeof value !== 'object' || value === null) out.byte(Tag.null);
  else if (Array.isArray(value)) {
    out.byte(Tag.list);
    out.count(value.length);
    for (const item of value) writeValue(out, words, item);
  } else if (isVector(value) && isFixed(value.x) && isFixed(value.y) && isFixed(value.z)) {
    out.byte(Tag.vector);
    out.signed(value.x * FIXED_STEPS);
    out.signed(value.y * FIXED_STEPS);
    out.signed(value.z * FIXED_STEPS);
  } else {
    const members = Object.entries(value).filter(([, member]) => member !== undefined);
    out.byte(Tag.record);
    out.count(members.length);
    for (const [key, member] of members) {
      words.write(out, key);
      writeValue(out, words, member);
    }
  }
}

export function readKey(from: ByteReader, words: Words): string {
  const key = words.read(from);
  if (key === '__proto__') throw damaged('a key is not allowed');
  return key;
}

export function deeper(depth: number): number {
  if (depth >= DEEPEST) throw damaged('it is nested too deeply');
  return depth + 1;
}

export function readValue(from: ByteReader, words: Words, depth = 0, tag = from.byte()): unknown {
  if (tag >= SMALL_START) return tag - SMALL_START;
  switch (tag) {
    case Tag.null:
      return null;
    case Tag.false:
    case Tag.true:
      return tag === Tag.true;
    case Tag.whole:
      return from.signed();
    case Tag.fixed:
      return from.signed() / FIXED_STEPS;
    case Tag.double:
      return from.double();
    case Tag.text:
      return words.read(from);
    case Tag.vector:
      return vec3(from.signed() / FIXED_STEPS, from.signed() / FIXED_STEPS, from.signed() / FIXED_STEPS);
    case Tag.list:
      return Array.from({ length: from.length() }, () => readValue(from, words, deeper(depth)));
    case Tag.record: {
      const record: Data = {};
      for (let left = from.length(); left > 0; left--)
        record[readKey(from, words)] = readValue(from, words, deeper(depth));
      return isVector(record) ? vec3(record.x, record.y, record.z) : record;
    }
    default:
      throw damaged('a value is of no known kind');
  }
}
