import { Argument, InvalidArgumentError, Option } from 'commander';
import type { WorldChanges } from '../engine/world-changes.ts';
import { parseSeed } from '../generate/seed.ts';
import { FOV, numberIn } from '../server/page-settings.ts';

/** The largest surface that Chromium's software renderer draws. */
const MAX_SIDE = 8192;

export interface Size {
  width: number;
  height: number;
}

function refuse(advice: string): never {
  throw new InvalidArgumentError(advice);
}

export function worldArgument(): Argument {
  return new Argument(
    '[world]',
    "a world file, a save, a map, a voxel file or a built-in world's name; yard by default",
  );
}

export function mountOption(): Option {
  return new Option(
    '--mount <path>',
    'game content: a folder, gameinfo.txt, VPK, GMA, zip or steam:GAME; repeatable, and the first wins',
  ).argParser(repeatable);
}

/** `deathmatch,bots=5,teams=2`. Spaces will do for the commas, and a setting with no value is true. */
export function parseRules(text: string): NonNullable<WorldChanges['rules']> {
  const [name, ...words] = text
    .trim()
    .replace(/\s*=\s*/g, '=')
    .split(/[\s,:]+/);
  if (name === '' || name.includes('=')) refuse('Give a game and then its settings, such as deathmatch,bots=5.');
  const settings = words.filter(Boolean).map((word) => {
    const [key, value = 'true'] = word.split(/=(.*)/);
    if (/^(true|false|on|off)$/i.test(value)) return [key, /^(true|on)$/i.test(value)];
    return [key, value !== '' && Number.isFinite(Number(value)) ? Number(value) : value];
  });
  return { ...Object.fromEntries(settings), name };
}

export function gameOption(): Option {
  return new Option('--game <module>', "a game's .ts or .js file; without a world, its own is played");
}

export function rulesOption(): Option {
  return new Option(
    '--rules <game>',
    'play this game on the world, with any settings: deathmatch,bots=5,teams=2',
  ).argParser(parseRules);
}

export function levelSeedOption(): Option {
  return new Option('--seed <number>', 'for the level that the world generates, as crypt does').argParser((text) =>
    String(seedOption().parseArg!(text, 0n)),
  );
}

export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function numberBetween(min: number, max: number): (text: string) => number {
  return (text) => numberIn(text, { min, max }) ?? refuse(`Give a number from ${min} to ${max}.`);
}

export function fovOption(): Option {
  return new Option('--fov <degrees>', `field of view, horizontal at 4:3; ${FOV.default} by default`).argParser(
    (text) => numberIn(text, FOV) ?? refuse(`Give degrees from ${FOV.min} to ${FOV.max}.`),
  );
}

export function parsePort(text: string): number {
  return /^\d+$/.test(text) && Number(text) <= 65535 ? Number(text) : refuse('Give a whole number from 0 to 65535.');
}

/** An empty host would mean every interface. */
export function parseHost(text: string): string {
  return text.trim().replace(/^\[(.*)\]$/, '$1') || refuse('Give a name or an address, such as 0.0.0.0.');
}

export function parseSize(text: string): Size {
  const [, width, height] = /^\s*(\d+)\s*[x×]\s*(\d+)\s*$/i.exec(text)?.map(Number) ?? [];
  const fits = (side: number) => side >= 1 && side <= MAX_SIDE;
  return fits(width) && fits(height)
    ? { width, height }
    : refuse(`Give a width and height from 1 to ${MAX_SIDE}, such as 1280x720.`);
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) =>
    /^\s*\d+\s*$/.test(text) && Number(text) >= least && Number(text) <= most
      ? Number(text)
      : refuse(`Give a whole number from ${least} to ${most}.`);
}

export function seedOption(): Option {
  return new Option('--seed <number>', 'the same one always gives the same result')
    .default(0n, '0')
    .argParser((text) => {
      try {
        return parseSeed(text);
      } catch {
        return refuse('Give a whole number of up to 64 bits.');
      }
    });
}
