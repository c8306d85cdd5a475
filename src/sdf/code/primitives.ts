import { cos, sin } from '../../core/math.ts';
import { LEAST_SCALE } from '../bounds.ts';
import type { PrimitiveNode, Scalar } from '../tree.ts';
import { abs, add, clamp, div, dot, length, max, min, mul, neg, pick, sub, type Term } from './program.ts';

export type Point = readonly Term[];

/** Keeps a divisor from zero. */
const TINY = 1e-12;

/** The distance to where all of several perpendicular distances are negative. */
export function corner(...distances: Term[]): Term {
  return add(length(...distances.map((part) => max(part, 0))), min(max(...distances), 0));
}

const inBox = (p: Point, halves: Point) => corner(...p.map((part, axis) => sub(abs(part), halves[axis])));

function toSegment(p: Point, from: Point, to: Point): Term {
  const along = to.map((end, axis) => sub(end, from[axis]));
  const offset = p.map((part, axis) => sub(part, from[axis]));
  const share = clamp(div(dot(offset, along), max(dot(along, along), TINY)), 0, 1);
  return length(...offset.map((part, axis) => sub(part, mul(along[axis], share))));
}

/** The signed distance to the line from (base, −half) to (top, half). */
function toSlant(across: Term, y: Term, base: Term, top: Term, half: Term): Term {
  const [rise, run] = [max(mul(half, 2), TINY), sub(base, top)];
  return div(add(mul(sub(across, base), rise), mul(add(y, half), run)), length(rise, run));
}

/** Exact distances, but for the ellipsoid and the three with slanted flat faces, which give a lower bound. */
export function primitiveDistance(node: PrimitiveNode, p: Point, term: (scalar: Scalar) => Term): Term {
  const [x, y, z] = p;
  const half = (scalar: Scalar) => mul(term(scalar), 0.5);
  switch (node.kind) {
    case 'sphere':
      return sub(length(x, y, z), term(node.radius));
    case 'box':
      return inBox(p, node.size.map(half));
    case 'roundBox': {
      const halves = node.size.map(half);
      const radius = min(term(node.radius), ...halves);
      return sub(
        inBox(
          p,
          halves.map((side) => sub(side, radius)),
        ),
        radius,
      );
    }
    case 'boxFrame': {
      const halves = node.size.map(half);
      const bar = min(half(node.thickness), ...halves);
      const outer = p.map((part, axis) => sub(abs(part), halves[axis]));
      const inner = outer.map((part) => sub(abs(add(part, bar)), bar));
      return min(...outer.map((part, axis) => corner(part, inner[(axis + 1) % 3], inner[(axis + 2) % 3])));
    }
    case 'ellipsoid': {
      const halves = node.size.map(half);
      const radii = halves.map((radius) => max(radius, LEAST_SCALE));
      const squeezed = sub(length(...p.map((part, axis) => div(part, radii[axis]))), 1);
      return max(mul(squeezed, min(...radii)), inBox(p, halves));
    }
    case 'cylinder':
      return corner(sub(length(x, z), term(node.radius)), sub(abs(y), half(node.height)));
    case 'capsule': {
      const radius = term(node.radius);
      return sub(length(x, max(sub(abs(y), max(sub(half(node.height), radius), 0)), 0), z), radius);
    }
    case 'cone': {
      const [base, top, up, across] = [term(node.radius), term(node.topRadius), half(node.height), length(x, z)];
      const cap = (radius: Term, level: Term) => length(max(sub(across, radius), 0), sub(y, level));
      const nearest = min(cap(base, neg(up)), cap(top, up), toSegment([across, y], [base, neg(up)], [top, up]));
      return pick(max(toSlant(across, y, base, top, up), sub(abs(y), up)), 0, neg(nearest), nearest);
    }
    case 'torus':
      return sub(length(sub(length(x, z), term(node.radius)), y), term(node.tube));
    case 'link': {
      const ring = sub(length(x, max(sub(abs(y), half(node.length)), 0)), term(node.radius));
      return sub(length(ring, z), term(node.tube));
    }
    case 'octahedron': {
      const radius = term(node.radius);
      return max(div(sub(add(...p.map(abs)), radius), Math.sqrt(3)), inBox(p, [radius, radius, radius]));
    }
    case 'pyramid': {
      const halves = node.size.map(half);
      const slant = (axis: number) => toSlant(abs(p[axis]), y, halves[axis], 0, halves[1]);
      return max(slant(0), slant(2), inBox(p, halves));
    }
    case 'prism': {
      const [radius, up, turn] = [term(node.radius), half(node.height), Math.PI / node.sides];
      const faces = Array.from({ length: node.sides }, (_, at) =>
        dot([x, z], [sin(2 * at * turn), cos(2 * at * turn)]),
      );
      return max(corner(sub(max(...faces), mul(radius, cos(turn))), sub(abs(y), up)), inBox(p, [radius, up, radius]));
    }
    case 'line':
      return sub(toSegment(p, node.from.map(term), node.to.map(term)), term(node.radius));
    case 'plane': {
      const normal = node.normal.map(term);
      return sub(div(dot(p, normal), max(length(...normal), TINY)), term(node.offset));
    }
  }
}
