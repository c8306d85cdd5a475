import type { EntityFile } from '../world/entity-definition.ts';
import type { WorldFile } from '../world/world-file.ts';
import { island, PEAK, POOL, path, VOLCANO } from './clay/island.ts';
import { CRYSTALS, FOUNTAIN, sculptures } from './clay/sculptures.ts';

const SEA = 600;
const [left, right] = CRYSTALS;

const entities: EntityFile[] = [
  { type: 'slime', at: [-0.9, 0.5, 0.4], radius: 0.55 },
  { type: 'slime', at: [2, 0.4, -1], radius: 0.38, color: '#ff6fa5' },
  { type: 'slime', at: [0.6, 0.9, -8], radius: 1, color: '#5aa9ff' },
  { type: 'slime', at: [11, 2, 5], radius: 0.45, color: '#ffc23c' },
  ...[-1, 1].map(
    (side): EntityFile => ({
      type: 'spout',
      at: [FOUNTAIN.at[0] + side * FOUNTAIN.reach, FOUNTAIN.height, FOUNTAIN.at[2] + 0.2],
      radius: 0.07,
      interval: 0.55 + 0.1 * side,
    }),
  ),
  { type: 'lava', at: [POOL.x, 0.14, POOL.z], radius: POOL.radius + 0.1 },
  { type: 'spout', at: [POOL.x - 0.3, 2.2, POOL.z - 0.9], liquid: 'lava', radius: 0.15, interval: 0.4 },
  { type: 'lava', at: [VOLCANO.x, VOLCANO.height - 0.9, VOLCANO.z], radius: 2.1 },
  {
    type: 'smoke',
    at: [VOLCANO.x, VOLCANO.height, VOLCANO.z],
    radius: 1.5,
    color: '#8a8088',
    seconds: 10,
    rise: 1.3,
    interval: 1.1,
  },
  { type: 'snow', at: [PEAK.x, 0, PEAK.z + 1], radius: 14.5, settled: true },
  { type: 'beam', at: [left[0] + 0.4, 2.4, left[2]], to: [right[0], 2.4, right[2]], damage: 30 },
];

/** An island of clay in the late sun, with every kind of shape, slime and effect on it. */
export const clay: WorldFile = {
  version: 1,
  spawn: { at: [0, 0.05, 5], yaw: 0 },
  tool: 'clay',
  environment: {
    sun: { direction: [0.62, 0.52, 0.58], color: '#ffe6c4', brightness: 1.5 },
    sky: { zenith: '#3f7fdc', horizon: '#f6dcc8' },
    ambient: { brightness: 1.1 },
    fog: { start: 25, end: 380 },
  },
  layers: [
    { kind: 'sdf', id: 'island', shape: island, draw: 'mesh', gloss: 0.15, cell: 0.28 },
    { kind: 'sdf', id: 'path', shape: path, draw: 'mesh', gloss: 0.15, cell: 0.1 },
    ...sculptures,
    {
      kind: 'blocks',
      id: 'sea',
      boxes: [{ min: [-SEA, -7, -SEA], max: [SEA, -6, SEA], material: 'sand' }],
      water: [{ min: [-SEA, -6, -SEA], max: [SEA, -4, SEA] }],
    },
  ],
  entities,
  props: [
    { model: 'cube', at: [3.4, 0.42, 1.6], rotate: [0, 20, 0] },
    { model: 'cube', at: [-7, 0.42, 3], rotate: [0, -10, 0] },
    { model: 'cube', at: [-7.1, 1.24, 3], rotate: [0, 25, 0] },
    { model: 'barrel', at: [-8.1, 0.5, 2.4] },
    { model: 'duck', at: [3, -3.8, 27], rotate: [0, 120, 0] },
  ],
};
