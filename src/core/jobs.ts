/** Heavy, pure work that a host may move to a worker. Input and output must survive a structured clone. */
export interface Job<Input, Output> {
  /** `<layer kind>/<key in the kind's jobs>`, by which a worker finds the same job. */
  readonly name: string;
  run(input: Input): Output | Promise<Output>;
}

/** The input is copied or shared, never taken away. Buffers in the output may be transferred. */
export type JobRunner = <Input, Output>(job: Job<Input, Output>, input: Input) => Promise<Output>;

export const runJobHere: JobRunner = async (job, input) => job.run(input);
