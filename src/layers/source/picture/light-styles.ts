import { type Entity, numberOf } from '../formats/entities.ts';

/** Our own rhythms for the twelve appearances that the editor offers, by their numbers. */
const PRESETS: Readonly<Record<number, string>> = {
  // Flickers.
  1: 'mnmomlmpnmmkomnmqmlnm',
  6: 'nomlnpmqnmolmnm',
  // Slow strong, gentle and slow pulses; the last never goes dark.
  2: 'aabcdefhikmoqrtuvwxyyzzzyyxwvutrqomkihfedcba',
  5: 'jjkllmnpqrtuvxyyzzyyxvutrqpnmllk',
  11: 'abcdefgijklnopqrrrqponlkjigfedcb',
  // Candles.
  3: 'mlmmkcbdmmlmabceglmmlmdbcfhm',
  7: 'mmlbacfjmmlmbaacmmmlbbamm',
  8: 'mlmcabmmlbadfmmmbcabhmmlmacegmm',
  // Fast and slow strobes, a failing tube, and light under water.
  4: 'ma',
  9: 'aaaaaaaazzzzzzzz',
  10: 'mmmamamaammmmmamaamamm',
  12: 'mmnnmlmnnnmmlm',
};

/** The presets, and the patterns of the lights that bring their own. */
export function readStylePatterns(entities: readonly Entity[]): Record<number, string> {
  const patterns = { ...PRESETS };
  for (const entity of entities) {
    if (!entity.classname.startsWith('light') || numberOf(entity, 'style') < 32) continue;
    // A named light has a style of its own, and the compiler moves the appearance that it had to "defaultstyle".
    const pattern =
      entity.values
        .get('pattern')
        ?.toLowerCase()
        .replace(/[^a-z]/g, '') || PRESETS[numberOf(entity, 'defaultstyle')];
    if (pattern) patterns[numberOf(entity, 'style')] = pattern;
  }
  return patterns;
}
