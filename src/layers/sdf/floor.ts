import { slabModel } from '../../assets/slab-model.ts';
import type { Mesh } from '../../assets/surface.ts';
import { Contents } from '../../collision/contents.ts';
import { packBrushes } from '../../collision/solid-data.ts';
import { createSolids, type Solids } from '../../collision/solids.ts';
import type { Bounds } from '../../core/bounds.ts';
import { toTriple, vec3 } from '../../core/vec3.ts';

const MATERIAL = 'grass';
/** Metres. */
const THICKNESS = 1;
const MARGIN = 12;

export interface Floor extends Solids {
  meshes(): Mesh[];
}

/** A slab whose top touches the underside of a box. */
export function createFloor({ min, max }: Bounds): Floor {
  const margin = MARGIN + Math.max(max.x - min.x, max.y - min.y, max.z - min.z) * 2;
  const low = vec3(min.x - margin, min.y - THICKNESS, min.z - margin);
  const high = vec3(max.x + margin, min.y, max.z + margin);
  const brush = { min: toTriple(low), max: toTriple(high), contents: Contents.Solid, material: 0 };
  const middle = brush.min.map((part, axis) => (part + brush.max[axis]) / 2);
  const meshes = () =>
    slabModel(vec3(high.x - low.x, THICKNESS, high.z - low.z), MATERIAL)
      .meshes()
      .map((mesh) => ({ ...mesh, positions: mesh.positions.map((part, n) => part + middle[n % 3]) }));
  return Object.assign(createSolids({ brushes: packBrushes([brush]), patches: [], materials: [MATERIAL] }), { meshes });
}
