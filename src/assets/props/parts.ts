import { vec3 } from '../../core/vec3.ts';
import type { Model } from '../model.ts';
import { cylinder, defineProp, sphere } from './define.ts';

export const PARTS: Record<string, Model> = {
  plank: defineProp({
    size: [2.4, 0.06, 0.3],
    material: 'wood',
    body: { mass: 14 },
    listing: { label: 'Plank', category: 'Building' },
    build: (kit) => kit.use('timber').box([2.4, 0.06, 0.3]),
  }),
  plate: defineProp({
    size: [1.2, 0.08, 1.8],
    material: 'metal',
    body: { mass: 60 },
    listing: { label: 'Plate', category: 'Building' },
    build: (kit) => kit.use('paint', 'steel').box([1.2, 0.08, 1.8]),
  }),
  wheel: defineProp({
    size: [0.7, 0.22, 0.7],
    shapes: [cylinder(0.35, 0.22)],
    material: 'rubber',
    body: { mass: 12, friction: 1.2 },
    listing: { label: 'Wheel', category: 'Building' },
    build: (kit) => kit.use('rubber', 'ink').disc(0.35, 0.22),
  }),
  seat: defineProp({
    size: [0.6, 0.2, 0.6],
    seat: vec3(0, 0.2, 0),
    material: 'plastic',
    body: { mass: 12 },
    listing: { label: 'Seat', category: 'Building' },
    build: (kit) => kit.use('enamel', 'orange').box([0.6, 0.2, 0.6]),
  }),
  barrel: defineProp({
    size: [0.6, 0.9, 0.6],
    shapes: [cylinder(0.3, 0.9)],
    material: 'metal',
    body: { mass: 20 },
    listing: { label: 'Barrel', category: 'Yard' },
    build: (kit) => kit.use('paint', 'teal').disc(0.3, 0.9),
  }),
  boulder: defineProp({
    size: [1.2, 1.2, 1.2],
    shapes: [sphere(0.6)],
    material: 'stone',
    body: { preset: 'boulder' },
    listing: { label: 'Boulder', category: 'Yard' },
    build: (kit) => kit.use('stone', 'stone').ball(0.6),
  }),
  feather: defineProp({
    size: [0.12, 0.03, 0.44],
    material: 'cloth',
    body: { preset: 'feather' },
    listing: { label: 'Feather', category: 'Toys' },
    build: (kit) => kit.use('cloth', 'white').ball([0.06, 0.015, 0.22]),
  }),
};
