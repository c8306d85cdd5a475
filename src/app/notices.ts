import { signal } from '@preact/signals';

const MAX_NOTICES = 3;

export interface Notice {
  id: number;
  text: string;
  failed: boolean;
}

/** Words that show for a moment. */
export class Notices {
  readonly shown = signal<readonly Notice[]>([]);
  #nextId = 0;

  add(text: string, failed = false): void {
    const others = this.shown.value.filter((notice) => notice.text !== text);
    this.shown.value = [...others, { id: this.#nextId++, text, failed }].slice(-MAX_NOTICES);
  }

  remove(id: number): void {
    this.shown.value = this.shown.value.filter((notice) => notice.id !== id);
  }
}
