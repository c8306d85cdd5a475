import type { Triple } from '../../../core/vec3.ts';
import { lightStep } from '../light/padded-light.ts';
import { rowStep } from './neighbourhood.ts';
import { FACE_AXES } from './quads.ts';

/** Steps to the next cell in front of a face, along its U and along its V. */
interface Steps {
  front: number;
  u: number;
  v: number;
}

/** One of the six ways that a face can look, in each of the mesher's layouts. */
export interface Side {
  face: number;
  normal: Triple;
  cells: Steps;
  rows: Steps;
  light: Steps;
  /** Where each is in a quad's first word. */
  shifts: Steps;
  /** The bits of a `cellIndex` that say how far along the normal it is, and what they are at the chunk's edge. */
  depthBits: number;
  edge: number;
  /** What makes `placeOf` a cell into the first word of this face of it. */
  offset: number;
  /** In the numbering of eighths. `front` is positive either way. */
  eighth: Steps;
}

export const SIDES: readonly Side[] = FACE_AXES.slice(0, 6).map(([u, v], face) => {
  const along = (length: number): Triple => [
    face < 2 ? length : 0,
    face >> 1 === 1 ? length : 0,
    face > 3 ? length : 0,
  ];
  const [normal, axis] = [along(face & 1 ? -1 : 1), along(1)];
  const steps = (front: Triple, step: (x: number, y: number, z: number) => number) => ({
    front: step(...front) | 0,
    u: step(...u) | 0,
    v: step(...v) | 0,
  });
  const depthBits = 31 << (axis[1] * 10 + axis[2] * 5);
  return {
    face,
    normal,
    cells: steps(normal, (x, y, z) => x + z * 32 + y * 1024),
    rows: steps(normal, rowStep),
    light: steps(normal, lightStep),
    shifts: steps(axis, (_, y, z) => y * 7 + z * 14),
    depthBits,
    edge: face & 1 ? 0 : depthBits,
    offset: (face << 21) | (face & 1 ? 0 : 2 << ((face >> 1) * 7)),
    eighth: steps(axis, (x, y, z) => x + 2 * y + 4 * z),
  };
});

/** The least corner of a cell, by its `cellIndex`, as a quad's first word holds it. */
export const placeOf = (cell: number): number => ((cell & 31) << 1) | ((cell >> 10) << 8) | ((cell & 0x3e0) << 10);
