import { basename, extname } from 'node:path';
import { type Command, Option } from 'commander';
import { InputError } from '../../core/errors.ts';
import type { Picture } from '../../core/png.ts';
import { filesAround } from '../../server/confined-files.ts';
import { fileSource } from '../../server/disk.ts';
import { mountOption, parseSize, type Size, seedOption, wholeNumber } from '../options.ts';
import { warn } from '../output.ts';
import { checkWritable, writeOutput } from '../write-output.ts';

interface WfcFlags {
  out: string;
  size?: Size;
  seed: bigint;
  n?: number;
  symmetry?: number;
  periodic?: boolean;
  periodicInput: boolean;
  ground?: boolean;
  subset?: string;
  mount?: string[];
  order?: 'entropy' | 'fewest' | 'scanline';
}

const TILED_SIZE = { width: 24, height: 24 };

async function fromSample(file: string, flags: WfcFlags): Promise<Picture> {
  const { collapseSample, readPng } = await import('../../generate/index.ts');
  if (flags.subset !== undefined) throw new InputError('--subset is for a tileset XML.', { file });
  return collapseSample(await readPng(await fileSource(file)), { ...flags, ...flags.size });
}

async function fromTileset(
  file: string,
  { size = TILED_SIZE, seed, periodic, subset, order, ...rest }: WfcFlags,
): Promise<Picture> {
  const { readTilesetXml, solveTiles } = await import('../../generate/index.ts');
  const { findLoneTiles } = await import('../../generate/wfc/tile-rules.ts');
  const { drawTiles, readTilePictures } = await import('../../generate/wfc/tileset-pictures.ts');
  if ((rest.n ?? rest.symmetry ?? rest.ground) !== undefined)
    warn('--n, --symmetry and --ground are for a PNG sample, and do nothing here.');
  const tileset = await readTilesetXml(await fileSource(file), subset);
  const pictures = await readTilePictures(
    tileset,
    await filesAround(file, rest.mount, {}),
    basename(file, extname(file)),
  );
  const tiles = solveTiles({ rules: tileset.rules, ...size, periodic, seed, order });
  for (const sentence of findLoneTiles(tileset.rules)) warn(sentence);
  return drawTiles(tiles, size.width, pictures);
}

async function wfc(input: string, flags: WfcFlags): Promise<void> {
  if (extname(flags.out).toLowerCase() !== '.png')
    throw new InputError('The picture is a PNG, so its name should end in .png.', { file: flags.out });
  await checkWritable(flags.out);
  const picture = await (extname(input).toLowerCase() === '.xml' ? fromTileset : fromSample)(input, flags);
  await writeOutput(flags.out, (await import('../../core/png.ts')).writePng(picture));
}

export function addWfc(program: Command): void {
  program
    .command('wfc')
    .description('make a picture by plain Wave Function Collapse')
    .argument('<input>', 'a PNG sample, or a tileset XML with its pictures in a folder of the same name')
    .requiredOption('--out <file.png>', 'where to save the picture')
    .option('--size <WxH>', 'in cells (default: 48x48 from a sample, 24x24 from a tileset)', parseSize)
    .addOption(seedOption())
    .option('--n <number>', 'the side of a pattern (default: 3)', wholeNumber(1, 8))
    .option('--symmetry <number>', "how many of a pattern's turns and mirrors count (default: 8)", wholeNumber(1, 8))
    .option('--periodic', 'the result wraps round')
    .option('--no-periodic-input', 'the sample does not wrap round')
    .option('--ground', "the sample's last pattern fills the bottom row")
    .option('--subset <name>', 'use only that subset of a tileset')
    .addOption(new Option('--order <rule>', 'which cell is decided next').choices(['entropy', 'fewest', 'scanline']))
    .addOption(mountOption())
    .action(wfc);
}
