// WAV files are read here and not by the browser, which knows neither ADPCM nor loop points.

export interface Recording {
  sampleRate: number;
  channels: Float32Array<ArrayBuffer>[];
  /** Seconds into it that a loop returns to, if it has such a mark. */
  loopStart?: number;
}

const Format = { Pcm: 1, Adpcm: 2, Float: 3, Extensible: 0xfffe } as const;
/** In 256ths: how ADPCM's step changes after each code. */
const STEP_SCALES = [230, 230, 230, 230, 307, 409, 512, 614, 768, 614, 512, 409, 307, 230, 230, 230];

const tagAt = (view: DataView, at: number) => String.fromCharCode(...[0, 1, 2, 3].map((n) => view.getUint8(at + n)));

function readChunks(view: DataView): Map<string, DataView> {
  const chunks = new Map<string, DataView>();
  for (let at = 12; at + 8 <= view.byteLength; ) {
    const size = Math.min(view.getUint32(at + 4, true), view.byteLength - at - 8);
    chunks.set(tagAt(view, at), new DataView(view.buffer, view.byteOffset + at + 8, size));
    at += 8 + size + (size & 1);
  }
  return chunks;
}

function decodePlain(data: DataView, count: number, bits: number, isFloat: boolean): Recording['channels'] | undefined {
  const readers: Record<number, (at: number) => number> = {
    8: (at) => (data.getUint8(at) - 128) / 128,
    16: (at) => data.getInt16(at, true) / 32768,
    24: (at) => data.getInt16(at + 1, true) / 32768,
    32: (at) => (isFloat ? data.getFloat32(at, true) || 0 : data.getInt32(at, true) / 2147483648),
  };
  const read = readers[bits];
  if (!read) return undefined;
  const frames = Math.floor(data.byteLength / (count * (bits / 8)));
  return Array.from({ length: count }, (_, channel) =>
    new Float32Array(frames).map((_, frame) => read((frame * count + channel) * (bits / 8))),
  );
}

/** Each block starts with, per channel: a predictor's number, a step, and its second and first samples. */
function decodeAdpcm(data: DataView, format: DataView, count: number): Recording['channels'] | undefined {
  const blockSize = format.getUint16(12, true);
  const framesIn = (bytes: number) => (bytes < 7 * count ? 0 : 2 + Math.floor(((bytes - 7 * count) * 2) / count));
  if (framesIn(blockSize) === 0) return undefined;
  const frames = Math.floor(data.byteLength / blockSize) * framesIn(blockSize) + framesIn(data.byteLength % blockSize);
  return Array.from({ length: count }, (_, channel) => {
    const samples = new Float32Array(frames);
    for (let at = 0, frame = 0; frame < frames; at += blockSize) {
      const weights = 22 + 4 * data.getUint8(at + channel);
      const [newWeight, oldWeight] = [format.getInt16(weights, true), format.getInt16(weights + 2, true)];
      let [step, newer, older] = [1, 3, 5].map((place) => data.getInt16(at + place * count + channel * 2, true));
      const end = Math.min(frames, frame + framesIn(blockSize));
      samples[frame++] = older / 32768;
      samples[frame++] = newer / 32768;
      for (let nibble = channel; frame < end; nibble += count) {
        const code = (data.getUint8(at + 7 * count + (nibble >> 1)) >> (nibble & 1 ? 0 : 4)) & 15;
        const sample = ((newer * newWeight + older * oldWeight) >> 8) + (code < 8 ? code : code - 16) * step;
        older = newer;
        newer = Math.max(-32768, Math.min(sample, 32767));
        step = Math.max(16, Math.min((step * STEP_SCALES[code]) >> 8, 1 << 20));
        samples[frame++] = newer / 32768;
      }
    }
    return samples;
  });
}

function readLoopFrame(chunks: Map<string, DataView>): number | undefined {
  const [cue, sampler] = [chunks.get('cue '), chunks.get('smpl')];
  if (cue && cue.byteLength >= 28) return cue.getUint32(24, true);
  return sampler && sampler.byteLength >= 60 ? sampler.getUint32(44, true) : undefined;
}

/** Undefined for what is no WAV file, is damaged, or has an encoding that is not known here. */
export function decodeWav(bytes: Uint8Array): Recording | undefined {
  try {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    if (tagAt(view, 0) !== 'RIFF') return undefined;
    const chunks = readChunks(view);
    const [format, data] = [chunks.get('fmt '), chunks.get('data')];
    if (!format || !data) return undefined;
    const kind = format.getUint16(format.getUint16(0, true) === Format.Extensible ? 24 : 0, true);
    const [count, sampleRate, bits] = [
      format.getUint16(2, true),
      format.getUint32(4, true),
      format.getUint16(14, true),
    ];
    if (count < 1 || count > 8 || sampleRate < 3000 || sampleRate > 192_000) return undefined;
    const channels =
      kind === Format.Adpcm
        ? decodeAdpcm(data, format, count)
        : (kind === Format.Pcm || kind === Format.Float) && decodePlain(data, count, bits, kind === Format.Float);
    if (!channels || channels[0].length === 0) return undefined;
    const loop = readLoopFrame(chunks);
    return {
      sampleRate,
      channels,
      loopStart: loop === undefined ? undefined : (loop % channels[0].length) / sampleRate,
    };
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
