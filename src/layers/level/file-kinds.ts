import type { ByteSource } from '../../core/files.ts';

const SNIFFED_BYTES = 64 * 1024;

/** What a file holds, by its ending or, for plain YAML and JSON, by its keys. Tiled writes the telling ones last. */
export async function levelFileKind(source: ByteSource): Promise<'rules' | 'map' | undefined> {
  const name = source.name.trim();
  if (/\.rules\.(ya?ml|json)$/i.test(name)) return 'rules';
  if (!/\.(ya?ml|json)$/i.test(name)) return 'map';
  const ends = [0, Math.max(0, source.size - SNIFFED_BYTES)].map((offset) => source.read(offset, SNIFFED_BYTES));
  const text = (await Promise.all(ends)).map((bytes) => new TextDecoder().decode(bytes)).join('\n');
  if (/"(tiledversion|nextobjectid|tilewidth|jsonVersion)"\s*:/.test(text) && !/"kind"\s*:\s*"level"/.test(text))
    return 'map';
  return /^generator\s*:/im.test(text) || (/"generator"\s*:/.test(text) && !/"layers"\s*:/.test(text))
    ? 'rules'
    : undefined;
}
