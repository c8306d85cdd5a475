import { execFile } from 'node:child_process';
import { cp, mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { GlbBuilder } from '../../assets/gltf/glb-builder.ts';
import { InputError } from '../../core/errors.ts';
import { HALF_PI } from '../../core/math.ts';
import { quat, quatFromAngles } from '../../core/quat.ts';
import { openWorld } from '../../engine/index.ts';
import { STARTER_BLOCKS, STARTER_MARKS } from '../../games/starter-level.ts';
import { diskError } from '../disk.ts';

/** The same place from src/server/games and from dist/server/games. */
const PACKAGE = fileURLToPath(new URL('../../../', import.meta.url));

const readJson = async (file: string) => JSON.parse(await readFile(file, 'utf8'));

async function makeLevel(): Promise<Uint8Array> {
  const world = await openWorld({ version: 1, layers: [STARTER_BLOCKS] });
  const builder = new GlbBuilder('Level');
  builder.place('Courtyard', builder.mesh('Courtyard', (await world.layers[0].layer.geometry()).meshes), [0, 0, 0]);
  for (const { name, at, quarters, extras = {} } of STARTER_MARKS)
    builder.place(name, null, at, quatFromAngles(quat(), quarters * HALF_PI)).setExtras(extras);
  return builder.write();
}

/** The project gets this very Propyard. Unless that came from a registry, it is packed into the project. */
async function provide(folder: string, version: string): Promise<string> {
  const installer = await readJson(join(PACKAGE, '../../package.json')).catch(() => ({}));
  const asked: string = installer.dependencies?.propyard ?? installer.devDependencies?.propyard ?? '';
  if (/^[\^~]?\d[\w.-]*$/.test(asked)) return `^${version}`;
  await mkdir(join(folder, 'vendor'));
  // On Windows npm is a script, which takes a shell. No path is passed to it.
  const options = {
    cwd: PACKAGE,
    shell: process.platform === 'win32',
    env: { ...process.env, npm_config_pack_destination: resolve(folder, 'vendor') },
  };
  await promisify(execFile)('npm', ['pack', '--ignore-scripts', '--silent'], options);
  return `file:vendor/propyard-${version}.tgz`;
}

/** Writes the starter game into a folder that is new or empty. */
export async function newProject(folder: string): Promise<void> {
  const fail = (cause: unknown): never => {
    throw diskError(cause, folder);
  };
  const present = await readdir(folder).catch((cause) => (cause.code === 'ENOENT' ? [] : fail(cause)));
  if (present.some((name) => name !== '.git' && name !== '.DS_Store'))
    throw new InputError('This folder has files in it. Name a new or empty one.', { file: folder });
  const { version, devDependencies: tools } = await readJson(join(PACKAGE, 'package.json'));
  await cp(join(PACKAGE, 'starter'), folder, { recursive: true }).catch(fail);
  const project = {
    name:
      basename(resolve(folder))
        .toLowerCase()
        .replace(/[^a-z0-9]+/g, '-')
        .replace(/^-|-$/g, '') || 'game',
    private: true,
    type: 'module',
    scripts: {
      dev: 'vite',
      test: 'vitest run',
      build: 'tsc && vite build',
      serve: 'propyard serve --game src/game.ts',
    },
    dependencies: { propyard: await provide(folder, version), three: tools.three },
    devDependencies: { typescript: tools.typescript, vite: tools.vite, vitest: tools.vitest },
  };
  await writeFile(join(folder, 'package.json'), `${JSON.stringify(project, null, 2)}\n`);
  await writeFile(join(folder, '.gitignore'), 'node_modules\ndist\nsite\nsite.zip\npropyard-rooms\n');
  await writeFile(join(folder, 'src/level.glb'), await makeLevel());
}
