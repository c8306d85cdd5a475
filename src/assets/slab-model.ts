import { cloneVec3, scale, toTriple, type Vec3, vec3 } from '../core/vec3.ts';
import { builtInMaterial, FINISHES, type MaterialName, paintMaterial } from './built-in-materials.ts';
import { MeshBuilder } from './mesh-builder.ts';
import type { Model } from './model.ts';
import { addBox } from './shapes.ts';
import type { Material } from './surface.ts';

const BEVEL = 0.025;

/** Slabs of every size share a texture. */
const materials = new Map<MaterialName, Material>();

/** A bevelled box in a block material, with the texture at the scale that it has on blocks. */
export function slabModel(size: Readonly<Vec3>, material: MaterialName): Model {
  const sides = toTriple(size);
  return {
    size: cloneVec3(size),
    shapes: [{ type: 'box', center: vec3(), half: scale(vec3(), size, 0.5) }],
    material,
    meshes() {
      if (!materials.has(material)) materials.set(material, builtInMaterial(material, paintMaterial(material)));
      const builder = new MeshBuilder();
      const bevel = Math.min(BEVEL, Math.min(...sides) * 0.2);
      // Courses of bricks and boards lie level, even on a door that is taller than it is wide.
      addBox(builder, sides, { bevel, repeat: FINISHES[material].repeat, grain: size.x >= size.z ? 0 : 2 });
      return [builder.build(materials.get(material)!)];
    },
  };
}
