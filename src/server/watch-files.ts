import { unwatchFile, watchFile } from 'node:fs';

/** Milliseconds between looks, and of quiet before a change is told. A compiler writes a map over several seconds. */
const [INTERVAL, QUIET] = [200, 350];

/** Tells when any of a changing set of files has been written. It polls, since editors save by replacing a file. */
export class FileWatcher {
  readonly #onChange: () => void;
  #paths = new Set<string>();
  #timer: NodeJS.Timeout | undefined;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** In place of those watched so far. */
  watch(paths: Iterable<string>): void {
    const wanted = new Set(paths);
    for (const path of this.#paths) if (!wanted.has(path)) unwatchFile(path, this.#changed);
    for (const path of wanted)
      if (!this.#paths.has(path)) watchFile(path, { interval: INTERVAL, persistent: false }, this.#changed);
    this.#paths = wanted;
  }

  /** As well as those. */
  add(paths: Iterable<string>): void {
    this.watch([...this.#paths, ...paths]);
  }

  close(): void {
    clearTimeout(this.#timer);
    this.watch([]);
  }

  readonly #changed = (): void => {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#onChange, QUIET);
  };
}
