// Builds dist/ unless it was built from exactly these sources. `--force` builds regardless.
import { createHash } from 'node:crypto';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, runTool, TO_STDERR } from './tools.js';

const SETTINGS = ['package.json', 'package-lock.json', 'tsconfig.json', 'vite.config.ts', 'scripts/build.js'];

const dist = join(root, 'dist');
const bin = join(dist, 'cli', 'main.js');
const stamp = join(dist, '.sources');

function hashSources() {
  const hash = createHash('sha256');
  const sources = readdirSync(join(root, 'src'), { recursive: true }).map((path) => join('src', path));
  for (const path of [...SETTINGS, ...sources.sort()]) {
    const file = join(root, path);
    if (statSync(file, { throwIfNoEntry: false })?.isFile()) hash.update(`${path}\0`).update(readFileSync(file));
  }
  return hash.digest('hex');
}

const sources = hashSources();
const complete = [stamp, bin, join(dist, 'web', 'index.html')].every((file) => existsSync(file));

if (process.argv.includes('--force') || !complete || readFileSync(stamp, 'utf8') !== sources) {
  console.error('Building…');
  rmSync(dist, { recursive: true, force: true });
  runTool('vite', 'vite', ['build', '--logLevel', 'warn'], TO_STDERR);
  runTool('typescript', 'tsc', [], TO_STDERR);
  chmodSync(bin, 0o755);
  writeFileSync(stamp, sources);
}
