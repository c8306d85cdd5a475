import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from 'idb';

/** Files that no stored save needs are kept too, for downloaded saves: this many of the newest. */
const SPARE_FILES = 16;

/** One line of play, from the opening of a world through each of its saves. */
export interface Slot {
  id: number;
  /** Counts writes, and so shows whether another tab has written since. */
  revision: number;
  world: string;
  props: number;
  savedAt: number;
  /** The hashes of the files that it needs. */
  files: string[];
}

export interface SlotTexts {
  latest: string;
  previous?: string;
}

interface Schema extends DBSchema {
  slots: { key: number; value: Slot };
  texts: { key: number; value: SlotTexts };
  files: { key: string; value: { hash: string; name: string; blob: Blob; keptAt: number } };
}

const STORES = ['slots', 'texts', 'files'] as const;
type Change = IDBPTransaction<Schema, typeof STORES, 'readwrite'>;

async function pruneFiles(change: Change): Promise<void> {
  const needed = new Set((await change.objectStore('slots').getAll()).flatMap(({ files }) => files));
  const spare = (await change.objectStore('files').getAll()).filter(({ hash }) => !needed.has(hash));
  spare.sort((a, b) => b.keptAt - a.keptAt);
  for (const { hash } of spare.slice(SPARE_FILES)) await change.objectStore('files').delete(hash);
}

/** Saves and the files that they need, in IndexedDB. Every method rejects where storage is blocked. */
export class SaveStore {
  #database?: Promise<IDBPDatabase<Schema>>;

  /** Newest first. */
  async list(): Promise<Slot[]> {
    return (await (await this.#open()).getAll('slots')).sort((a, b) => b.savedAt - a.savedAt);
  }

  read(id: number): Promise<(SlotTexts & { slot: Slot }) | undefined> {
    return this.#open().then(async (database) => {
      const reading = database.transaction(STORES);
      const [slot, texts] = await Promise.all([
        reading.objectStore('slots').get(id),
        reading.objectStore('texts').get(id),
        reading.done,
      ]);
      return slot && texts && { ...texts, slot };
    });
  }

  /** Writes on top of `base` if nobody else has since, and otherwise into a new slot. */
  write(text: string, facts: Pick<Slot, 'world' | 'props' | 'files'>, base?: Slot): Promise<Slot> {
    return this.#change(async (change) => {
      const [slots, texts] = [change.objectStore('slots'), change.objectStore('texts')];
      const stored = base && (await slots.get(base.id));
      const own = stored?.revision === base?.revision ? stored : undefined;
      const previous = own && (await texts.get(own.id))?.latest;
      const slot = { ...facts, ...(own && { id: own.id }), revision: (own?.revision ?? 0) + 1, savedAt: Date.now() };
      const id = await slots.put(slot as Slot);
      await texts.put({ latest: text, previous }, id);
      return { ...slot, id };
    });
  }

  delete(id: number): Promise<void> {
    return this.#change(async (change) => {
      await change.objectStore('slots').delete(id);
      await change.objectStore('texts').delete(id);
      await pruneFiles(change);
    });
  }

  async file(hash: string): Promise<{ name: string; blob: Blob } | undefined> {
    return (await this.#open()).get('files', hash);
  }

  keepFile(hash: string, name: string, blob: Blob): Promise<void> {
    return this.#change(async (change) => {
      await change.objectStore('files').put({ hash, name, blob, keptAt: Date.now() });
      await pruneFiles(change);
    });
  }

  /** All of it reaches the disk, or none. */
  async #change<Result>(act: (change: Change) => Promise<Result>): Promise<Result> {
    const change = (await this.#open()).transaction(STORES, 'readwrite', { durability: 'strict' });
    const acting = act(change).catch((error) => {
      // A call that throws, unlike a request that fails, would let the calls before it commit.
      try {
        change.abort();
      } catch {}
      throw error;
    });
    const [acted, done] = await Promise.allSettled([acting, change.done]);
    if (acted.status === 'rejected') throw change.error ?? acted.reason;
    if (done.status === 'rejected') throw done.reason;
    return acted.value;
  }

  async #open(): Promise<IDBPDatabase<Schema>> {
    const forget = () => (this.#database = undefined);
    this.#database ??= openDB<Schema>('propyard', 1, {
      upgrade(database) {
        database.createObjectStore('slots', { keyPath: 'id', autoIncrement: true });
        database.createObjectStore('texts');
        database.createObjectStore('files', { keyPath: 'hash' });
      },
      blocking: () => this.close(),
      terminated: forget,
    });
    this.#database.catch(forget);
    return this.#database;
  }

  /** Writes under way still finish, and a later call opens it again. */
  close(): void {
    this.#database?.then((database) => database.close()).catch(() => {});
    this.#database = undefined;
  }
}
