import { extname } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { InputError } from '../../core/errors.ts';
import { LIMITS } from '../../core/limits.ts';
import { type Triple, vec3 } from '../../core/vec3.ts';
import type { World } from '../../world/world.ts';
import { gameOption, mountOption, worldArgument } from '../options.ts';
import { showProgress, warn } from '../output.ts';
import { checkWritable, writeOutput } from '../write-output.ts';

interface ExportFlags {
  out: string;
  from?: Triple;
  to?: Triple;
  mount?: string[];
  game?: string;
}

function parsePoint(text: string): Triple {
  const [x, y, z, ...rest] = text
    .trim()
    .split(/\s*,\s*|\s+/)
    .map((part) => (part === '' ? Number.NaN : Number(part)));
  if (rest.length === 0 && [x, y, z].every((part) => Math.abs(part) <= LIMITS.coordinate)) return [x, y, z];
  throw new InvalidArgumentError('Give three numbers, such as 0,64,-10.');
}

async function exportBlocks(world: World, from: Triple, to: Triple, format: 'vox' | 'schem'): Promise<Uint8Array> {
  const { copyStructure, writeStructure } = await import('../../layers/voxel/index.ts');
  const { layer, offset } = world.layers.find(({ layer }) => layer.grid) ?? {};
  if (!layer?.grid || !offset) throw new InputError('This world has no voxel layer.', { file: world.name });
  const [a, b] = [from, to].map(([x, y, z]): Triple => [x - offset.x, y - offset.y, z - offset.z]);
  return writeStructure(copyStructure(layer.grid, a, b), format, layer.grid);
}

async function exportScene(world: World, from?: Triple, to?: Triple): Promise<Uint8Array> {
  const { exportWorld } = await import('../../engine/export-world.ts');
  const corner = (choose: typeof Math.min) => vec3(...from!.map((part, axis) => choose(part, to![axis])));
  return exportWorld(world, { region: from && { min: corner(Math.min), max: corner(Math.max) } });
}

async function exportTo(pathOrName: string | undefined, { out, from, to, mount, game }: ExportFlags): Promise<void> {
  const format = extname(out).slice(1).toLowerCase();
  if (format !== 'glb' && format !== 'vox' && format !== 'schem')
    throw new InputError('Its name should end in .glb, .vox or .schem.', { file: out });
  if (!from !== !to || (!from && format !== 'glb')) throw new InputError('Give two corners, with --from and --to.');
  await checkWritable(out);
  const { openLocalWorld } = await import('../../server/index.ts');
  const world = await openLocalWorld(pathOrName, {
    mounts: mount,
    game,
    allowOutsideFiles: false,
    onProgress: showProgress,
    onWarning: warn,
  });
  await writeOutput(
    out,
    await (format === 'glb' ? exportScene(world, from, to) : exportBlocks(world, from!, to!, format)),
  );
}

export function addExport(program: Command): void {
  program
    .command('export')
    .description('write a world as a .glb scene, or some of its blocks as a .vox or .schem file')
    .addArgument(worldArgument())
    .requiredOption('--out <file>', 'where to save it')
    .option('--from <x,y,z>', 'one corner of the part to write', parsePoint)
    .option('--to <x,y,z>', 'the opposite one', parsePoint)
    .addOption(gameOption())
    .addOption(mountOption())
    .action(exportTo);
}
