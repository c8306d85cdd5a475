import { extname } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { InputError } from '../../core/errors.ts';
import { LIMITS } from '../../core/limits.ts';
import type { Triple } from '../../core/vec3.ts';
import { mountOption, worldArgument } from '../options.ts';
import { showProgress, warn } from '../output.ts';
import { checkWritable, writeOutput } from '../write-output.ts';

interface ExportFlags {
  out: string;
  from: Triple;
  to: Triple;
  mount?: string[];
}

function parsePoint(text: string): Triple {
  const [x, y, z, ...rest] = text
    .trim()
    .split(/\s*,\s*|\s+/)
    .map((part) => (part === '' ? Number.NaN : Number(part)));
  if (rest.length === 0 && [x, y, z].every((part) => Math.abs(part) <= LIMITS.coordinate)) return [x, y, z];
  throw new InvalidArgumentError('Give three numbers, such as 0,64,-10.');
}

async function exportBlocks(pathOrName: string | undefined, { out, from, to, mount }: ExportFlags): Promise<void> {
  const format = extname(out).slice(1).toLowerCase();
  if (format !== 'vox' && format !== 'schem')
    throw new InputError('Its name should end in .vox or .schem.', { file: out });
  await checkWritable(out);
  const { openLocalWorld } = await import('../../server/index.ts');
  const { copyStructure, writeStructure } = await import('../../layers/voxel/index.ts');
  const world = await openLocalWorld(pathOrName, { mounts: mount, onProgress: showProgress, onWarning: warn });
  const { layer, offset } = world.layers.find(({ layer }) => layer.grid) ?? {};
  if (!layer?.grid || !offset) throw new InputError('This world has no voxel layer.', { file: pathOrName });
  const [a, b] = [from, to].map(([x, y, z]): Triple => [x - offset.x, y - offset.y, z - offset.z]);
  await writeOutput(out, await writeStructure(copyStructure(layer.grid, a, b), format, layer.grid));
}

export function addExport(program: Command): void {
  program
    .command('export')
    .description("write some of a world's blocks as a .vox or .schem file")
    .addArgument(worldArgument())
    .requiredOption('--out <file>', 'where to save them')
    .requiredOption('--from <x,y,z>', 'one corner cell', parsePoint)
    .requiredOption('--to <x,y,z>', 'the opposite one', parsePoint)
    .addOption(mountOption())
    .action(exportBlocks);
}
