import type { Rgb } from '../core/color.ts';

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
