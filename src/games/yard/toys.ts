import type { PropFile } from '../../world/prop-definition.ts';

const pins = [1, 2, 3, 4].flatMap((count) =>
  Array.from(
    { length: count },
    (_, n): PropFile => ({ model: 'pin', at: [4.4 + (n - (count - 1) / 2) * 0.42, 0.27, -25 - count * 0.38] }),
  ),
);

/** In an arc on the lawn, each close enough to fell the next. */
const dominoes = Array.from(
  { length: 12 },
  (_, n): PropFile => ({
    model: 'domino',
    at: [8.5 + n * 0.5, 0.4, 0.5 + n * n * 0.012],
    rotate: [0, 90 - n * 2.7, 0],
  }),
);

/** Things to pick up, knock over, float and drive. */
export const toys: PropFile[] = [
  { id: 'cart', model: 'cart', at: [-8.8, 0.66, -5], rotate: [0, -25, 0] },
  { id: 'ragdoll', model: 'ragdoll', at: [1.6, 0.26, -8.5], rotate: [90, 60, 0] },
  ...pins,
  { model: 'bowling-ball', at: [4.4, 0.15, -17.5] },
  ...dominoes,
  { model: 'barrel', at: [-4.7, 0.45, -10.5] },
  { model: 'barrel', at: [-4, 0.45, -11] },
  { model: 'cone', at: [-7, 0.35, -7.5] },
  { model: 'cone', at: [-10.2, 0.35, -8] },
  { model: 'melon', at: [6.6, 0.6, -2.4], health: 25 },
  { model: 'melon', at: [6.6, 0.6, -1.7], rotate: [0, 50, 0], health: 25 },
  { model: 'duck', at: [10, 0, -13], rotate: [0, 120, 0] },
  { model: 'raft', at: [14.5, -0.15, -11], rotate: [0, 20, 0] },
  { model: 'table', at: [-17, 0.38, -16] },
  { model: 'chair', at: [-17, 0.46, -15.1] },
  { model: 'chair', at: [-17, 0.46, -16.9], rotate: [0, 180, 0] },
  { model: 'sofa', at: [-21.9, 0.43, -17.5], rotate: [0, -90, 0] },
];
