import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { InputError } from './errors.ts';
import { type ByteSource, readAll } from './files.ts';

const MOST_BYTES = 64 * 1024 * 1024;

export interface XmlNode {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly text: string;
  /** Its child elements, or those of one name. */
  children(name?: string): XmlNode[];
  /** An error that names the file and the element's line. */
  error(problem: string): InputError;
}

/** The root element of a UTF-8 file. */
export async function readXml(source: ByteSource): Promise<XmlNode> {
  const file = source.name;
  if (source.size > MOST_BYTES)
    throw new InputError(`This is larger than the limit of ${MOST_BYTES / 1024 / 1024} MB.`, { file });
  const text = new TextDecoder().decode(await readAll(source));
  const wrap = (element: XmlElement): XmlNode => ({
    name: element.name,
    attributes: element.attributes,
    get text() {
      return element.text;
    },
    children: (name) =>
      element.children.flatMap((child) =>
        child instanceof XmlElement && (name ?? child.name) === child.name ? wrap(child) : [],
      ),
    error: (problem) =>
      new InputError(problem, { file, place: String(text.slice(0, element.start).split('\n').length) }),
  });
  try {
    // Some editors leave a blank line before the declaration, which strict XML forbids.
    return wrap(parseXml(text.replace(/^(\s+)(<\?xml[^>]*>)/, '$2$1'), { includeOffsets: true }).root!);
  } catch (error) {
    if (error instanceof RangeError) throw new InputError('Its elements nest too deep.', { file });
    if (!(error instanceof XmlError)) throw error;
    const problem = text.includes('\0') ? 'Save it as UTF-8 text' : error.message.replace(/ \(line .*/s, '');
    throw new InputError(`This is not well-formed XML. ${problem}.`, { file, place: `${error.line}:${error.column}` });
  }
}
