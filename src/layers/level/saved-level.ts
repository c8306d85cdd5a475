import * as z from 'zod';
import { InputError } from '../../core/errors.ts';
import { checkValue, isRecord } from '../../core/schema.ts';
import type { Level } from '../../generate/level.ts';
import { LONGEST_SIDE, toTileType } from '../../generate/rules/rules-schema.ts';

const ARRAYS = { Uint8Array, Uint8ClampedArray, Uint16Array, Uint32Array, Int32Array, Float32Array, Float64Array };
const CHUNK = 0x2000;

function mapMembers(value: unknown, change: (member: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map(change);
  return isRecord(value)
    ? Object.fromEntries(Object.entries(value).map(([key, member]) => [key, change(member)]))
    : value;
}

function pack(value: unknown): unknown {
  if (!ArrayBuffer.isView(value)) return mapMembers(value, pack);
  const bytes = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  let text = '';
  for (let at = 0; at < bytes.length; at += CHUNK) text += String.fromCharCode(...bytes.subarray(at, at + CHUNK));
  return { array: Object.entries(ARRAYS).find(([, kind]) => value instanceof kind)?.[0], base64: btoa(text) };
}

function unpack(value: unknown): unknown {
  if (ArrayBuffer.isView(value)) return value;
  if (!isRecord(value) || typeof value.base64 !== 'string') return mapMembers(value, unpack);
  const text = atob(value.base64);
  const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  return new ARRAYS[value.array as keyof typeof ARRAYS](bytes.buffer);
}

/** A level as JSON can hold it, without what only its generator needs. */
export function packLevel({ memory: _memory, ...level }: Level): unknown {
  return pack(level);
}

const side = z
  .int()
  .min(1)
  .max(LONGEST_SIDE * 16);
const place = z.int().min(0);
const grid = z.instanceof(Uint16Array);

const levelSchema = z.looseObject({
  name: z.string(),
  width: side,
  height: side,
  view: z.enum(['top', 'side']),
  cell: z.number().min(0.5).max(100),
  moves: z.object({ jump: place.max(8), gap: place.max(8), fall: place }),
  types: z.array(z.looseObject({ name: z.string() })).min(1),
  cells: grid,
  floors: z.array(grid),
  walkable: z.instanceof(Uint8Array),
  markers: z.array(z.looseObject({ kind: z.string(), x: place, y: place })),
  route: z.array(place),
});

/** Takes a level, or what `packLevel` made of one. Throws `InputError` if it is neither. */
export function unpackLevel(data: unknown): Level {
  const refuse = (problem: string) => new InputError(`This is not a whole level. ${problem}`);
  let level: Level;
  try {
    level = unpack(data) as Level;
  } catch {
    throw refuse('One of its arrays is damaged.');
  }
  const checked = checkValue(levelSchema, level);
  if (!checked.ok) throw refuse(`${checked.path.join('.')}: ${checked.problem}`);
  const { width, height, types, cells, floors, walkable, markers } = level;
  if ([cells, ...floors, walkable].some(({ length }) => length !== width * height))
    throw refuse(`It should have ${width} × ${height} cells.`);
  if ([cells, ...floors].some((storey) => storey.some((type) => type >= types.length)))
    throw refuse('A cell holds a tile that is not among its types.');
  if (markers.some(({ x, y }) => x >= width || y >= height)) throw refuse('A marker lies outside it.');
  for (const { name, form, walkable: isWalkable, color, material, model, turn } of types) {
    try {
      toTileType(name, { form, walkable: isWalkable, color, material, model, turn });
    } catch {
      throw refuse(`Its tile "${name}" is damaged.`);
    }
  }
  return level;
}
