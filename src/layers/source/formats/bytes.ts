export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** The first bytes as text, to compare with a format's signature. */
export function signatureOf(bytes: Uint8Array, length = 4): string {
  return String.fromCharCode(...bytes.subarray(0, length));
}

/** The bytes in a buffer of their own: aligned, and sent to a worker without the rest of the file around them. */
export function ownBytes(bytes: Uint8Array): Uint8Array {
  return bytes.byteLength === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes);
}

const decoder = new TextDecoder();

export function decodeText(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

/** The text from `offset` up to a zero byte or the end. */
export function textAt(bytes: Uint8Array, offset: number): string {
  const end = bytes.indexOf(0, offset);
  return decodeText(bytes.subarray(offset, end < 0 ? bytes.length : end));
}
