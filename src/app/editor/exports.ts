import type { FileSystem } from '../../core/files.ts';
import { writePng } from '../../core/png.ts';
import { describeLevel, type Level } from '../../generate/level.ts';

export interface ExportFormat {
  ending: string;
  title: string;
  note: string;
  /** Gives the file, and by name any others that it needs beside it. `stem` is its name without the ending. */
  write(
    level: Level,
    stem: string,
    files: FileSystem,
  ): Promise<{ content: string | Uint8Array; others?: Record<string, Uint8Array> }>;
}

const loadMaps = () => import('../../generate/maps/index.ts');

function tiled(format: 'tmx' | 'tmj', title: string): ExportFormat {
  return {
    ending: `.${format}`,
    title,
    note: 'With markers as objects',
    async write(level, name) {
      const { text, images } = (await loadMaps()).writeTiled(level, format, { name });
      return { content: text, others: images };
    },
  };
}

export const EXPORT_FORMATS: readonly ExportFormat[] = [
  {
    ending: '.png',
    title: 'Picture',
    note: 'The map with its markers',
    write: async (level) => ({ content: writePng((await loadMaps()).drawLevel(level)) }),
  },
  {
    ending: '.json',
    title: 'JSON',
    note: 'Tiles, markers and what is walkable',
    write: async (level) => ({ content: `${JSON.stringify(describeLevel(level))}\n` }),
  },
  tiled('tmx', 'Tiled XML'),
  tiled('tmj', 'Tiled JSON'),
  {
    ending: '.glb',
    title: 'glTF',
    note: 'The level in 3D',
    write: async (level, _, files) => ({
      content: await (await import('../../layers/level/index.ts')).levelToGlb(level, files),
    }),
  },
];

/** A name that any file system takes. */
export function fileStem(name: string): string {
  return (
    name
      .toLowerCase()
      .match(/[\p{L}\p{N}_]+/gu)
      ?.join('-') ?? 'level'
  );
}
