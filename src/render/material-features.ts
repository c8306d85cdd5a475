import * as THREE from 'three';
import type { Material, Mesh, Texture, UvMapping } from '../assets/surface.ts';
import { colorUniform, type Defines, type Stage, type Uniforms } from './stage.ts';

export function mappingUniform(mapping: UvMapping | undefined): THREE.IUniform<THREE.Matrix3> {
  const value = new THREE.Matrix3();
  if (mapping) value.set(...mapping.matrix, ...mapping.scroll, 0);
  return { value };
}

/** Every texture that drawing the material takes. */
export function texturesOf({ texture, second, detail, glow, normalMap, reflection }: Material): Texture[] {
  const slots = [texture, second?.texture, second?.edge, second?.normalMap, detail?.texture, glow?.mask];
  return [...slots, normalMap?.texture, reflection?.cube, reflection?.mask]
    .filter((slot) => typeof slot === 'object')
    .flatMap((slot) => slot.animation?.frames ?? [slot]);
}

/** What the shader needs for the parts of a material beyond its main texture. */
export function materialFeatures(stage: Stage, mesh: Mesh, isLitInstance: boolean, isBaked: boolean) {
  const { mapping, second, detail, glow, normalMap, reflection, water } = mesh.material;
  const defines: Defines = { UNFOGGED: mesh.material.unfogged, TINTS_BY_ALPHA: mesh.material.tintsByAlpha };
  const uniforms: Uniforms = { mainMapping: mappingUniform(mapping) };
  function bind(name: string, define: string, texture: Texture | undefined): void {
    if (!texture) return;
    defines[define] = true;
    uniforms[name] = stage.textures.get(texture);
  }

  if (second && mesh.blends) {
    bind('secondMap', 'SECOND', second.texture);
    bind('edgeMap', 'EDGE', second.edge);
    bind('secondNormalMap', 'SECOND_NORMAL', second.normalMap);
    uniforms.secondMapping = mappingUniform(second.mapping ?? mapping);
  }
  if (detail) {
    bind('detailMap', 'DETAIL', detail.texture);
    defines[`DETAIL_${detail.mode.toUpperCase()}`] = true;
    uniforms.detailMapping = mappingUniform(detail.mapping);
    uniforms.detailTint = colorUniform(detail.tint);
    uniforms.detailStrength = { value: detail.strength };
  }
  if (glow) {
    defines.GLOW = true;
    bind('glowMap', 'GLOW_MAP', glow.mask);
    uniforms.glowTint = colorUniform(glow.tint);
  }
  if (normalMap) {
    bind('normalMap', 'NORMAL_MAP', normalMap.texture);
    defines.BUMPED = isBaked && mesh.lightmapSteps !== undefined;
    uniforms.normalMapping = mappingUniform(normalMap.mapping);
    uniforms.weightScale = { value: normalMap.weightScale ?? 0 };
  }
  const nearest = reflection && !reflection.cube ? stage.nearestCubes?.() : undefined;
  if (reflection && (reflection.cube || nearest || isLitInstance)) {
    const { cube, tint, mask, contrast, saturation, headOn } = reflection;
    Object.assign(defines, { REFLECTION: true, NEAREST_CUBE: nearest !== undefined });
    bind('cubeMap', 'OWN_CUBE', cube);
    if (typeof mask === 'string') defines[`MASK_${mask.toUpperCase()}`] = true;
    else bind('maskMap', 'MASK_MAP', mask);
    uniforms.reflectionTint = colorUniform(tint);
    uniforms.reflectionLook = colorUniform([contrast, saturation, headOn]);
    Object.assign(uniforms, { cubeStrips: { value: new THREE.Vector2(1, 1) } }, nearest);
  }
  if (water) {
    Object.assign(defines, { MAP_WATER: true, LIT_WATER: water.isLit });
    uniforms.murkLaw = { value: new THREE.Vector2(water.fogStart, 1 / (water.fogEnd - water.fogStart)) };
    uniforms.reflectionTint = colorUniform(water.reflectTint);
  }
  return { defines, uniforms };
}
