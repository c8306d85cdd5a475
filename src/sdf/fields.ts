import { AXES, type Axis, type HeightMap, rangeOf, type Scalar, SHAPE_LIMITS, type ShapeNode } from './tree.ts';

/** One setting of a node. The checks, the file reader and the JSON schema all follow this. */
export interface Field {
  type: 'scalar' | 'vector' | 'whole' | 'counts' | 'axis' | 'color' | 'map';
  min?: number;
  max?: number;
  /** What a file that leaves it out gets. */
  fallback?: unknown;
  /** Degrees in files. */
  isAngle?: boolean;
}

const length: Field = { type: 'scalar', min: 0 };
const signed: Field = { type: 'scalar' };
const size: Field = { type: 'vector', min: 0 };
const point: Field = { type: 'vector' };
const rate: Field = { type: 'scalar', isAngle: true };

export const PRIMITIVE_FIELDS = {
  sphere: { radius: length },
  box: { size },
  roundBox: { size, radius: length },
  boxFrame: { size, thickness: length },
  ellipsoid: { size },
  cylinder: { radius: length, height: length },
  capsule: { radius: length, height: length },
  cone: { radius: length, height: length, topRadius: { ...length, fallback: 0 } },
  torus: { radius: length, tube: length },
  link: { radius: length, tube: length, length },
  octahedron: { radius: length },
  pyramid: { size },
  prism: { sides: { type: 'whole', min: 3, max: 64, fallback: 6 }, radius: length, height: length },
  line: { from: point, to: point, radius: length },
  plane: { normal: { ...point, fallback: [0, 1, 0] }, offset: { ...signed, fallback: 0 } },
} satisfies Record<string, Record<string, Field>>;

/** In the order in which they act when one node of a file has several. */
export const MODIFIER_FIELDS = {
  color: { color: { type: 'color' } },
  round: { radius: signed },
  shell: { thickness: length },
  noise: {
    amplitude: signed,
    frequency: { ...length, fallback: 2 },
    octaves: { type: 'whole', min: 1, max: 6, fallback: 1 },
    seed: { type: 'whole', min: 0, max: SHAPE_LIMITS.magnitude, fallback: 0 },
    offset: { ...point, fallback: [0, 0, 0] },
  },
  texture: {
    map: { type: 'map' },
    amplitude: signed,
    size: { type: 'scalar', min: 0.001, fallback: 1 },
    axis: { type: 'axis', fallback: 'y' },
  },
  twist: { rate },
  bend: { rate },
  scale: { by: size },
  rotate: { angles: { ...point, isAngle: true } },
  translate: { by: point },
  mirror: { axis: { type: 'axis' } },
  repeat: { spacing: size, count: { type: 'counts', min: 1, max: 1000 } },
} satisfies Record<string, Record<string, Field>>;

export const FIELDS: Record<ShapeNode['kind'], Record<string, Field>> = {
  ...PRIMITIVE_FIELDS,
  union: { k: length },
  subtract: { k: length },
  intersect: { k: length },
  ...MODIFIER_FIELDS,
};

function scalarFault({ min = -SHAPE_LIMITS.magnitude, max = SHAPE_LIMITS.magnitude }: Field, value: unknown) {
  const scalar = value as Scalar;
  const isNamed = typeof scalar === 'object' && typeof scalar?.name === 'string';
  const numbers = isNamed ? [scalar.value, scalar.min, scalar.max, scalar.times ?? 1, scalar.plus ?? 0] : [scalar];
  if (!numbers.every(Number.isFinite)) return 'Expected a number.';
  if (isNamed && !(scalar.min <= scalar.value && scalar.value <= scalar.max))
    return `The value of ${JSON.stringify(scalar.name)} should lie between its min and its max.`;
  const [least, most] = rangeOf(scalar);
  const reaches = (end: number) => (isNamed ? `, but ${JSON.stringify(scalar.name)} takes it to ${end}.` : '.');
  if (least < min) return `Expected at least ${min}${reaches(least)}`;
  return most > max ? `Expected at most ${max}${reaches(most)}` : undefined;
}

function mapFault({ width, height, values }: HeightMap) {
  const fits = (side: number) => Number.isInteger(side) && side >= 1 && side <= SHAPE_LIMITS.textureSide;
  if (!fits(width) || !fits(height)) return `Expected sides from 1 to ${SHAPE_LIMITS.textureSide}.`;
  for (let at = 0; at < width * height; at++) {
    const value = values?.[at];
    if (!(typeof value === 'number' && value >= 0 && value <= 1)) return 'Expected a height from 0 to 1 per pixel.';
  }
  return undefined;
}

/** What is wrong with a value, if anything. */
export function findFault(field: Field, value: unknown): string | undefined {
  const each = (part: Field) =>
    Array.isArray(value) && value.length === 3
      ? [...value].map((item) => findFault(part, item)).find(Boolean)
      : 'Expected three numbers, such as [1, 2, 1].';
  switch (field.type) {
    case 'scalar':
      return scalarFault(field, value);
    case 'whole':
      return Number.isInteger(value) ? scalarFault(field, value) : 'Expected a whole number.';
    case 'vector':
      return each({ ...field, type: 'scalar' });
    case 'counts':
      return each({ ...field, type: 'whole' });
    case 'color':
      return each({ type: 'scalar', min: 0 }) && 'Expected a colour such as "#e8743b".';
    case 'axis':
      return AXES.includes(value as Axis) ? undefined : 'Expected x, y or z.';
    case 'map':
      return mapFault((value ?? {}) as HeightMap);
  }
}
