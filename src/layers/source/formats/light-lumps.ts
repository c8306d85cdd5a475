import type { Rgb } from '../../../core/color.ts';
import { powerOfTwo } from '../../../core/math.ts';
import type { Triple } from '../../../core/vec3.ts';
import { viewOf } from './bytes.ts';
import { checkRun, countRecords, type Lump, type Lumps, readRecords } from './lump.ts';
import { leafBytes } from './tree-lumps.ts';

/** 2 to the power of a colour's exponent, by the exponent's unsigned byte. */
export const EXPONENT_SCALES = Float64Array.from({ length: 256 }, (_, byte) => powerOfTwo((byte << 24) >> 24));

export const LightType = { Surface: 0, Point: 1, Spot: 2, Sun: 3, SkyAmbient: 5 } as const;

/** A light as compiled, in Source's space. */
export interface WorldLight {
  type: number;
  origin: Triple;
  intensity: Rgb;
  /** The way the light travels. */
  normal: Triple;
  style: number;
  innerCosine: number;
  outerCosine: number;
  exponent: number;
  /** Its reach; 0 for no limit. */
  radius: number;
  /** Constant, linear and quadratic. */
  attenuation: Triple;
  isInAmbientCubes: boolean;
}

function floatAt(view: DataView, at: number): number {
  const value = view.getFloat32(at, true);
  return Number.isFinite(value) ? value : 0;
}

function tripleAt(view: DataView, at: number): Triple {
  return [floatAt(view, at), floatAt(view, at + 4), floatAt(view, at + 8)];
}

export function readWorldLights(lump: Lump): WorldLight[] {
  const shift = lump.version === 0 ? 0 : 12;
  return readRecords(lump, 88 + shift, (view, at) => ({
    origin: tripleAt(view, at),
    intensity: tripleAt(view, at + 12),
    normal: tripleAt(view, at + 24),
    type: view.getInt32(at + shift + 40, true),
    style: view.getInt32(at + shift + 44, true),
    innerCosine: floatAt(view, at + shift + 48),
    outerCosine: floatAt(view, at + shift + 52),
    exponent: floatAt(view, at + shift + 56),
    radius: floatAt(view, at + shift + 60),
    attenuation: tripleAt(view, at + shift + 64),
    isInAmbientCubes: (view.getInt32(at + shift + 76, true) & 1) !== 0,
  }));
}

export const AMBIENT_SAMPLE_BYTES = 28;
const CUBE_BYTES = 24;

/** The bounced light in each leaf, whichever of the three layouts the map has. */
export interface AmbientCubes {
  /** Two per leaf: how many samples it has, and the first. */
  runs: Uint32Array;
  /** Each has six colours (+X, −X, +Y, −Y, +Z, −Z; r, g, b, exponent), then its place from 0 to 255 across the leaf. */
  samples: Uint8Array;
}

export const AMBIENT_LUMPS = ['leafs', 'ambientindex', 'ambient'] as const;

export function readAmbientCubes({ leafs, ambientindex, ambient }: Lumps<typeof AMBIENT_LUMPS>): AmbientCubes {
  const stride = leafBytes(leafs);
  const leafCount = countRecords(leafs, stride);
  const runs = new Uint32Array(leafCount * 2);

  if (leafs.version !== 0 && ambientindex.bytes.length > 0) {
    const sampleCount = countRecords(ambient, AMBIENT_SAMPLE_BYTES);
    const index = viewOf(ambientindex.bytes);
    const listed = Math.min(leafCount, countRecords(ambientindex, 4));
    for (let leaf = 0; leaf < listed; leaf++) {
      runs[leaf * 2] = index.getUint16(leaf * 4, true);
      runs[leaf * 2 + 1] = index.getUint16(leaf * 4 + 2, true);
      checkRun(ambientindex, runs[leaf * 2 + 1], runs[leaf * 2], sampleCount, 'samples');
    }
    return { runs, samples: ambient.bytes };
  }

  // One cube per leaf: inside the leaf's own record, or in a lump beside it.
  const [bytes, first, step] = leafs.version === 0 ? [leafs.bytes, 30, stride] : [ambient.bytes, 0, CUBE_BYTES];
  const count = Math.min(leafCount, Math.floor(bytes.length / step));
  const samples = new Uint8Array(count * AMBIENT_SAMPLE_BYTES).fill(128);
  for (let leaf = 0; leaf < count; leaf++) {
    runs[leaf * 2] = 1;
    runs[leaf * 2 + 1] = leaf;
    for (let at = 0; at < CUBE_BYTES; at++) samples[leaf * AMBIENT_SAMPLE_BYTES + at] = bytes[first + leaf * step + at];
  }
  return { runs, samples };
}
