import { paletteColor } from '../../assets/palette.ts';
import type { EntityFile } from '../../world/entity-definition.ts';

const leaf = (z: number, side: number): EntityFile => ({
  type: 'door',
  id: `front-door-${side > 0 ? 'left' : 'right'}`,
  at: [-11.2, 1.36, z + side * 0.51],
  size: [0.08, 2.68, 1.01],
  material: 'wood',
  path: [[-11.2, 1.36, z + side * 1.42]],
  time: 0.45,
  usable: false,
});

const both = (input: string, delay = 0) =>
  ['left', 'right'].map((side) => ({ to: `front-door-${side}`, input, delay }));

/** What moves by itself: the house's doors, a lift up the tower, and a pad that throws things onto the roof. */
export const machines: EntityFile[] = [
  leaf(-17.5, 1),
  leaf(-17.5, -1),
  {
    type: 'trigger',
    id: 'doorstep',
    min: [-13.6, 0, -19],
    max: [-8.8, 2.5, -16],
    on: { enter: both('open'), leave: both('close') },
  },
  {
    type: 'door',
    id: 'back-door',
    at: [-14.5, 1.36, -22.8],
    size: [2, 2.68, 0.08],
    material: 'wood',
    turn: 100,
    pivot: [-15.5, 0, -22.8],
    time: 0.7,
    wait: 4,
  },
  {
    type: 'platform',
    id: 'lift',
    at: [27, 0.02, -44.6],
    size: [3, 0.2, 3],
    material: 'hazard',
    path: [[27, 11.95, -44.6]],
    speed: 3,
    wait: 2.5,
  },
  {
    type: 'platform',
    id: 'pad',
    at: [-7.5, 0.04, -21.5],
    size: [1.8, 0.1, 1.8],
    material: 'surf',
    color: paletteColor('white'),
    running: false,
  },
  { type: 'trigger', id: 'launcher', senses: 'all', min: [-8, 0, -22], max: [-7, 0.7, -21], launch: [-4.2, 14.5, 3.2] },
];
