import { InputError } from '../../core/errors.ts';

/** Checked while unpacking, since a few kilobytes can unpack to gigabytes. */
export const MOST_UNPACKED_BYTES = 4 * 1024 * 1024;
/** Browsers refuse addresses of about twice this. */
export const MOST_PACKED_CHARS = 1_000_000;

const CHUNK = 0x2000;

/** Text, compressed and spelt with only such characters as an address can hold. */
export async function packText(text: string): Promise<string> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let binary = '';
  for (let at = 0; at < bytes.length; at += CHUNK) binary += String.fromCharCode(...bytes.subarray(at, at + CHUNK));
  return btoa(binary).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Throws `InputError` if it is damaged or over a limit. `what` starts the message. */
export async function unpackText(packed: string, what: string): Promise<string> {
  if (packed.length > MOST_PACKED_CHARS)
    throw new InputError(`${what} is over the limit of ${MOST_PACKED_CHARS} characters.`);
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  try {
    const bytes = Uint8Array.from(atob(packed.replaceAll('-', '+').replaceAll('_', '/')), (char) => char.charCodeAt(0));
    let fed = 0;
    // Fed in pieces, because a browser inflates the whole of a piece before it hands any of it over.
    const pieces = new ReadableStream<BufferSource>({
      pull(stream) {
        if (fed >= bytes.length) return stream.close();
        stream.enqueue(bytes.subarray(fed, fed + CHUNK));
        fed += CHUNK;
      },
    });
    const reader = pieces.pipeThrough(new DecompressionStream('deflate')).getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      size += part.value.length;
      if (size > MOST_UNPACKED_BYTES) break;
      parts.push(part.value);
    }
    await reader.cancel();
  } catch {
    throw new InputError(`${what} is damaged. It may have been cut short when it was copied.`);
  }
  if (size > MOST_UNPACKED_BYTES)
    throw new InputError(`${what} unpacks to more than the limit of ${MOST_UNPACKED_BYTES} bytes.`);
  return new Blob(parts).text();
}
