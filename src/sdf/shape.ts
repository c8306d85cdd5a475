import { type Rgb, rgbFromHex } from '../core/color.ts';
import { InputError } from '../core/errors.ts';
import {
  type Axis,
  type HeightMap,
  isJoin,
  type JoinNode,
  nodeOf,
  type Scalar,
  type Scalars,
  type ShapeLike,
  type ShapeNode,
  type ShapeParameter,
} from './tree.ts';

/** sRGB as `'#e8743b'` or `0xe8743b`, or linear red, green and blue. */
export type ShapeColor = string | number | Rgb;

export interface NoiseOptions {
  amplitude: Scalar;
  /** Bumps per metre. */
  frequency?: Scalar;
  octaves?: number;
  seed?: number;
  /** Slides the noise through the shape. */
  offset?: Scalars;
}

export interface TextureOptions {
  /** How far white raises the surface. */
  amplitude: Scalar;
  /** The width of one copy of the picture. */
  size?: Scalar;
  /** The picture is projected along this. */
  axis?: Axis;
}

const triple = (value: Scalar | Scalars): Scalars => (Array.isArray(value) ? value : [value, value, value]) as Scalars;

export function linearColor(color: ShapeColor): Rgb {
  if (typeof color !== 'string') return typeof color === 'number' ? rgbFromHex(color) : color;
  const digits = /^#?((?:[0-9a-f]{3}){1,2})$/i.exec(color.trim())?.[1];
  if (!digits) throw new InputError('Expected a colour such as "#e8743b", in quotes.');
  return rgbFromHex(Number.parseInt(digits.length === 3 ? digits.replace(/./g, '$&$&') : digits, 16));
}

function join(kind: JoinNode['kind'], k: Scalar, shapes: readonly ShapeLike[]): Shape {
  const of = shapes.map(nodeOf);
  const [first] = of;
  // Joining goes from first to last anyway, so a long chain of calls stays one level deep.
  const continues = first && isJoin(first) && first.kind === kind && first.k === k;
  return new Shape({ kind, k, of: continues ? [...first.of, ...of.slice(1)] : of });
}

/** A solid. Each method gives a new one. Lengths are in metres and angles in radians. */
export class Shape {
  readonly node: ShapeNode;

  constructor(node: ShapeNode) {
    this.node = node;
  }

  union(...others: ShapeLike[]): Shape {
    return join('union', 0, [this, ...others]);
  }

  subtract(...others: ShapeLike[]): Shape {
    return join('subtract', 0, [this, ...others]);
  }

  intersect(...others: ShapeLike[]): Shape {
    return join('intersect', 0, [this, ...others]);
  }

  /** `k` is the width of the seam. */
  smoothUnion(k: Scalar, ...others: ShapeLike[]): Shape {
    return join('union', k, [this, ...others]);
  }

  smoothSubtract(k: Scalar, ...others: ShapeLike[]): Shape {
    return join('subtract', k, [this, ...others]);
  }

  smoothIntersect(k: Scalar, ...others: ShapeLike[]): Shape {
    return join('intersect', k, [this, ...others]);
  }

  /** Colours the parts that have no colour yet. */
  color(color: ShapeColor): Shape {
    return new Shape({ kind: 'color', color: linearColor(color), of: this.node });
  }

  translate(x: Scalar, y: Scalar, z: Scalar): Shape {
    return new Shape({ kind: 'translate', by: [x, y, z], of: this.node });
  }

  /** About X, then Y, then Z. */
  rotate(x: Scalar, y: Scalar, z: Scalar): Shape {
    return new Shape({ kind: 'rotate', angles: [x, y, z], of: this.node });
  }

  scale(by: Scalar | Scalars): Shape {
    return new Shape({ kind: 'scale', by: triple(by), of: this.node });
  }

  /** Grows it by `radius`, which rounds its edges. */
  round(radius: Scalar): Shape {
    return new Shape({ kind: 'round', radius, of: this.node });
  }

  /** Hollows it, leaving a wall inside its surface. */
  shell(thickness: Scalar): Shape {
    return new Shape({ kind: 'shell', thickness, of: this.node });
  }

  /** Adds its reflection across the origin. */
  mirror(axis: Axis): Shape {
    return new Shape({ kind: 'mirror', axis, of: this.node });
  }

  /** A grid of copies, centred on the original. */
  repeat(spacing: Scalar | Scalars, count: readonly [number, number, number]): Shape {
    return new Shape({ kind: 'repeat', spacing: triple(spacing), count, of: this.node });
  }

  /** About Y, in radians per metre of height. */
  twist(rate: Scalar): Shape {
    return new Shape({ kind: 'twist', rate, of: this.node });
  }

  /** Lifts both ends of the X axis towards +Y, in radians per metre. */
  bend(rate: Scalar): Shape {
    return new Shape({ kind: 'bend', rate, of: this.node });
  }

  noise({ amplitude, frequency = 2, octaves = 1, seed = 0, offset = [0, 0, 0] }: NoiseOptions): Shape {
    return new Shape({ kind: 'noise', amplitude, frequency, octaves, seed, offset, of: this.node });
  }

  texture(map: HeightMap, { amplitude, size = 1, axis = 'y' }: TextureOptions): Shape {
    return new Shape({ kind: 'texture', map, amplitude, size, axis, of: this.node });
  }
}

/** Stands wherever a number can. Bounds and slopes hold over the whole range. */
export function parameter(name: string, { value, min, max }: Omit<ShapeParameter, 'name'>): ShapeParameter {
  return { name, value, min, max };
}

export const sphere = (radius: Scalar): Shape => new Shape({ kind: 'sphere', radius });
/** `size` is the full width, here and below. */
export const box = (size: Scalar | Scalars): Shape => new Shape({ kind: 'box', size: triple(size) });
export const roundBox = (size: Scalar | Scalars, radius: Scalar): Shape =>
  new Shape({ kind: 'roundBox', size: triple(size), radius });
export const boxFrame = (size: Scalar | Scalars, thickness: Scalar): Shape =>
  new Shape({ kind: 'boxFrame', size: triple(size), thickness });
export const ellipsoid = (size: Scalars): Shape => new Shape({ kind: 'ellipsoid', size });
export const cylinder = (radius: Scalar, height: Scalar): Shape => new Shape({ kind: 'cylinder', radius, height });
/** `height` is from tip to tip. */
export const capsule = (radius: Scalar, height: Scalar): Shape => new Shape({ kind: 'capsule', radius, height });
export const cone = (radius: Scalar, height: Scalar, topRadius: Scalar = 0): Shape =>
  new Shape({ kind: 'cone', radius, height, topRadius });
/** Lying flat. `radius` is to the middle of the tube, and `tube` is the tube's own. */
export const torus = (radius: Scalar, tube: Scalar): Shape => new Shape({ kind: 'torus', radius, tube });
/** A chain's link, standing in the XY plane, whose straight sides are `length` long. */
export const link = (radius: Scalar, tube: Scalar, length: Scalar): Shape =>
  new Shape({ kind: 'link', radius, tube, length });
export const octahedron = (radius: Scalar): Shape => new Shape({ kind: 'octahedron', radius });
export const pyramid = (size: Scalar | Scalars): Shape => new Shape({ kind: 'pyramid', size: triple(size) });
/** `radius` is to the corners. */
export const prism = (sides: number, radius: Scalar, height: Scalar): Shape =>
  new Shape({ kind: 'prism', sides, radius, height });
/** A capsule between two points. */
export const line = (from: Scalars, to: Scalars, radius: Scalar): Shape =>
  new Shape({ kind: 'line', from, to, radius });
/** Everything behind a plane, for cutting. */
export const plane = (normal: Scalars = [0, 1, 0], offset: Scalar = 0): Shape =>
  new Shape({ kind: 'plane', normal, offset });

export const union = (...shapes: ShapeLike[]): Shape => join('union', 0, shapes);
export const subtract = (...shapes: ShapeLike[]): Shape => join('subtract', 0, shapes);
export const intersect = (...shapes: ShapeLike[]): Shape => join('intersect', 0, shapes);
export const smoothUnion = (k: Scalar, ...shapes: ShapeLike[]): Shape => join('union', k, shapes);
export const smoothSubtract = (k: Scalar, ...shapes: ShapeLike[]): Shape => join('subtract', k, shapes);
export const smoothIntersect = (k: Scalar, ...shapes: ShapeLike[]): Shape => join('intersect', k, shapes);
