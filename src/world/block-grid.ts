import type { Model } from '../assets/model.ts';
import type { Rgb } from '../core/color.ts';
import type { ByteSource } from '../core/files.ts';
import type { Triple } from '../core/vec3.ts';

export type BlockShape = 'none' | 'cube' | 'slab' | 'stairs' | 'plant' | 'liquid';

/** One thing that a cell can hold. Each way of turning a block is a type of its own. */
export interface BlockType {
  /** Such as `air`, `stone`, `brick_stairs[east,top]`, `water[3]` or `#e8743b`. Saves and commands use it. */
  readonly name: string;
  /** The name without its brackets. */
  readonly family: string;
  readonly shape: BlockShape;
  /** What is solid of it: the least x, y, z, then the greatest, from 0 to 1. */
  readonly boxes: readonly (readonly number[])[];
  readonly material: string;
  readonly breakable: boolean;
  /** Multiplies its pictures. */
  readonly color: Rgb;
}

/** A cell, and the name of its block. */
export type BlockCell = readonly [x: number, y: number, z: number, name: string];

/** Blocks in one prop, and along each of its sides. */
export const MOST_PROP_BLOCKS = 512;
export const MOST_PROP_SIDE = 32;

/** A build from a file. It fills the box from (0, 0, 0) to `size`. */
export interface BlockStructure {
  readonly size: Triple;
  readonly count: number;
  /** The names that nothing was near to, each with its number of cells. */
  readonly unknown: Readonly<Record<string, number>>;
}

/**
 * A layer of metre cubes, as tools see it. Cell (x, y, z) spans from that point to one more on each axis, in the
 * layer's own coordinates. Blocks are named, and never numbered, outside the layer.
 */
export interface BlockGrid {
  /** The families that a menu offers. */
  readonly families: readonly string[];
  /** Any letter case. Throws an `InputError` with the likely name if there is no such block. */
  type(name: string): BlockType;
  get(x: number, y: number, z: number): BlockType;
  /** False if the cell lies beyond the layer's height or the coordinate limit. */
  set(x: number, y: number, z: number, name: string): boolean;

  /**
   * The blocks that touch that one, face to face, however indirectly. From a block that somebody built, terrain is
   * left out. Throws `InputError` if they are too many for a prop.
   */
  joined(cell: Triple): BlockCell[];
  /** The name of the model made of those cells, whose least corner is the origin. */
  modelName(cells: readonly BlockCell[]): string;
  /** Undefined for a name that did not come from `modelName`. */
  model(name: string): Model | undefined;

  readStructure(source: ByteSource): Promise<BlockStructure>;
  /** Each of its blocks after quarter turns to the left, which leave its least corner at the origin. */
  visitStructure(structure: BlockStructure, turns: number, each: (...cell: BlockCell) => void): void;
  /** The bytes of a file with the blocks from one corner cell to the other. */
  writeFile(a: Triple, b: Triple, format: 'vox' | 'schem'): Promise<Uint8Array>;
}

/** In the order of a turn to the left. Stairs face the side on which they are tall, and north is −Z. */
export const FACINGS = ['north', 'west', 'south', 'east'];

/** Takes a name as people type it. `north` and `bottom` go without saying, so they are dropped. */
export function splitBlockName(name: string): { family: string; words: string[] } {
  const [family, inside = ''] = name
    .toLowerCase()
    .replace(/\s|\]$/g, '')
    .split('[');
  return { family, words: inside.split(',').filter((word) => !['', 'north', 'bottom'].includes(word)) };
}

export function joinBlockName(family: string, words: readonly string[]): string {
  const rank = (word: string) => (word === 'top' ? 2 : FACINGS.includes(word) ? 1 : 0);
  const said = words.filter((word) => word !== 'north').sort((a, b) => rank(a) - rank(b));
  return said.length > 0 ? `${family}[${said.join()}]` : family;
}

/** The name of a block after quarter turns to the left, about Y. */
export function turnedBlock({ name, shape }: BlockType, turns: number): string {
  if (shape !== 'stairs') return name;
  const { family, words } = splitBlockName(name);
  const facing = FACINGS.indexOf(words.find((word) => FACINGS.includes(word)) ?? 'north');
  return joinBlockName(family, [...words.filter((word) => !FACINGS.includes(word)), FACINGS[(facing + turns) & 3]]);
}
