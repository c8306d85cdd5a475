import { isRecord } from '../../core/schema.ts';
import { vec3 } from '../../core/vec3.ts';
import { type ByteReader, type ByteWriter, damaged } from './bytes.ts';
import {
  copyData,
  type Data,
  deeper,
  FIXED_STEPS,
  isFixed,
  isVector,
  readKey,
  readValue,
  rounded,
  writeValue,
} from './values.ts';
import type { Words } from './words.ts';

// A patch turns one piece of plain data into another. It is a whole new value, or one of these.
const Patch = { gone: 16, step: 17, list: 18, record: 19 } as const;

/** Whether `known`, a copy made with the same `rounds`, still stands for `value`. */
export function isSame(known: unknown, value: unknown, rounds = false): boolean {
  if (known === value) return true;
  if (typeof value === 'number') return rounds && known === rounded(value);
  if (typeof value !== 'object' || typeof known !== 'object' || value === null || known === null) return false;
  if (Array.isArray(value)) {
    if (!Array.isArray(known) || known.length !== value.length) return false;
    for (let index = 0; index < value.length; index++) if (!isSame(known[index], value[index], rounds)) return false;
    return true;
  }
  if (Array.isArray(known)) return false;
  let keys = 0;
  for (const key in value) {
    const member = (value as Data)[key];
    const old = (known as Data)[key];
    if (old !== member && !isSame(old, member, rounds)) return false;
    if (member !== undefined) keys++;
  }
  for (const _ in known) keys--;
  return keys === 0;
}

type Rounds = boolean | ReadonlySet<string>;

const roundsAt = (rounds: Rounds, key: string) => (typeof rounds === 'boolean' ? rounds : rounds.has(key));

const idOf = (item: unknown) => (item as Data | null)?.id;

/** Writes how data has changed. `known` is the writer's own copy of what the reader has, and is brought up to date. */
export class PatchWriter {
  readonly #out: ByteWriter;
  readonly #words: Words;
  readonly #frozen: ReadonlySet<string> | undefined;
  /** A record, and the only keys of it that may have changed. It spares looking at the others. */
  hint: { record: object; keys: string[] } | undefined;

  /** Changes under the keys in `frozen` are not sent. */
  constructor(out: ByteWriter, words: Words, frozen?: ReadonlySet<string>) {
    this.#frozen = frozen;
    this.#out = out;
    this.#words = words;
  }

  /** Gives the new `known`. Of a record, the members that `rounds` names have their numbers rounded. */
  write<Value>(known: unknown, value: Value, rounds: Rounds = false): Value {
    const out = this.#out;
    if (isRecord(known) && isRecord(value)) return this.#record(known, value, rounds) as Value;
    if (Array.isArray(known) && Array.isArray(value)) return this.#list(known, value, rounds === true) as Value;
    const copy = copyData(value, rounds === true);
    if (isFixed(known) && isFixed(copy) && !Number.isInteger(copy)) {
      out.byte(Patch.step);
      out.signed((copy - known) * FIXED_STEPS);
    } else {
      writeValue(out, this.#words, copy);
    }
    return copy;
  }

  #changedKeys(known: Data, value: Data, rounds: Rounds): string[] {
    if (value === this.hint?.record) return this.hint.keys;
    const changed: string[] = [];
    let kept = 0;
    for (const key in value) {
      const member = value[key];
      const old = known[key];
      // A function is one that every object inherits.
      if (old !== undefined && typeof old !== 'function') kept++;
      if (old === member || key === '__proto__' || (typeof member === 'object' && this.#frozen?.has(key))) continue;
      if ((this.hint && member === this.hint.record) || !isSame(old, member, roundsAt(rounds, key))) changed.push(key);
    }
    const keys = Object.keys(known);
    if (keys.length !== kept) for (const key of keys) if (!Object.hasOwn(value, key)) changed.push(key);
    return changed;
  }

  #record(known: Data, value: Data, rounds: Rounds): Data {
    const out = this.#out;
    const changed = this.#changedKeys(known, value, rounds);
    out.byte(Patch.record);
    out.count(changed.length);
    for (const key of changed) {
      this.#words.write(out, key);
      if (!Object.hasOwn(value, key) || value[key] === undefined) {
        out.byte(Patch.gone);
        delete known[key];
      } else {
        known[key] = this.write(known[key], value[key], roundsAt(rounds, key));
      }
    }
    return known;
  }

  /** Items with ids that have gone are taken out first, so that the rest still line up. */
  #list(known: unknown[], value: unknown[], rounds: boolean): unknown[] {
    const out = this.#out;
    let kept = known;
    const gone: number[] = [];
    if (idOf(known[0]) !== undefined && known.some((item, index) => idOf(item) !== idOf(value[index]))) {
      const ids = new Set(value.map(idOf));
      kept = known.filter((item, index) => ids.has(idOf(item)) || !gone.push(index));
    }
    out.byte(Patch.list);
    out.count(gone.length);
    for (const index of gone) out.count(index);
    out.count(value.length);
    let last = -1;
    for (let index = 0; index < value.length; index++) {
      if (index < kept.length && isSame(kept[index], value[index] ?? null, rounds)) continue;
      out.count(index - last);
      last = index;
      kept[index] = this.write(kept[index], value[index] ?? null, rounds);
    }
    out.count(0);
    kept.length = value.length;
    return kept;
  }
}

function readListPatch(from: ByteReader, words: Words, old: unknown, depth: number): unknown[] {
  if (!Array.isArray(old)) throw damaged('a patch does not fit');
  const gone = new Set(Array.from({ length: from.length() }, () => from.count()));
  const list = old.filter((_, index) => !gone.has(index));
  const length = from.count(list.length + from.left);
  for (let index = from.count() - 1, gap = index + 1; gap > 0; gap = from.count(), index += gap) {
    if (index > list.length) throw damaged('a patch does not fit');
    list[index] = readPatch(from, words, list[index], deeper(depth));
  }
  if (length > list.length) throw damaged('a patch does not fit');
  list.length = length;
  return list;
}

/** Gives the patched data. `old` is left as it was, and shares with the result all that has not changed. */
export function readPatch(from: ByteReader, words: Words, old: unknown, depth = 0): unknown {
  const tag = from.byte();
  if (tag === Patch.gone) return undefined;
  if (tag === Patch.step) return Number(old) + from.signed() / FIXED_STEPS;
  if (tag === Patch.list) return readListPatch(from, words, old, depth);
  if (tag !== Patch.record) return readValue(from, words, depth, tag);
  if (!isRecord(old)) throw damaged('a patch does not fit');
  let left = from.length();
  if (left === 0) return old;
  const record = { ...old };
  for (; left > 0; left--) {
    const key = readKey(from, words);
    const member = readPatch(from, words, record[key], deeper(depth));
    if (member === undefined) delete record[key];
    else record[key] = member;
  }
  return isVector(record) ? vec3(record.x, record.y, record.z) : record;
}
