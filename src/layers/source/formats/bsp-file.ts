import { InputError, type InputPlace } from '../../../core/errors.ts';
import { type ByteSource, bytesSource, readAll } from '../../../core/files.ts';
import { type JobRunner, runJobHere } from '../../../core/jobs.ts';
import { ownBytes, signatureOf, viewOf } from './bytes.ts';
import { bzip2Job, checkUnpackedSize, isBzip2, isValveLzma, lzmaJob, valveLzmaStream } from './compression.ts';
import { describeForeignFile, describeForeignVersion, SUPPORTED_MAPS } from './identify.ts';
import { damaged, LUMP_IDS, type Lump, type LumpName, type Lumps } from './lump.ts';

const HEADER_BYTES = 1036;
const LUMP_COUNT = 64;

/** A map lit only for HDR keeps these in other lumps. */
const HDR_LUMP_IDS: Partial<Record<LumpName, number>> = {
  faces: 58,
  lighting: 53,
  worldlights: 54,
  ambientindex: 51,
  ambient: 55,
};

interface LumpEntry {
  offset: number;
  length: number;
  version: number;
  /** Zero unless the lump is compressed. */
  unpackedSize: number;
}

/** A map whose header has been checked. Lumps are read when asked for. */
export interface BspFile {
  /** The whole map, out of its bzip2 wrapping if it had one. */
  readonly source: ByteSource;
  readonly version: number;
  readonly revision: number;
  readonly hasL4d2Header: boolean;
  readonly hasLzma: boolean;
  readonly hasLdr: boolean;
  readonly hasHdr: boolean;
  /** A lump's bytes as they lie in the file. */
  rawLump(name: LumpName): ByteSource;
  readLumps<const Names extends readonly LumpName[]>(names: Names): Promise<Lumps<Names>>;
  /** Lets go of the lumps read so far. */
  forgetLumps(): void;
}

export function readLumpDirectory(header: Uint8Array): { entries: LumpEntry[]; hasL4d2Header: boolean } {
  const view = viewOf(header);
  // Left 4 Dead 2 puts each entry's version first. The planes are never empty, so their offset cannot be this small.
  const hasL4d2Header = view.getInt32(4, true) === 21 && view.getInt32(8 + 16 * LUMP_IDS.planes, true) < HEADER_BYTES;
  const [offsetAt, lengthAt, versionAt] = hasL4d2Header ? [4, 8, 0] : [0, 4, 8];
  const entries: LumpEntry[] = [];
  for (let at = 8; entries.length < LUMP_COUNT; at += 16) {
    entries.push({
      offset: view.getUint32(at + offsetAt, true),
      length: view.getUint32(at + lengthAt, true),
      version: view.getInt32(at + versionAt, true),
      unpackedSize: view.getUint32(at + 12, true),
    });
  }
  return { entries, hasL4d2Header };
}

function checkHeader(header: Uint8Array, file: string): void {
  const refuse = (problem: string) => new InputError(problem, { file });
  if (header.length === 0) throw refuse('This file is empty.');
  if (!'VBSP'.startsWith(signatureOf(header)))
    throw refuse(`This is ${describeForeignFile(header)}. ${SUPPORTED_MAPS}`);
  if (header.length >= 8) {
    const version = viewOf(header).getInt32(4, true);
    if (version < 19 || version > 21) throw refuse(`This is ${describeForeignVersion(version)}. ${SUPPORTED_MAPS}`);
  }
  if (header.length < HEADER_BYTES) {
    throw refuse(`This Source map is truncated: its ${header.length} bytes do not even hold the header.`);
  }
}

export async function openBsp(given: ByteSource, runJob: JobRunner): Promise<BspFile> {
  const file = given.name;
  checkUnpackedSize(given.size, { file });
  let source = given;
  let header = await source.read(0, HEADER_BYTES);
  if (isBzip2(header)) {
    source = bytesSource(file, await runJob(bzip2Job, { packed: ownBytes(await readAll(given)), file }));
    header = await source.read(0, HEADER_BYTES);
  }
  checkHeader(header, file);

  const { entries, hasL4d2Header } = readLumpDirectory(header);
  const hasLdr = entries[LUMP_IDS.lighting].length > 0;
  const hasHdr = entries[HDR_LUMP_IDS.lighting!].length > 0;

  function locate(name: LumpName): LumpEntry & { where: InputPlace } {
    const hdrId = hasLdr || !hasHdr ? undefined : HDR_LUMP_IDS[name];
    const id = hdrId !== undefined && entries[hdrId].length > 0 ? hdrId : LUMP_IDS[name];
    const { offset, length, version, unpackedSize } = entries[id];
    return { offset, length, version, unpackedSize, where: { file, place: `lump ${id} (${name})` } };
  }

  for (const name of Object.keys(LUMP_IDS) as LumpName[]) {
    const { offset, length, where } = locate(name);
    if (length === 0 || offset + length <= source.size) continue;
    const sizes = `the lump ends at byte ${offset + length}, but the file has ${source.size}`;
    throw new InputError(`This Source map is truncated: ${sizes}. Download or copy it again.`, where);
  }

  const unpacked = entries.reduce((sum, { length, unpackedSize }) => sum + (length > 0 ? unpackedSize : 0), 0);

  function rawLump(name: LumpName): ByteSource {
    const { offset, length } = locate(name);
    return {
      name: file,
      size: length,
      read: async (from, count) =>
        from < length && count > 0 ? source.read(offset + from, Math.min(count, length - from)) : new Uint8Array(0),
    };
  }

  async function readLump(name: LumpName): Promise<Lump> {
    const { version, unpackedSize, length, where } = locate(name);
    const raw = await readAll(rawLump(name));
    if (raw.length < length) throw damaged({ where }, 'The file ends inside this lump.');
    const isPacked = unpackedSize !== 0 && isValveLzma(raw);
    // Lumps can overlap, so each being within the limit is not enough.
    if (isPacked) checkUnpackedSize(unpacked - unpackedSize + viewOf(raw).getUint32(4, true), where, given.size);
    const bytes = isPacked ? await runJob(lzmaJob, valveLzmaStream(raw, where)) : raw;
    // Lighting is most of a map and needs no alignment, so it is copied only to be sent to a worker.
    return { bytes: name === 'lighting' && runJob === runJobHere ? bytes : ownBytes(bytes), version, where };
  }

  const lumps = new Map<LumpName, Promise<Lump>>();
  return {
    source,
    version: viewOf(header).getInt32(4, true),
    revision: viewOf(header).getInt32(HEADER_BYTES - 4, true),
    hasL4d2Header,
    hasLzma: entries.some(({ length, unpackedSize }) => length > 0 && unpackedSize !== 0),
    hasLdr,
    hasHdr,
    rawLump,
    async readLumps(names) {
      for (const name of names) if (!lumps.has(name)) lumps.set(name, readLump(name));
      const read = await Promise.all(names.map((name) => lumps.get(name)));
      return Object.fromEntries(names.map((name, index) => [name, read[index]])) as Lumps<typeof names>;
    },
    forgetLumps: () => lumps.clear(),
  };
}
