import { InputError } from '../../core/errors.ts';
import { clamp } from '../../core/math.ts';
import { vec3 } from '../../core/vec3.ts';
import { fitCollider } from '../fit/fit-collider.ts';
import type { GlbModelData } from '../gltf-jobs.ts';
import { findSurfaceKind } from '../sounds/surface-kinds.ts';
import { DEFAULT_MATERIAL, type MaterialDescription } from './description.ts';
import { GLB_LIMITS } from './limits.ts';
import { baseColorOf, createMaterialReader, readTextures } from './materials.ts';
import { type Gathered, mergeMesh } from './merge-mesh.ts';
import { type OpenGlb, openGlb, pick } from './open-glb.ts';
import { overLimit, type Placed, placePrimitives } from './scene.ts';

/** In kilograms for each cubic metre. Most things that look solid are hollow. */
const DENSITY = 200;
const LIGHTEST = 0.2;
const HEAVIEST = 2000;

function groupByMaterial(glb: OpenGlb): Map<MaterialDescription, Placed[]> {
  const groups = new Map<MaterialDescription, Placed[]>();
  for (const placed of placePrimitives(glb)) {
    const { material: index } = placed.primitive;
    const material = index === undefined ? DEFAULT_MATERIAL : pick(glb.description.materials, index, 'material');
    if (!groups.has(material)) groups.set(material, []);
    groups.get(material)!.push(placed);
  }
  if (groups.size === 0) throw new InputError('The model has no triangles.');
  if (groups.size > GLB_LIMITS.materials) throw overLimit('materials');
  return groups;
}

/** Centres meshes on their bounds and brings an absurd size into range. Gives the sides of the bounds. */
function centerAndScale(parts: readonly Gathered[]): number[] {
  const low = [Infinity, Infinity, Infinity];
  const high = [-Infinity, -Infinity, -Infinity];
  for (const { positions } of parts) {
    positions.forEach((value, n) => {
      low[n % 3] = Math.min(low[n % 3], value);
      high[n % 3] = Math.max(high[n % 3], value);
    });
  }
  const sides = high.map((value, axis) => value - low[axis]);
  const longest = Math.max(...sides);
  const factor = longest < GLB_LIMITS.shortest || longest > GLB_LIMITS.longest ? 1 / longest : 1;
  if (!(factor > 0 && factor < Infinity)) throw new InputError('The model has no size that can be measured.');
  for (const { positions } of parts) {
    positions.forEach((value, n) => {
      positions[n] = (value - low[n % 3] - sides[n % 3] / 2) * factor;
    });
  }
  return sides.map((side) => side * factor);
}

async function buildModel(glb: OpenGlb): Promise<GlbModelData> {
  const groups = [...groupByMaterial(glb)];
  const parts = groups.map(([material, group]) => mergeMesh(glb, group, baseColorOf(material).use));
  const size = vec3(...centerAndScale(parts).map((side) => Math.max(side, GLB_LIMITS.thickness)));
  const readMaterial = createMaterialReader(
    await readTextures(
      glb,
      groups.map(([material]) => baseColorOf(material).use),
    ),
  );
  const meshes = parts.map((part, n) => ({
    ...part,
    positions: Float32Array.from(part.positions),
    material: readMaterial(groups[n][0]),
  }));
  const { shapes, volume } = fitCollider(meshes, size, GLB_LIMITS);
  const main = meshes.reduce((best, mesh) => (mesh.indices.length > best.indices.length ? mesh : best));
  return {
    size,
    shapes,
    meshes,
    material: findSurfaceKind(main.material.name) ?? 'plastic',
    body: { mass: Math.round(clamp(volume * DENSITY, LIGHTEST, HEAVIEST) * 10) / 10 },
  };
}

export async function readGlb(file: string, bytes: Uint8Array): Promise<GlbModelData> {
  try {
    return await buildModel(await openGlb(bytes));
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.problem, { file, place: error.place }) : error;
  }
}
