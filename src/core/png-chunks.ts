import { Unzlib, zlibSync } from 'fflate';
import { joinBytes, unpackWithin } from './inflate.ts';

const SIGNATURE_BYTES = 8;
/** A length and a name before a chunk's data, and a checksum after. */
const FRAME_BYTES = 12;
const MOST_CHUNKS = 1_000_000;
/** By colour type. */
const CHANNELS = [1, 0, 3, 1, 2, 0, 4];

function chunkOf(name: string, data: Uint8Array = new Uint8Array(0)): Uint8Array[] {
  const head = new Uint8Array([0, 0, 0, 0, ...new TextEncoder().encode(name)]);
  new DataView(head.buffer).setUint32(0, data.length);
  return [head, data, new Uint8Array(4)];
}

/**
 * The same PNG with only its pixels, and no more of them than its header says. The decoder would unpack data and
 * colour profiles of any size, and believe a second header. Undefined if it is damaged.
 */
export function barePng(bytes: Uint8Array): Uint8Array | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const small = new Map<string, Uint8Array>();
  const packed: Uint8Array[] = [];
  for (let at = SIGNATURE_BYTES, count = 0; at + FRAME_BYTES <= bytes.length; count++) {
    const name = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    const data = bytes.subarray(at + 8, at + 8 + view.getUint32(at));
    if (count > MOST_CHUNKS || (name === 'IHDR') !== (count === 0)) return undefined;
    if (name === 'IEND') break;
    if (name === 'IDAT') packed.push(data);
    else if (/IHDR|PLTE|tRNS/.test(name) && data.length <= 3 * 256) small.set(name, data);
    at += FRAME_BYTES + data.length;
  }
  const header = small.get('IHDR');
  if (header?.length !== 13) return undefined;
  const [width, height] = [view.getUint32(16), view.getUint32(20)];
  const bits = header[8] * CHANNELS[header[9]];
  if (!(bits > 0 && bits <= 64)) return undefined;
  // Each row starts with a byte, and interlacing makes fewer than twice as many rows.
  const least = height * Math.ceil((width * bits) / 8);
  const rows = unpackWithin(Unzlib, joinBytes(packed), least + 4 * height + 16);
  if (!rows || rows.length < least) return undefined;
  return joinBytes([
    bytes.subarray(0, SIGNATURE_BYTES),
    ...[...small].flatMap(([name, data]) => chunkOf(name, data)),
    ...chunkOf('IDAT', zlibSync(rows, { level: 0 })),
    ...chunkOf('IEND'),
  ]);
}
