import { signal } from '@preact/signals';
import { parseSeed } from '../../generate/seed.ts';
import type { Design, Work } from './design.ts';
import type { Fault } from './workshop.ts';
import type { Orders } from './workshop-client.ts';

const SEEDS_AT_ONCE = 12;

export interface Trial extends Work {
  fault?: Fault;
}

export function seedAfter(seed: string, by = 1): string {
  return String(BigInt.asUintN(64, parseSeed(seed) + BigInt(by)));
}

/** One design under a run of seeds, made one after the other. */
export class Comparing {
  readonly trials = signal<readonly Trial[]>([]);
  readonly #orders: Orders;
  readonly #design: Design;
  readonly #rules: number;
  #turn = 0;

  constructor(orders: Orders, design: Design, rules: number) {
    this.#orders = orders;
    this.#design = design;
    this.#rules = rules;
  }

  /** Page 0 starts at the seed after the design's own. */
  async show(page: number): Promise<void> {
    const turn = ++this.#turn;
    const designs = Array.from({ length: SEEDS_AT_ONCE }, (_, index) => ({
      ...this.#design,
      seed: seedAfter(this.#design.seed, 1 + page * SEEDS_AT_ONCE + index),
    }));
    this.trials.value = designs.map((design) => ({ design }));
    for (const [index, design] of designs.entries()) {
      const answer = await this.#orders.serve({ kind: 'make', design, rules: this.#rules });
      if (turn !== this.#turn || !answer) return;
      this.trials.value = this.trials.value.with(index, { design, snapshot: answer.snapshot, fault: answer.fault });
    }
  }

  stop(): void {
    this.#turn++;
  }
}
