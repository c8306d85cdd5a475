const RUN_BLOCK = 1;

/**
 * The first frame of zstd data that should hold `size` bytes, asking for no larger a window than that needs: the
 * decoder allocates the window and moves all of it for each block. Undefined if it is damaged or holds too much.
 */
export function boundedZstd(packed: Uint8Array, size: number): Uint8Array | undefined {
  const numberAt = (at: number, length: number) =>
    packed.subarray(at, at + length).reduceRight((sum, byte) => sum * 256 + byte, 0);
  if (numberAt(0, 4) !== 0xfd2fb528) return undefined;
  const flags = packed[4];
  const isOneSegment = (flags & 0x20) !== 0;
  const sizeBytes = [Number(isOneSegment), 2, 4, 8][flags >> 6];
  let at = (isOneSegment ? 5 : 6) + [0, 1, 2, 4][flags & 3];
  if (numberAt(at, sizeBytes) > size) return undefined;
  at += sizeBytes;
  for (let blocks = 0, head = 0; (head & 1) === 0; blocks++) {
    if (at + 3 > packed.length || blocks > 16 + size / 1024) return undefined;
    head = numberAt(at, 3);
    at += 3 + (((head >> 1) & 3) === RUN_BLOCK ? 1 : head >> 3);
  }
  const frame = packed.slice(0, at + (flags & 4));
  if (!isOneSegment) frame[5] = Math.min(frame[5], Math.max(32 - Math.clz32(size) - 10, 7) << 3);
  return frame;
}
