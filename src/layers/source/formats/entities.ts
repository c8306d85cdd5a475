import { InputError } from '../../../core/errors.ts';
import type { Triple } from '../../../core/vec3.ts';
import { textAt } from './bytes.ts';
import { checkRecordCount, GREATEST_COORDINATE, type Lump } from './lump.ts';

/** A connection from one of an entity's outputs. Its three names are in lower case. */
export interface Output {
  name: string;
  target: string;
  input: string;
  parameter: string;
  /** Seconds. */
  delay: number;
  /** How often it fires; below 1 for no limit. */
  times: number;
}

export interface Entity {
  /** In lower case. */
  classname: string;
  /** By lower-case key. Of a repeated key, the last. */
  values: Map<string, string>;
  outputs: Output[];
}

export const GREATEST_ENTITY_BYTES = 32 * 1024 * 1024;
const QUOTE = 34;
const OPEN = 123;
const CLOSE = 125;

/** Longer names and parameters are cut. The games cut them sooner. */
const LONGEST_NAME = 180;
const LONGEST_PARAMETER = 1000;

const toName = (text: string) => text.trim().slice(0, LONGEST_NAME).toLowerCase();

/** Newer compilers separate the parts with an escape character, so that a parameter can hold commas. */
export function parseOutput(name: string, text: string): Output | undefined {
  if (!name.startsWith('on') && !name.startsWith('out')) return undefined;
  const parts = text.split(text.includes('\x1b') ? '\x1b' : ',');
  if (parts.length < 2) return undefined;
  const [delay = '', times = ''] = parts.length > 5 ? parts.splice(-2) : parts.splice(3);
  const [target, input, ...parameter] = parts;
  if (toName(target) === '') return undefined;
  return {
    name,
    target: toName(target),
    input: toName(input) || 'use',
    parameter: parameter.join(',').trim().slice(0, LONGEST_PARAMETER),
    delay: parseNumbers(delay)[0] ?? 0,
    times: parseNumbers(times)[0] ?? -1,
  };
}

export function readEntities(lump: Lump): Entity[] {
  if (lump.bytes.length > GREATEST_ENTITY_BYTES)
    throw new InputError(
      `Its entities take more than the limit of ${GREATEST_ENTITY_BYTES / 1024 / 1024} MB.`,
      lump.where,
    );
  const text = textAt(lump.bytes, 0);
  const entities: Entity[] = [];
  let values: Map<string, string> | undefined;
  let outputs: Output[] = [];
  let key: string | undefined;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      const end = text.indexOf('"', at + 1);
      if (end < 0) break;
      const token = text.slice(at + 1, end);
      if (key !== undefined) values?.set(key, token);
      const output = key?.[0] === 'o' ? parseOutput(key, token) : undefined;
      if (output) outputs.push(output);
      key = key === undefined ? token.toLowerCase() : undefined;
      at = end;
    } else if (code === OPEN) {
      values = new Map();
      outputs = [];
      key = undefined;
    } else if (code === CLOSE && values) {
      entities.push({ classname: values.get('classname')?.trim().toLowerCase() ?? '', values, outputs });
      checkRecordCount(lump, entities.length);
      values = undefined;
    }
  }
  return entities;
}

/** The numbers in a value. Mappers type junk, which reads as 0, as in the game. */
export function parseNumbers(written: string | undefined): number[] {
  const text = written?.trim();
  if (!text) return [];
  return text.split(/\s+/).map((word) => {
    const value = Number.parseFloat(word);
    return Math.abs(value) <= GREATEST_COORDINATE ? value : 0;
  });
}

export function numbersOf(entity: Entity, key: string): number[] {
  return parseNumbers(entity.values.get(key));
}

/** A name in lower case, since the games ignore case. Undefined if it is empty. */
export function nameOf(entity: Entity, key = 'targetname'): string | undefined {
  const text = entity.values.get(key);
  return (text && toName(text)) || undefined;
}

/** After a comma may come the name of an attachment point. */
export function parentOf(entity: Entity): string | undefined {
  return nameOf(entity, 'parentname')?.split(',')[0] || undefined;
}

/** The number of its brush model, or 0 if it has none. */
export function brushModelOf(entity: Entity): number {
  const text = entity.values.get('model');
  return text?.includes('*') ? Number(/^\s*\*(\d+)\s*$/.exec(text)?.[1] ?? 0) : 0;
}

export function numberOf(entity: Entity, key: string, fallback = 0): number {
  const text = entity.values.get(key);
  if (!text?.trim()) return fallback;
  const value = Number.parseFloat(text);
  return Math.abs(value) <= GREATEST_COORDINATE ? value : 0;
}

export function tripleOf(entity: Entity, key: string): Triple {
  const [x = 0, y = 0, z = 0] = numbersOf(entity, key);
  return [x, y, z];
}

export function hasSpawnFlag(entity: Entity, flag: number): boolean {
  return (Number.parseInt(entity.values.get('spawnflags') ?? '', 10) & flag) !== 0;
}
