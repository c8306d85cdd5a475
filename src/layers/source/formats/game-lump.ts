import { type ByteSource, normalizePath } from '../../../core/files.ts';
import type { JobRunner } from '../../../core/jobs.ts';
import type { Triple } from '../../../core/vec3.ts';
import { signatureOf, textAt, viewOf } from './bytes.ts';
import { isValveLzma, lzmaJob, valveLzmaStream } from './compression.ts';
import { checkCoordinate, checkIndex, checkRecordCount, checkRun, damaged, type Lump } from './lump.ts';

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

/** In Source's units and axes. */
export interface StaticPropRecord {
  /** Its place in the list, which names its baked light's file. */
  index: number;
  model: string;
  origin: Triple;
  angles: Triple;
  scale: number;
  solid: 'none' | 'box' | 'hulls';
  skin: number;
  /** sRGB bytes. */
  tint: Triple;
  /** Infinity if it never fades. */
  fadeDistance: number;
  lightingOrigin?: Triple;
}

const SHORTEST_RECORD = 56;
const PROP_FLAGS = { fades: 1, hasLightingOrigin: 2, fadesByPixels: 0x20 };
const SOLID_KINDS: Record<number, StaticPropRecord['solid']> = { 2: 'box', 6: 'hulls' };

function findStaticProps(lump: Lump | undefined) {
  if (!lump || lump.bytes.length === 0) return { props: 0, models: [], first: 0 };
  const view = viewOf(lump.bytes);
  let at = 0;
  const skipList = (recordBytes: number, what: string) => {
    checkRun(lump, at, 4, view.byteLength, 'bytes');
    const count = view.getInt32(at, true);
    checkRun(lump, 0, count, Math.floor((view.byteLength - at - 4) / recordBytes), what);
    at += 4 + count * recordBytes;
    return count;
  };
  const models = Array.from({ length: checkRecordCount(lump, skipList(NAME_BYTES, 'model names')) }, (_, index) =>
    textAt(lump.bytes.subarray(4 + index * NAME_BYTES, 4 + (index + 1) * NAME_BYTES), 0),
  );
  skipList(2, 'leafs');
  const first = at + 4;
  return { props: checkRecordCount(lump, skipList(SHORTEST_RECORD, 'static props')), models, first };
}

export function countStaticProps(lump: Lump | undefined): { props: number; models: string[] } {
  const { props, models } = findStaticProps(lump);
  return { props, models };
}

/** Games give different records the same version, so their size tells them apart. */
export function readStaticProps(lump: Lump | undefined): StaticPropRecord[] {
  const { props, models, first } = findStaticProps(lump);
  if (!lump || props === 0) return [];
  const { bytes, version } = lump;
  const view = viewOf(bytes);
  const size = Math.floor((bytes.length - first) / props);
  const paths = models.map(normalizePath);
  // The 2013 SDK has flags and a lightmap's size where others have the tint.
  const isSdk2013 = size === 72 && version !== 9;
  const tintAt = isSdk2013 || size < 68 ? 0 : 64;
  const triple = (at: number, read = (from: number) => checkCoordinate(lump, view.getFloat32(from, true))): Triple => [
    read(at),
    read(at + 4),
    read(at + 8),
  ];
  return Array.from({ length: props }, (_, index) => {
    const at = first + index * size;
    const flags = isSdk2013 ? view.getUint32(at + 64, true) : bytes[at + 31];
    const fade = view.getFloat32(at + 40, true);
    const scale = version >= 11 && size >= 80 ? view.getFloat32(at + 76, true) : 1;
    // Without its flag, the lighting origin is whatever lay in the compiler's memory.
    const lightingOrigin = triple(at + 44, (from) => view.getFloat32(from, true));
    return {
      index,
      model: paths[checkIndex(lump, view.getUint16(at + 24, true), paths.length, 'model')],
      origin: triple(at),
      angles: triple(at + 12),
      scale: scale > 1e-3 && scale < 1e3 ? scale : 1,
      solid: SOLID_KINDS[bytes[at + 30]] ?? 'none',
      skin: view.getInt32(at + 32, true),
      // Other branches of the engine keep flags there, whose top byte would be an alpha of 0.
      tint:
        tintAt && bytes[at + tintAt + 3] > 0
          ? [bytes[at + tintAt], bytes[at + tintAt + 1], bytes[at + tintAt + 2]]
          : [255, 255, 255],
      fadeDistance: flags & PROP_FLAGS.fades && !(flags & PROP_FLAGS.fadesByPixels) && fade > 0 ? fade : Infinity,
      ...(flags & PROP_FLAGS.hasLightingOrigin && lightingOrigin.every(Number.isFinite) ? { lightingOrigin } : {}),
    };
  });
}
