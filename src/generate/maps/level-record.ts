// What a level has that Tiled has no place for. It is kept as JSON in one property of the map.

import * as z from 'zod';
import { InputError } from '../../core/errors.ts';
import { parseJson } from '../../core/json.ts';
import { checkValue } from '../../core/schema.ts';
import type { Level } from '../level.ts';
import { type TileType, toTileType } from '../rules/rules-schema.ts';
import { OWN_PROPERTY, stackNamer } from './stacks.ts';
import { valuesOf } from './tile-keys.ts';
import type { TileMap } from './tile-map.ts';

const place = z.int().min(0);

const recordSchema = z.object({
  seed: z.union([z.number(), z.string()]),
  /** Each names its stack rather than numbering it, since Tiled renumbers when a tileset grows. */
  types: z.array(z.looseObject({ name: z.string(), stack: z.string() })).max(16_384),
  /** Cells that hold another than the first type with their stack: x, y and the place in `types`. */
  variants: z.array(z.tuple([place, place, place])),
});

export type LevelRecord = z.output<typeof recordSchema>;

/** Without art, the swatches' own properties say what the types are. */
export function recordOf({ seed, art, types, cells, width }: Level, pathOf: (path: string) => string): LevelRecord {
  if (!art) return { seed, types: [], variants: [] };
  const nameOf = stackNamer(art.tilesets);
  const used = [...new Set(cells)].sort((a, b) => a - b);
  const stacks = new Map(used.map((type) => [type, nameOf(types[type].ids ?? [])]));
  const firsts = new Map(used.toReversed().map((type) => [stacks.get(type), type]));
  const places = new Map(used.map((type, index) => [type, index]));
  return {
    seed,
    types: used.map((type) => {
      const { name, form, walkable, marker, material, model, turn } = types[type];
      return { name, stack: stacks.get(type)!, form, walkable, marker, material, model: model && pathOf(model), turn };
    }),
    variants: [...cells].flatMap((type, cell): [number, number, number][] =>
      firsts.get(stacks.get(type)) === type ? [] : [[cell % width, Math.floor(cell / width), places.get(type)!]],
    ),
  };
}

const damaged = (file: string) =>
  new InputError(`The map's property "${OWN_PROPERTY}" is damaged. Remove it, or export the level again.`, { file });

export function readRecord(map: TileMap): LevelRecord | undefined {
  const text = valuesOf(map).get(OWN_PROPERTY);
  if (text === undefined) return undefined;
  try {
    const result = checkValue(recordSchema, parseJson(String(text), String));
    if (result.ok) return result.value;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  throw damaged(map.file);
}

/** Gives back the types that the rules made, wherever the map still has their tiles. */
export function applyRecord(record: LevelRecord, map: TileMap, types: TileType[], cells: Uint16Array): void {
  const nameOf = stackNamer(map.tilesets);
  const byStack = new Map(types.map(({ ids = [] }, type) => [nameOf(ids), type]));
  const seen = new Set<number>();
  const places = record.types.map(({ name, stack, ...keys }) => {
    const base = byStack.get(stack);
    if (base === undefined) return undefined;
    const { ids, color } = types[base];
    const type = seen.has(base) ? types.length : base;
    seen.add(base);
    try {
      types[type] = { ...toTileType(name, { color, ...keys }), ids };
    } catch {
      throw damaged(map.file);
    }
    return { base, type };
  });
  for (const [x, y, index] of record.variants) {
    const variant = places[index];
    if (variant && x < map.width && cells[y * map.width + x] === variant.base) cells[y * map.width + x] = variant.type;
  }
}
