import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { Work } from './design.ts';

export interface StoredDesign {
  id: string;
  name: string;
  savedAt: number;
}

interface Schema extends DBSchema {
  names: { key: string; value: StoredDesign };
  works: { key: string; value: Work };
}

/** Designs with their levels and files, in IndexedDB. Every method rejects where storage is blocked. */
export class DesignStore {
  #database?: Promise<IDBPDatabase<Schema>>;

  /** Newest first. */
  async list(): Promise<StoredDesign[]> {
    return (await (await this.#open()).getAll('names')).sort((a, b) => b.savedAt - a.savedAt);
  }

  async read(id: string): Promise<Work | undefined> {
    return (await this.#open()).get('works', id);
  }

  async write(id: string, name: string, work: Work): Promise<void> {
    const change = (await this.#open()).transaction(['names', 'works'], 'readwrite');
    await Promise.all([
      change.objectStore('names').put({ id, name, savedAt: Date.now() }, id),
      change.objectStore('works').put(work, id),
      change.done,
    ]);
  }

  async delete(id: string): Promise<void> {
    const change = (await this.#open()).transaction(['names', 'works'], 'readwrite');
    await Promise.all([change.objectStore('names').delete(id), change.objectStore('works').delete(id), change.done]);
  }

  close(): void {
    this.#database?.then((database) => database.close()).catch(() => {});
  }

  async #open(): Promise<IDBPDatabase<Schema>> {
    this.#database ??= openDB<Schema>('propyard-levels', 1, {
      upgrade(database) {
        database.createObjectStore('names');
        database.createObjectStore('works');
      },
    });
    return this.#database;
  }
}
