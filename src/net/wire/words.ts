import { type ByteReader, type ByteWriter, damaged } from './bytes.ts';

const MOST_WORDS = 4096;
/** Keys and names that recur. Ids with digits in them, and sentences, would only fill the list. */
const WORTH_KEEPING = /^[a-z_-]{0,32}$/i;

/** Text that is sent once, and by its number from then on. Both ends keep the same list. */
export class Words {
  readonly #list: string[] = [];
  readonly #numbers = new Map<string, number>();

  get count(): number {
    return this.#list.length;
  }

  write(out: ByteWriter, text: string): void {
    let number = this.#numbers.get(text);
    if (number === undefined && this.#list.length < MOST_WORDS && WORTH_KEEPING.test(text)) {
      number = this.#list.push(text);
      this.#numbers.set(text, number);
    }
    out.count(number ?? 0);
    if (number === undefined) out.text(text);
  }

  read(from: ByteReader): string {
    const number = from.count(this.#list.length);
    return number === 0 ? from.text() : this.#list[number - 1];
  }

  /** The words after the first `known`. */
  teach(out: ByteWriter, known: number): void {
    out.count(this.#list.length - known);
    for (let index = known; index < this.#list.length; index++) out.text(this.#list[index]);
  }

  learn(from: ByteReader): void {
    for (let left = from.length(); left > 0; left--)
      if (this.#list.push(from.text()) > MOST_WORDS) throw damaged('it has too many words');
  }
}
