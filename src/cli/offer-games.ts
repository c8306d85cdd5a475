import { createInterface } from 'node:readline/promises';
import { InputError } from '../core/errors.ts';
import { tell } from './output.ts';

export async function agrees(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  terminal.on('SIGINT', () => process.exit(130));
  const answer = await terminal.question(`${question} [Y/n] `).catch(() => 'n');
  terminal.close();
  return /^\s*(y|$)/i.test(answer);
}

/**
 * Names the installed Steam games that have some of the missing files, the most useful first. With `mayAsk`, a person
 * at a terminal is asked about each, and this gives the mounts that they accept.
 */
export async function offerGames(missing: readonly string[], mayAsk: boolean): Promise<string[]> {
  if (missing.length === 0) return [];
  const { findSteamGames, mountPath } = await import('../server/index.ts');
  const offers: { name: string; mount: string; has: string[] }[] = [];
  for (const { appId, name, folder } of await findSteamGames()) {
    try {
      const files = await mountPath(folder);
      const found = await Promise.all(missing.map((path) => files.open(path)));
      offers.push({ name, mount: `steam:${appId}`, has: missing.filter((_, index) => found[index]) });
    } catch (error) {
      // A game may be halfway through a download.
      if (!(error instanceof InputError)) throw error;
    }
  }

  const wanted = new Set(missing);
  const accepted: string[] = [];
  for (const { name, mount, has } of offers.sort((a, b) => b.has.length - a.has.length)) {
    const count = has.filter((path) => wanted.delete(path)).length;
    if (count === 0) continue;
    tell(`${name} is installed and has ${count} of the missing files: --mount ${mount}`);
    if (mayAsk && process.stdin.isTTY && process.stderr.isTTY && (await agrees('Mount it now?'))) accepted.push(mount);
  }
  return accepted;
}
