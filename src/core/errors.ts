export interface InputPlace {
  file?: string;
  /** Where in the file: `12:5` for a line and column, or words such as `lump 7`. */
  place?: string;
}

/** Something wrong with what a user supplied. The message is complete: show it without a stack trace. */
export class InputError extends Error {
  override readonly name = 'InputError';
  /** The message without the file and place. */
  readonly problem: string;
  readonly file?: string;
  readonly place?: string;

  constructor(problem: string, { file, place }: InputPlace = {}) {
    const separator = place !== undefined && /^\d/.test(place) ? ':' : ': ';
    const where = [file, place].filter((part) => part !== undefined).join(separator);
    super(where ? `${where}: ${problem}` : problem);
    this.problem = problem;
    this.file = file;
    this.place = place;
  }
}
