import type { Job } from '../../core/jobs.ts';
import type { Column } from './cells/column.ts';
import type { Traits } from './cells/traits.ts';
import { type FinishedColumn, finishColumn } from './stream/finish-column.ts';
import { generateColumn, type Terrain } from './terrain/generate.ts';

export const generateJob: Job<{ terrain: Terrain; cx: number; cz: number }, Column> = {
  name: 'voxel/generate',
  run: ({ terrain, cx, cz }) => generateColumn(terrain, cx, cz),
};

export const finishJob: Job<{ columns: Column[]; traits: Traits }, FinishedColumn> = {
  name: 'voxel/finish',
  run: ({ columns, traits }) => finishColumn(columns, traits),
};

export const voxelJobs: Readonly<Record<string, Job<never, unknown>>> = { generate: generateJob, finish: finishJob };
