import type { Rgb } from '../core/color.ts';

/** A named number that can change, within its range, without compiling again. */
export interface ShapeParameter {
  readonly name: string;
  readonly value: number;
  readonly min: number;
  readonly max: number;
}

/** A number, or `parameter × times + plus`. */
export type Scalar = number | (ShapeParameter & { readonly times?: number; readonly plus?: number });
export type Scalars = readonly [Scalar, Scalar, Scalar];
export type Axis = 'x' | 'y' | 'z';
export const AXES: readonly Axis[] = ['x', 'y', 'z'];

/** Heights from 0 to 1, in rows from the top. It repeats. */
export interface HeightMap {
  readonly width: number;
  readonly height: number;
  readonly values: ArrayLike<number>;
}

/** Centred on the origin, and upright along Y. */
export type PrimitiveNode =
  | { kind: 'sphere'; radius: Scalar }
  | { kind: 'box'; size: Scalars }
  | { kind: 'roundBox'; size: Scalars; radius: Scalar }
  | { kind: 'boxFrame'; size: Scalars; thickness: Scalar }
  | { kind: 'ellipsoid'; size: Scalars }
  | { kind: 'cylinder'; radius: Scalar; height: Scalar }
  | { kind: 'capsule'; radius: Scalar; height: Scalar }
  | { kind: 'cone'; radius: Scalar; height: Scalar; topRadius: Scalar }
  | { kind: 'torus'; radius: Scalar; tube: Scalar }
  | { kind: 'link'; radius: Scalar; tube: Scalar; length: Scalar }
  | { kind: 'octahedron'; radius: Scalar }
  | { kind: 'pyramid'; size: Scalars }
  | { kind: 'prism'; sides: number; radius: Scalar; height: Scalar }
  | { kind: 'line'; from: Scalars; to: Scalars; radius: Scalar }
  | { kind: 'plane'; normal: Scalars; offset: Scalar };

/** Joined first to last, with seams `k` wide. */
export interface JoinNode {
  kind: 'union' | 'subtract' | 'intersect';
  k: Scalar;
  of: readonly ShapeNode[];
}

export type ModifierNode = { of: ShapeNode } & (
  | { kind: 'color'; color: Rgb }
  | { kind: 'translate'; by: Scalars }
  | { kind: 'rotate'; angles: Scalars }
  | { kind: 'scale'; by: Scalars }
  | { kind: 'round'; radius: Scalar }
  | { kind: 'shell'; thickness: Scalar }
  | { kind: 'mirror'; axis: Axis }
  | { kind: 'repeat'; spacing: Scalars; count: readonly [number, number, number] }
  | { kind: 'twist' | 'bend'; rate: Scalar }
  | { kind: 'noise'; amplitude: Scalar; frequency: Scalar; octaves: number; seed: number; offset: Scalars }
  | { kind: 'texture'; map: HeightMap; amplitude: Scalar; size: Scalar; axis: Axis }
);

/** A shape as plain data, which is never changed once made. Lengths are in metres and angles in radians. */
export type ShapeNode = PrimitiveNode | JoinNode | ModifierNode;
export type NodeOf<Kind extends ShapeNode['kind']> = ShapeNode & { kind: Kind };
/** A `Shape` or its tree. */
export type ShapeLike = ShapeNode | { readonly node: ShapeNode };
export type ParameterValues = Readonly<Record<string, number>>;

export const SHAPE_LIMITS = {
  nodes: 10_000,
  depth: 200,
  parameters: 64,
  /** Any one number. */
  magnitude: 1e6,
  /** Arithmetic steps in the compiled shape, counting each copy that `mirror` and `repeat` write out. */
  operations: 200_000,
  slope: 1000,
  /** Larger pictures are averaged down to this. */
  textureSide: 256,
  textures: 16,
  resolution: 1024,
  vertices: 4_000_000,
} as const;

export function nodeOf(shape: ShapeLike): ShapeNode {
  return 'node' in shape ? shape.node : shape;
}

export function isJoin(node: ShapeNode): node is JoinNode {
  return node.kind === 'union' || node.kind === 'subtract' || node.kind === 'intersect';
}

export function childrenOf(node: ShapeNode): readonly ShapeNode[] {
  return isJoin(node) ? node.of : 'of' in node ? [node.of] : [];
}

/** The least and the most that a scalar can be; with `values`, what it is. */
export function rangeOf(scalar: Scalar, values?: ParameterValues): [number, number] {
  if (typeof scalar === 'number') return [scalar, scalar];
  const { times = 1, plus = 0 } = scalar;
  const ends = values ? [settingOf(scalar, values)] : [scalar.min, scalar.max];
  const results = ends.map((end) => end * times + plus);
  return [Math.min(...results), Math.max(...results)];
}

export function settingOf({ name, value, min, max }: ShapeParameter, values: ParameterValues): number {
  const given = Object.hasOwn(values, name) ? values[name] : value;
  return Math.min(Math.max(Number.isFinite(given) ? given : value, min), max);
}
