import type { TextureFormat, TextureLevel } from './surface.ts';

export type DxtFormat = Exclude<TextureFormat, 'rgba8'>;

/** The bytes that one level of a texture takes. */
export function dxtBytes(format: DxtFormat, width: number, height: number): number {
  return Math.ceil(width / 4) * Math.ceil(height / 4) * (format === 'dxt1' ? 8 : 16);
}

const _palette = new Uint8Array(16);
const _colors = new Uint32Array(_palette.buffer);
const _alphaSteps = new Uint8Array(8);
const _alphas = new Uint8Array(16);

function expand565(at: number, color: number): void {
  const red = color >> 11;
  const green = (color >> 5) & 63;
  const blue = color & 31;
  _palette[at] = (red << 3) | (red >> 2);
  _palette[at + 1] = (green << 2) | (green >> 4);
  _palette[at + 2] = (blue << 3) | (blue >> 2);
  _palette[at + 3] = 255;
}

function readPalette(data: Uint8Array, at: number, mayBeClear: boolean): void {
  const first = data[at] | (data[at + 1] << 8);
  const second = data[at + 2] | (data[at + 3] << 8);
  const hasClear = mayBeClear && first <= second;
  expand565(0, first);
  expand565(4, second);
  for (let channel = 0; channel < 4; channel++) {
    const a = _palette[channel];
    const b = _palette[4 + channel];
    _palette[8 + channel] = hasClear ? (a + b + 1) >> 1 : (2 * a + b + 1) / 3;
    _palette[12 + channel] = hasClear ? 0 : (a + 2 * b + 1) / 3;
  }
}

function readListedAlphas(data: Uint8Array, at: number): void {
  for (let texel = 0; texel < 16; texel++) _alphas[texel] = ((data[at + (texel >> 1)] >> ((texel & 1) * 4)) & 15) * 17;
}

function readSteppedAlphas(data: Uint8Array, at: number): void {
  const first = data[at];
  const second = data[at + 1];
  const steps = first > second ? 7 : 5;
  _alphaSteps[0] = first;
  _alphaSteps[1] = second;
  _alphaSteps[6] = 0;
  _alphaSteps[7] = 255;
  for (let step = 1; step < steps; step++)
    _alphaSteps[step + 1] = (first * (steps - step) + second * step) / steps + 0.5;
  for (let half = 0; half < 2; half++) {
    const from = at + 2 + half * 3;
    const bits = data[from] | (data[from + 1] << 8) | (data[from + 2] << 16);
    for (let texel = 0; texel < 8; texel++) _alphas[half * 8 + texel] = _alphaSteps[(bits >> (texel * 3)) & 7];
  }
}

/** The same picture as `rgba8`, for GPUs that cannot take it as it is. */
export function decodeDxt(format: DxtFormat, { width, height, data }: TextureLevel): TextureLevel {
  const pixels = new Uint8Array(width * height * 4);
  const words = new Uint32Array(pixels.buffer);
  const hasAlphaBlock = format !== 'dxt1';
  const readAlphas = format === 'dxt3' ? readListedAlphas : readSteppedAlphas;
  let at = 0;
  for (let top = 0; top < height; top += 4) {
    const rows = Math.min(4, height - top);
    for (let left = 0; left < width; left += 4) {
      const columns = Math.min(4, width - left);
      if (hasAlphaBlock) {
        readAlphas(data, at);
        at += 8;
      }
      readPalette(data, at, !hasAlphaBlock);
      for (let row = 0; row < rows; row++) {
        const choices = data[at + 4 + row];
        const first = (top + row) * width + left;
        for (let column = 0; column < columns; column++) {
          words[first + column] = _colors[(choices >> (column * 2)) & 3];
          if (hasAlphaBlock) pixels[(first + column) * 4 + 3] = _alphas[row * 4 + column];
        }
      }
      at += 8;
    }
  }
  return { width, height, data: pixels };
}
