// Plain JavaScript with no imports from packages: these scripts run before anything is installed.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** Sends a program's output to standard error, which leaves standard output to the game's URL. */
export const TO_STDERR = { stdio: ['inherit', 2, 2] };

export function readJson(...path) {
  return JSON.parse(readFileSync(join(root, ...path), 'utf8'));
}

/** Runs a program in the project's folder, and ends this process if it fails. */
export function run(program, args, options = {}) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: 'inherit', ...options });
  if (error) console.error(`Could not run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/** Runs an installed package's command through Node, which needs no shell on Windows. */
export function runTool(packageName, command, args, options) {
  const { bin } = readJson('node_modules', packageName, 'package.json');
  run(process.execPath, [join(root, 'node_modules', packageName, bin[command] ?? bin), ...args], options);
}
