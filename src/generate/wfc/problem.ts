import type { Seed } from '../seed.ts';
import type { Grid } from './grid.ts';
import type { TileRules } from './tile-rules.ts';

/** Cells that must hold one of some tiles. */
export interface Pin {
  cells: readonly number[];
  tiles: readonly number[];
  /** What a message calls it. */
  label?: string;
}

/** A limit on how many cells hold any of some tiles. */
export interface Count {
  tiles: readonly number[];
  min?: number;
  max?: number;
  /** The first `min` are placed before all else, at random, and by the bias. Without it they bunch where solving ends. */
  spread?: boolean;
  label?: string;
}

/** Soft steering. It never breaks a rule. */
export interface Bias {
  /** By cell, 1 or more: a cell's entropy is divided by it, so important cells are decided first. */
  importance?: ArrayLike<number>;
  /** By tile, and then by cell: what its weight is multiplied by. Tiles may share an array, or have none. */
  factors?: readonly (ArrayLike<number> | undefined)[];
}

export interface Problem extends Grid {
  rules: TileRules;
  seed?: Seed;
  pins?: readonly Pin[];
  counts?: readonly Count[];
  /** The cells that hold any of these tiles must all be joined, side to side. */
  connected?: readonly number[];
  /** Only this many floors, from the lowest, count for that. */
  connectedFloors?: number;
  bias?: Bias;
  /** By cell, a tile to start with, or −1. Unlike a pin, it gives way where it must. */
  keep?: ArrayLike<number>;
  /** Which cell is decided next: the one of least entropy, with the fewest tiles left, or the first. */
  order?: 'entropy' | 'fewest' | 'scanline';
  /** The search gives up after looking at each cell about this many times. */
  effort?: number;
}
