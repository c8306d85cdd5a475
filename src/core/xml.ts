import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { InputError } from './errors.ts';
import { type ByteSource, readWithin } from './files.ts';

/** Parts are tags and attributes, which cost about 450 bytes each. */
export const XML_LIMITS = { bytes: 64 * 1024 * 1024, parts: 2_500_000 } as const;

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
  const text = new TextDecoder().decode(await readWithin(source, XML_LIMITS.bytes));
  let parts = 0;
  for (const mark of '<=') for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) parts++;
  if (parts > XML_LIMITS.parts)
    throw new InputError(`It has more than the limit of ${XML_LIMITS.parts} tags and attributes.`, { file });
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
