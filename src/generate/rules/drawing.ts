import { InputError } from '../../core/errors.ts';
import type { TileType } from './rules-schema.ts';

/** In a drawing, `?` leaves the cell to the generator, and a space is no part of the piece. */
export const ANY = -1;
export const OUTSIDE = -2;

/** A piece of a level. Each value is a place in the rules' types, `ANY` or `OUTSIDE`. */
export interface Drawing {
  width: number;
  height: number;
  values: number[];
}

/** Rows without the blank lines around them, the indent that they share, or spaces at their ends. */
export function rowsOf(text: string): string[] {
  const rows = text
    .replace(/^\s*\n|\s+$/g, '')
    .split('\n')
    .map((row) => row.trimEnd());
  const indent = rows.reduce((least, row) => Math.min(least, row.search(/\S|$/)), Infinity);
  return rows.map((row) => row.slice(indent));
}

/** `spare` lists what else than tiles it may hold: `?`, and a space. */
export function readDrawing(text: string, types: readonly TileType[], spare = ''): Drawing {
  const rows = rowsOf(text);
  const width = rows.reduce((most, { length }) => Math.max(most, length), 0);
  if (width === 0 || width * rows.length > text.length * 16)
    throw new InputError('This is no drawing. Write "|", and then one row to a line.');
  const byChar = new Map(types.map(({ char }, index) => [char, index]));
  const values = rows.flatMap((row, y) => {
    if (row.length < width && !spare.includes(' '))
      throw new InputError(`Row ${y + 1} has ${row.length} cells, but the longest has ${width}.`);
    return row
      .padEnd(width)
      .split('')
      .map((char, x) => {
        const value = byChar.get(char) ?? (spare.includes(char) ? (char === '?' ? ANY : OUTSIDE) : undefined);
        if (value !== undefined) return value;
        const advice =
          char === ' ' ? 'Write "|" before the rows, to keep their lines apart.' : 'Give a tile that "char".';
        throw new InputError(`Row ${y + 1}, column ${x + 1}: no tile is "${char}". ${advice}`);
      });
  });
  return { width, height: rows.length, values };
}

function remap(
  { width: oldWidth, values }: Drawing,
  width: number,
  height: number,
  from: (x: number, y: number) => [number, number],
): Drawing {
  const valueAt = ([x, y]: [number, number]) => values[y * oldWidth + x];
  return { width, height, values: Array.from(values, (_, at) => valueAt(from(at % width, Math.floor(at / width)))) };
}

export const mirrorDrawing = (drawing: Drawing) =>
  remap(drawing, drawing.width, drawing.height, (x, y) => [drawing.width - 1 - x, y]);
export const turnDrawing = (drawing: Drawing) =>
  remap(drawing, drawing.height, drawing.width, (x, y) => [drawing.width - 1 - y, x]);
