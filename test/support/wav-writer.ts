import { pack } from './zip-writer.ts';

export function wavFile(chunks) {
  const parts = Object.entries(chunks).flatMap(([tag, bytes]) => [Buffer.from(tag), pack('i', bytes.length), bytes]);
  const body = Buffer.concat([Buffer.from('WAVE'), ...parts]);
  return Buffer.concat([Buffer.from('RIFF'), pack('i', body.length), body]);
}

/** One channel of 16 bits. */
export function writeWav(samples, { rate = 22050, loopFrame = -1 } = {}) {
  return wavFile({
    'fmt ': pack('hh ii hh', 1, 1, rate, rate * 2, 2, 16),
    ...(loopFrame >= 0 && { 'cue ': pack('iiiiiii', 1, 1, 0, 0, 0, 0, loopFrame) }),
    data: Buffer.from(Int16Array.from(samples, (sample) => Math.min(sample * 32768, 32767)).buffer),
  });
}
