import { InputError } from '../core/errors.ts';
import type { Job, JobRunner } from '../core/jobs.ts';
import { clamp } from '../core/math.ts';
import type { JobReply, JobRequest } from './loading/job-messages.ts';

/** Each has its own copy of the code, and more than this outrun the page that takes their results. */
const MOST_WORKERS = 4;

interface Lane {
  worker: Worker;
  waiting: Map<number, (reply: JobReply) => void>;
}

/** Runs jobs off the page's thread. A worker starts when a job finds the others busy and there is a core to spare. */
export class JobWorker {
  readonly #mostLanes = clamp((navigator.hardwareConcurrency || 1) - 1, 1, MOST_WORKERS);
  #lanes: Lane[] = [];
  #unavailable = false;
  #disposed = false;
  #nextId = 0;

  readonly run: JobRunner = async <Input, Output>(job: Job<Input, Output>, input: Input) => {
    const reply = await this.#ask({ id: this.#nextId++, name: job.name, input });
    if (reply.outcome === 'done') return reply.output as Output;
    if (reply.outcome === 'refused') throw new InputError(reply.problem, reply);
    if (reply.outcome === 'failed') throw reply.error;
    // A user's own layer kind is registered in the page, and the worker has never heard of it.
    return job.run(input);
  };

  /** Gives back the memory of idle workers. Later jobs start others. */
  rest(): void {
    for (const { worker, waiting } of this.#lanes) if (waiting.size === 0) worker.terminate();
    this.#lanes = this.#lanes.filter(({ waiting }) => waiting.size > 0);
  }

  /** Abandons the jobs that are under way, and refuses any more. */
  dispose(): void {
    this.#disposed = true;
    this.#answerAll();
  }

  #ask(request: JobRequest): Promise<JobReply> {
    return new Promise((resolve) => {
      if (this.#disposed || this.#unavailable) return resolve(this.#withoutWorker(request.id));
      if (this.#lanes.length < this.#mostLanes && this.#lanes.every(({ waiting }) => waiting.size > 0))
        this.#lanes.push(this.#start());
      const lane = this.#lanes.reduce((best, next) => (next.waiting.size < best.waiting.size ? next : best));
      lane.worker.postMessage(request);
      lane.waiting.set(request.id, resolve);
    });
  }

  #start(): Lane {
    const waiting: Lane['waiting'] = new Map();
    // Bundlers look for exactly this expression, and the published file ends in `.js`.
    const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }: MessageEvent<JobReply>) => {
      waiting.get(data.id)?.(data);
      waiting.delete(data.id);
    };
    worker.onerror = worker.onmessageerror = () => {
      console.warn('Propyard could not use a worker, so loading will pause the page.');
      this.#unavailable = true;
      this.#answerAll();
    };
    return { worker, waiting };
  }

  #withoutWorker(id: number): JobReply {
    if (!this.#disposed) return { id, outcome: 'unknown' };
    return { id, outcome: 'failed', error: new DOMException('The load was abandoned.', 'AbortError') };
  }

  #answerAll(): void {
    for (const { waiting } of this.#lanes) {
      for (const [id, resolve] of waiting) resolve(this.#withoutWorker(id));
      waiting.clear();
    }
    this.rest();
  }
}
