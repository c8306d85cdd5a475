import type { Job } from '../../core/jobs.ts';
import type { Look, LookOptions } from './look.ts';
import { type SceneFiles, withScene } from './scene.ts';
import { readSpace, type Space } from './space.ts';

export const spaceJob: Job<SceneFiles & { layerId: string }, Space> = {
  name: 'gltf/space',
  run: (input) => withScene(input, (scene) => readSpace(scene, input.layerId)),
};

export const lookJob: Job<SceneFiles & LookOptions, Look> = {
  name: 'gltf/look',
  run: (input) => withScene(input, async (scene) => (await import('./look.ts')).readLook(scene, input)),
};
