import { decodeDxt } from '../../../assets/dxt.ts';
import { resample } from '../../../assets/resample.ts';
import type { CubeStrip, Texture, TextureLevel } from '../../../assets/surface.ts';
import { InputError } from '../../../core/errors.ts';
import { type ByteSource, readAll } from '../../../core/files.ts';
import { type Job, type JobRunner, runJobHere } from '../../../core/jobs.ts';
import { ownBytes, signatureOf, viewOf } from './bytes.ts';
import { checkUnpackedSize } from './compression.ts';
import { VTF_FORMATS } from './vtf-formats.ts';

const Flag = { ClampS: 0x4, ClampT: 0x8, Cubemap: 0x4000 } as const;
const SHORTEST_HEADER = 64;
const RESOURCES_AT = 80;
const PIXELS_TAG = 0x30;
const GREATEST_SIDE = 16384;
const MOST_FRAMES = 512;
/** Reflections are read from one level, where finer faces would only shimmer. */
const GREATEST_CUBE_SIDE = 128;

export interface Vtf {
  version: string;
  /** An index into `VTF_FORMATS`. */
  formatId: number;
  flags: number;
  frames: number;
  /** 1, or for a cube map 6 or 7. */
  faces: number;
  /** Of the first frame, face and slice, largest first, in the file's format. */
  levels: TextureLevel[];
  /** The same for any frame and face. */
  levelsOf(frame: number, face: number): TextureLevel[];
}

export function isVtf(head: Uint8Array): boolean {
  return /^VTF[\0X3]/.test(signatureOf(head));
}

/** Undefined if the list of resources has no picture. */
function findPixels(view: DataView, minor: number): number | undefined {
  if (minor < 3) {
    const thumbnail = VTF_FORMATS[view.getInt32(57, true)];
    return view.getUint32(12, true) + (thumbnail?.bytes(view.getUint8(61), view.getUint8(62)) ?? 0);
  }
  const end = Math.min(RESOURCES_AT + view.getUint32(68, true) * 8, view.byteLength - 7);
  for (let at = RESOURCES_AT; at < end; at += 8) {
    if ((view.getUint32(at, true) & 0xffffff) === PIXELS_TAG) return view.getUint32(at + 4, true);
  }
  return undefined;
}

function parseVtf(bytes: Uint8Array, file: string): Vtf {
  const refuse = (problem: string) => new InputError(problem, { file });
  if (!isVtf(bytes)) throw refuse(bytes.length === 0 ? 'This file is empty.' : 'This is not a VTF texture.');
  if (bytes[3] !== 0) throw refuse('This is a console texture. Propyard reads VTF files for PC.');
  const view = viewOf(bytes);
  if (bytes.length < SHORTEST_HEADER || (view.getUint32(8, true) >= 2 && bytes.length < RESOURCES_AT)) {
    throw refuse('This VTF texture is truncated: the header is cut short.');
  }
  const minor = view.getUint32(8, true);
  const version = `${view.getUint32(4, true)}.${minor}`;
  if (!/^7\.[0-5]$/.test(version)) throw refuse(`This VTF has version ${version}. Propyard reads 7.0 to 7.5.`);
  const formatId = view.getInt32(52, true);
  const format = VTF_FORMATS[formatId];
  if (!format) throw refuse(`This VTF has pixel format ${formatId}, which Propyard does not know.`);
  const width = view.getUint16(16, true);
  const height = view.getUint16(18, true);
  if (Math.min(width, height) < 1 || Math.max(width, height) > GREATEST_SIDE) {
    throw refuse(`This VTF is ${width}×${height}. Each side must be from 1 to ${GREATEST_SIDE}.`);
  }
  const start = findPixels(view, minor);
  if (start === undefined) throw refuse('This VTF holds no picture.');

  const flags = view.getUint32(20, true);
  const frames = Math.max(1, view.getUint16(24, true));
  const depth = minor >= 2 ? view.getUint16(63, true) : 1;
  const mips = Array.from({ length: Math.max(1, view.getUint8(56)) }, (_, level) => {
    const shrink = (size: number) => Math.max(1, size >> Math.min(level, 16));
    const sliceBytes = format.bytes(shrink(width), shrink(height));
    return { width: shrink(width), height: shrink(height), sliceBytes, faceBytes: sliceBytes * shrink(depth) * frames };
  });
  const faceBytes = mips.reduce((sum, mip) => sum + mip.faceBytes, 0);
  // Before 7.5 most cube maps carry a spare seventh face, and only the length of the data tells.
  const cubeFaces = minor < 5 && start + faceBytes * 7 <= bytes.length ? 7 : 6;
  const faces = flags & Flag.Cubemap ? cubeFaces : 1;
  const end = start + faceBytes * faces;
  if (end > bytes.length) throw refuse(`This VTF texture is truncated: it needs ${end} bytes but has ${bytes.length}.`);

  function levelsOf(frame: number, face: number): TextureLevel[] {
    let levelStart = end;
    return mips.map((mip) => {
      levelStart -= mip.faceBytes * faces;
      const at = levelStart + ((frame * faces + face) * mip.faceBytes) / frames;
      return { width: mip.width, height: mip.height, data: bytes.subarray(at, at + mip.sliceBytes) };
    });
  }
  return { version, formatId, flags, frames, faces, levels: levelsOf(0, 0), levelsOf };
}

export async function readVtf(source: ByteSource): Promise<Vtf> {
  checkUnpackedSize(source.size, { file: source.name });
  return parseVtf(ownBytes(await readAll(source)), source.name);
}

export const pixelsJob: Job<{ formatId: number; levels: TextureLevel[] }, TextureLevel[]> = {
  name: 'source/pixels',
  run: ({ formatId, levels }) => levels.map((level) => VTF_FORMATS[formatId].toRgba(level)),
};

async function toTexture({ formatId, flags }: Vtf, stored: TextureLevel[], runJob: JobRunner): Promise<Texture> {
  const levels = stored.slice(0, 32 - Math.clz32(Math.max(stored[0].width, stored[0].height)));
  const { dxt } = VTF_FORMATS[formatId];
  return {
    format: dxt ?? 'rgba8',
    levels: dxt ? levels : await runJob(pixelsJob, { formatId, levels }),
    clampU: (flags & Flag.ClampS) !== 0,
    clampV: (flags & Flag.ClampT) !== 0,
  };
}

/** The first frame of a VTF file. DXT data stays as it is; every other format becomes `rgba8`. */
export async function readTexture(source: ByteSource, runJob: JobRunner = runJobHere): Promise<Texture> {
  const vtf = await readVtf(source);
  return toTexture(vtf, vtf.levels, runJob);
}

export async function readFrames(source: ByteSource, runJob: JobRunner): Promise<Texture[]> {
  const vtf = await readVtf(source);
  const frames: Texture[] = [];
  while (frames.length < Math.min(vtf.frames, MOST_FRAMES)) {
    // Copies, or each frame would take the whole file with it to a worker.
    const levels = vtf.levelsOf(frames.length, 0).map((level) => ({ ...level, data: new Uint8Array(level.data) }));
    frames.push(await toTexture(vtf, levels, runJob));
  }
  return frames;
}

/** A flat texture is put on all six faces. */
export async function readCube(source: ByteSource): Promise<CubeStrip> {
  const vtf = await readVtf(source);
  const level = vtf.levels.findIndex(({ width, height }) => Math.max(width, height) <= GREATEST_CUBE_SIDE);
  const { dxt, toRgba } = VTF_FORMATS[vtf.formatId];
  const side = Math.min(vtf.levels.at(level)!.width, GREATEST_CUBE_SIDE);
  const data = new Uint8Array(side * side * 24);
  for (let face = 0; face < 6; face++) {
    const stored = vtf.levelsOf(0, face % vtf.faces).at(level)!;
    data.set(resample(dxt ? decodeDxt(dxt, stored) : toRgba(stored), side, side), face * side * side * 4);
  }
  return { format: 'rgba8', levels: [{ width: side, height: side * 6, data }], clampU: true, clampV: true };
}
