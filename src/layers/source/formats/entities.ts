import type { Triple } from '../../../core/vec3.ts';
import { textAt } from './bytes.ts';
import { GREATEST_COORDINATE, type Lump } from './lump.ts';

export interface Entity {
  /** In lower case. */
  classname: string;
  /** By lower-case key. Of a repeated key, the last. */
  values: Map<string, string>;
}

const QUOTE = 34;
const OPEN = 123;
const CLOSE = 125;

export function readEntities(lump: Lump): Entity[] {
  const text = textAt(lump.bytes, 0);
  const entities: Entity[] = [];
  let values: Map<string, string> | undefined;
  let key: string | undefined;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      const end = text.indexOf('"', at + 1);
      if (end < 0) break;
      const token = text.slice(at + 1, end);
      if (key !== undefined) values?.set(key, token);
      key = key === undefined ? token.toLowerCase() : undefined;
      at = end;
    } else if (code === OPEN) {
      values = new Map();
      key = undefined;
    } else if (code === CLOSE && values) {
      entities.push({ classname: values.get('classname')?.trim().toLowerCase() ?? '', values });
      values = undefined;
    }
  }
  return entities;
}

/** The numbers in a value. Mappers type junk, which reads as 0, as in the game. */
export function numbersOf(entity: Entity, key: string): number[] {
  const text = entity.values.get(key)?.trim();
  if (!text) return [];
  return text.split(/\s+/).map((word) => {
    const value = Number.parseFloat(word);
    return Math.abs(value) <= GREATEST_COORDINATE ? value : 0;
  });
}

export function numberOf(entity: Entity, key: string, fallback = 0): number {
  return numbersOf(entity, key)[0] ?? fallback;
}

export function tripleOf(entity: Entity, key: string): Triple {
  const [x = 0, y = 0, z = 0] = numbersOf(entity, key);
  return [x, y, z];
}

export function hasSpawnFlag(entity: Entity, flag: number): boolean {
  return (Number.parseInt(entity.values.get('spawnflags') ?? '', 10) & flag) !== 0;
}
