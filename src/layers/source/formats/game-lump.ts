import type { ByteSource } from '../../../core/files.ts';
import type { JobRunner } from '../../../core/jobs.ts';
import { signatureOf, viewOf } from './bytes.ts';
import { isValveLzma, lzmaJob, valveLzmaStream } from './compression.ts';
import { checkRun, damaged, type Lump } from './lump.ts';

const ENTRY_BYTES = 16;
const NAME_BYTES = 128;
const COMPRESSED = 1;
const LZMA_HEADER_BYTES = 17;

/** Static props. Ids are stored backwards. */
export const STATIC_PROPS_ID = 'prps';

/** One of the parts that the game lump lists. Their offsets count from the start of the map. */
export async function readGameLump(
  map: ByteSource,
  directory: Lump,
  id: string,
  runJob: JobRunner,
): Promise<Lump | undefined> {
  const { bytes, where } = directory;
  if (bytes.length < 4) return undefined;
  const view = viewOf(bytes);
  const count = view.getInt32(0, true);
  checkRun(directory, 0, count, Math.floor((bytes.length - 4) / ENTRY_BYTES), 'entries');
  for (let at = 4; at < 4 + count * ENTRY_BYTES; at += ENTRY_BYTES) {
    if (signatureOf(bytes.subarray(at)) !== id) continue;
    const version = view.getUint16(at + 6, true);
    const offset = view.getInt32(at + 8, true);
    const read = (length: number) => {
      checkRun(directory, offset, length, map.size, 'bytes');
      return length === 0 ? new Uint8Array(0) : map.read(offset, length);
    };
    if ((view.getUint16(at + 4, true) & COMPRESSED) === 0) {
      return { bytes: await read(view.getInt32(at + 12, true)), version, where };
    }
    const header = await read(LZMA_HEADER_BYTES);
    if (!isValveLzma(header)) throw damaged(directory, 'A part that is marked as compressed is not.');
    const packed = await read(LZMA_HEADER_BYTES + viewOf(header).getUint32(8, true));
    return { bytes: await runJob(lzmaJob, valveLzmaStream(packed, where)), version, where };
  }
  return undefined;
}

export function countStaticProps(lump: Lump | undefined): { props: number; models: string[] } {
  if (!lump || lump.bytes.length === 0) return { props: 0, models: [] };
  const view = viewOf(lump.bytes);
  let at = 0;
  const skipList = (recordBytes: number, what: string) => {
    checkRun(lump, at, 4, view.byteLength, 'bytes');
    const count = view.getInt32(at, true);
    checkRun(lump, 0, count, Math.floor((view.byteLength - at - 4) / recordBytes), what);
    at += 4 + count * recordBytes;
    return count;
  };
  const models = Array.from({ length: skipList(NAME_BYTES, 'model names') }, (_, index) => {
    const start = 4 + index * NAME_BYTES;
    return new TextDecoder('latin1').decode(lump.bytes.subarray(start, start + NAME_BYTES)).split('\0')[0];
  });
  skipList(2, 'leafs');
  // The shortest that any version's record is.
  return { props: skipList(56, 'static props'), models };
}
