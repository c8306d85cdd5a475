// Math.sin, exp and the like give different bits in different engines. These use only + - * / and
// sqrt, which IEEE 754 fixes, so every host computes the same simulation.

export const HALF_PI = Math.PI / 2;
export const TWO_PI = Math.PI * 2;
/** Radians in one degree. */
export const DEGREE = Math.PI / 180;

// Constants split into a short head and a tail, so that whole multiples of the head are exact.
const HALF_PI_HEAD = 1.5707963267341256;
const HALF_PI_TAIL = 6.077100506506192e-11;
const LN2_HEAD = 0.6931471803691238;
const LN2_TAIL = 1.9082149292705877e-10;

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

export function lerp(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

/** The same direction in (−π, π]. Angles already there keep their bits. */
export function wrapAngle(angle: number): number {
  // Most need no division. Adding zero turns −0 into 0, as the long way does.
  return Math.abs(angle) < 3 ? angle + 0 : angle - TWO_PI * Math.ceil(angle / TWO_PI - 0.5);
}

export interface SinCos {
  angle: number;
  sin: number;
  cos: number;
}

export function createSinCos(): SinCos {
  return { angle: 0, sin: 0, cos: 1 };
}

/** Fills `sin` and `cos` from `angle`. It works on a record because V8 allocates for a double that crosses a call. */
export function solveSinCos(io: SinCos): void {
  const quarters = Math.round(io.angle / HALF_PI);
  const x = io.angle - quarters * HALF_PI_HEAD - quarters * HALF_PI_TAIL;
  const square = x * x;
  // Taylor's series, in two halves that the processor can work on at once.
  const eighth = square * square * (square * square);
  const sineHead = 1 - square * (1 / 6 - square * (1 / 120 - square * (1 / 5040)));
  const sineTail = 1 / 362880 - square * (1 / 39916800 - square * (1 / 6227020800 - square * (1 / 1307674368000)));
  const cosineHead = 1 - square * (1 / 2 - square * (1 / 24 - square * (1 / 720)));
  const cosineTail = 1 / 40320 - square * (1 / 3628800 - square * (1 / 479001600 - square * (1 / 87178291200)));
  const sine = x * (sineHead + eighth * sineTail);
  const cosine = cosineHead + eighth * (cosineTail + eighth * (1 / 20922789888000));
  const quadrant = quarters & 3;
  io.sin = quadrant === 0 ? sine : quadrant === 1 ? cosine : quadrant === 2 ? -sine : -cosine;
  io.cos = quadrant === 0 ? cosine : quadrant === 1 ? -sine : quadrant === 2 ? -cosine : sine;
}

const _turn = createSinCos();

export function sin(angle: number): number {
  _turn.angle = angle;
  solveSinCos(_turn);
  return _turn.sin;
}

export function cos(angle: number): number {
  _turn.angle = angle;
  solveSinCos(_turn);
  return _turn.cos;
}

/** For a ratio within [0, 1]. Halving the angle twice makes the series short. */
function atanOfRatio(ratio: number): number {
  const half = ratio / (1 + Math.sqrt(1 + ratio * ratio));
  const quarter = half / (1 + Math.sqrt(1 + half * half));
  let sum = 0;
  for (let n = 23; n > 0; n -= 2) sum = 1 / n - quarter * quarter * sum;
  return 4 * quarter * sum;
}

export function atan2(y: number, x: number): number {
  const across = Math.abs(x);
  const up = Math.abs(y);
  if (across === 0 && up === 0) return 0;
  const acute = up <= across ? atanOfRatio(up / across) : HALF_PI - atanOfRatio(across / up);
  const angle = x < 0 ? Math.PI - acute : acute;
  return y < 0 ? -angle : angle;
}

export function acos(value: number): number {
  const x = clamp(value, -1, 1);
  return atan2(Math.sqrt((1 - x) * (1 + x)), x);
}

const _bits = new DataView(new ArrayBuffer(8));

/** Exactly 2 to a whole power between −1022 and 1023. */
export function powerOfTwo(exponent: number): number {
  _bits.setUint32(0, (exponent + 1023) << 20);
  _bits.setUint32(4, 0);
  return _bits.getFloat64(0);
}

export function exp(x: number): number {
  if (x > 709) return Infinity;
  if (x < -708) return 0;
  const doublings = Math.round(x / Math.LN2);
  const rest = x - doublings * LN2_HEAD - doublings * LN2_TAIL;
  let sum = 1;
  for (let n = 14; n > 0; n--) sum = 1 + (sum * rest) / n;
  return sum * powerOfTwo(doublings);
}

export function log(x: number): number {
  if (!(x > 0)) return x === 0 ? -Infinity : Number.NaN;
  if (x === Infinity) return x;
  _bits.setFloat64(0, x * Math.SQRT2);
  const doublings = clamp((_bits.getUint32(0) >>> 20) - 1023, -1022, 1023);
  const mantissa = x / powerOfTwo(doublings);
  const ratio = (mantissa - 1) / (mantissa + 1);
  let sum = 0;
  for (let n = 23; n > 0; n -= 2) sum = 1 / n + ratio * ratio * sum;
  return doublings * LN2_HEAD + (doublings * LN2_TAIL + 2 * ratio * sum);
}

/** For a base of zero or more. */
export function pow(base: number, exponent: number): number {
  return exponent === 0 ? 1 : exp(exponent * log(base));
}
