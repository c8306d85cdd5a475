import { isMap, isNode, parseDocument } from 'yaml';
import type { ShapeParameter } from '../../sdf/index.ts';

const memberLike = (node: unknown, pattern: RegExp) =>
  isMap(node) ? node.items.find(({ key }) => pattern.test(String(key)))?.value : undefined;

/** A shape file with other values for its parameters, and all else as it was typed. */
export function withValues(text: string, changed: readonly ShapeParameter[]): string {
  const parameters = memberLike(parseDocument(text).contents, /^param(eter)?s$/i);
  const changes = changed.flatMap(({ name, value, min, max }) => {
    const node: unknown = isMap(parameters) && parameters.get(name, true);
    if (!isNode(node) || !node.range) return [];
    const [start, end] = node.range;
    const put = `{ value: ${value}, min: ${min}, max: ${max} }`;
    return [{ start, end: start + text.slice(start, end).trimEnd().length, put }];
  });
  return changes
    .sort((a, b) => b.start - a.start)
    .reduce((now, { start, end, put }) => now.slice(0, start) + put + now.slice(end), text);
}
