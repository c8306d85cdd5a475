import { BUILT } from './built.ts';
import { GROUND } from './ground.ts';
import { GROWTH } from './growth.ts';
import type { Painter } from './tile.ts';

export const BUILT_IN_PICTURES: ReadonlyMap<string, Painter> = new Map(
  Object.entries({ ...GROUND, ...BUILT, ...GROWTH }),
);

/** Before a built-in picture's name, this asks for it in light greys, which take any `color`. */
export const PALE = /^pale_/;

export const isPictureFile = (name: string): boolean => /\.(png|jpe?g)$/i.test(name.trim());
