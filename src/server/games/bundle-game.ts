import { readFile } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import { type BuildFailure, build, type Plugin } from 'esbuild';
import { InputError } from '../../core/errors.ts';
import { SHARED_MODULES, SHARED_MODULES_KEY, type SharedModule } from '../../engine/game-bundle.ts';
import { fileSource } from '../disk.ts';
import { locatePath } from '../nearby-files.ts';

/** A game's module and all that it imports, as one script for both Node and the page. */
export interface GameBundle {
  code: string;
  imports: SharedModule[];
  /** The files that it was made from. */
  inputs: string[];
  warnings: string[];
}

const UNSTEADY = /\b(Math\s*\.\s*random|Date\s*\.\s*now|performance\s*\.\s*now|new\s+Date)\b/g;
const COMMENTS_AND_QUOTES = /\/\*[\s\S]*?\*\/|\/\/.*|'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"/g;

/** What would make a server, its clients and its replays disagree. */
async function findUnsteady(file: string): Promise<string[]> {
  const code = (await readFile(file, 'utf8')).replace(COMMENTS_AND_QUOTES, (skipped) => skipped.replace(/[^\n]/g, ' '));
  return code.split('\n').flatMap((line, index) =>
    [...line.matchAll(UNSTEADY)].map(([call]) => {
      const instead = /random/.test(call) ? 'game.random()' : 'game.time';
      return `${relative('.', file)}:${index + 1}: ${call} is different on every run, so saves, replays and tests will disagree. Use ${instead}.`;
    }),
  );
}

function shareEngine(imports: Set<SharedModule>): Plugin {
  return {
    name: 'propyard',
    setup(bundler) {
      bundler.onResolve({ filter: /^(propyard(\/|$)|zod$)/ }, ({ path }) => {
        const shared = SHARED_MODULES.find((name) => name === path);
        if (!shared)
          return { errors: [{ text: `Rules run on servers and in pages alike, so they cannot import ${path}` }] };
        imports.add(shared);
        return { path, namespace: 'shared' };
      });
      bundler.onLoad({ filter: /./, namespace: 'shared' }, ({ path }) => ({
        contents: `module.exports = globalThis[Symbol.for(${JSON.stringify(SHARED_MODULES_KEY)})][${JSON.stringify(path)}];`,
      }));
    },
  };
}

const LOADERS = { '.TS': 'ts', '.MTS': 'ts', '.JS': 'js', '.MJS': 'js', '.JSON': 'json' } as const;

/** A game written on Windows or macOS may spell its imports otherwise than this disk does. */
const ANY_SPELLING: Plugin = {
  name: 'any spelling',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\.?[\\/]/ }, async ({ path, resolveDir }) => {
      for (const ending of ['', '.ts', '.js']) {
        const found = await locatePath(resolveDir, path + ending, 'file');
        if (found) return found === join(resolveDir, path + ending) ? undefined : { path: found };
      }
      return undefined;
    });
  },
};

/** Takes TypeScript or JavaScript. Throws an `InputError` that names the file and the line. */
export async function bundleGame(file: string): Promise<GameBundle> {
  await fileSource(file);
  const imports = new Set<SharedModule>();
  const folder = dirname(resolve(file));
  const { outputFiles, metafile } = await build({
    ...{
      entryPoints: [resolve(file)],
      ignoreAnnotations: true,
      absWorkingDir: folder,
      plugins: [shareEngine(imports), ANY_SPELLING],
      loader: LOADERS,
    },
    ...{ bundle: true, format: 'esm', target: 'es2023', write: false, metafile: true, logLevel: 'silent' },
  } as const satisfies Parameters<typeof build>[0]).catch(({ errors, message }: BuildFailure) => {
    const [{ text = message, location } = { location: null }] = errors ?? [];
    const place = location
      ? { file: relative('.', resolve(folder, location.file)), place: `${location.line}:${location.column + 1}` }
      : { file };
    throw new InputError(`${text}.`, place);
  });
  const inputs = Object.keys(metafile.inputs).flatMap((input) =>
    input.startsWith('shared:') ? [] : resolve(folder, input),
  );
  const own = inputs.filter(
    (input) => /\.[cm]?[jt]sx?$/i.test(input) && !/[\\/]node_modules[\\/]/.test(input.slice(folder.length)),
  );
  return {
    code: outputFiles[0].text,
    imports: [...imports],
    inputs,
    warnings: (await Promise.all(own.map(findUnsteady))).flat(),
  };
}
