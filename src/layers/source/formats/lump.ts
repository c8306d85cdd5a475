import { InputError, type InputPlace } from '../../../core/errors.ts';
import { viewOf } from './bytes.ts';

/** The place of each lump in a map's directory. */
export const LUMP_IDS = {
  entities: 0,
  planes: 1,
  texdata: 2,
  vertices: 3,
  visibility: 4,
  nodes: 5,
  texinfo: 6,
  faces: 7,
  lighting: 8,
  leafs: 10,
  edges: 12,
  surfedges: 13,
  models: 14,
  worldlights: 15,
  leafbrushes: 17,
  brushes: 18,
  brushsides: 19,
  dispinfo: 26,
  dispverts: 33,
  game: 35,
  primitives: 37,
  primindices: 39,
  pakfile: 40,
  stringdata: 43,
  stringtable: 44,
  overlays: 45,
  ambientindex: 52,
  ambient: 56,
} as const;

export type LumpName = keyof typeof LUMP_IDS;

/** One section of a map, unpacked, in a buffer of its own. */
export interface Lump {
  bytes: Uint8Array;
  version: number;
  where: InputPlace;
}

export type Lumps<Names extends readonly LumpName[]> = Record<Names[number], Lump>;

export function damaged(lump: Pick<Lump, 'where'>, problem: string): InputError {
  return new InputError(`${problem} The map is damaged.`, lump.where);
}

export function countRecords(lump: Lump, recordBytes: number): number {
  const count = lump.bytes.length / recordBytes;
  if (Number.isInteger(count)) return count;
  throw damaged(lump, `Its ${lump.bytes.length} bytes do not divide into records of ${recordBytes}.`);
}

/** Of those that each become an object: entities, brushes, models, lights, static props and so on. */
export const MOST_RECORDS = 262_144;

export function checkRecordCount(lump: Lump, count: number): number {
  if (count <= MOST_RECORDS) return count;
  throw new InputError(`The map has more than the limit of ${MOST_RECORDS} records of one kind.`, lump.where);
}

export function readRecords<Record>(
  lump: Lump,
  recordBytes: number,
  read: (view: DataView, at: number) => Record,
): Record[] {
  const count = checkRecordCount(lump, countRecords(lump, recordBytes));
  const view = viewOf(lump.bytes);
  const records: Record[] = [];
  for (let index = 0; index < count; index++) records.push(read(view, index * recordBytes));
  return records;
}

/** Gives back `index` if it names one of `count` things. */
export function checkIndex(lump: Lump, index: number, count: number, what: string): number {
  if (index >= 0 && index < count) return index;
  throw damaged(lump, `It refers to ${what} ${index}, but there are only ${count}.`);
}

/** Checks that `length` things from `first` are among `count`. An empty run may start anywhere. */
export function checkRun(lump: Lump, first: number, length: number, count: number, what: string): void {
  if (length === 0 || (first >= 0 && length > 0 && first + length <= count)) return;
  throw damaged(lump, `It refers to ${length} ${what} from number ${first}, but there are only ${count}.`);
}

/** Thirty times the reach of the largest maps, in units. */
export const GREATEST_COORDINATE = 2_000_000;

export function checkCoordinate(lump: Lump, value: number): number {
  if (Math.abs(value) <= GREATEST_COORDINATE) return value;
  throw damaged(lump, `It holds the coordinate ${value}.`);
}

/** A lump of records that start with `used` coordinates, as one run of floats. */
export function readFloats(lump: Lump, floatsPerRecord: number, used = floatsPerRecord): Float32Array {
  const length = countRecords(lump, floatsPerRecord * 4) * floatsPerRecord;
  const floats = new Float32Array(lump.bytes.buffer, 0, length);
  const most = GREATEST_COORDINATE;
  for (let part = 0; part < used; part++) {
    for (let at = part; at < length; at += floatsPerRecord)
      if (!(Math.abs(floats[at]) <= most)) checkCoordinate(lump, floats[at]);
  }
  return floats;
}

/** A lump of 16-bit indices into `count` things. */
export function readIndices(lump: Lump, count: number, what: string): Uint16Array {
  const indices = new Uint16Array(lump.bytes.buffer, 0, countRecords(lump, 2));
  for (let at = 0; at < indices.length; at++) checkIndex(lump, indices[at], count, what);
  return indices;
}
