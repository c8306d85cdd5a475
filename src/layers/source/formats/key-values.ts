import { InputError } from '../../../core/errors.ts';

/** Valve's text format: pairs in order. Keys are in lower case and may repeat. */
export type KeyValues = [key: string, value: string | KeyValues][];

/** A comment, a quoted string (a backslash is not an escape), a brace, a platform condition, or a bare word. */
const TOKEN =
  /\/\/[^\r\n]*|"([^"\r\n]*)"?|([{}])|\[(\s*!?\s*\$[^\]\r\n]{0,200})\]|(\[[^\]\r\n{}"]{0,200}\]|(?:[^\s"{}/]|\/(?!\/)){1,4096})/g;

const OUR_PLATFORMS = new Set(['$win32', '$win64', '$windows']);
export const DEEPEST_NESTING = 64;
export const MOST_PAIRS = 500_000;

function holdsHere(condition: string): boolean {
  const terms = condition.toLowerCase().replace(/\s/g, '');
  const holds = (term: string) => OUR_PLATFORMS.has(term.replace(/^!/, '')) !== term.startsWith('!');
  return terms.split('||').some((choice) => choice.split('&&').every(holds));
}

/** Forgives what the games forgive: missing closing braces, extra ones and a key with no value. */
export function parseKeyValues(text: string, file: string): KeyValues {
  const root: KeyValues = [];
  const open = [root];
  let key: string | undefined;
  let keepNext = true;
  let pairs = 0;
  for (const [, quoted, brace, condition, bare] of text.matchAll(TOKEN)) {
    const block = open.at(-1)!;
    const word = quoted ?? bare;
    if (condition !== undefined) {
      // It follows a pair, or stands between a key and its block.
      if (key !== undefined) keepNext = holdsHere(condition);
      else if (!holdsHere(condition)) block.pop();
    } else if (word !== undefined && key === undefined) {
      key = word.trim().toLowerCase();
    } else if (word !== undefined || brace !== undefined) {
      if (++pairs > MOST_PAIRS) throw new InputError(`It has more than the limit of ${MOST_PAIRS} keys.`, { file });
      const inner: KeyValues = [];
      if (brace !== '}' && keepNext) block.push([key ?? '', word ?? inner]);
      if (brace === '{') open.push(inner);
      if (brace === '}' && open.length > 1) open.pop();
      if (open.length > DEEPEST_NESTING)
        throw new InputError(`Blocks nest more than ${DEEPEST_NESTING} deep.`, { file });
      key = undefined;
      keepNext = true;
    }
  }
  return root;
}
