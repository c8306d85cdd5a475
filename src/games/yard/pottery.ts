import type { EntityFile } from '../../world/entity-definition.ts';
import type { LayerFile } from './parts.ts';

const POTTERY = { x: 18, z: -55.5 };

/** Drawn from its mesh: tracing it would cost every visitor a shader before their first frame. */
export const clay: LayerFile = {
  kind: 'sdf',
  id: 'pottery',
  at: [POTTERY.x, 0, POTTERY.z],
  draw: 'mesh',
  cell: 0.22,
  gloss: 0.5,
  shape: {
    smoothUnion: {
      k: 0.9,
      of: [
        { ellipsoid: { size: [9, 2, 5] }, color: '#c2693f' },
        { torus: { radius: 2.3, tube: 0.65 }, rotate: [90, 0, 0], at: [-1, 3.4, 0], color: '#ff6f8f' },
        { sphere: { radius: 1.15 }, at: [3.2, 1.4, 0.6], color: '#f2bd3c' },
        { sphere: { radius: 0.75 }, at: [3.4, 3.1, 0.6], color: '#2fa3a8' },
      ],
    },
  },
};

/** They are tame, and come out when someone first nears the north gate. Until then they cost nothing to step or draw. */
export const slimes: EntityFile[] = [
  { type: 'slime', id: 'slime-green', waits: true, at: [POTTERY.x - 3, 0.7, POTTERY.z + 3.8], radius: 0.7 },
  {
    type: 'slime',
    id: 'slime-blue',
    waits: true,
    at: [POTTERY.x - 7, 0.5, POTTERY.z + 3],
    radius: 0.45,
    color: '#5aa9ff',
  },
  {
    type: 'trigger',
    id: 'slime-call',
    min: [-90, -1, -90],
    max: [90, 60, -30],
    once: true,
    on: { enter: ['slime-green', 'slime-blue'].map((to) => ({ to, input: 'spawn' })) },
  },
];
