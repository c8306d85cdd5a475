import { type DxtFormat, decodeDxt, dxtBytes } from '../../../assets/dxt.ts';
import type { TextureLevel } from '../../../assets/surface.ts';
import { linearToSrgb } from '../../../core/color.ts';
import { clamp, powerOfTwo } from '../../../core/math.ts';
import { viewOf } from './bytes.ts';

export interface VtfFormat {
  name: string;
  /** Set if a GPU can take the data as it is. */
  dxt?: DxtFormat;
  bytes(width: number, height: number): number;
  toRgba(level: TextureLevel): TextureLevel;
}

type Convert = (data: Uint8Array, pixels: Uint8ClampedArray) => void;

function plain(name: string, pixelBytes: number, convert: Convert): VtfFormat {
  return {
    name,
    bytes: (width, height) => width * height * pixelBytes,
    toRgba({ width, height, data }) {
      const pixels = new Uint8ClampedArray(width * height * 4).fill(255);
      convert(data, pixels);
      return { width, height, data: new Uint8Array(pixels.buffer) };
    },
  };
}

function compressed(name: string, dxt: DxtFormat): VtfFormat {
  return {
    name,
    dxt,
    bytes: (width, height) => dxtBytes(dxt, width, height),
    toRgba: (level) => decodeDxt(dxt, level),
  };
}

/** `order` names each byte: a channel, `i` for all three colours, or `x` for none. */
function copyBytes(order: string): Convert {
  return (data, pixels) => {
    for (const [channel, letter] of [...'rgba'].entries()) {
      const first = order.indexOf(letter !== 'a' && order.includes('i') ? 'i' : letter);
      if (first < 0 && letter === 'a') continue;
      for (let to = channel, from = first; to < pixels.length; to += 4, from += order.length) {
        pixels[to] = first < 0 ? 0 : data[from];
      }
    }
  };
}

function byBytes(name: string, order: string): VtfFormat {
  return plain(name, order.length, copyBytes(order));
}

/** Pure blue is clear. */
function blueScreen(name: string, order: string): VtfFormat {
  return plain(name, 3, (data, pixels) => {
    copyBytes(order)(data, pixels);
    for (let at = 0; at < pixels.length; at += 4) {
      if (pixels[at] === 0 && pixels[at + 1] === 0 && pixels[at + 2] === 255) pixels.fill(0, at, at + 4);
    }
  });
}

/** Sixteen bits a pixel; `order` and `widths` run from the lowest bits. */
function byBits(name: string, order: string, widths: readonly number[]): VtfFormat {
  return plain(name, 2, (data, pixels) => {
    let shift = 0;
    for (const [field, letter] of [...order].entries()) {
      const greatest = (1 << widths[field]) - 1;
      for (let to = 'rgba'.indexOf(letter), from = 0; to < pixels.length; to += 4, from += 2) {
        pixels[to] = ((((data[from] | (data[from + 1] << 8)) >> shift) & greatest) * 255) / greatest;
      }
      shift += widths[field];
    }
  });
}

function halfToFloat(half: number): number {
  const exponent = (half >> 10) & 31;
  const size = exponent === 0 ? (half & 1023) * powerOfTwo(-24) : ((half & 1023) + 1024) * powerOfTwo(exponent - 25);
  return half & 0x8000 ? -size : size;
}

/** Four channels of 16 bits, in linear light. What is brighter than white is cut off. */
function byWords(name: string, toLight: (word: number) => number, toAlpha: (word: number) => number): VtfFormat {
  let encoded: Uint8ClampedArray | undefined;
  return plain(name, 8, (data, pixels) => {
    encoded ??= Uint8ClampedArray.from(
      { length: 0x10000 },
      (_, word) => 255 * linearToSrgb(clamp(toLight(word), 0, 1)),
    );
    const view = viewOf(data);
    for (let at = 0; at < pixels.length; at++) {
      const word = view.getUint16(at * 2, true);
      pixels[at] = at % 4 === 3 ? 255 * toAlpha(word) : encoded[word];
    }
  });
}

/** By the number in a file's header. */
export const VTF_FORMATS: readonly VtfFormat[] = [
  byBytes('RGBA8888', 'rgba'),
  byBytes('ABGR8888', 'abgr'),
  byBytes('RGB888', 'rgb'),
  byBytes('BGR888', 'bgr'),
  byBits('RGB565', 'rgb', [5, 6, 5]),
  byBytes('I8', 'i'),
  byBytes('IA88', 'ia'),
  // No file holds a palette, so the indices are shown as grey.
  byBytes('P8', 'i'),
  byBytes('A8', 'a'),
  blueScreen('RGB888_BLUESCREEN', 'rgb'),
  blueScreen('BGR888_BLUESCREEN', 'bgr'),
  byBytes('ARGB8888', 'argb'),
  byBytes('BGRA8888', 'bgra'),
  compressed('DXT1', 'dxt1'),
  compressed('DXT3', 'dxt3'),
  compressed('DXT5', 'dxt5'),
  byBytes('BGRX8888', 'bgrx'),
  byBits('BGR565', 'bgr', [5, 6, 5]),
  byBits('BGRX5551', 'bgr', [5, 5, 5]),
  byBits('BGRA4444', 'bgra', [4, 4, 4, 4]),
  compressed('DXT1_ONEBITALPHA', 'dxt1'),
  byBits('BGRA5551', 'bgra', [5, 5, 5, 1]),
  byBytes('UV88', 'rg'),
  byBytes('UVWQ8888', 'rgba'),
  byWords('RGBA16161616F', halfToFloat, halfToFloat),
  // Fixed point, with white at 4096.
  byWords(
    'RGBA16161616',
    (word) => word / 4096,
    (word) => word / 0xffff,
  ),
  byBytes('UVLX8888', 'rgbx'),
];
