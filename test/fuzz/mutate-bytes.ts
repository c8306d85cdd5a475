// Damage to binary files and to text. `dice` is from test/support/seeded.ts.

export const below = (dice, count) => Math.floor(dice.between(0, count));

const WHOLE = [
  0,
  1,
  2,
  3,
  -1,
  -2,
  127,
  128,
  255,
  256,
  1000,
  4096,
  32767,
  32768,
  65535,
  65536,
  1e6,
  1e8,
  2 ** 31 - 1,
  2 ** 31,
];
const FLOATS = [Number.NaN, Infinity, -Infinity, 0, 1e-40, 1e-9, -1, 1e5, 1999999, -1999999, 1e12, 3e38, -3e38];

/** Counts, offsets and indices are small numbers that are not zero, so most changes are aimed at those. */
function placeIn(dice, bytes, [start, end], size, isBigEndian) {
  const slots = Math.floor((end - start) / size);
  const isAligned = dice.chance(0.8);
  let at = start;
  for (let tries = dice.chance(0.6) ? 8 : 1; tries > 0; tries--) {
    at = start + (isAligned ? size * below(dice, slots) : below(dice, end - start - size + 1));
    const value = isBigEndian ? bytes.readUIntBE(at, size) : bytes.readUIntLE(at, size);
    if (value > 0 && value <= bytes.length) break;
  }
  return at;
}

/** `regions` are `[start, end]`. Each is as likely to be hit as any other, however short. */
export function mutateBytes(dice, given, { regions = [], isBigEndian = false } = {}) {
  let bytes = Buffer.from(given);
  for (let left = dice.pick([1, 1, 1, 2, 3, 6]); left > 0; left--) {
    const choices = [[0, bytes.length], [0, Math.min(bytes.length, 96)], ...regions];
    const region = dice.pick(choices.filter(([start, end]) => end - start >= 4 && end <= bytes.length));
    if (!region) break;
    const size = dice.pick([1, 2, 4, 4, 4]);
    const place = (width = size) => placeIn(dice, bytes, region, width, isBigEndian);
    const read = (at) => (isBigEndian ? bytes.readUIntBE(at, size) : bytes.readUIntLE(at, size));
    const write = (at, value) =>
      bytes[isBigEndian ? 'writeUIntBE' : 'writeUIntLE']((value >>> 0) % 256 ** size, at, size);
    const [at, roll] = [place(), dice.between(0, 1)];
    if (roll < 0.35) write(at, dice.pick([...WHOLE, bytes.length, -at]));
    else if (roll < 0.5) write(at, read(at) + dice.pick([-16, -4, -2, -1, 1, 2, 4, 16]));
    else if (roll < 0.6) write(at, read(place()));
    else if (roll < 0.75)
      bytes.writeFloatLE(dice.pick(FLOATS), region[0] + 4 * below(dice, (region[1] - region[0]) >> 2));
    else if (roll < 0.9) bytes[region[0] + below(dice, region[1] - region[0])] ^= 1 << below(dice, 8);
    else if (roll < 0.94) bytes.fill(dice.pick([0, 255]), at, Math.min(at + below(dice, 64), bytes.length));
    else if (roll < 0.97) bytes = Buffer.concat([bytes.subarray(0, at), bytes.subarray(place(1))]);
    else bytes = bytes.subarray(0, at);
  }
  return bytes;
}

export const ODD_NUMBERS =
  '0 -0 1 -1 2 0.5 1e-9 1e-320 255 1000 65536 1999999 -1999999 2147483648 1e12 1e30 -1e308 1e999 NaN';
export const ODD_WORDS = [
  '',
  ' ',
  'constructor',
  '__proto__',
  'toString',
  'length',
  '..',
  '../x',
  '%',
  '*',
  '\0',
  '\ud800',
  'é'.repeat(300),
];

/** Changes one name everywhere, so that what refers to it still does, to one that every object has. */
export function renameWord(dice, text) {
  const word = dice.pick([...new Set(text.match(/(?<=")[a-z][\w-]*(?=")/gi) ?? text.match(/[a-z]\w+/gi))]);
  const name = dice.pick(['constructor', '__proto__', 'toString', 'valueOf', 'length']);
  return word ? text.replace(new RegExp(`(?<![\\w\\\\])${word}(?!\\w)(?<!true|false|null)`, 'g'), name) : text;
}

/** Swaps words and numbers for odd ones, or for others of the same text. */
export function mutateText(dice, given, words = []) {
  if (dice.chance(0.1)) return renameWord(dice, given);
  let text = given;
  for (let left = dice.pick([1, 1, 2, 3, 5]); left > 0; left--) {
    const tokens = [...text.matchAll(/-?\d[\d.]*|[\w$*!#./-]+/g)];
    const roll = dice.between(0, 1);
    if (tokens.length === 0) break;
    const { 0: token, index } = dice.pick(tokens);
    const put = (other) => text.slice(0, index) + other + text.slice(index + token.length);
    if (roll < 0.75) {
      const odd = /^-?\d/.test(token) || dice.chance(0.2) ? ODD_NUMBERS.split(' ') : ODD_WORDS;
      text = put(dice.pick(dice.chance(0.55) ? odd : [...words, ...tokens.map(([other]) => other)]));
    } else if (roll < 0.85) {
      text = put(token + dice.pick([...'{}[]<>"\':,&*!|#?-\\\n\t', '&a ', '*a ', '<<: ', '!!binary ', '!!set ']));
    } else {
      const lines = text.split(/(?<=\n|\/>)/);
      lines.splice(below(dice, lines.length), below(dice, 2), ...(dice.chance(0.6) ? [dice.pick(lines)] : []));
      text = lines.join('');
    }
  }
  return text;
}
