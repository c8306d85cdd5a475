// The keys of a shape file, beyond those that fields.ts gives.
import { MODIFIER_FIELDS, PRIMITIVE_FIELDS } from '../fields.ts';
import type { JoinNode } from '../tree.ts';

export const JOINS: Record<string, JoinNode['kind']> = {
  union: 'union',
  subtract: 'subtract',
  intersect: 'intersect',
  smoothUnion: 'union',
  smoothSubtract: 'subtract',
  smoothIntersect: 'intersect',
};

/** A node has exactly one of these. `shape` holds another node, for acting on it in another order. */
export const BODIES = [...Object.keys(PRIMITIVE_FIELDS), ...Object.keys(JOINS), 'shape'];
export const MODIFIERS = Object.keys(MODIFIER_FIELDS) as (keyof typeof MODIFIER_FIELDS)[];

/** What files call the things that the tree calls otherwise. */
export const writtenAs = (key: string) => (key === 'translate' ? 'at' : key === 'map' ? 'file' : key);

/** Other usual words, in lower case. Each counts only where the key that it stands for is expected. */
export const SYNONYMS: Record<string, readonly string[]> = {
  at: ['translate', 'position'],
  rotate: ['rotation'],
  color: ['colour'],
  noise: ['displace'],
  shape: ['of'],
  of: ['shape', 'shapes', 'children'],
  box: ['cube'],
  roundBox: ['roundedbox'],
  subtract: ['difference', 'subtraction'],
  intersect: ['intersection'],
  smoothSubtract: ['smoothdifference', 'smoothsubtraction'],
  smoothIntersect: ['smoothintersection'],
  parameters: ['params'],
  value: ['default'],
  parameter: ['param'],
  radius: ['major', 'majorradius'],
  tube: ['minor', 'minorradius', 'tuberadius'],
  amplitude: ['amount'],
  rate: ['amount', 'angle'],
  spacing: ['period'],
  file: ['image'],
};
