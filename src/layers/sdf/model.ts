import { finishMaterial } from '../../assets/finishes.ts';
import { fitCollider } from '../../assets/fit/fit-collider.ts';
import type { Model } from '../../assets/model.ts';
import { emptyBounds, growBounds } from '../../core/bounds.ts';
import { InputError } from '../../core/errors.ts';
import type { FileSystem } from '../../core/files.ts';
import type { Job, JobRunner } from '../../core/jobs.ts';
import { clamp } from '../../core/math.ts';
import { readVec3, toTriple, vec3 } from '../../core/vec3.ts';
import { meshShape, readShape, type ShapeMesh, type ShapeNode } from '../../sdf/index.ts';
import type { ModelReader } from '../../world/registries.ts';

const RESOLUTION = 72;
const FIT = { thickness: 0.02, hulls: 12, hullPoints: 64 };
/** Metres along the longest side. */
const [SHORTEST, LONGEST] = [0.02, 100];
/** In kilograms for each cubic metre: light enough that a player can push a shape of their own size. */
const DENSITY = 150;

type Fitted = Pick<Model, 'size' | 'shapes' | 'body'> & { mesh: ShapeMesh };

function fit(node: ShapeNode): Fitted {
  const mesh = meshShape(node, { resolution: RESOLUTION });
  const { positions } = mesh;
  if (mesh.indices.length === 0) throw new InputError('This shape is empty, so it cannot be a prop.');
  const bounds = emptyBounds();
  const point = vec3();
  for (let at = 0; at < positions.length; at += 3) growBounds(bounds, readVec3(point, positions, at));
  const [low, high] = [toTriple(bounds.min), toTriple(bounds.max)];
  const sides = high.map((end, axis) => end - low[axis]);
  if (Math.max(...sides) < SHORTEST || Math.max(...sides) > LONGEST)
    throw new InputError(`A prop is from ${SHORTEST} to ${LONGEST} m long. Give this shape a "scale".`);
  for (let at = 0; at < positions.length; at++) positions[at] -= (low[at % 3] + high[at % 3]) / 2;
  const size = vec3(...sides.map((side) => Math.max(side, FIT.thickness)));
  const { shapes, volume } = fitCollider([mesh], size, FIT);
  return { size, shapes, mesh, body: { mass: Math.round(clamp(volume * DENSITY, 0.2, 2000) * 10) / 10 } };
}

export const fitJob: Job<ShapeNode, Fitted> = { name: 'sdf/fit', run: fit };

/** Makes props of shape files. */
export function createShapeReader(files: FileSystem, runJob: JobRunner): ModelReader {
  return {
    async read(path) {
      const source = await files.open(path);
      if (!source) return undefined;
      const { node } = await readShape(source, { files });
      const { mesh, ...body } = await runJob(fitJob, node).catch((error) => {
        throw error instanceof InputError ? new InputError(error.problem, { file: source.name }) : error;
      });
      const uvs = new Float32Array((mesh.positions.length / 3) * 2);
      const meshes = () => [{ ...mesh, uvs, material: finishMaterial('enamel') }];
      return { model: { ...body, material: 'plastic', meshes } };
    },
  };
}
