/** As the streams of fflate and fzstd. */
export type Unpacker = new (take: (part: Uint8Array) => void) => { push(bytes: Uint8Array, isLast: boolean): void };

/** A slice is unpacked whole, to at most a thousand times its size. */
const SLICE = 1 << 14;

/**
 * Stops as soon as it has more than `most` bytes, so the result's length says whether the data was too long.
 * Undefined if the data is damaged.
 */
export function unpackWithin(Kind: Unpacker, packed: Uint8Array, most: number): Uint8Array | undefined {
  const parts: Uint8Array[] = [];
  let length = 0;
  const unpacker = new Kind((part) => {
    if (length > most) return;
    parts.push(part);
    length += part.length;
  });
  try {
    for (let at = 0; at < packed.length && length <= most; at += SLICE)
      unpacker.push(packed.subarray(at, at + SLICE), at + SLICE >= packed.length);
  } catch {
    return undefined;
  }
  return joinBytes(parts);
}

export function joinBytes(parts: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}
