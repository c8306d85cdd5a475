function commonStart(lines: readonly string[]): string {
  return lines.reduce((shared, line) => {
    let length = 0;
    while (length < shared.length && shared[length] === line[length]) length++;
    return shared.slice(0, length);
  });
}

/** The Tab key: first as far as all the choices agree, then through each of them in turn. */
export class Completion {
  readonly #choicesFor: (text: string) => string[];
  #cycle: string[] = [];

  constructor(choicesFor: (text: string) => string[]) {
    this.#choicesFor = choicesFor;
  }

  /** What to offer below the box. */
  choices(text: string): string[] {
    return this.#cycle.includes(text) ? this.#cycle : this.#choicesFor(text);
  }

  /** Call when the text changes in any other way than by `next`. */
  reset(): void {
    this.#cycle = [];
  }

  next(text: string, step: -1 | 1 = 1): string {
    if (this.#cycle.includes(text)) return this.#cycle.at((this.#cycle.indexOf(text) + step) % this.#cycle.length)!;
    const choices = this.#choicesFor(text);
    if (choices.length === 0) return text;
    if (choices.length === 1) return `${choices[0].trimEnd()} `;
    const shared = commonStart(choices);
    if (shared.length > text.length) return shared;
    this.#cycle = choices;
    return choices.at(step > 0 ? 0 : -1)!;
  }
}
