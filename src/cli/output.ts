import type { Progress } from '../world/layer.ts';
import type { MissingAsset } from '../world/layer-assets.ts';

const NAMED_MISSING = 3;
const CLEAR_LINE = '\r\x1b[2K';

let progressShown = false;

/** Text from a file must not be able to steer the terminal. */
function printable(text: string): string {
  return text.replace(/(?![\n\t])\p{Cc}/gu, '\ufffd');
}

function clearProgress(): void {
  if (progressShown) process.stderr.write(CLEAR_LINE);
  progressShown = false;
}

/** One line that rewrites itself. Logs and pipes are spared it. */
export function showProgress({ label, fraction }: Progress): void {
  if (!process.stderr.isTTY) return;
  const line = `${String(Math.round(fraction * 100)).padStart(3)}% ${printable(label)}`;
  process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
  progressShown = true;
}

/** A result, on standard output. */
export function print(text: string): void {
  clearProgress();
  process.stdout.write(`${printable(text)}\n`);
}

export function printJson(value: unknown): void {
  clearProgress();
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

/** Anything else, on standard error. */
export function tell(text: string): void {
  clearProgress();
  process.stderr.write(`${printable(text)}\n`);
}

export function warn(text: string): void {
  tell(`warning: ${text}`);
}

export function warnOfMissing(missing: readonly MissingAsset[]): void {
  if (missing.length === 0) return;
  const named = missing.slice(0, NAMED_MISSING).map(({ path }) => path);
  const more = missing.length > named.length ? ` and ${missing.length - named.length} more` : '';
  const count = missing.length === 1 ? '1 asset is' : `${missing.length} assets are`;
  warn(`${count} missing: ${named.join(', ')}${more}. Add the game's folder with --mount to supply them.`);
}
