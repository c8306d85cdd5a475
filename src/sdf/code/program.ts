// Each kind of node is written once, as arithmetic on terms. JavaScript, GLSL and WebAssembly are all printed from
// the resulting list of steps, which holds nothing but operations and numbers.
import { InputError } from '../../core/errors.ts';
import { SHAPE_LIMITS } from '../tree.ts';

const FOLDS = {
  add: (a: number, b: number) => a + b,
  sub: (a: number, b: number) => a - b,
  mul: (a: number, b: number) => a * b,
  div: (a: number, b: number) => a / b,
  min: Math.min,
  max: Math.max,
  abs: Math.abs,
  neg: (a: number) => -a,
  sqrt: Math.sqrt,
  floor: Math.floor,
  /** `c` if `a < b`, or else `d`. */
  pick: (a: number, b: number, c: number, d: number) => (a < b ? c : d),
};

/**
 * Besides arithmetic: `input`, `uniform` and `output` number `index`; `texel` reads the height maps; `copy` makes a
 * variable and `set` changes its first argument; `when` skips to its `end` if part `index` is pruned; and `gap`
 * reports how far that part is from mattering.
 */
export type Operation =
  keyof typeof FOLDS | ('input' | 'uniform' | 'output' | 'texel' | 'copy' | 'set' | 'when' | 'whenAny' | 'end' | 'gap');

export interface Step {
  readonly operation: Operation;
  readonly terms: readonly Term[];
  readonly index: number;
  register: number;
}

export type Term = number | Step;

export interface Program {
  steps: Step[];
  registers: number;
  /** How many fours of points WebAssembly takes at once. They share each test of what is pruned. */
  batches?: number;
}

const EFFECTS: readonly Operation[] = ['output', 'set', 'when', 'whenAny', 'end', 'gap'];
/** Within what 32-bit floats hold. */
const LARGEST = 1e30;

let steps: Step[] = [];

export function step(operation: Operation, terms: readonly Term[] = [], index = 0): Step {
  if (steps.length >= SHAPE_LIMITS.operations) {
    throw new InputError(
      `This shape takes over ${SHAPE_LIMITS.operations} operations. Use fewer parts, or fewer copies of uneven ones.`,
    );
  }
  for (const term of terms) {
    if (typeof term !== 'object' && !(typeof term === 'number' && Math.abs(term) <= LARGEST))
      throw new InputError('The numbers in this shape are too far apart in size.');
  }
  steps.push({ operation, terms, index, register: -1 });
  return steps[steps.length - 1];
}

function fold(operation: keyof typeof FOLDS, ...terms: Term[]): Term {
  const isKnown = terms.every((term) => typeof term === 'number');
  return isKnown ? (FOLDS[operation] as (...values: Term[]) => number)(...terms) : step(operation, terms);
}

export const add = (...terms: Term[]): Term => terms.reduce((a, b) => (a === 0 ? b : b === 0 ? a : fold('add', a, b)));
export const sub = (a: Term, b: Term): Term => (b === 0 ? a : fold('sub', a, b));
export const mul = (a: Term, b: Term): Term => (a === 0 || b === 0 ? 0 : a === 1 ? b : b === 1 ? a : fold('mul', a, b));
export const div = (a: Term, b: Term): Term => (typeof b === 'number' ? mul(a, 1 / b) : fold('div', a, b));
export const min = (...terms: Term[]): Term => terms.reduce((a, b) => fold('min', a, b));
export const max = (...terms: Term[]): Term => terms.reduce((a, b) => fold('max', a, b));
export const abs = (a: Term): Term => fold('abs', a);
export const neg = (a: Term): Term => fold('neg', a);
export const sqrt = (a: Term): Term => fold('sqrt', a);
export const floor = (a: Term): Term => fold('floor', a);
export const pick = (a: Term, b: Term, c: Term, d: Term): Term => fold('pick', a, b, c, d);
export const clamp = (a: Term, low: Term, high: Term): Term => min(max(a, low), high);
export const dot = (a: readonly Term[], b: readonly Term[]): Term => add(...a.map((term, at) => mul(term, b[at])));
export const length = (...terms: Term[]): Term => sqrt(dot(terms, terms));
export const mix = (a: Term, b: Term, share: Term): Term => add(a, mul(sub(b, a), share));
/** For whole numbers. The half keeps rounding from landing on the wrong side. */
export const wrap = (a: Term, period: number): Term => sub(a, mul(floor(div(add(a, 0.5), period)), period));

/** Records what `write` computes, drops what no output needs, and shares registers between steps. */
export function record(write: () => readonly Term[]): Program {
  steps = [];
  for (const [index, term] of write().entries()) step('output', [term], index);
  const lastReader = new Map<Term, Step>();
  const kept: Step[] = [];
  for (const current of steps.reverse()) {
    if (!lastReader.has(current) && !EFFECTS.includes(current.operation)) continue;
    kept.push(current);
    for (const term of current.terms)
      if (typeof term !== 'number' && !lastReader.has(term)) lastReader.set(term, current);
  }
  steps = [];
  const free: number[] = [];
  let registers = 0;
  for (const current of kept.reverse()) {
    for (const term of current.terms) {
      if (lastReader.get(term) === current && lastReader.delete(term)) free.push((term as Step).register);
    }
    if (!EFFECTS.includes(current.operation)) current.register = free.pop() ?? registers++;
  }
  return { steps: kept, registers };
}
