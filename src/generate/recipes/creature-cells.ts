import type { Random } from '../../core/random.ts';
import type { Triple } from '../../core/vec3.ts';
import { randomBelow } from '../seed.ts';

export type CreaturePart = 'hide' | 'marks' | 'eyes' | 'pupils';

/** A beast of cubes that faces −Z, the same on both sides of x = 0, with its feet at y = 0. */
export function creatureCells(random: Random, legPairs: number): Record<CreaturePart, Triple[]> {
  const between = (least: number, most: number) => least + randomBelow(random, most - least + 1);
  const parts = new Map<string, [CreaturePart, Triple]>();
  const fill = (part: CreaturePart, [x0, y0, z0]: Triple, [x1, y1, z1]: Triple) => {
    for (let x = x0; x <= x1; x++)
      for (let y = y0; y <= y1; y++)
        for (let z = z0; z <= z1; z++)
          for (const side of [x, 0 - x]) parts.set(`${side},${y},${z}`, [part, [side, y, z]]);
  };
  const [half, legs, tall, long, neck] = [2, between(1, 3), between(3, 4), between(legPairs * 2 + 2, 9), between(0, 3)];
  const back = legs + tall - 1;
  fill('hide', [0, legs, 0], [half, back, long - 1]);
  const stripes = between(2, 3);
  for (let z = 1; z < long; z += stripes) fill('marks', [0, back - 1, z], [half, back, z]);
  if (between(0, 1)) for (let z = 1; z < long; z += 2) fill('marks', [0, back + 1, z], [0, back + 1, z]);
  // A single pair has long feet, or it would topple.
  for (let pair = 0; pair < legPairs; pair++) {
    const z = legPairs === 1 ? (long >> 1) - 1 : Math.round((pair * (long - 1)) / (legPairs - 1));
    fill('marks', [half, 0, z], [half, legs - 1, z]);
    if (legPairs === 1) fill('marks', [half, 0, z - 3], [half, 0, z + 2]);
  }
  const chin = back - 1 + neck;
  fill('hide', [0, back - 1, -1], [1, chin, 0]);
  fill('hide', [0, chin, -3], [half, chin + 2, -1]);
  fill('eyes', [1, chin + 1, -3], [half, chin + 2, -3]);
  fill('pupils', [1, chin + 1, -3], [1, chin + 1, -3]);
  if (between(0, 2)) fill('marks', [0, chin, -3 - between(1, 2)], [between(0, 1), chin, -4]);
  const horn = between(0, half);
  fill('marks', [horn, chin + 3, -1], [horn, chin + between(2, 5), -1]);
  fill('marks', [0, back, long], [0, back, long + between(0, 3)]);
  const cellsOf = (wanted: CreaturePart) =>
    [...parts.values()].flatMap(([part, cell]) => (part === wanted ? [cell] : []));
  return { hide: cellsOf('hide'), marks: cellsOf('marks'), eyes: cellsOf('eyes'), pupils: cellsOf('pupils') };
}
