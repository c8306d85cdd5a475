import type { Lab } from './lab.ts';

export interface ListedLab {
  title: string;
  summary: string;
  load(): Promise<{ lab: Lab }>;
}

/** By the name in the address. Each downloads only when it is opened. */
export const LABS: Readonly<Record<string, ListedLab>> = {
  rotations: {
    title: 'Rotations',
    summary: 'Two mirrors make a quaternion, and it takes 720° to come home.',
    load: () => import('./topics/rotations.ts'),
  },
  steps: {
    title: 'Drag and time steps',
    summary: 'The same code gives another game at another frame rate.',
    load: () => import('./topics/steps.ts'),
  },
  far: {
    title: 'Large coordinates',
    summary: 'Far from the origin, 32 bits run out.',
    load: () => import('./topics/far.ts'),
  },
  casts: {
    title: 'Casts and tunnelling',
    summary: 'Ask about the whole way, with the shape that moves.',
    load: () => import('./topics/casts.ts'),
  },
  aim: {
    title: 'Spread, recoil and lead',
    summary: 'Where shots go, and where to aim them.',
    load: () => import('./topics/aim.ts'),
  },
  lag: {
    title: 'Lag compensation',
    summary: 'Everyone that you see is in the past.',
    load: () => import('./topics/lag.ts'),
  },
  fields: {
    title: 'Distance fields',
    summary: 'Smooth union, and sphere tracing.',
    load: () => import('./topics/fields.ts'),
  },
  radars: {
    title: 'Radars',
    summary: 'Throw out bad levels before searching them.',
    load: () => import('./topics/radars.ts'),
  },
};
