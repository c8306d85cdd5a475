import { InputError } from '../../core/errors.ts';
import type { Random } from '../../core/random.ts';
import type { Level, Marker, TileType } from '../level.ts';
import type { Fields } from '../paint.ts';
import type { Candidate } from '../radars.ts';

/** What a generator makes: walls and floors, before the level is checked and furnished. */
export interface Layout extends Pick<Candidate, 'width' | 'height' | 'rooms' | 'track'>, Pick<Level, 'memory'> {
  cells: Uint16Array;
  floors?: Uint16Array[];
  markers: Marker[];
  /** Its tiles obey rules that any change might break, and its entry, exit and story already lie in their paint. */
  isFinal?: boolean;
}

export interface LayoutRequest {
  random: Random;
  size?: readonly number[];
  /** The paint for a level of that size. */
  fieldsFor(width: number, height: number): Fields;
  pins: readonly { x: number; y: number; type: number }[];
  /** An earlier level to stay like, apart from the cells marked 1 in `redo`. */
  keep?: { level: Level; redo: Uint8Array };
}

/** How far a level has come: each cell's place in the types or −1, and how many tiles it may still hold. */
export interface Sketch {
  width: number;
  height: number;
  cells: Int32Array;
  options: Uint16Array;
}

/** A candidate came to nothing, but another might not. */
export class DeadEnd extends Error {}

/** It yields a way to look at its work after each step. */
export type LayoutMaker = (request: LayoutRequest) => Generator<() => Sketch, Layout>;

export function markerAt(kind: string, cell: number, width: number): Marker {
  return { kind, x: cell % width, y: Math.floor(cell / width) };
}

/** The first plain tile of a form. */
export function typeWithForm(types: readonly TileType[], form: TileType['form']): number {
  const index = types.findIndex((type) => type.form === form && type.like === undefined && type.marker === undefined);
  if (index < 0) throw new InputError(`These rules need a tile with "form: ${form}" and no marker.`);
  return index;
}

/** For a generator that works a piece at a time. */
export function sketchOf(width: number, height: number, cells: ArrayLike<number>): Sketch {
  return { width, height, cells: Int32Array.from(cells), options: new Uint16Array(width * height) };
}
