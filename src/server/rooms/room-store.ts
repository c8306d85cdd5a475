import { access, mkdir, readdir, readFile, rename } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { ROOM_NAME } from '../../net/routes.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { diskError } from '../disk.ts';
import { saveToDisk } from '../save-to-disk.ts';
import { removeLeftovers, writeAtomically } from '../write-atomically.ts';

const playersSchema = z.object({ version: z.literal(1), players: z.array(z.tuple([z.string(), z.int().min(1)])) });

/** The rooms of one served world, on disk: for each, a save and a list of who is who in it. */
export class RoomStore {
  readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  fileOf(room: string): string {
    return join(this.folder, `${room}.save.json`);
  }

  /** Gives whether a crash had cut a save short. `isShared` says that other processes may be saving here now. */
  async prepare(isShared: boolean): Promise<boolean> {
    await mkdir(this.folder, { recursive: true }).catch((cause) => {
      throw diskError(cause, this.folder);
    });
    return (await removeLeftovers(this.folder, isShared ? 600 : 0)) > 0;
  }

  has(room: string): Promise<boolean> {
    return access(this.fileOf(room)).then(
      () => true,
      () => false,
    );
  }

  async names(): Promise<string[]> {
    const files = await readdir(this.folder).catch(() => []);
    return files.flatMap((file) => /^(.*)\.save\.json$/.exec(file)?.[1] ?? []).filter((name) => ROOM_NAME.test(name));
  }

  /** Players' ids by the hashes of their keys. Without the list, people come back as strangers, and nothing else is lost. */
  async known(room: string): Promise<[string, number][]> {
    const read = async () => playersSchema.parse(JSON.parse(await readFile(this.#playersFile(room), 'utf8'))).players;
    return read().catch(() => []);
  }

  async save(room: string, sim: Simulation, known: ReadonlyMap<string, number>): Promise<void> {
    // Taken first and written last, so that after a crash it never names an id that the save would give out again.
    const players = [...known];
    await saveToDisk(sim, this.fileOf(room));
    await writeAtomically(this.#playersFile(room), JSON.stringify({ version: 1, players }));
  }

  /** Gives where the save now is. */
  async putAside(room: string): Promise<string | undefined> {
    if (!(await this.has(room))) return undefined;
    const aside = join(this.folder, `${room}.${new Date().toISOString().replace(/\D/g, '').slice(0, 17)}.old.json`);
    await rename(this.fileOf(room), aside).catch((cause) => {
      throw diskError(cause, aside);
    });
    return aside;
  }

  #playersFile(room: string): string {
    return join(this.folder, `${room}.players.json`);
  }
}
