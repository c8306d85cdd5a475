import type { Data } from './values.ts';

/**
 * Finds which members of a record have changed since it last looked. It keeps their keys and values in one flat list
 * each, which is several times as fast as comparing with a copy, whose keys would have to be looked up.
 */
export class Watch {
  readonly #ignored: ReadonlySet<string>;
  readonly #seen: unknown[][] = [];
  #list: unknown[] = [];
  #at = 0;
  #differs = false;

  /** Members under `ignored` keys, at any depth, are not looked into. */
  constructor(ignored: ReadonlySet<string>) {
    this.#ignored = ignored;
  }

  /** Undefined if the record's own keys are not those that it had. */
  changesIn(record: object): string[] | undefined {
    const seen = this.#seen;
    const changed: string[] = [];
    let count = 0;
    let hasSameKeys = true;
    for (const key in record) {
      if (seen[count]?.[0] !== key) {
        seen[count] = [key];
        hasSameKeys = false;
      }
      this.#list = seen[count++];
      this.#at = 1;
      this.#differs = false;
      this.#visit(key, (record as Data)[key]);
      if (this.#differs) changed.push(key);
    }
    if (count === seen.length) return hasSameKeys ? changed : undefined;
    seen.length = count;
    return undefined;
  }

  #note(leaf: unknown): void {
    if (this.#list[this.#at++] === leaf) return;
    this.#list[this.#at - 1] = leaf;
    this.#differs = true;
  }

  /** `Array` and `Object` mark where one starts, and `Watch` where it ends: data holds no functions. */
  #visit(name: string, value: unknown): void {
    if (typeof value !== 'object' || value === null) return void this.#note(value);
    if (this.#ignored.has(name)) return;
    if (Array.isArray(value)) {
      this.#note(Array);
      for (let index = 0; index < value.length; index++) this.#visit('', value[index]);
    } else {
      this.#note(Object);
      for (const key in value) {
        this.#note(key);
        this.#visit(key, (value as Data)[key]);
      }
    }
    this.#note(Watch);
  }
}
