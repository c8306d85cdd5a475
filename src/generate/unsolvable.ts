/** The rules are well formed, but nothing was found that meets them. The message names what is at fault. */
export class UnsolvableError extends Error {
  override readonly name = 'UnsolvableError';
  /** Whether it is certain that nothing does. If not, the search ran out of steps. */
  readonly isProven: boolean;

  constructor(message: string, isProven: boolean) {
    super(message);
    this.isProven = isProven;
  }
}
