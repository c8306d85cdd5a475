import { InputError } from '../../../core/errors.ts';
import { type ByteSource, readAll } from '../../../core/files.ts';
import { decodeText } from './bytes.ts';
import { type KeyValues, parseKeyValues } from './key-values.ts';

const GREATEST_BYTES = 1024 * 1024;
const MOST_SEARCH_PATHS = 1000;

export interface SearchPath {
  /** `game` is the folder of gameinfo.txt; `engine` is where the game, or the one that a mod runs on, is installed. */
  from: 'game' | 'engine';
  /** With forward slashes. It may name a folder or a VPK, end in `*`, climb, or be absolute. */
  path: string;
}

export interface GameInfo {
  name: string;
  /** The Steam game that it runs on. */
  appId?: string;
  /** The first that has a file wins. */
  searchPaths: SearchPath[];
}

/** A small file of Valve's text format, such as gameinfo.txt or one of Steam's lists. */
export async function readKeyValuesFile(source: ByteSource): Promise<KeyValues> {
  if (source.size > GREATEST_BYTES)
    throw new InputError('This is larger than the limit of 1 MB.', { file: source.name });
  return parseKeyValues(decodeText(await readAll(source)), source.name);
}

export function blockIn(pairs: KeyValues | undefined, key: string): KeyValues | undefined {
  return pairs?.find((pair): pair is [string, KeyValues] => pair[0] === key && typeof pair[1] !== 'string')?.[1];
}

export function textIn(pairs: KeyValues | undefined, key: string): string | undefined {
  return pairs?.find((pair): pair is [string, string] => pair[0] === key && typeof pair[1] === 'string')?.[1].trim();
}

function searchPathOf(written: string): SearchPath {
  const [, macro = '', path] = /^(\|\w+\|)?(.*)$/s.exec(written.trim().replaceAll('\\', '/'))!;
  return {
    from: macro.toLowerCase() === '|gameinfo_path|' ? 'game' : 'engine',
    path: macro ? path.replace(/^\/+/, '') : path,
  };
}

export async function readGameInfo(source: ByteSource): Promise<GameInfo> {
  const refuse = (problem: string) => new InputError(problem, { file: source.name });
  const info = blockIn(await readKeyValuesFile(source), 'gameinfo');
  const fileSystem = blockIn(info, 'filesystem');
  const pairs = blockIn(fileSystem, 'searchpaths');
  if (!pairs) throw refuse('It has no GameInfo > FileSystem > SearchPaths block. It should be UTF-8 text.');
  if (pairs.length > MOST_SEARCH_PATHS)
    throw refuse(`It has more than the limit of ${MOST_SEARCH_PATHS} search paths.`);
  return {
    name: textIn(info, 'game') ?? '',
    appId: textIn(fileSystem, 'steamappid'),
    searchPaths: pairs.flatMap(([key, value]) =>
      typeof value === 'string' && key.split('+').includes('game') ? searchPathOf(value) : [],
    ),
  };
}
