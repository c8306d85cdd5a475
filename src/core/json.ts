import { InputError } from './errors.ts';
import { LIMITS } from './limits.ts';

const [QUOTE, COMMA, BACKSLASH, OPEN, CLOSE] = [...'",\\{}'].map((char) => char.charCodeAt(0));
/** The one bit by which a bracket differs from its brace. */
const BRACE = 0x20;

/** Two characters can cost fifty bytes once parsed, and code that walks data has only so much stack. */
function findExcess(text: string): string | undefined {
  let [depth, groups, values] = [0, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      for (at++; at < text.length && text.charCodeAt(at) !== QUOTE; at++) if (text.charCodeAt(at) === BACKSLASH) at++;
    } else if (code === COMMA) {
      if (++values > LIMITS.jsonValues) return `It has more than the limit of ${LIMITS.jsonValues} values.`;
    } else if ((code | BRACE) === OPEN) {
      if (++depth > LIMITS.nesting) return `It nests deeper than the limit of ${LIMITS.nesting}.`;
      if (++groups > LIMITS.jsonGroups) return `It has more than the limit of ${LIMITS.jsonGroups} lists and records.`;
    } else if ((code | BRACE) === CLOSE) {
      depth--;
    }
  }
  return undefined;
}

/** `JSON.parse` for a stranger's text. `refuse` words the error for text that is not JSON. */
export function parseJson(text: string, refuse: (reason: string) => string, file?: string): unknown {
  const excess = findExcess(text);
  if (excess) throw new InputError(excess, { file });
  try {
    // A record with this key throws when it is put into words, as readers do with what they did not expect.
    const mayHide = /"toString"|\\u00[5-7]/.test(text);
    return JSON.parse(text, mayHide ? (key, value) => (key === 'toString' ? undefined : value) : undefined);
  } catch (error) {
    throw new InputError(refuse((error as SyntaxError).message.replace(/\s+/g, ' ')), { file });
  }
}
