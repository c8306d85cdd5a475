import {
  Composer,
  type CST,
  type Document,
  isAlias,
  isCollection,
  isNode,
  isPair,
  isScalar,
  Lexer,
  Parser,
} from 'yaml';
import { LIMITS } from './limits.ts';

/** Throws, for the text at that offset. */
type Refuse = (offset: number, problem: string) => never;

const TOO_DEEP = `It nests deeper than the limit of ${LIMITS.nesting}.`;

function* tokensOf(text: string, refuse: Refuse): Generator<CST.Token> {
  const parser = new Parser();
  let count = 0;
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > LIMITS.nesting) refuse(parser.offset, TOO_DEEP);
    if (++count > LIMITS.documentTokens)
      refuse(parser.offset, `It has more than the limit of ${LIMITS.documentTokens} tokens.`);
  }
  yield* parser.end();
}

/** A node's characters and depth, with its aliases written out. */
interface Extent {
  size: number;
  depth: number;
}

/** The library's own checks of keys and aliases take quadratic time, and let circles and empty lists through. */
function checkNodes(root: unknown, refuse: Refuse): void {
  /** Undefined while the anchor's own node is being measured. */
  const anchors = new Map<string, Extent | undefined>();
  let marks = 0;

  function measure(node: unknown): Extent {
    if (!isNode(node)) return { size: 1, depth: 0 };
    const [start, end] = node.range ?? [0, 0];
    if ((isAlias(node) || node.anchor) && ++marks > LIMITS.documentAliases)
      refuse(start, `It has more than the limit of ${LIMITS.documentAliases} aliases and anchors.`);
    if (isAlias(node)) {
      const problem = anchors.has(node.source) ? 'stands inside its own anchor' : 'has no anchor before it';
      return anchors.get(node.source) ?? refuse(start, `This is not valid YAML: the alias *${node.source} ${problem}.`);
    }
    if (node.anchor) anchors.set(node.anchor, undefined);
    const extent = { size: isScalar(node) ? end - start + 1 : 1, depth: 0 };
    const keys = new Set<unknown>();
    for (const item of isCollection(node) ? node.items : []) {
      if (isPair(item)) {
        const [at = start] = (isNode(item.key) && item.key.range) || [];
        if (isCollection(item.key)) refuse(at, 'This is not valid YAML: a key must be a word or a number.');
        if (isScalar(item.key) && keys.size === keys.add(item.key.value).size)
          refuse(at, 'This is not valid YAML: Map keys must be unique.');
        // A record with this key throws when it is put into words.
        if (isAlias(item.key) || (isScalar(item.key) && item.key.value === 'toString'))
          refuse(at, 'This cannot be a key.');
        extent.size += measure(item.key).size;
      }
      const { size, depth } = measure(isPair(item) ? item.value : item);
      extent.size += size;
      extent.depth = Math.max(extent.depth, depth + 1);
    }
    if (extent.depth > LIMITS.nesting) refuse(start, TOO_DEEP);
    if (extent.size > 2 * LIMITS.documentBytes)
      refuse(start, `With its aliases written out, it is over the limit of ${2 * LIMITS.documentBytes} bytes.`);
    if (node.anchor) anchors.set(node.anchor, extent);
    return extent;
  }
  measure(root);
}

/** One YAML document, refused as soon as it is found to be invalid or past a limit. */
export function composeYaml(text: string, refuse: Refuse): Document {
  const composer = new Composer({ merge: true, logLevel: 'error', uniqueKeys: false, resolveKnownTags: false });
  const invalid = (offset: number, message: string) => refuse(offset, `This is not valid YAML: ${message}.`);
  function* untilFault(): Generator<CST.Token> {
    let documents = 0;
    for (const token of tokensOf(text, refuse)) {
      if (token.type === 'document' && ++documents > 1)
        refuse(token.offset, 'A second document starts here. Keep one.');
      yield token;
      // The composer would go on to note millions.
      if (token.type === 'error') return;
    }
  }
  let first: { offset: number; message: string } | undefined;
  const onError = (source: number | number[] | CST.Token, _code: string, message: string, isWarning?: boolean) => {
    const offset = typeof source === 'number' ? source : Array.isArray(source) ? source[0] : source.offset;
    if (!isWarning) first ??= { offset, message };
  };
  const [yaml] = Object.assign(composer as Pick<Composer, 'compose'>, { onError }).compose(
    untilFault(),
    true,
    text.length,
  );
  if (first) invalid(first.offset, first.message);
  if (yaml.errors.length > 0) invalid(yaml.errors[0].pos[0], yaml.errors[0].message);
  checkNodes(yaml.contents, refuse);
  return yaml;
}
