import { isMap, isNode, isScalar, type Document as YamlDocument } from 'yaml';
import type * as z from 'zod';
import { InputError } from './errors.ts';
import { type ByteSource, readAll } from './files.ts';
import { LIMITS } from './limits.ts';
import { checkValue, type KeyPath, sameWord } from './schema.ts';
import { composeYaml } from './yaml-bounds.ts';

/** Data that a user wrote, which can say where each part of it came from. */
export interface Document {
  readonly data: unknown;
  /** An error that points at the value under `path`. */
  error(path: KeyPath, problem: string): InputError;
}

function describePath(path: KeyPath): string {
  return path.map((key, index) => (typeof key === 'number' ? `[${key}]` : index ? `.${key}` : key)).join('');
}

/** Where the value under `path` starts in the text or, if it is absent, its nearest parent. */
function offsetOf(yaml: YamlDocument, path: KeyPath): number {
  let node: unknown = yaml.contents;
  let offset = isNode(node) ? (node.range?.[0] ?? 0) : 0;
  for (const key of path) {
    let mark: unknown;
    if (isMap(node)) {
      const pair = node.items.find((item) => isScalar(item.key) && sameWord(String(item.key.value), String(key)));
      [mark, node] = [pair?.key, pair?.value];
    } else {
      mark = node = (node as { items?: unknown[] } | undefined)?.items?.[Number(key)];
    }
    if (!isNode(mark)) break;
    offset = mark.range?.[0] ?? offset;
  }
  return offset;
}

/** Slips that the parser blames on something else, often on a later line, or that it takes for an empty value. */
const SLIPS: readonly [RegExp, string][] = [
  [
    /(?<=: )#(?:[0-9a-f]{3}){1,2}(?= *(?:[,}]|\r?$))/gim,
    'Put this colour in quotes: without them, # starts a comment.',
  ],
  [/^```/gm, 'This line is a Markdown fence. Remove it.'],
  [/(?<=^|[: ])\u00a0/gm, 'This is a non-breaking space, as copied from a web page. Type a plain one.'],
];

/** Parses YAML, and so JSON too. */
export function parseYaml(written: string, file: string): Document {
  const text = written.replace(/\r(?!\n)/g, '\n');

  const errorAt = (offset: number, problem: string): InputError => {
    const before = text.slice(0, offset);
    const line = before.length - before.replaceAll('\n', '').length + 1;
    return new InputError(problem, { file, place: `${line}:${offset - before.lastIndexOf('\n')}` });
  };

  if (text.includes('\0')) throw new InputError('This is not UTF-8 text. Save it as UTF-8.', { file });
  for (const [pattern, problem] of SLIPS) {
    // One in a comment, or in quotes, is no slip.
    const slip = [...text.matchAll(pattern)]
      .slice(0, 100)
      .find(
        ({ index }) =>
          !/^[^"']*#|^[^"]*"[^"]*$/.test(text.slice(Math.max(index - 200, text.lastIndexOf('\n', index) + 1), index)),
      );
    if (slip) throw errorAt(slip.index, problem);
  }
  const yaml = composeYaml(text, (offset, problem) => {
    throw errorAt(offset, problem);
  });
  if (yaml.contents === null) throw new InputError('The file is empty. It should start with "version: 1".', { file });

  let data: unknown;
  try {
    data = yaml.toJS({ maxAliasCount: -1 });
  } catch (cause) {
    throw new InputError(`This is not valid YAML: ${(cause as Error).message}.`, { file });
  }
  return {
    data,
    error: (path, problem) =>
      errorAt(offsetOf(yaml, path), path.length ? `${describePath(path)}: ${problem}` : problem),
  };
}

export async function readYaml(source: ByteSource): Promise<Document> {
  if (source.size > LIMITS.documentBytes) {
    throw new InputError(`The file is over the limit of ${LIMITS.documentBytes} bytes.`, { file: source.name });
  }
  return parseYaml(new TextDecoder().decode(await readAll(source)), source.name);
}

/** Wraps data written in code, so that it is checked as a file would be. */
export function documentOf(data: unknown, name: string): Document {
  return {
    data,
    error: (path, problem) => new InputError(problem, { file: name, place: describePath(path) || undefined }),
  };
}

/** Checks `value`, which stands under `path` in the document, and throws an error that points into the file. */
export function check<Output>(
  document: Document,
  schema: z.ZodType<Output>,
  value: unknown = document.data,
  path: KeyPath = [],
): Output {
  const result = checkValue(schema, value);
  if (!result.ok) throw document.error([...path, ...result.path], result.problem);
  return result.value;
}

/** Runs `action`, and gives any `InputError` that has no file yet the place of `path`. */
export function blame<Result>(document: Document, path: KeyPath, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw error instanceof InputError && error.file === undefined ? document.error(path, error.problem) : error;
  }
}
