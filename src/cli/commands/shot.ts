import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { type Command, Option } from 'commander';
import { InputError } from '../../core/errors.ts';
import { type ByteSource, readAll } from '../../core/files.ts';
import type { BrightnessComparison } from '../../engine/compare-brightness.ts';
import type { WorldChanges } from '../../engine/world-changes.ts';
import { diskError, fileSource } from '../../server/disk.ts';
import {
  fovOption,
  gameOption,
  levelSeedOption,
  mountOption,
  parseSize,
  rulesOption,
  type Size,
  worldArgument,
} from '../options.ts';
import { print, printJson, showProgress, tell, warn, warnOfMissing } from '../output.ts';
import type { Photograph } from '../photograph.ts';
import { checkWritable, writeOutput } from '../write-output.ts';

interface ShotFlags extends WorldChanges {
  out?: string;
  size?: Size;
  script?: string;
  path?: string;
  compare?: string;
  json?: boolean;
  hud: boolean;
  fov?: number;
  mount?: string[];
  game?: string;
}

type Subject = Pick<Photograph, 'size' | 'hud' | 'cameras' | 'onFrame'>;

const USUAL_SIZE = { width: 1280, height: 720 };
const frameName = (index: number) => `frame-${String(index + 1).padStart(5, '0')}.png`;

async function checkedScript(source: ByteSource): Promise<{ name: string; text: string }> {
  const { readScript } = await import('../../engine/index.ts');
  await readScript(source);
  return { name: source.name, text: new TextDecoder().decode(await readAll(source)) };
}

function describeComparison({ ratio, regions }: BrightnessComparison): string {
  const cell = ({ ours, reference, ratio }: BrightnessComparison['regions'][0][0]) =>
    `${ours.toFixed(0).padStart(3)}/${reference.toFixed(0).padEnd(3)} ×${ratio.toFixed(2)}`;
  return [
    'Brightness by region: ours / the reference (0 to 255), and the ratio of their light.',
    ...regions.map((row) => row.map(cell).join('   ')),
    `Over the whole picture, ours has ${ratio.toFixed(2)} times the light.`,
  ].join('\n');
}

async function onePicture({ out, size, hud, compare, json }: ShotFlags): Promise<Subject> {
  if (out === undefined && compare === undefined) throw new InputError('Give --out, the file to save the picture as.');
  if (out !== undefined) await checkWritable(out);
  if (out !== undefined && !['.png', ''].includes(extname(out).toLowerCase())) {
    throw new InputError('The picture is a PNG, so its name should end in .png.', { file: out });
  }
  const { decodePicture, readPicture } = await import('../../assets/pictures.ts');
  const { compareBrightness } = await import('../../engine/compare-brightness.ts');
  const reference = compare === undefined ? undefined : await readPicture(await fileSource(compare));
  const { width, height } = size ?? reference ?? USUAL_SIZE;
  return {
    size: { width, height },
    hud: hud && !reference,
    async onFrame(png) {
      if (out !== undefined) await writeOutput(out, png);
      const comparison = reference && compareBrightness(decodePicture(png), reference);
      if (comparison && json) printJson(comparison);
      else if (comparison) print(describeComparison(comparison));
    },
  };
}

async function flythrough(path: string, { out, size = USUAL_SIZE }: ShotFlags): Promise<Subject> {
  if (out === undefined) throw new InputError('Give --out, the folder to save the frames in.');
  const { readCameraPath } = await import('../../engine/camera-path.ts');
  const { fps, frames } = await readCameraPath(await fileSource(path));
  const fail = (cause: NodeJS.ErrnoException) =>
    Promise.reject(
      cause.code === 'EEXIST'
        ? new InputError('This is a file. Give --out a folder.', { file: out })
        : diskError(cause, out),
    );
  await mkdir(out, { recursive: true }).catch(fail);
  if ((await readdir(out).catch(fail)).includes(frameName(frames.length))) {
    warn(`${out} holds frames of a longer flythrough, which stay after the new ones.`);
  }
  return {
    size,
    hud: false,
    cameras: frames,
    async onFrame(png, index) {
      await writeFile(join(out, frameName(index)), png).catch(fail);
      showProgress({ label: `Frame ${index + 1} of ${frames.length}`, fraction: (index + 1) / frames.length });
      if (index + 1 < frames.length) return;
      tell(
        `Saved ${frames.length} frames. For a film: ffmpeg -framerate ${fps} -i "${join(out, 'frame-%05d.png')}" film.mp4`,
      );
    },
  };
}

async function shot(world: string | undefined, flags: ShotFlags): Promise<void> {
  const script = flags.script === undefined ? undefined : await checkedScript(await fileSource(flags.script));
  const subject = await (flags.path === undefined ? onePicture(flags) : flythrough(flags.path, flags));
  const { serveWorld } = await import('../../server/serve-world.ts');
  const { mount, game, fov, rules, seed } = flags;
  const settings = { mounts: mount, game, fov, rules, seed, port: 0, allowOutsideFiles: true };
  const server = await serveWorld(world, { ...settings, onProgress: showProgress, onWarning: warn });
  try {
    warnOfMissing(server.missing);
    showProgress({ label: 'Drawing in Chromium', fraction: 1 });
    const { photograph } = await import('../photograph.ts');
    await photograph(server.url, { ...subject, script, onConsole: tell });
  } finally {
    await server.close();
  }
}

export function addShot(program: Command): void {
  program
    .command('shot')
    .description('save one frame or a flythrough, drawn by headless Chromium')
    .addArgument(worldArgument())
    .option('--out <path>', 'where to save the picture, or with --path the folder for the frames')
    .addOption(new Option('--size <WxH>', 'in pixels (default: 1280x720, or that of --compare)').argParser(parseSize))
    .option('--script <file>', 'steps to run before the frame')
    .addOption(new Option('--path <file>', 'a camera path to fly along').conflicts('compare'))
    .option('--compare <picture>', 'a screenshot from the game, to compare brightness with')
    .option('--json', 'print the comparison as one JSON object')
    .option('--no-hud', 'hide the HUD and the tool in hand')
    .addOption(fovOption())
    .addOption(gameOption())
    .addOption(rulesOption())
    .addOption(levelSeedOption())
    .addOption(mountOption())
    .action(shot);
}
