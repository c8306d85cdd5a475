import { builtInMaterial, MATERIAL_NAMES, type MaterialName, paintMaterial } from '../../assets/built-in-materials.ts';
import type { Mesh, Texture } from '../../assets/surface.ts';
import type { Job, JobRunner } from '../../core/jobs.ts';
import type { Progress } from '../../world/layer.ts';
import type { LayerGeometry } from '../../world/layer-geometry.ts';
import type { Block } from './blocks.ts';
import { meshBlocks } from './mesher.ts';

const mesh: Job<readonly Block[], Mesh[]> = { name: 'blocks/mesh', run: meshBlocks };
const paint: Job<MaterialName, Texture> = { name: 'blocks/paint', run: paintMaterial };

export const blocksJobs = { mesh, paint };

export async function loadGeometry(
  blocks: readonly Block[],
  runJob: JobRunner,
  onProgress?: (progress: Progress) => void,
): Promise<LayerGeometry> {
  const used = new Set(blocks.map(({ material }) => material));
  const names = MATERIAL_NAMES.filter((name) => used.has(name));
  let done = 0;
  const count = <Result>(result: Result): Result => {
    onProgress?.({ label: 'Building the world', fraction: ++done / (names.length + 1) });
    return result;
  };
  const [meshes, textures] = await Promise.all([
    runJob(mesh, blocks).then(count),
    Promise.all(names.map((name) => runJob(paint, name).then(count))),
  ]);
  const materials = new Map<string, Mesh['material']>(
    names.map((name, n) => [name, builtInMaterial(name, textures[n])]),
  );
  return {
    meshes: meshes.map((built) => ({ ...built, material: materials.get(built.material.name) ?? built.material })),
  };
}
