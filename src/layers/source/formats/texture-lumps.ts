import type { Rgb } from '../../../core/color.ts';
import { normalizePath } from '../../../core/files.ts';
import { clamp } from '../../../core/math.ts';
import { textAt, viewOf } from './bytes.ts';
import { checkIndex, countRecords, damaged, type Lumps, readRecords } from './lump.ts';

export const TEXTURE_LUMPS = ['texinfo', 'texdata', 'stringtable', 'stringdata'] as const;

export const SurfaceFlag = {
  /** Either kind of sky. */
  Sky: 0x6,
  Water: 0x8,
  Translucent: 0x10,
  /** Trigger, nodraw, hint or skip. */
  Hidden: 0x3c0,
  NoLight: 0x400,
  Bumped: 0x800,
  NoDecals: 0x2000,
} as const;

/** A material as the compiler saw it. */
export interface Texdata {
  /** Normalised, without `materials/` or `.vmt`. */
  name: string;
  /** The texture's mean colour. */
  reflectivity: Rgb;
  width: number;
  height: number;
}

export const TEXINFO_FLOATS = 18;

export interface Textures {
  texdata: Texdata[];
  /** `TEXINFO_FLOATS` per texinfo. The first 16 are the axes s and t of the texture, then the lightmap's: x, y, z, offset. */
  axes: Float32Array;
  /** Per texinfo. */
  flags: Int32Array;
  /** Per texinfo, an index into `texdata`, or −1. */
  texdataOf: Int32Array;
}

const LONGEST_NAME = 512;

const shareAt = (view: DataView, at: number) => clamp(view.getFloat32(at, true) || 0, 0, 1);

export function readTextures(lumps: Lumps<typeof TEXTURE_LUMPS>): Textures {
  const { stringtable, stringdata, texinfo } = lumps;
  const names = readRecords(stringtable, 4, (view, at) => {
    const offset = checkIndex(stringtable, view.getInt32(at, true), stringdata.bytes.length, 'name byte');
    return normalizePath(textAt(stringdata.bytes.subarray(offset, offset + LONGEST_NAME), 0));
  });
  const texdata = readRecords(lumps.texdata, 32, (view, at): Texdata => {
    return {
      name: names[checkIndex(lumps.texdata, view.getInt32(at + 12, true), names.length, 'name')],
      reflectivity: [shareAt(view, at), shareAt(view, at + 4), shareAt(view, at + 8)],
      width: Math.max(1, view.getInt32(at + 16, true)),
      height: Math.max(1, view.getInt32(at + 20, true)),
    };
  });
  if (texdata.length >= 0xffff) throw damaged(lumps.texdata, `It lists ${texdata.length} materials.`);

  const count = countRecords(texinfo, TEXINFO_FLOATS * 4);
  const view = viewOf(texinfo.bytes);
  const flags = new Int32Array(count);
  const texdataOf = new Int32Array(count);
  for (let index = 0; index < count; index++) {
    flags[index] = view.getInt32(index * 72 + 64, true);
    const chosen = view.getInt32(index * 72 + 68, true);
    texdataOf[index] = chosen === -1 ? -1 : checkIndex(texinfo, chosen, texdata.length, 'texdata');
  }
  return { texdata, axes: new Float32Array(texinfo.bytes.buffer, 0, count * TEXINFO_FLOATS), flags, texdataOf };
}
