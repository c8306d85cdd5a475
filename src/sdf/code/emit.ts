import type { Rgb } from '../../core/color.ts';
import { InputError } from '../../core/errors.ts';
import { boxOf, LEAST_SCALE, TURN_PLANES } from '../bounds.ts';
import { firstOctaveShare, slopeOf, warpRadius } from '../slope.ts';
import {
  AXES,
  childrenOf,
  type HeightMap,
  type NodeOf,
  rangeOf,
  type Scalar,
  SHAPE_LIMITS,
  type ShapeNode,
  type ShapeParameter,
} from '../tree.ts';
import { corner, type Point, primitiveDistance } from './primitives.ts';
import { abs, add, clamp, div, dot, floor, length, max, min, mul, neg, step, sub, type Term } from './program.ts';
import { canFold } from './symmetry.ts';
import { cosine, noise, sampleMap, sine } from './waves.ts';

/** Parts that are joined in turn. Each has a slot, by which the mesher switches it off where it cannot matter. */
export interface Chain {
  first: number;
  count: number;
  k: number;
  slope: number;
  /** A later part takes its colour from earlier ones, so they stay even where it hides them. */
  keepsEarlier: boolean;
}

export interface EmitOptions {
  parameter(parameter: ShapeParameter): Term;
  withColor?: boolean;
  /** Makes the code skip pruned parts, and is filled with them. Parameters must then be numbers. */
  chains?: Chain[];
  withGaps?: boolean;
}

export const DEFAULT_COLOR: Rgb = [0.6, 0.6, 0.6];
/** What a join starts from. */
const FAR = 1e20;
/** A seam of 0 divides by this. */
const LEAST_SEAM = 1e-9;
/** The slots that `whenAny` tests at once. In a long union, testing each took longer than the few that were left. */
const GROUP = 8;
/** Where coordinates stop, so that scales near 0, one within another, do not overflow. */
const FARTHEST = 1e9;

/** The distance, and then red, green and blue if they are wanted. */
type Sample = readonly Term[];

interface Part {
  sample(): Sample;
  negated?: boolean;
  isColorless?: boolean;
}

/** The height maps of a tree, end to end, and where each begins. */
export function gatherMaps(root: ShapeNode): { starts: Map<HeightMap, number>; texels: Float32Array } {
  const starts = new Map<HeightMap, number>();
  let total = 0;
  const visit = (node: ShapeNode): void => {
    if (node.kind === 'texture' && !starts.has(node.map)) {
      starts.set(node.map, total);
      total += node.map.width * node.map.height;
    }
    childrenOf(node).forEach(visit);
  };
  visit(root);
  if (starts.size > SHAPE_LIMITS.textures)
    throw new InputError(`A shape has at most ${SHAPE_LIMITS.textures} textures.`);
  const texels = new Float32Array(Math.ceil(total / SHAPE_LIMITS.textureSide) * SHAPE_LIMITS.textureSide);
  for (const [{ width, height, values }, start] of starts) {
    for (let at = 0; at < width * height; at++) texels[start + at] = values[at];
  }
  return { starts, texels };
}

const hasColor = (node: ShapeNode): boolean => node.kind === 'color' || childrenOf(node).some(hasColor);
const withPart = (p: Point, axis: number, part: Term): Point => p.map((old, at) => (at === axis ? part : old));

/** The point as a shape that is turned by `angle`, from axis `u` towards `v`, sees it. */
function unturn(p: Point, u: number, v: number, angle: Term): Point {
  if (angle === 0) return p;
  const [c, s] = [cosine(angle), sine(angle)];
  return withPart(withPart(p, u, add(mul(p[u], c), mul(p[v], s))), v, sub(mul(p[v], c), mul(p[u], s)));
}

/** Writes the field of a checked tree into the program being recorded. */
export function emitShape(root: ShapeNode, point: Point, options: EmitOptions): Sample {
  const { chains, withColor, withGaps } = options;
  const { starts } = gatherMaps(root);
  let slotCount = 0;
  /** The most metres that a point moves in the space of the node in hand, for each that it moves outside. */
  let stretch = 1;

  function stretched(by: number, sample: () => Sample): Sample {
    const before = stretch;
    stretch *= by;
    const result = sample();
    stretch = before;
    return result;
  }

  const term = (scalar: Scalar): Term =>
    typeof scalar === 'number' ? scalar : add(mul(options.parameter(scalar), scalar.times ?? 1), scalar.plus ?? 0);

  /** The quadratic smooth minimum, in the form that gives exactly the nearer one once the other is `k` farther. */
  function blend([a, ...colorA]: Sample, [b, ...colorB]: Sample, k: Term, isColorless?: boolean): Sample {
    const [gap, seam] = [sub(a, b), max(k, LEAST_SEAM)];
    const overlap = k === 0 ? 0 : max(sub(k, abs(gap)), 0);
    const distance = sub(min(a, b), mul(mul(overlap, overlap), div(0.25, seam)));
    if (isColorless) return [distance, ...colorA];
    const share = clamp(add(mul(gap, div(0.5, seam)), 0.5), 0, 1);
    const rest = sub(1, share);
    return [distance, ...colorA.map((channel, at) => add(mul(channel, rest), mul(colorB[at], share)))];
  }

  function unite(node: ShapeNode, parts: readonly Part[], k: Term): Sample {
    const signed = (part: Part): Sample => part.sample().map((value, at) => (at || !part.negated ? value : neg(value)));
    if (!chains || parts.length === 1) {
      return parts.slice(1).reduce((sum, part) => blend(sum, signed(part), k, part.isColorless), signed(parts[0]));
    }
    const first = slotCount;
    slotCount += parts.length;
    const keepsEarlier = parts.some((part) => part.isColorless);
    chains.push({ first, count: parts.length, k: k as number, slope: slopeOf(node) * stretch, keepsEarlier });
    const sum = (withColor ? [FAR, 0, 0, 0] : [FAR]).map((start) => step('copy', [start]));
    const isGrouped = parts.length > 4 * GROUP;
    for (const [at, part] of parts.entries()) {
      if (isGrouped && at % GROUP === 0) step('whenAny', [], first + at);
      step('when', [], first + at);
      const sample = signed(part);
      if (withGaps) step('gap', [sub(sample[0], sum[0])], first + at);
      const blended = at === 0 ? sample : blend(sum, sample, k, part.isColorless);
      for (const [channel, value] of blended.entries()) step('set', [sum[channel], value]);
      step('end');
      if (isGrouped && (at % GROUP === GROUP - 1 || at === parts.length - 1)) step('end');
    }
    return sum;
  }

  function repeat(node: NodeOf<'repeat'>, p: Point, color: Rgb, axis: number): Sample {
    if (axis === 3) return emit(node.of, p, color);
    const [count, spacing] = [node.count[axis], term(node.spacing[axis])];
    const middle = (count - 1) / 2;
    const seenFrom = (copy: Term) => sub(p[axis], mul(sub(copy, middle), spacing));
    const at = (place: Term) => repeat(node, withPart(p, axis, place), color, axis + 1);
    if (count === 1) return at(p[axis]);
    if (canFold(node, axis)) {
      const nearest = clamp(floor(add(div(p[axis], max(spacing, LEAST_SCALE)), middle + 0.5)), 0, count - 1);
      // Without `abs` the whole would still be continuous, but not its parts, and pruning needs them to be.
      return at(abs(seenFrom(nearest)));
    }
    return unite(
      node,
      Array.from({ length: count }, (_, copy) => ({ sample: () => at(seenFrom(copy)) })),
      0,
    );
  }

  function warp(node: NodeOf<'twist' | 'bend'>, p: Point, color: Rgb): Sample {
    const [u, v] = TURN_PLANES[node.kind === 'twist' ? 1 : 2];
    const [limit, radius] = [warpRadius(node), length(p[u], p[v])];
    const pull = min(div(limit, max(radius, LEAST_SEAM)), 1);
    const near = withPart(withPart(p, u, mul(p[u], pull)), v, mul(p[v], pull));
    // A point on an arc is seen from its middle at half the angle that the arc has turned through.
    const angle = mul(term(node.rate), node.kind === 'twist' ? near[1] : mul(near[0], 0.5));
    const [distance, ...rest] = stretched(slopeOf(node) / slopeOf(node.of), () =>
      emit(node.of, unturn(near, u, v, angle), color),
    );
    return [add(length(max(distance, 0), max(sub(radius, limit), 0)), min(distance, 0)), ...rest];
  }

  /** The smallest factor alone makes a flattened shape seem near from far away; its box knows better. */
  function fence(node: NodeOf<'scale'>, p: Point, factors: Point): Term {
    const sides = boxOf(node.of, 0).map(([low, high], axis) =>
      max(sub(mul(factors[axis], low), p[axis]), sub(p[axis], mul(factors[axis], high))),
    );
    return corner(...sides);
  }

  function emit(node: ShapeNode, p: Point, color: Rgb): Sample {
    const adjust = (child: ShapeNode, change: (distance: Term) => Term, at = p): Sample =>
      emit(child, at, color).map((value, channel) => (channel ? value : change(value)));
    switch (node.kind) {
      case 'union':
      case 'intersect':
      case 'subtract': {
        const { kind } = node;
        const isPainted = kind !== 'union' && hasColor(node);
        const parts = node.of.map((child, at) => ({
          sample: () => emit(child, p, color),
          negated: kind === 'intersect' || (kind === 'subtract' && at === 0),
          isColorless: isPainted && at > 0 && !hasColor(child),
        }));
        return unite(node, parts, term(node.k)).map((value, at) => (at || kind === 'union' ? value : neg(value)));
      }
      case 'color':
        return emit(node.of, p, node.color);
      case 'translate':
        return emit(
          node.of,
          p.map((part, axis) => sub(part, term(node.by[axis]))),
          color,
        );
      case 'rotate': {
        const undo = (q: Point) =>
          TURN_PLANES.reduceRight((now, [u, v], axis) => unturn(now, u, v, term(node.angles[axis])), q);
        if (node.angles.some((angle) => typeof angle !== 'number')) return emit(node.of, undo(p), color);
        const columns = AXES.map((_, axis) => undo(withPart([0, 0, 0], axis, 1)));
        return emit(
          node.of,
          AXES.map((_, row) =>
            dot(
              p,
              columns.map((column) => column[row]),
            ),
          ),
          color,
        );
      }
      case 'scale': {
        const factors = node.by.map((factor) => max(term(factor), LEAST_SCALE));
        const isUniform = node.by.every((factor) => typeof factor === 'number' && factor === node.by[0]);
        const shrunk = p.map((part, axis) => {
          const result = div(part, factors[axis]);
          return rangeOf(node.by[axis])[0] < 0.01 ? clamp(result, -FARTHEST, FARTHEST) : result;
        });
        const rescale = (distance: Term) => mul(distance, min(...factors));
        const least = chains ? (min(...factors) as number) : 1;
        return stretched(1 / least, () =>
          adjust(node.of, isUniform ? rescale : (d) => max(rescale(d), fence(node, p, factors)), shrunk),
        );
      }
      case 'round':
        return adjust(node.of, (distance) => sub(distance, term(node.radius)));
      case 'shell':
        return adjust(node.of, (distance) => max(distance, neg(add(distance, term(node.thickness)))));
      case 'mirror': {
        const axis = AXES.indexOf(node.axis);
        const sides = [p, withPart(p, axis, neg(p[axis]))];
        return unite(
          node,
          sides.map((side) => ({ sample: () => emit(node.of, side, color) })),
          0,
        );
      }
      case 'repeat':
        return repeat(node, p, color, 0);
      case 'twist':
      case 'bend':
        return warp(node, p, color);
      case 'noise': {
        const at = p.map((part, axis) => mul(sub(part, term(node.offset[axis])), term(node.frequency)));
        const octaves = Array.from({ length: node.octaves }, (_, octave) =>
          div(
            noise(
              at.map((part) => mul(part, 1 << octave)),
              node.seed * 8 + octave,
            ),
            1 << octave,
          ),
        );
        const height = mul(add(...octaves), mul(term(node.amplitude), firstOctaveShare(node.octaves)));
        return adjust(node.of, (distance) => sub(distance, height));
      }
      case 'texture': {
        // As seen from the positive end of the axis.
        const [u, v] = node.axis === 'y' ? [p[0], p[2]] : [node.axis === 'z' ? p[0] : neg(p[2]), neg(p[1])];
        const density = div(node.map.width, term(node.size));
        const height = sampleMap(node.map, starts.get(node.map)!, mul(u, density), mul(v, density));
        return adjust(node.of, (distance) => sub(distance, mul(height, term(node.amplitude))));
      }
      default:
        return [primitiveDistance(node, p, term), ...(withColor ? color : [])];
    }
  }

  return emit(root, point, DEFAULT_COLOR);
}
