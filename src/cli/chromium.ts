import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { InputError } from '../core/errors.ts';

const PROGRAM_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'msedge'];

const QUIET_FLAGS = [
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** Software drawing gives the same picture with or without a GPU. */
const WEBGL_FLAGS = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function onPath(name: string): string[] {
  const file = process.platform === 'win32' && !name.endsWith('.exe') ? `${name}.exe` : name;
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, file));
}

function usualPlaces(): string[] {
  if (process.platform === 'darwin') {
    return ['Chromium', 'Google Chrome', 'Microsoft Edge'].flatMap((name) =>
      ['/', homedir()].map((root) => join(root, 'Applications', `${name}.app`, 'Contents', 'MacOS', name)),
    );
  }
  if (process.platform === 'win32') {
    const roots = ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].flatMap((name) => process.env[name] ?? []);
    return [
      'Chromium/Application/chrome.exe',
      'Google/Chrome/Application/chrome.exe',
      'Microsoft/Edge/Application/msedge.exe',
    ].flatMap((program) => roots.map((root) => join(root, program)));
  }
  return [];
}

/** The `PROPYARD_CHROMIUM` setting, else an installed browser, else Playwright's own. */
export function findChromium(): string | undefined {
  const setting = process.env.PROPYARD_CHROMIUM;
  if (!setting) return [...PROGRAM_NAMES.flatMap(onPath), ...usualPlaces(), chromium.executablePath()].find(isProgram);
  const found = [setting, ...onPath(setting)].find(isProgram);
  if (!found) throw new InputError(`PROPYARD_CHROMIUM is set to ${setting}, which is not a program.`);
  return found;
}

export async function launchChromium(flags: readonly string[] = []): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) {
    throw new InputError(
      'Chromium was not found. Install Chromium, Chrome or Edge, run "npx playwright-core install chromium", ' +
        "or set PROPYARD_CHROMIUM to the browser's path.",
    );
  }
  return chromium.launch({ executablePath, args: [...QUIET_FLAGS, ...WEBGL_FLAGS, ...flags] });
}
