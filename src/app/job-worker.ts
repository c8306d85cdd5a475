import { InputError } from '../core/errors.ts';
import type { Job, JobRunner } from '../core/jobs.ts';
import type { JobReply, JobRequest } from './loading/job-messages.ts';

/** Runs jobs off the page's thread. The worker starts with the first job. */
export class JobWorker {
  #worker?: Worker;
  #unavailable = false;
  #disposed = false;
  #nextId = 0;
  readonly #waiting = new Map<number, (reply: JobReply) => void>();

  readonly run: JobRunner = async <Input, Output>(job: Job<Input, Output>, input: Input) => {
    const reply = await this.#ask({ id: this.#nextId++, name: job.name, input });
    if (reply.outcome === 'done') return reply.output as Output;
    if (reply.outcome === 'refused') throw new InputError(reply.problem, reply);
    if (reply.outcome === 'failed') throw reply.error;
    // A user's own layer kind is registered in the page, and the worker has never heard of it.
    return job.run(input);
  };

  /** Gives back an idle worker's memory. A later job starts another. */
  rest(): void {
    if (this.#waiting.size > 0) return;
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  /** Abandons the jobs that are under way, and refuses any more. */
  dispose(): void {
    this.#disposed = true;
    this.#answerAll();
  }

  #ask(request: JobRequest): Promise<JobReply> {
    return new Promise((resolve) => {
      if (this.#disposed || this.#unavailable) return resolve(this.#withoutWorker(request.id));
      this.#worker ??= this.#start();
      this.#worker.postMessage(request);
      this.#waiting.set(request.id, resolve);
    });
  }

  #start(): Worker {
    // Bundlers look for exactly this expression, and the published file ends in `.js`.
    const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }: MessageEvent<JobReply>) => {
      this.#waiting.get(data.id)?.(data);
      this.#waiting.delete(data.id);
    };
    worker.onerror = worker.onmessageerror = () => {
      console.warn('Propyard could not use a worker, so loading will pause the page.');
      this.#unavailable = true;
      this.#answerAll();
    };
    return worker;
  }

  #withoutWorker(id: number): JobReply {
    if (!this.#disposed) return { id, outcome: 'unknown' };
    return { id, outcome: 'failed', error: new DOMException('The load was abandoned.', 'AbortError') };
  }

  #answerAll(): void {
    for (const [id, resolve] of this.#waiting) resolve(this.#withoutWorker(id));
    this.#waiting.clear();
    this.rest();
  }
}
