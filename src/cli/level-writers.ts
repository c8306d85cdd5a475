import { extname } from 'node:path';
import { InputError } from '../core/errors.ts';
import type { FileSystem } from '../core/files.ts';
import type { Level } from '../generate/index.ts';

/** Where the level goes, and the folder of its rules with the files in it. */
interface Target {
  file: string;
  folder: string;
  files: FileSystem;
}

type LevelWriter = (level: Level, target: Target) => Promise<string | Uint8Array>;

const loadGenerate = () => import('../generate/index.ts');

const WRITERS = new Map<string, LevelWriter>([
  ['.png', async (level) => loadGenerate().then(({ drawLevel, writePng }) => writePng(drawLevel(level)))],
  ['.json', async (level) => `${JSON.stringify((await loadGenerate()).describeLevel(level))}\n`],
]);

/** Throws `InputError` for a file whose ending names no format. */
export function levelWriter(file: string): LevelWriter {
  const writer = WRITERS.get(extname(file).toLowerCase());
  if (!writer) throw new InputError(`Its name should end in one of: ${[...WRITERS.keys()].join(', ')}.`, { file });
  return writer;
}
