import { batch, signal } from '@preact/signals';
import type { Sketch } from '../../generate/layouts/layout.ts';
import type { Design, Snapshot } from './design.ts';
import type { Fault, Order } from './workshop.ts';
import type { Orders } from './workshop-client.ts';

const FRAME_MS = 33;
export const SPEEDS = [1, 2, 4, 8, 16, 64] as const;

/** One design's level, grown from nothing a few steps at a time. */
export class Watching {
  readonly sketch = signal<Sketch | undefined>(undefined);
  readonly snapshot = signal<Snapshot | undefined>(undefined);
  readonly fault = signal<Fault | undefined>(undefined);
  readonly steps = signal(0);
  readonly playing = signal(false);
  /** Steps in a frame. */
  readonly speed = signal<number>(4);
  readonly design: Design;
  readonly #orders: Orders;
  readonly #rules: number;
  #hasBegun = false;
  #queue = Promise.resolve();
  #plays = 0;
  #isStopped = false;

  constructor(orders: Orders, design: Design, rules: number) {
    this.#orders = orders;
    this.design = design;
    this.#rules = rules;
  }

  get isOver(): boolean {
    return this.snapshot.value !== undefined || this.fault.value !== undefined;
  }

  step(steps = 1): Promise<void> {
    this.#queue = this.#queue.then(() => this.#advance(steps));
    return this.#queue;
  }

  async play(): Promise<void> {
    const turn = ++this.#plays;
    if (this.isOver) this.#rewind();
    this.playing.value = true;
    while (this.playing.value && turn === this.#plays) {
      // Rooms and sections come a whole piece to a step, and would be over in a blink.
      const isCoarse = this.sketch.value?.options.every((count) => count === 0);
      const wait = isCoarse ? (FRAME_MS * 12) / this.speed.value : FRAME_MS;
      await Promise.all([this.step(isCoarse ? 1 : this.speed.value), new Promise((done) => setTimeout(done, wait))]);
    }
  }

  pause(): void {
    this.playing.value = false;
  }

  restart(): Promise<void> {
    this.#queue = this.#queue.then(() => this.#rewind());
    return this.step();
  }

  stop(): void {
    this.#isStopped = true;
    this.pause();
  }

  #rewind(): void {
    this.#hasBegun = false;
    this.snapshot.value = this.fault.value = undefined;
  }

  async #advance(steps: number): Promise<void> {
    if (this.isOver || this.#isStopped) return;
    const order: Order = this.#hasBegun
      ? { kind: 'more', steps }
      : { kind: 'make', design: this.design, rules: this.#rules, steps };
    this.#hasBegun = true;
    const answer = await this.#orders.serve(order);
    batch(() => {
      this.sketch.value = answer?.sketch ?? this.sketch.value;
      this.snapshot.value = answer?.snapshot;
      this.fault.value = answer?.fault;
      this.steps.value = answer?.steps ?? this.steps.value;
      if (!answer?.sketch) this.pause();
    });
  }
}
