import { blame, type Document } from '../../core/document.ts';
import { InputError } from '../../core/errors.ts';
import { memberOf, sameWord } from '../../core/schema.ts';
import { describeUnknown } from '../../core/suggest.ts';
import { type RulesDefinition, type TileFile, type TileType, toTileType } from './rules-schema.ts';
import type { TileSource } from './tile-sources.ts';

const MOST_TYPES = 16_384;

const isPlainFloor = ({ walkable, form, marker, like }: TileType) =>
  walkable && form === 'floor' && marker === undefined && like === undefined;

/** The places of the tile of that name, or else of all that share it as an alias. Throws `InputError` if none. */
export function findTypes(types: readonly TileType[], name: string): number[] {
  const tests = [
    (type: TileType) => sameWord(type.name, name),
    (type: TileType) => sameWord(name, 'walkable') && isPlainFloor(type),
    (type: TileType) => type.aliases?.some((alias) => sameWord(alias, name)),
  ];
  for (const test of tests) {
    const found = [...types.keys()].filter((index) => test(types[index]));
    if (found.length > 0) return found;
  }
  if (sameWord(name, 'walkable')) throw new InputError('No tile is plain, walkable floor.');
  throw new InputError(
    describeUnknown('tile', name, [...new Set(types.flatMap((type) => [type.name, ...(type.aliases ?? [])]))]),
  );
}

export const findType = (types: readonly TileType[], name: string): number => findTypes(types, name)[0];

/** A source's tiles, each with what the rules add to it, and then the rules' own. */
export function listTypes(document: Document, { tiles }: RulesDefinition, source?: TileSource): TileType[] {
  // Only the keys that were written may overrule a source's.
  const written = (name: string): TileFile =>
    Object.fromEntries(
      Object.entries(tiles[name]).filter(
        ([key]) => memberOf(memberOf(memberOf(document.data, 'tiles'), name), key) !== undefined,
      ),
    );
  const byName = new Map(Object.keys(tiles).map((name) => [name.trim().toLowerCase(), name]));
  const unused = new Set(Object.keys(tiles));
  const sourced = (source?.tiles ?? []).map(({ name, aliases = [], keys, ids }) => {
    const own = [...aliases, name].flatMap((alias) => byName.get(alias.toLowerCase()) ?? []);
    for (const key of own) unused.delete(key);
    return {
      ...toTileType(name, Object.assign({}, keys, ...own.map(written))),
      ids,
      ...(aliases.length > 0 && { aliases }),
    };
  });
  const stray = source && [...unused].find((name) => tiles[name].like === undefined);
  if (stray)
    throw document.error(
      ['tiles', stray],
      describeUnknown('tile', stray, [
        ...new Set(source.tiles.flatMap(({ name, aliases = [] }) => [...aliases, name])),
      ]),
    );
  const types: TileType[] = [...sourced, ...[...unused].map((name) => toTileType(name, tiles[name]))];
  const checkCount = (count: number) => {
    if (count === 0 || count > MOST_TYPES)
      throw document.error(['tiles'], `The rules need from 1 to ${MOST_TYPES} tiles.`);
  };
  let count = types.length;
  checkCount(count);
  return types.flatMap((type) => {
    const twin = type.char === undefined ? type : types.find(({ char }) => char === type.char)!;
    if (twin !== type) throw document.error(['tiles', type.name, 'char'], `"${twin.name}" has that character too.`);
    if ((type.min ?? 0) > (type.max ?? Infinity))
      throw document.error(['tiles', type.name, 'min'], '"min" is more than "max".');
    const { like } = type;
    if (like === undefined) return type;
    const bases = blame(document, ['tiles', type.name, 'like'], () => findTypes(types, like)).map((at) => types[at]);
    const copy = bases.find((base) => base.like !== undefined);
    if (copy) throw document.error(['tiles', type.name, 'like'], `"${copy.name}" is itself like another tile.`);
    count += bases.length - 1;
    checkCount(count);
    return bases.map((base, index) => ({
      ...type,
      ...(bases.length > 1 && { name: `${type.name} on ${base.name}`, aliases: [type.name] }),
      char: index === 0 ? type.char : undefined,
      like: base.name,
      form: base.form,
      walkable: base.walkable,
      ids: type.ids ?? base.ids,
      material: type.material ?? base.material,
    }));
  });
}

/** What the rules call a tile that is `like` others. All its types are weighed and counted as one. */
export const familyOf = ({ name, like, aliases }: TileType): string =>
  aliases?.find((alias) => name === `${alias} on ${like}`) ?? name;
