import type { Bounds } from '../core/bounds.ts';
import { cos, sin } from '../core/math.ts';
import { vec3 } from '../core/vec3.ts';
import { checkTree } from './check.ts';
import {
  AXES,
  nodeOf,
  type ParameterValues,
  type PrimitiveNode,
  rangeOf,
  type Scalar,
  type ShapeLike,
  type ShapeNode,
} from './tree.ts';

/** The least and the most along each axis. */
export type Box = [number, number][];

/** Stands for no end, and keeps arithmetic on bounds finite. */
const ENDLESS = 1e12;
/** A scale of 0 counts as this, so that nothing is divided by zero. */
export const LEAST_SCALE = 1e-6;
/** The planes that turns about X, Y and Z act in. */
export const TURN_PLANES = [
  [1, 2],
  [2, 0],
  [0, 1],
] as const;

const grow = (box: Box, by: number): Box => box.map(([low, high]) => [low - by, high + by]);
const farthest = ([low, high]: readonly number[]) => Math.max(Math.abs(low), Math.abs(high));

function overlap(a: Box, b: Box): Box {
  return a.map(([low, high], axis) => {
    const start = Math.max(low, b[axis][0]);
    return [start, Math.max(start, Math.min(high, b[axis][1]))];
  });
}

const cover = (a: Box, b: Box): Box =>
  a.map(([low, high], axis) => [Math.min(low, b[axis][0]), Math.max(high, b[axis][1])]);

/** How far the box reaches from the origin in the plane of two axes. */
export function radiusIn(box: Box, u: number, v: number): number {
  return Math.sqrt(farthest(box[u]) * farthest(box[u]) + farthest(box[v]) * farthest(box[v]));
}

function swept(box: Box, u: number, v: number): Box {
  const radius = radiusIn(box, u, v);
  return box.map((span, axis) => (axis === u || axis === v ? [-radius, radius] : span));
}

function turned(box: Box, u: number, v: number, [least, most]: readonly number[]): Box {
  if (least !== most) return swept(box, u, v);
  const [c, s] = [cos(least), sin(least)];
  const span = (a: number, b: number): [number, number] => {
    const ends = box[u].flatMap((x) => box[v].map((y) => a * x + b * y));
    return [Math.min(...ends), Math.max(...ends)];
  };
  return box.map((kept, axis) => (axis === u ? span(c, -s) : axis === v ? span(s, c) : kept));
}

function primitiveBox(node: PrimitiveNode, range: (scalar: Scalar) => [number, number]): Box {
  const most = (scalar: Scalar) => range(scalar)[1];
  const centred = (...halves: number[]): Box => halves.map((half) => [-half, half]);
  const upright = (radius: number, height: number) => centred(radius, height / 2, radius);
  switch (node.kind) {
    case 'sphere':
    case 'octahedron':
      return upright(most(node.radius), 2 * most(node.radius));
    case 'cylinder':
    case 'prism':
      return upright(most(node.radius), most(node.height));
    case 'capsule':
      return upright(most(node.radius), Math.max(most(node.height), 2 * most(node.radius)));
    case 'cone':
      return upright(Math.max(most(node.radius), most(node.topRadius)), most(node.height));
    case 'torus':
      return upright(most(node.radius) + most(node.tube), 2 * most(node.tube));
    case 'link':
      return grow(centred(most(node.radius), most(node.radius) + most(node.length) / 2, 0), most(node.tube));
    case 'line':
      return grow(cover(node.from.map(range), node.to.map(range)), most(node.radius));
    case 'plane': {
      const normal = node.normal.map(range);
      const isAlongAxis = normal.filter((span) => farthest(span) > 0).length === 1;
      return normal.map(([low, high]) => [
        isAlongAxis && high < -LEAST_SCALE ? -most(node.offset) : -ENDLESS,
        isAlongAxis && low > LEAST_SCALE ? most(node.offset) : ENDLESS,
      ]);
    }
    default:
      return centred(...node.size.map((side) => most(side) / 2));
  }
}

/**
 * A box around all points where the node's field is at most `level`. Asking by level is what keeps blends and
 * rounding right over fields that grow more slowly than true distance.
 */
export function boxOf(node: ShapeNode, level: number, values?: ParameterValues): Box {
  const range = (scalar: Scalar) => rangeOf(scalar, values);
  const inner = (child: ShapeNode, at = level) => boxOf(child, Math.min(Math.max(at, 0), ENDLESS), values);
  switch (node.kind) {
    case 'union': {
      // Each blend lowers the field by less than the one before, and all together by less than k.
      const k = range(node.k)[1];
      let drop = 0;
      for (let blends = 1; k > 0 && blends < node.of.length; blends++) drop += ((k - drop) * (k - drop)) / (4 * k);
      return node.of.map((child) => inner(child, level + drop)).reduce(cover);
    }
    case 'intersect':
      return node.of.map((child) => inner(child)).reduce(overlap);
    case 'subtract':
      return inner(node.of[0]);
    case 'color':
    case 'shell':
      return inner(node.of);
    case 'round':
      return inner(node.of, level + range(node.radius)[1]);
    case 'noise':
      return inner(node.of, level + farthest(range(node.amplitude)));
    case 'texture':
      return inner(node.of, level + Math.max(range(node.amplitude)[1], 0));
    case 'translate':
      return inner(node.of).map(([low, high], axis) => [low + range(node.by[axis])[0], high + range(node.by[axis])[1]]);
    case 'rotate': {
      const box = inner(node.of);
      const radius = Math.sqrt(box.reduce((sum, span) => sum + farthest(span) * farthest(span), 0));
      const result = TURN_PLANES.reduce((now, [u, v], axis) => turned(now, u, v, range(node.angles[axis])), box);
      return overlap(
        result,
        grow(
          box.map(() => [0, 0]),
          radius,
        ),
      );
    }
    case 'scale': {
      const factors = node.by.map((factor) => range(factor).map((end) => Math.max(end, LEAST_SCALE)));
      const scaled = (box: Box, by: number[][]): Box =>
        box.map(([low, high], axis) => [
          Math.max(Math.min(low * by[axis][0], low * by[axis][1]), -ENDLESS),
          Math.min(Math.max(high * by[axis][0], high * by[axis][1]), ENDLESS),
        ]);
      const least = Math.min(...factors.map(([low]) => low));
      if (level === 0 || factors.every(([low, high]) => low === least && high === least))
        return scaled(inner(node.of, level / least), factors);
      // Any other scale is fenced: see `fence` in code/emit.ts.
      return grow(scaled(boxOf(node.of, 0), factors), level);
    }
    case 'mirror': {
      const flipped = AXES.indexOf(node.axis);
      return inner(node.of).map((span, axis) => (axis === flipped ? [-farthest(span), farthest(span)] : span));
    }
    case 'repeat':
      return inner(node.of).map(([low, high], axis) => {
        const half = (range(node.spacing[axis])[1] * (node.count[axis] - 1)) / 2;
        return [low - half, high + half];
      });
    case 'twist':
      return grow(swept(inner(node.of), 2, 0), level);
    case 'bend': {
      const box = inner(node.of);
      const radius = radiusIn(box, 0, 1);
      const angle = farthest(range(node.rate)) * radius * 0.5;
      const moved = box.map(([low, high], axis): [number, number] => {
        const by = axis === 2 ? 0 : angle * radius;
        return [low - by, high + by];
      });
      return grow(overlap(swept(box, 0, 1), moved), level);
    }
    default:
      return grow(primitiveBox(node, range), level);
  }
}

/** A box around the shape, whatever its parameters are set to; with `values`, a closer one for those settings. */
export function shapeBounds(shape: ShapeLike, values?: ParameterValues): Bounds {
  checkTree(nodeOf(shape));
  const [x, y, z] = boxOf(nodeOf(shape), 0, values).map((span) =>
    span.map((end) => (Math.abs(end) > ENDLESS / 1e4 ? end * Infinity : end)),
  );
  return { min: vec3(x[0], y[0], z[0]), max: vec3(x[1], y[1], z[1]) };
}
