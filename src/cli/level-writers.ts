import { basename, dirname, extname, join, relative, resolve } from 'node:path';
import { InputError } from '../core/errors.ts';
import type { FileSystem } from '../core/files.ts';
import type { Level } from '../generate/index.ts';
import { locatePath } from '../server/nearby-files.ts';
import { writeOutput } from './write-output.ts';

/** Where the level goes, and the folder of its rules with the files in it. */
interface Target {
  file: string;
  folder: string;
  files: FileSystem;
}

type LevelWriter = (level: Level, target: Target) => Promise<string | Uint8Array>;

const loadGenerate = () => import('../generate/index.ts');

/** It also saves the images that the map needs, beside it. */
const tiledWriter =
  (format: 'tmx' | 'tmj'): LevelWriter =>
  async (level, { file, folder }) => {
    // Tiled, unlike Propyard, minds letter case, so each path is written as the disk spells it.
    const spellings = new Map<string, string | undefined>();
    for (const { source, data } of level.art?.tilesets ?? []) {
      for (const path of source === undefined ? [data, ...data.tiles].flatMap(({ image }) => image || []) : [source])
        spellings.set(path, await locatePath(folder, path, 'file'));
    }
    const pathOf = (path: string) =>
      relative(dirname(file), spellings.get(path) ?? resolve(folder, path)).replaceAll('\\', '/');
    const { text, images } = (await loadGenerate()).writeTiled(level, format, {
      name: basename(file, extname(file)),
      pathOf,
    });
    for (const [name, bytes] of Object.entries(images)) await writeOutput(join(dirname(file), name), bytes);
    return text;
  };

const WRITERS = new Map<string, LevelWriter>([
  ['.png', async (level) => loadGenerate().then(({ drawLevel, writePng }) => writePng(drawLevel(level)))],
  ['.json', async (level) => `${JSON.stringify((await loadGenerate()).describeLevel(level))}\n`],
  ['.tmx', tiledWriter('tmx')],
  ['.tmj', tiledWriter('tmj')],
  ['.glb', async (level, { files }) => (await import('../layers/level/index.ts')).levelToGlb(level, files)],
]);

/** Throws `InputError` for a file whose ending names no format. */
export function levelWriter(file: string): LevelWriter {
  const writer = WRITERS.get(extname(file).toLowerCase());
  if (!writer) throw new InputError(`Its name should end in one of: ${[...WRITERS.keys()].join(', ')}.`, { file });
  return writer;
}
