import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readJson, root, run, TO_STDERR } from './tools.js';

function isInstalled([folder, { version, optional }]) {
  if (folder === '') return true;
  if (!existsSync(join(root, folder, 'package.json'))) return optional === true;
  return readJson(folder, 'package.json').version === version;
}

/** Runs `npm ci` unless node_modules already holds what the lock file asks for. */
export function installIfStale() {
  if (Object.entries(readJson('package-lock.json').packages).every(isInstalled)) return;
  console.error('Installing packages…');
  const args = ['ci', '--include=dev', '--no-audit', '--no-fund'];
  const npm = process.env.npm_execpath;
  if (npm?.endsWith('npm-cli.js')) run(process.execPath, [npm, ...args], TO_STDERR);
  else run('npm', args, { ...TO_STDERR, shell: process.platform === 'win32' });
}
