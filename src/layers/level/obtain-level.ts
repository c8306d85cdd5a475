import { InputError } from '../../core/errors.ts';
import { type ByteSource, baseName, bytesSource, type FileSystem, memoryFiles, readAll } from '../../core/files.ts';
import type { Job } from '../../core/jobs.ts';
import { readPng } from '../../core/png.ts';
import { builtInRules } from '../../generate/built-in/index.ts';
import { type GenerateOptions, generateLevel } from '../../generate/generate-level.ts';
import type { Level } from '../../generate/level.ts';
import { paintFromPicture } from '../../generate/paint.ts';
import { readRules } from '../../generate/rules/read-rules.ts';
import type { RulesFile } from '../../generate/rules/rules-schema.ts';
import { UnsolvableError } from '../../generate/unsolvable.ts';
import type { LayerContext } from '../../world/layer.ts';
import type { LevelOptions } from './options.ts';
import { unpackLevel } from './saved-level.ts';

type Open = (path: string) => Promise<ByteSource>;

interface Order {
  rules: string | RulesFile | { file: string; bytes: Uint8Array };
  /** All that the rules name, since a worker can open nothing. */
  files: Record<string, Uint8Array>;
  options: GenerateOptions;
}

function readOrder({ rules }: Pick<Order, 'rules'>, files: FileSystem) {
  return readRules(
    typeof rules === 'object' && 'bytes' in rules && rules.bytes instanceof Uint8Array
      ? bytesSource(rules.file, rules.bytes)
      : (rules as string | RulesFile),
    files,
  );
}

export const generateJob: Job<Order, Level | Pick<UnsolvableError, 'message' | 'isProven'>> = {
  name: 'level/generate',
  async run(order) {
    try {
      return generateLevel(await readOrder(order, memoryFiles(order.files)), order.options);
    } catch (error) {
      if (!(error instanceof UnsolvableError)) throw error;
      return { message: error.message, isProven: error.isProven };
    }
  },
};

const folderOf = (path: string) => path.slice(0, path.length - baseName(path).length);
const within = (folder: string, path: string) => (/^([a-z]:)?[\\/]/i.test(path) ? path : folder + path);

/** A file that is absent is not an error here, but one that the host refuses to give out is. */
export function filesFrom(open: Open, folder = ''): FileSystem {
  return {
    list: async () => [],
    open: (path) =>
      open(within(folder, path)).catch((error) => {
        if (error instanceof InputError && error.file === undefined) return undefined;
        throw error;
      }),
  };
}

/** The paths of its tiles' models, as seen from the world file. */
function withModelsFrom(folder: string, level: Level): Level {
  const types = level.types.map((type) =>
    type.model === undefined ? type : { ...type, model: within(folder, type.model) },
  );
  return { ...level, types };
}

async function generate({ rules: given, seed, size, paint = {} }: LevelOptions, open: Open, { runJob }: LayerContext) {
  const path = typeof given === 'string' && !builtInRules.find(given) && /[./\\]/.test(given) ? given : undefined;
  const source = path === undefined ? undefined : await open(path);
  const folder = folderOf(path ?? '');
  const rules = source ? { file: source.name, bytes: await readAll(source) } : given!;
  const order: Order = { rules, files: {}, options: { seed, size } };
  if (typeof rules !== 'string') {
    const noting: Open = async (wanted) => {
      const found = await open(within(folder, wanted));
      order.files[wanted] = await readAll(found);
      return found;
    };
    await readOrder(order, filesFrom(noting));
  }
  for (const [layer, file] of Object.entries(paint))
    order.options.paint = { ...order.options.paint, [layer]: paintFromPicture(await readPng(await open(file))) };

  const made = await runJob(generateJob, order);
  if ('cells' in made) return withModelsFrom(folder, made);
  throw new UnsolvableError(source ? `${source.name}: ${made.message}` : made.message, made.isProven);
}

/** The level that a layer's options describe. A save holds the level itself, and so needs none of the files read here. */
export async function obtainLevel(options: LevelOptions, context: LayerContext): Promise<Level> {
  const { level, map, subset } = options;
  const open = context.openUnsaved ?? context.openFile;
  if (level) return unpackLevel(level);
  context.onProgress({ label: map === undefined ? 'Generating the level' : 'Reading the map', fraction: 0 });
  if (map === undefined) return generate(options, open, context);
  const { readMapLevel } = await import('../../generate/maps/index.ts');
  return withModelsFrom(
    folderOf(map),
    await readMapLevel(await open(map), filesFrom(open, folderOf(map)), { level: subset }),
  );
}
