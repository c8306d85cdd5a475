import { paletteColor } from '../../assets/palette.ts';
import type { BlocksInput } from '../../layers/blocks/index.ts';
import type { EntityFile } from '../../world/entity-definition.ts';
import { around, box, type LayerFile } from './parts.ts';

/** The middle of the porch, against the dungeon's south wall. */
const PORCH = { x: 5.5, z: -63 };

const room = (open: string, ...rows: string[]) => ({ open: open.split(' '), rows: rows.join('\n') });

/** Six rooms, drawn from these as the world opens. */
export const dungeon: LayerFile = {
  kind: 'level',
  id: 'dungeon',
  at: [3, 0.03, -85],
  wishes: false,
  seed: 4,
  rules: {
    version: 1,
    name: 'Cellars',
    generator: 'rooms',
    view: 'top',
    cell: 2,
    grid: [3, 2],
    tiles: {
      wall: { char: '#', form: 'wall', color: '#39404d' },
      floor: { char: '.', color: '#b8ad98' },
      pillar: { char: 'P', form: 'pillar', color: '#6a7180' },
    },
    rooms: {
      hall: room('left right up down', '##.##', '#...#', '..P..', '#...#', '##.##'),
      gallery: room('left right', '#####', '#.P.#', '.....', '#.P.#', '#####'),
      stair: room('left right up', '##.##', '#...#', '.....', '#?.?#', '#####'),
      well: room('left right down', '#####', '#?.?#', '.....', '#...#', '##.##'),
    },
  },
};

/** A level has no outer door, so this one is a porch that teleports. */
export const porch: BlocksInput = {
  boxes: [
    ...[-1.5, 1.5].map((side) => box(around(PORCH.x + side, 0.8), [0, 3], [PORCH.z, PORCH.z + 1.6], 'stone')),
    box(around(PORCH.x, 4.2), [3, 4.9], [PORCH.z, PORCH.z + 1.8], 'stone'),
    box(around(PORCH.x, 2.2), [0, 3], [PORCH.z, PORCH.z + 0.1], 'plaster', paletteColor('ink')),
  ],
};

export const passages: EntityFile[] = [
  {
    type: 'trigger',
    id: 'dungeon-porch',
    min: [PORCH.x - 1.1, 0, PORCH.z + 0.1],
    max: [PORCH.x + 1.1, 2.8, PORCH.z + 0.5],
    teleport: { to: 'entry' },
    on: { enter: [{ to: '!activator', input: 'say', value: 'These rooms came from a seed. Find the way out.' }] },
  },
  { type: 'marker', id: 'dungeon-outside', at: [PORCH.x, 0.05, PORCH.z + 4], yaw: 180 },
  {
    // Only the generator knows where the exit is, so it is wired up by name.
    type: 'relay',
    id: 'dungeon-wiring',
    on: {
      started: [
        {
          to: 'dungeon-exit-0',
          input: 'connect',
          value: { output: 'enter', to: '!activator', input: 'teleport', value: 'dungeon-outside' },
        },
      ],
    },
  },
];
