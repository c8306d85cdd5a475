import { InputError } from '../core/errors.ts';
import { boxOf, radiusIn } from './bounds.ts';
import { checkTree } from './check.ts';
import {
  childrenOf,
  type HeightMap,
  type NodeOf,
  nodeOf,
  rangeOf,
  type Scalar,
  SHAPE_LIMITS,
  type ShapeLike,
  type ShapeNode,
} from './tree.ts';

/** Smoothstepped lattice noise between −1 and 1 is never steeper than 2√3 per cell. */
const NOISE_SLOPE = 3.4642;

const slopes = new WeakMap<ShapeNode, number>();
const largest = (scalar: Scalar) => Math.max(...rangeOf(scalar).map(Math.abs));

/** A warp gets steeper away from its axis without end, so it acts only within this radius, which holds the shape. */
export function warpRadius(node: NodeOf<'twist' | 'bend'>): number {
  return radiusIn(boxOf(node.of, 0), 0, node.kind === 'twist' ? 2 : 1);
}

/** Each octave has twice the frequency and half the height of the last, and the heights add up to 1. */
export function firstOctaveShare(octaves: number): number {
  return 1 / (2 - 2 / (1 << octaves));
}

/** Per pixel. */
function steepest({ width, height, values }: HeightMap): number {
  let most = 0;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const at = (dx: number, dy: number) => values[((y + dy) % height) * width + ((x + dx) % width)];
      const across = Math.max(Math.abs(at(1, 0) - at(0, 0)), Math.abs(at(1, 1) - at(0, 1)));
      const down = Math.max(Math.abs(at(0, 1) - at(0, 0)), Math.abs(at(1, 1) - at(1, 0)));
      most = Math.max(most, across * across + down * down);
    }
  }
  return Math.sqrt(most);
}

function measure(node: ShapeNode): number {
  const inner = childrenOf(node).reduce((most, child) => Math.max(most, slopeOf(child)), 1);
  switch (node.kind) {
    case 'twist': {
      const shear = largest(node.rate) * warpRadius(node);
      return (inner * (shear + Math.sqrt(shear * shear + 4))) / 2;
    }
    case 'bend':
      return inner * (1 + (largest(node.rate) * warpRadius(node)) / 2);
    case 'noise': {
      const perOctave = largest(node.amplitude) * largest(node.frequency) * firstOctaveShare(node.octaves);
      return inner + NOISE_SLOPE * perOctave * node.octaves;
    }
    case 'texture':
      return inner + (largest(node.amplitude) * steepest(node.map) * node.map.width) / rangeOf(node.size)[0];
    default:
      return inner;
  }
}

export function slopeOf(node: ShapeNode): number {
  const slope = slopes.get(node) ?? measure(node);
  if (!(slope <= SHAPE_LIMITS.slope)) {
    throw new InputError(`This ${node.kind} makes the field over ${SHAPE_LIMITS.slope} times too steep. Use less.`);
  }
  slopes.set(node, slope);
  return slope;
}

/** The most that the field changes per metre, anywhere and for any setting. The field over this is a safe step. */
export function shapeSlope(shape: ShapeLike): number {
  checkTree(nodeOf(shape));
  return slopeOf(nodeOf(shape));
}
