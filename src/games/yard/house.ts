import { paletteColor } from '../../assets/palette.ts';
import type { BlocksInput } from '../../layers/blocks/index.ts';
import { around, type Box, box, ramp, ring, type Span, widen } from './parts.ts';

const X: Span = [-23, -11];
const Z: Span = [-23, -12];
const WALL = 0.4;
const CEILING = 3.7;
const ROOF = 4;
const WINDOW: Span = [1.1, 2.8];
const DOOR: Span = [0, 2.8];
const FRAME = 0.1;

interface Opening {
  along: Span;
  height: Span;
  glazed?: boolean;
}

/** A wall that runs along one axis, with framed openings listed in order. */
function wall(axis: 'x' | 'z', along: Span, across: Span, openings: Opening[]): Box[] {
  const piece = (span: Span, y: Span, margin: number, material: Box['material'], color?: string) =>
    axis === 'x'
      ? box(span, y, widen(across, margin), material, color)
      : box(widen(across, margin), y, span, material, color);
  const masonry = (span: Span, y: Span): Box[] => [
    piece(span, y, 0, 'plaster', paletteColor('white')),
    ...(y[0] === 0 ? [piece(span, [0, 0.7], 0.05, 'brick')] : []),
  ];
  const edges = [along[0], ...openings.flatMap((opening) => opening.along), along[1]];
  const teal = paletteColor('teal');
  return [
    ...Array.from({ length: edges.length / 2 }, (_, n) =>
      masonry([edges[2 * n], edges[2 * n + 1]], [0, CEILING]),
    ).flat(),
    ...openings.flatMap(({ along: span, height, glazed }) => [
      ...masonry(span, [height[1], CEILING]),
      ...(height[0] > 0 ? masonry(span, [0, height[0]]) : []),
      ...(height[0] > 0 ? [piece(widen(span, 0.1), around(height[0], FRAME), 0.1, 'plaster', teal)] : []),
      ...span.map((side) => piece(around(side, 1.6 * FRAME), height, 0.06, 'plaster', teal)),
      piece(widen(span, 0.1), around(height[1], 1.6 * FRAME), 0.08, 'plaster', teal),
      ...(glazed ? [piece(span, height, -0.18, 'glass')] : []),
    ]),
  ];
}

const window = (middle: number, glazed = false): Opening => ({ along: around(middle, 1.9), height: WINDOW, glazed });
const door = (middle: number): Opening => ({ along: around(middle, 2.2), height: DOOR });
const inside = widen(Z, -WALL);
const PARAPET: Span = [ROOF, ROOF + 0.8];

export const house: BlocksInput = {
  boxes: [
    box(X, [-0.3, 0], Z, 'wood'),
    ...wall('z', inside, [X[1] - WALL, X[1]], [window(-21, true), door(-17.5), window(-14, true)]),
    ...wall('z', inside, [X[0], X[0] + WALL], [window(-20), window(-15)]),
    ...wall('x', X, [Z[1] - WALL, Z[1]], [window(-16.6), window(-13.4)]),
    ...wall('x', X, [Z[0], Z[0] + WALL], [window(-20, true), door(-14.5)]),
    box(widen(X, 0.25), [CEILING, ROOF], widen(Z, 0.25), 'plaster', paletteColor('orange')),
    box(X, [CEILING, ROOF], Z, 'plaster'),
    box(X, [ROOF - 0.1, ROOF], Z, 'paving'),
    ...[-20, -17, -14].map((x) => box(around(x, 0.25), [CEILING - 0.25, CEILING], inside, 'timber')),

    box([X[1] - 0.3, X[1]], PARAPET, Z, 'plaster'),
    box([X[0], X[0] + 0.3], PARAPET, Z, 'plaster'),
    box([-20.8, X[1]], PARAPET, [Z[1] - 0.3, Z[1]], 'plaster'),
    box([X[0], -15], PARAPET, [Z[0], Z[0] + 0.3], 'plaster'),
    box([X[0], -20.8], [0, ROOF], [Z[1] + 0.25, -9.5], 'stone'),

    // An open shelter on the roof.
    ...[-21.8, -16.6].flatMap((x) =>
      [-21.8, -16.6].map((z) => box(around(x, 0.3), [ROOF, 6.6], around(z, 0.3), 'timber')),
    ),
    ...ring([-21.7, -16.7], [6.6, 6.8], [-21.7, -16.7], 0.7, 'timber'),
  ],
  ramps: [
    ramp('+x', [-22.7, -19.2], [6.8, 8.4], [-22.7, -15.7], 'roof'),
    ramp('-x', [-19.2, -15.7], [6.8, 8.4], [-22.7, -15.7], 'roof'),
    ramp('-x', [X[1], -9.4], [2.95, 3.55], [-19.2, -15.8], 'roof'),
  ],
  stairs: [{ ...box([-20.8, -14.4], [0, ROOF], [-11.2, -9.5], 'stone'), rises: '-x' }],
};
