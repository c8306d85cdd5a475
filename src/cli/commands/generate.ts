import { existsSync } from 'node:fs';
import { basename, dirname, extname } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { stringify } from 'yaml';
import { InputError } from '../../core/errors.ts';
import type { FileSystem } from '../../core/files.ts';
import type { Level, Paint } from '../../generate/index.ts';
import { filesAround } from '../../server/confined-files.ts';
import { fileSource } from '../../server/disk.ts';
import { generateRecipes } from '../generate-recipes.ts';
import { levelWriter } from '../level-writers.ts';
import { mountOption, parseSize, type Size, seedOption, wholeNumber } from '../options.ts';
import { print, printJson, tell, warn } from '../output.ts';
import { checkWritable, writeOutput } from '../write-output.ts';

interface GenerateFlags {
  seed: bigint;
  count: number;
  size?: Size;
  paint?: [layer: string, file: string][];
  json?: boolean;
  out?: string;
  printRules?: boolean;
  mount?: string[];
}

const MARKER_CHARS = new Map(
  Object.entries({
    entry: '@',
    exit: '>',
    enemy: 'e',
    boss: 'B',
    loot: '$',
    story: '?',
    key: 'k',
    door: '+',
    checkpoint: 'c',
  }),
);

function parsePaint(text: string, earlier: GenerateFlags['paint'] = []): GenerateFlags['paint'] {
  const [, layer, file] = /^\s*([^=]*?)\s*=(.+)$/.exec(text) ?? [];
  if (!layer) throw new InvalidArgumentError('Give a layer and a picture, such as danger=heat.png.');
  return [...earlier, [layer, file]];
}

function drawInText({ name, seed, width, height, types, cells, markers, route, rejected }: Level): string {
  const chars = Array.from(
    cells,
    (type) => (types[type].like === undefined ? types[type].char : undefined) ?? (types[type].walkable ? '.' : '#'),
  );
  for (const { kind, x, y } of markers) chars[y * width + x] = MARKER_CHARS.get(kind) ?? '*';
  const rejections = Object.entries(rejected).flatMap(([stage, count]) => (count > 0 ? `${count} by ${stage}` : []));
  return [
    `${name}, seed ${seed}: ${width} × ${height}, ${route.length - 1} steps from @ to >. Candidates rejected: ${rejections.join(', ') || 'none'}.`,
    ...Array.from({ length: height }, (_, y) => chars.slice(y * width, (y + 1) * width).join('')),
  ].join('\n');
}

/** The usual rules for a map or tileset that is given in place of rules. */
async function rulesIfMap(path: string, files: FileSystem) {
  const { isMapFile, MAP_ENDINGS, rulesForMap, TILESET_ENDINGS } = await import('../../generate/maps/index.ts');
  const [source, ending] = [await fileSource(path), extname(path).toLowerCase()];
  const isMap =
    ending === '.json' ? await isMapFile(source) : [...MAP_ENDINGS, ...TILESET_ENDINGS].some((one) => one === ending);
  return isMap ? rulesForMap(basename(path), files) : undefined;
}

async function generate(name: string, flags: GenerateFlags): Promise<void> {
  const { seed, count, size, paint: painted = [], json, out, printRules } = flags;
  const { describeLevel, generateLevel, paintFromPicture, readPng, readRules, UnsolvableError } = await import(
    '../../generate/index.ts'
  );
  const { builtInRules } = await import('../../generate/built-in/index.ts');
  const isBuiltIn = builtInRules.find(name) !== undefined || !(/[./\\]/.test(name) || existsSync(name));
  const folder = isBuiltIn ? '.' : dirname(name);
  const files = await filesAround(isBuiltIn ? 'rules' : name, flags.mount, { outside: 'tiles', onWarning: warn });
  const usual = isBuiltIn ? undefined : await rulesIfMap(name, files);
  if (printRules && !isBuiltIn && !usual)
    throw new InputError('--print-rules takes the name of built-in rules, or a Tiled or LDtk map.', { file: name });
  if (!usual && (await generateRecipes(name, flags))) return;
  if (printRules) return print((usual ? stringify(usual) : builtInRules.get(name)).trimEnd());
  const write = out === undefined ? undefined : levelWriter(out);
  if (out !== undefined) await checkWritable(out);
  const rules = await readRules(isBuiltIn ? name : (usual ?? (await fileSource(name))), files);
  for (const path of rules.art?.missing ?? [])
    tell(`warning: ${path} is missing or is no PNG, so its tiles have no art.`);
  const paint = new Map<string, Paint>();
  for (const [layer, file] of painted) {
    const known = rules.layers.find((one) => one.toLowerCase() === layer.toLowerCase());
    paint.set(known ?? layer, paintFromPicture(await readPng(await fileSource(file))));
  }

  for (let next = seed; next < seed + BigInt(count); next++) {
    let level: Level;
    try {
      level = generateLevel(rules, {
        seed: next,
        size: size && [size.width, size.height],
        paint: Object.fromEntries(paint),
      });
    } catch (error) {
      if (error instanceof InputError && !error.file) throw new InputError(error.problem, { file: name });
      if (!(error instanceof UnsolvableError)) throw error;
      tell(`error: ${name}, seed ${next}: ${error.message}`);
      process.exitCode = 1;
      if (error.isProven) return;
      continue;
    }
    if (json) printJson(describeLevel(level));
    else if (out === undefined) print(drawInText(level));
    if (out === undefined || !write) continue;
    const file = count > 1 ? `${out.slice(0, -extname(out).length)}-${next}${extname(out)}` : out;
    await writeOutput(file, await write(level, { file, folder, files }));
  }
}

export function addGenerate(program: Command): void {
  program
    .command('generate')
    .description('make levels from rules')
    .argument('<rules>', 'a rules file; a Tiled or LDtk file to learn from; or crypt, mine, keep, track or planet')
    .addOption(seedOption())
    .option('--count <number>', 'how many, with seeds counting up', wholeNumber(1, 1_000_000), 1)
    .option('--size <WxH>', "in cells, in place of the rules' own", parseSize)
    .option('--paint <layer=file.png>', 'a greyscale heat map for a layer; repeatable', parsePaint)
    .option('--json', 'print one JSON object for each level')
    .option('--out <file>', 'write a .png, .json, .tmx, .tmj or .glb; with --count, its name gains each seed')
    .addOption(mountOption())
    .option('--print-rules', 'print the rules of a built-in or a map, to start your own from')
    .action(generate);
}
