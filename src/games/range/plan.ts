import type { MaterialName } from '../../assets/built-in-materials.ts';

/** Something to shoot at. `metres` is from the firing line, which is z = 0, to its face. */
export interface Lane {
  id: string;
  label: string;
  sign: readonly string[];
  x: number;
  y: number;
  metres: number;
  /** From side to side. */
  width: number;
  /** It runs to and fro between `x` and `to`, at this many m/s. */
  runs?: { to: number; speed: number };
  /** It stands behind this. */
  wall?: { material: MaterialName; thickness: number };
}

const still = (metres: number, x: number, y: number, width: number): Lane => ({
  ...{ id: `target-${metres}`, label: `Target at ${metres} m`, sign: [`${metres} M`] },
  ...{ x, y, metres, width },
});

const moving = (metres: number, x: number, to: number, y: number, speed: number): Lane => ({
  ...{ id: `runner-${metres}`, label: `Runner at ${metres} m, ${speed} m/s`, sign: [`${metres} M`, `${speed} M/S`] },
  ...{ x, y, metres, width: 1, runs: { to, speed } },
});

const WALLS = [
  ['glass', 5],
  ['wood', 10],
  ['wood', 40],
  ['brick', 10],
  ['metal', 5],
  ['stone', 30],
] as const;

/** From a wall's near face to the target behind it, in metres. */
export const WALL_GAP = 0.7;

export const LANES: readonly Lane[] = [
  { id: 'board', label: 'Spray board at 12 m', sign: ['SPRAY 12 M'], x: -10.5, y: 2.2, metres: 12, width: 4 },
  still(10, -3.6, 1.6, 1),
  still(25, -5.6, 3.6, 1.2),
  still(50, 7, 7, 2),
  still(100, -2, 12, 3),
  moving(20, 3.6, -3, 1.1, 3),
  moving(40, -5, 9, 2.4, 6),
  ...WALLS.map(
    ([material, cm], n): Lane => ({
      ...{ id: `behind-${material}-${cm}`, label: `Behind ${cm} cm of ${material}`, x: 5.4 + n * 2, y: 1.6 },
      ...{ sign: [material.toUpperCase(), `${cm} CM`], metres: 12, width: 1, wall: { material, thickness: cm / 100 } },
    }),
  ),
];
