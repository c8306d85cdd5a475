import { InputError } from './errors.ts';
import { describeUnknown } from './suggest.ts';

/** Things found by name, whatever the letter case. Adding a name again replaces the earlier one. */
export class Registry<Item> {
  readonly #items = new Map<string, Item>();
  readonly #noun: string;

  /** `noun` names one item in messages. */
  constructor(noun: string) {
    this.#noun = noun;
  }

  add(name: string, item: Item): void {
    this.#items.set(name.toLowerCase(), item);
  }

  find(name: string): Item | undefined {
    return this.#items.get(name) ?? this.#items.get(name.trim().toLowerCase());
  }

  /** Throws an `InputError` that suggests the nearest name. */
  get(name: string): Item {
    const item = this.find(name);
    if (item === undefined) throw new InputError(describeUnknown(this.#noun, name, this.names()));
    return item;
  }

  names(): string[] {
    return [...this.#items.keys()];
  }
}
