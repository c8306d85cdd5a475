// Checks of results that share no code with the solver or its readers.
import { elementsOf } from './jobs.ts';

const turn = (rows) => rows[0].map((_, y) => rows.map((row) => row[row.length - 1 - y]));
const mirror = (rows) => rows.map((row) => row.toReversed());
const eightWays = (rows) =>
  [rows, turn(rows), turn(turn(rows)), turn(turn(turn(rows)))].flatMap((turned) => [turned, mirror(turned)]);

function windowsOf({ width, height, data }, n, wraps) {
  const pixels = new Uint32Array(Uint8Array.from(data).buffer);
  const [columns, rows] = [width, height].map((size) => (wraps ? size : size - n + 1));
  const steps = [...Array(n).keys()];
  return Array.from({ length: columns * rows }, (_, at) =>
    steps.map((y) =>
      steps.map((x) => pixels[((Math.floor(at / columns) + y) % height) * width + (((at % columns) + x) % width)]),
    ),
  );
}

/** The number of a picture's windows that the sample does not have. */
export function illegalWindows(picture, sample, { n = 3, symmetry = 8, periodic = false, periodicInput = true }) {
  const known = new Set(
    windowsOf(sample, n, periodicInput).flatMap((rows) => eightWays(rows).slice(0, symmetry).map(String)),
  );
  return windowsOf(picture, n, periodic).filter((rows) => !known.has(String(rows))).length;
}

/** A little picture with just the symmetry of each letter. */
const GLYPHS = {
  X: '... ... ...',
  I: '.#. ... .#.',
  '\\': '#.. ... ..#',
  L: '.#. ..# ...',
  T: '... #.# .#.',
  F: '##. ... ...',
};

/** The number of neighbouring `{ name, variant }` cells that no rule of the XML allows, found by turning glyphs. */
export function illegalPairs(xml, cells, { width, height, periodic }) {
  const symmetries = new Map(
    elementsOf(xml.split('</tiles>')[0], 'tile').map(({ name, symmetry = 'X' }) => [name, symmetry]),
  );
  const glyphs = new Map();
  const glyphOf = (name, k) => {
    const key = `${name} ${k}`;
    const plain = () => GLYPHS[symmetries.get(name)].split(' ').map((row) => [...row].map((mark) => name + mark));
    if (!glyphs.has(key)) glyphs.set(key, eightWays(plain())[(k % 4) * 2 + (k >> 2)]);
    return glyphs.get(key);
  };
  const beside = (left, right) => left.map((row, y) => [...row, ...right[y]]);
  const allowed = new Set(
    elementsOf(xml, 'neighbor').flatMap(({ left, right }) => {
      const [a, b] = [left, right].map((text) => text.split(' ')).map(([name, k = 0]) => glyphOf(name, Number(k)));
      return eightWays(beside(a, b)).map((rows) => rows.join('/'));
    }),
  );
  const at = (x, y) =>
    glyphOf(cells[(y % height) * width + (x % width)].name, cells[(y % height) * width + (x % width)].variant);
  let faults = 0;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if ((periodic || x + 1 < width) && !allowed.has(beside(at(x, y), at(x + 1, y)).join('/'))) faults++;
      if ((periodic || y + 1 < height) && !allowed.has([...at(x, y), ...at(x, y + 1)].join('/'))) faults++;
    }
  }
  return faults;
}
