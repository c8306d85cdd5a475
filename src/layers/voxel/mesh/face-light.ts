import { createPaddedLight, type LightFiller } from '../light/padded-light.ts';

/** Of the chunk being meshed. */
export const chunkLight = createPaddedLight();

/** As `WantedRows`, but only the rows that have the faces. */
const _faced = new Int32Array(96);
const _wanted = new Int32Array(96);

/** Notes the cells of a row, Y × 32 + Z, that may have faces. */
export function wantLight(line: number, cells: number): void {
  const y = line >> 5;
  _faced[y] |= (cells & 1) << line;
  _faced[y | 32] |= ((cells | (0 - cells)) >>> 31) << line;
  _faced[y | 64] |= (cells >>> 31) << line;
}

/** Fetches the light around the cells noted since the last call. Most of a chunk is far from any face. */
export function fetchLight(fill: LightFiller): void {
  for (let at = 0; at < 96; at++) {
    const rows = _faced[at] | _faced[at & 31 ? at - 1 : at] | _faced[~at & 31 ? at + 1 : at];
    _wanted[at] = rows | (rows << 1) | (rows >>> 1);
  }
  _faced.fill(0);
  fill(chunkLight, _wanted);
}
