import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

const bin = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** A folder that holds `files` (text or bytes, by path) until the test ends. */
export function folderWith(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'propyard-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** Starts the built command. `ended` gives `{ status, stdout, stderr }`. */
export function startCli(args, { cwd, env } = {}) {
  if (!existsSync(bin)) throw new Error('These tests run the built command. Run "npm run build" first.');
  const child = spawn(process.execPath, [bin, ...args], { cwd, env: { ...process.env, ...env } });
  onTestFinished(() => void child.kill());
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  const ended = new Promise((resolve) => child.on('close', (status) => resolve({ status, ...output })));
  return { child, ended };
}

export function runCli(args, options) {
  return startCli(args, options).ended;
}

/** Runs `play` until the test ends, and gives the address that it prints. */
export async function startPlay(args = [], options = {}) {
  const { child, ended } = startCli(['play', '--no-open', '--port', '0', ...args], options);
  const url = await new Promise((resolve, reject) => {
    child.stdout.once('data', (text) => resolve(text.trim()));
    ended.then(({ stderr }) => reject(new Error(`play ended early: ${stderr}`)));
  });
  return { url, child, ended };
}
