import type { ByteSource } from '../../core/files.ts';

export const SHAPE_ENDINGS = ['.shape.yaml', '.shape.yml', '.shape.json'];

const SNIFFED_BYTES = 64 * 1024;

/** Whether a plain YAML or JSON file holds a shape, and not a world with one in it. */
export async function isShapeFile(source: ByteSource): Promise<boolean> {
  const text = new TextDecoder().decode(await source.read(0, SNIFFED_BYTES));
  const has = (key: string) =>
    new RegExp(/^\s*\{/.test(text) ? `\\b${key}"?\\s*:` : `^"?${key}"?\\s*:`, 'im').test(text);
  return has('shape') && !has('layers');
}
