import { randomBytes } from 'node:crypto';
import { open, readdir, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { diskError } from './disk.ts';

/** Replaces a file all at once: after a crash or a full disk it holds either the old content or the new. */
export async function writeAtomically(file: string, content: string | Uint8Array): Promise<void> {
  // Renaming onto a link would replace the link, and leave the file behind it stale.
  const target = await realpath(file).catch(() => file);
  const existing = await stat(target).catch(() => undefined);
  const temporary = join(dirname(target), `.propyard-${randomBytes(6).toString('hex')}.tmp`);
  try {
    const handle = await open(temporary, 'wx', existing?.mode);
    try {
      await handle.writeFile(content);
      await handle.sync();
    } finally {
      await handle.close();
    }
    await rename(temporary, target);
  } catch (cause) {
    await rm(temporary, { force: true }).catch(() => {});
    throw diskError(cause, file);
  }
}

/** Removes what crashes left of writes that began at least that many seconds ago. Gives how many there were. */
export async function removeLeftovers(folder: string, seconds: number): Promise<number> {
  let count = 0;
  for (const name of await readdir(folder).catch(() => [])) {
    if (!/^\.propyard-[0-9a-f]{12}\.tmp$/.test(name)) continue;
    const facts = await stat(join(folder, name)).catch(() => undefined);
    if (!facts || (seconds > 0 && Date.now() - facts.mtimeMs < seconds * 1000)) continue;
    await rm(join(folder, name)).catch(() => {});
    count++;
  }
  return count;
}
