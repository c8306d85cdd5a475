import { constants } from 'node:fs';
import { access, stat, writeFile } from 'node:fs/promises';
import { dirname, extname } from 'node:path';
import { type Command, Option } from 'commander';
import { InputError } from '../../core/errors.ts';
import { type ByteSource, readAll } from '../../core/files.ts';
import { diskError, fileSource } from '../../server/disk.ts';
import { fovOption, mountOption, parseSize, type Size, worldArgument } from '../options.ts';
import { showProgress, tell, warnOfMissing } from '../output.ts';

interface ShotFlags {
  out: string;
  size: Size;
  script?: string;
  hud: boolean;
  fov?: number;
  mount?: string[];
}

/** Fails before the slow part rather than after it. */
async function checkWritable(file: string): Promise<void> {
  const existing = await stat(file).catch(() => undefined);
  if (existing?.isDirectory()) throw new InputError('This is a folder. Give --out a file name.', { file });
  if (!['.png', ''].includes(extname(file).toLowerCase())) {
    throw new InputError('The picture is a PNG, so its name should end in .png.', { file });
  }
  const target = existing ? file : dirname(file);
  await access(target, constants.W_OK).catch((cause) => {
    throw new InputError(`It cannot be written. ${diskError(cause, target).message}`, { file });
  });
}

async function checkedScript(source: ByteSource): Promise<{ name: string; text: string }> {
  const { readScript } = await import('../../engine/index.ts');
  await readScript(source);
  return { name: source.name, text: new TextDecoder().decode(await readAll(source)) };
}

async function shot(
  world: string | undefined,
  { out, size, script: scriptPath, hud, fov, mount }: ShotFlags,
): Promise<void> {
  await checkWritable(out);
  const script = scriptPath === undefined ? undefined : await checkedScript(await fileSource(scriptPath));
  const { serveWorld } = await import('../../server/serve-world.ts');
  const settings = { mounts: mount, fov, port: 0, allowOutsideFiles: true, onProgress: showProgress };
  const server = await serveWorld(world, settings);
  try {
    warnOfMissing(server.missing);
    showProgress({ label: 'Drawing in Chromium', fraction: 1 });
    const { photograph } = await import('../photograph.ts');
    const png = await photograph(server.url, { size, hud, script, onConsole: tell });
    await writeFile(out, png).catch((cause) => Promise.reject(diskError(cause, out)));
    tell(`Saved ${out}.`);
  } finally {
    await server.close();
  }
}

export function addShot(program: Command): void {
  const size = new Option('--size <WxH>', 'in pixels').argParser(parseSize);
  program
    .command('shot')
    .description('save one frame, drawn by headless Chromium')
    .addArgument(worldArgument())
    .requiredOption('--out <file.png>', 'where to save the picture')
    .addOption(size.default({ width: 1280, height: 720 }, '1280x720'))
    .option('--script <file>', 'steps to run before the frame')
    .option('--no-hud', 'hide the HUD and the tool in hand')
    .addOption(fovOption())
    .addOption(mountOption())
    .action(shot);
}
