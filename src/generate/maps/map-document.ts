import { type Document, documentOf } from '../../core/document.ts';
import { InputError } from '../../core/errors.ts';
import { type ByteSource, readWithin } from '../../core/files.ts';
import { parseJson } from '../../core/json.ts';
import { isRecord } from '../../core/schema.ts';
import { readXml, XML_LIMITS } from '../../core/xml.ts';
import { documentOfTmx } from './tmx-to-json.ts';

export interface MapDocument extends Document {
  /** What the content says that it is, whatever the file is called. */
  kind?: 'map' | 'tileset' | 'template' | 'ldtk' | 'ldtkl';
}

function kindOf(data: unknown): MapDocument['kind'] {
  if (!isRecord(data)) return undefined;
  if ('defs' in data) return 'ldtk';
  if ('layerInstances' in data) return 'ldtkl';
  if (data.type === 'template') return 'template';
  if (data.type === 'map' || ('layers' in data && 'tilewidth' in data)) return 'map';
  return data.type === 'tileset' || 'tilewidth' in data ? 'tileset' : undefined;
}

/** Any file of Tiled's or LDtk's, as JSON data. */
export async function readMapDocument(source: ByteSource): Promise<MapDocument> {
  const file = source.name;
  const text = new TextDecoder().decode(await readWithin(source, XML_LIMITS.bytes));
  if (text.trim() === '') throw new InputError('The file is empty.', { file });
  if (text.includes('\0')) throw new InputError('This is not UTF-8 text. Save it as UTF-8.', { file });
  const document = /^\s*</.test(text)
    ? documentOfTmx(await readXml(source))
    : documentOf(
        parseJson(text, (reason) => `This is not valid JSON: ${reason}.`, file),
        file,
      );
  return { ...document, kind: kindOf(document.data) };
}
