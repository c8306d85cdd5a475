// The arithmetic that places a vertex, as programs for four vertices at once. Both read and write `WORK`.
import { abs, add, div, dot, floor, max, mul, pick, record, sqrt, step, sub, type Term } from '../code/program.ts';
import { CASES } from './cases.ts';
import { LAYOUT } from './layout.ts';

const { CELL, CORNERS, EDGES, MIDDLES, NUDGE, NUDGED, PROBES, RESULTS, ROW, WORK } = LAYOUT;

/** Crossings keep this far from lattice points, in cells, so that no two vertices fall on one spot. */
const CLEARANCE = 1 / 128;
/** A cell whose corners stray further than this from its tangent plane, in cells, may hold a crease. */
const FLATNESS = 0.18;
const TINY = 1e-30;
const XYZ = [0, 1, 2];

const read = (start: number, rows: number) =>
  Array.from({ length: rows }, (_, row) => step('input', [], (start - WORK) / ROW + row));

function write(start: number, terms: readonly Term[]): void {
  for (const [row, term] of terms.entries()) step('output', [term], (start - WORK) / ROW + row);
}

/** Finds the middle of each sheet's crossings, and puts a probe there. */
export const recordMiddles = () =>
  record(() => {
    const depths = read(CORNERS, 8).map(abs);
    let [bits]: Term[] = read(EDGES, 1);
    let count: Term = 0;
    let sum: Term[] = [0, 0, 0];
    for (const [edge, start] of CASES.EDGE_START.entries()) {
      const rest = floor(mul(bits, 0.5));
      const isCrossed = sub(bits, add(rest, rest));
      const share = div(depths[start], max(add(depths[start], depths[CASES.EDGE_END[edge]]), TINY));
      const along = add(mul(share, 1 - 2 * CLEARANCE), CLEARANCE);
      sum = sum.map((part, axis) => add(part, mul(isCrossed, axis === edge >> 2 ? along : (start >> axis) & 1)));
      [bits, count] = [rest, add(count, isCrossed)];
    }
    const middle = sum.map((part) => div(part, count));
    write(MIDDLES, middle);
    write(
      PROBES,
      read(CELL, 3).map((corner, axis) => add(corner, middle[axis])),
    );
    return [];
  });

/** Moves each probe onto the surface, in metres, unless it is rough. Leaves the normal in `NUDGED`, and 1 for rough in `EDGES`. */
export const recordPlacing = () =>
  record(() => {
    const [value] = read(RESULTS, 1);
    const gradient = read(NUDGED, 3).map((nudged) => div(sub(nudged, value), NUDGE));
    const planes: Term[] = [sub(value, dot(gradient, read(MIDDLES, 3)))];
    for (const part of gradient) planes.push(...planes.map((plane) => add(plane, part)));
    const stray = max(...read(CORNERS, 8).map((corner, at) => abs(sub(corner, planes[at]))));
    const steepness = sqrt(dot(gradient, gradient));
    const isRough = pick(stray, mul(steepness, FLATNESS), 0, 1);
    const scale = div(1, max(steepness, TINY));
    const normal = gradient.map((part) => mul(part, scale));
    const pull = pick(0, isRough, 0, mul(value, scale));
    const probes = read(PROBES, 3);
    const place = (axis: number) => sub(probes[axis], mul(normal[axis], pull));
    write(
      PROBES,
      XYZ.map((axis) => add(mul(place(axis), step('uniform', [], 6)), step('uniform', [], 3 + axis))),
    );
    write(NUDGED, [normal[0], pick(0, steepness, normal[1], 1), normal[2]]);
    write(EDGES, [isRough]);
    return [];
  });
