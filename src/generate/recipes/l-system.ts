import { InputError } from '../../core/errors.ts';
import { cos, DEGREE, sin } from '../../core/math.ts';
import { addScaled, cloneVec3, scale, type Triple, toTriple, type Vec3, vec3 } from '../../core/vec3.ts';

export const MOST_SYMBOLS = 200_000;

export interface LSystem {
  axiom: string;
  /** By symbol, what it becomes in each round. */
  rules: Readonly<Record<string, string>>;
  rounds: number;
}

/** Rewrites every symbol at once, `rounds` times. Growth is exponential, so the length is reckoned from counts first. */
export function expandLSystem({ axiom, rules, rounds }: LSystem): string {
  const successor = (symbol: string) => (Object.hasOwn(rules, symbol) ? rules[symbol] : symbol);
  let counts = new Map([[axiom, 1]]);
  for (let round = 0; round <= rounds; round++) {
    const next = new Map<string, number>();
    for (const [text, count] of counts)
      for (const symbol of round === 0 ? text : successor(text)) next.set(symbol, (next.get(symbol) ?? 0) + count);
    counts = next;
    const length = [...counts.values()].reduce((sum, count) => sum + count, 0);
    if (length > MOST_SYMBOLS)
      throw new InputError(`After ${round} rounds it has ${length} symbols. The limit is ${MOST_SYMBOLS}.`);
  }
  let text = axiom;
  for (let round = 0; round < rounds; round++) text = Array.from(text, successor).join('');
  return text;
}

/** What a turtle drew, with Y up and its first step one long. */
export interface Drawn {
  stems: { from: Triple; to: Triple }[];
  leaves: Triple[];
}

/** For each turning symbol: the two of the turtle's axes (ahead, left, up) that turn into each other, and which way. */
const TURNS = new Map(
  Object.entries({
    '+': [0, 1, 1],
    '-': [0, 1, -1],
    '&': [0, 2, -1],
    '^': [0, 2, 1],
    '\\': [1, 2, 1],
    '/': [1, 2, -1],
  }),
);

/** `F` steps ahead, `L` is a leaf, `+ -` yaw, `& ^` pitch, `\ /` roll, and `[ ]` is a branch, whose steps are `shrink` as long. */
export function drawLSystem(text: string, degrees: number, shrink = 1): Drawn {
  const [sine, cosine] = [sin(degrees * DEGREE), cos(degrees * DEGREE)];
  const drawn: Drawn = { stems: [], leaves: [] };
  let turtle = { at: vec3(), axes: [vec3(0, 1, 0), vec3(1, 0, 0), vec3(0, 0, 1)], step: 1 };
  const branches: (typeof turtle)[] = [];
  const mix = (a: Vec3, b: Vec3, share: number) => addScaled(vec3(), scale(vec3(), a, cosine), b, share);
  for (const symbol of text) {
    const { at, axes, step } = turtle;
    const turn = TURNS.get(symbol);
    if (turn) {
      const [first, second, way] = turn;
      [axes[first], axes[second]] = [
        mix(axes[first], axes[second], way * sine),
        mix(axes[second], axes[first], -way * sine),
      ];
    } else if (symbol === 'F') {
      drawn.stems.push({ from: toTriple(at), to: toTriple(addScaled(at, at, axes[0], step)) });
    } else if (symbol === 'L') {
      drawn.leaves.push(toTriple(at));
    } else if (symbol === '[') {
      branches.push(turtle);
      turtle = { at: cloneVec3(at), axes: [...axes], step: step * shrink };
    } else if (symbol === ']') {
      if (branches.length === 0) throw new InputError('It has a "]" with no "[" before it.');
      turtle = branches.pop()!;
    }
  }
  return drawn;
}
