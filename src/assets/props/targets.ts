import type { Triple } from '../../core/vec3.ts';
import { around } from '../kit.ts';
import type { Model } from '../model.ts';
import { defineProp, hull } from './define.ts';

export const PLATE_DEPTH = 0.1;
/** Shares of a target's radius, from the outside in. */
export const RINGS = [1, 0.75, 0.5, 0.25];

/** A steel plate, 1 m across, that faces +Z. */
const target = defineProp({
  size: [1, 1, PLATE_DEPTH],
  shapes: [
    hull(around(32).flatMap(({ x, y }) => [-1, 1].map((side): Triple => [x / 2, y / 2, (side * PLATE_DEPTH) / 2]))),
  ],
  material: 'metal',
  build(kit) {
    const colors = ['white', 'teal', 'white', 'orange'] as const;
    for (const [ring, share] of RINGS.entries())
      kit
        .use('enamel', colors[ring])
        .disc(share / 2, PLATE_DEPTH - 0.024 + ring * 0.008, [0, 0, 0], { axis: 'z', sides: 40 });
  },
});

/** A square sheet ruled in eighths, to read a spray from. */
const board = defineProp({
  size: [4, 4, PLATE_DEPTH],
  material: 'metal',
  build(kit) {
    kit.use('enamel', 'white').box([4, 4, PLATE_DEPTH - 0.012]);
    for (let line = -3; line <= 3; line++) {
      const width = line === 0 ? 0.03 : 0.012;
      kit.use('enamel', line === 0 ? 'teal' : 'steel');
      kit.box([width, 4, PLATE_DEPTH - 0.006], [line / 2, 0, 0], { bevel: 0 });
      kit.box([4, width, PLATE_DEPTH - 0.008], [0, line / 2, 0], { bevel: 0 });
    }
    kit.use('enamel', 'orange').disc(0.12, PLATE_DEPTH, [0, 0, 0], { axis: 'z' });
  },
});

/** What a range is made of; the spawn menu leaves them out. */
export const TARGETS: Record<string, Model> = { target, 'spray-board': board };
