import type { Answer, Order } from './workshop.ts';

/** A worker that takes longer than this to notice a newer order is stuck in one long step of the last. */
const PATIENCE_MS = 1500;

export interface Orders {
  /** Undefined if a later order overtook it. */
  serve(order: Order): Promise<Answer | undefined>;
  dispose?(): void;
}

/** A `Workshop` in a worker. */
export class WorkshopClient implements Orders {
  #worker?: Worker;
  #waiting?: { id: number; resolve(answer?: Answer): void };
  #watchdog?: ReturnType<typeof setTimeout>;
  #nextId = 0;

  serve(order: Order): Promise<Answer | undefined> {
    const message = { id: this.#nextId++, order };
    const post = () => {
      this.#worker ??= this.#start();
      this.#worker.postMessage(message);
    };
    clearTimeout(this.#watchdog);
    if (this.#waiting) {
      this.#watchdog = setTimeout(() => {
        this.#stop();
        post();
      }, PATIENCE_MS);
    }
    this.#answer(undefined);
    post();
    return new Promise((resolve) => {
      this.#waiting = { id: message.id, resolve };
    });
  }

  dispose(): void {
    this.#stop();
    this.#answer(undefined);
  }

  #answer(answer: Answer | undefined): void {
    this.#waiting?.resolve(answer);
    this.#waiting = undefined;
  }

  #stop(): void {
    clearTimeout(this.#watchdog);
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #start(): Worker {
    // Bundlers look for exactly this expression, and the published file ends in `.js`.
    const worker = new Worker(new URL('./editor-worker.js', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data: { id, answer } }: MessageEvent<{ id: number; answer?: Answer }>) => {
      if (id !== this.#waiting?.id) return;
      clearTimeout(this.#watchdog);
      if (answer) this.#answer(answer);
    };
    worker.onerror = worker.onmessageerror = () => {
      this.#stop();
      this.#answer({ fault: { message: 'The generator’s worker stopped, or could not be loaded.' } });
    };
    return worker;
  }
}
