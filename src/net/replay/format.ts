import { deflateSync, Inflate } from 'fflate';
import * as z from 'zod';
import { InputError } from '../../core/errors.ts';
import { type ByteSource, readAll } from '../../core/files.ts';
import { unpackWithin } from '../../core/inflate.ts';
import { parseJson } from '../../core/json.ts';
import { LIMITS, swellingOf } from '../../core/limits.ts';
import { FIRST_FAULT } from '../../core/schema.ts';
import { ByteReader, ByteWriter, damaged } from '../wire/bytes.ts';

// A recording is MAGIC, a version, then chunks that are each packed alone, so one that is cut short still plays.
// The first chunk is the header, as JSON. The others are records, each a kind and a block of bytes.

const MAGIC = new TextEncoder().encode('propyard-replay\n');
const VERSION = 1;

/** About two days of snapshots. */
export const MOST_RECORDS = 4_000_000;
const tooLong = () => new InputError(`It has more than the limit of ${MOST_RECORDS} records.`);

export const Kind = { deeds: 1, snapshot: 2, files: 3 } as const;

/** What follows each deed in a `deeds` record. */
export const Check = { none: 0, digest: 1, hash: 2 } as const;

const filesSchema = z.array(
  z.object({
    name: z.string(),
    hash: z.string().regex(/^[0-9a-f]{64}$/),
    size: z.int().min(0),
    path: z.string().optional(),
  }),
);
const data = z.record(z.string(), z.unknown());

const headerSchema = z.object({
  settings: z.object({ snapshotTicks: z.int().min(1).max(1000), rewindTicks: z.int().min(0).max(10_000) }),
  firstSnapshot: z.int().min(1),
  /** The game when the recording began, as a save. */
  save: z.looseObject({ name: z.string(), files: filesSchema, world: data, layers: data }),
  /** For a game that began from its world file: what that has and a save leaves out. */
  fresh: data.optional(),
});

export type Header = z.output<typeof headerSchema>;

export interface Recording {
  /** What messages call it. */
  readonly name: string;
  /** Its `files` have those that were added in play, too. */
  readonly header: Header;
  readonly deeds: readonly Uint8Array[];
  readonly snapshots: readonly Uint8Array[];
  /** The last chunk was cut short, by a crash perhaps. */
  readonly isCut: boolean;
}

export function packChunk(bytes: Uint8Array): Uint8Array {
  const out = new ByteWriter();
  out.count(bytes.length);
  out.block(deflateSync(bytes, { level: 3 }));
  return out.take();
}

export function packHeader(header: Header): Uint8Array {
  const out = new ByteWriter();
  out.raw(MAGIC);
  out.count(VERSION);
  out.raw(packChunk(new TextEncoder().encode(JSON.stringify(header))));
  return out.take();
}

/** Whether the file is a recording, whatever its name. */
export async function isRecording(source: ByteSource): Promise<boolean> {
  const start = await source.read(0, MAGIC.length);
  return MAGIC.every((byte, index) => start[index] === byte);
}

function unpackChunks(from: ByteReader): { chunks: Uint8Array[]; isCut: boolean } {
  const chunks: Uint8Array[] = [];
  const packedBytes = from.left;
  let total = 0;
  while (from.left > 0) {
    let size: number;
    let packed: Uint8Array;
    try {
      [size, packed] = [from.count(), from.block()];
    } catch {
      return { chunks, isCut: true };
    }
    total += size;
    if (total > LIMITS.replayBytes)
      throw new InputError(`It unpacks to more than the limit of ${LIMITS.replayBytes} bytes.`);
    if (total > swellingOf(packedBytes))
      throw new InputError(`It unpacks to more than the limit of ${LIMITS.swelling} times its size.`);
    const chunk = unpackWithin(Inflate, packed, size);
    if (chunk?.length !== size) throw damaged(`part ${chunks.length + 1} cannot be unpacked`);
    if (chunks.push(chunk) > MOST_RECORDS) throw tooLong();
  }
  return { chunks, isCut: false };
}

function readJson<Output>(bytes: Uint8Array | undefined, schema: z.ZodType<Output>): Output {
  const unreadable = damaged('its description of the world cannot be read');
  const { data } = schema.safeParse(
    parseJson(new TextDecoder().decode(bytes), () => unreadable.problem),
    FIRST_FAULT,
  );
  if (data === undefined) throw unreadable;
  return data;
}

function checkVersion(version: number, file: string): void {
  if (version <= VERSION) return;
  const problem = `This recording has version ${version}, from a newer Propyard. This one reads version ${VERSION}.`;
  throw new InputError(problem, { file });
}

/** So that it is not written over. */
export async function refuseNewerRecording(source: ByteSource): Promise<void> {
  if (source.size > MAGIC.length) checkVersion((await source.read(MAGIC.length, 1))[0], source.name);
}

function parse(name: string, bytes: Uint8Array): Recording {
  const from = new ByteReader(bytes.subarray(MAGIC.length));
  checkVersion(from.count(), name);
  const { chunks, isCut } = unpackChunks(from);
  const header = readJson(chunks[0], headerSchema);
  const deeds: Uint8Array[] = [];
  const snapshots: Uint8Array[] = [];
  for (const records of chunks.slice(1).map((chunk) => new ByteReader(chunk))) {
    while (records.left > 0) {
      const [kind, block] = [records.byte(), records.block()];
      if (deeds.length + snapshots.length >= MOST_RECORDS) throw tooLong();
      if (kind === Kind.deeds) deeds.push(block);
      else if (kind === Kind.snapshot) snapshots.push(block);
      else if (kind === Kind.files) header.save.files = readJson(block, filesSchema);
    }
  }
  return { name, header, deeds, snapshots, isCut };
}

/** Names the file in any `InputError` that has none. */
export function blameRecording(name: string, error: unknown): unknown {
  return error instanceof InputError && !error.file ? new InputError(error.problem, { file: name }) : error;
}

export async function readRecording(source: ByteSource): Promise<Recording> {
  try {
    if (!(await isRecording(source))) throw new InputError('This is not a recording. Make one with --record.');
    if (source.size > LIMITS.replayBytes) throw new InputError(`It is over the limit of ${LIMITS.replayBytes} bytes.`);
    return parse(source.name, await readAll(source));
  } catch (error) {
    throw blameRecording(source.name, error);
  }
}
