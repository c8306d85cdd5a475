import * as THREE from 'three';
import type { Material, Mesh } from '../assets/surface.ts';
import { SKY_FRAGMENT } from './shaders/sky.ts';
import { CASTER_FRAGMENT, SURFACE_FRAGMENT, SURFACE_VERTEX } from './shaders/surface.ts';
import { WATER_FRAGMENT } from './shaders/water.ts';
import { colorUniform, DrawOrder, type Stage } from './stage.ts';
import { tilePatternOf } from './tile-patterns.ts';

const FRAGMENTS: Partial<Record<Material['shading'], string>> = { sky: SKY_FRAGMENT, water: WATER_FRAGMENT };

export function fillGeometry<Geometry extends THREE.BufferGeometry>(geometry: Geometry, mesh: Mesh): Geometry {
  geometry.setAttribute('position', new THREE.BufferAttribute(mesh.positions, 3));
  geometry.setAttribute('normal', new THREE.BufferAttribute(mesh.normals, 3));
  geometry.setAttribute('uv', new THREE.BufferAttribute(mesh.uvs, 2));
  if (mesh.colors) geometry.setAttribute('color', new THREE.BufferAttribute(mesh.colors, 3));
  if (mesh.lightmapUvs) geometry.setAttribute('lightmapUv', new THREE.BufferAttribute(mesh.lightmapUvs, 2));
  geometry.setIndex(new THREE.BufferAttribute(mesh.indices, 1));
  return geometry;
}

export function drawOrderOf({ shading, blend }: Material): number {
  if (shading === 'water') return DrawOrder.water;
  return shading !== 'sky' && blend && blend !== 'cutout' ? DrawOrder.translucent : DrawOrder.solid;
}

export function createSurfaceMaterial(stage: Stage, mesh: Mesh, instanced: boolean): THREE.RawShaderMaterial {
  const { shading, color, texture, missing, blend, doubleSided } = mesh.material;
  const { opacity = 1, roughness = 1, metalness = 0, relief = 0, mottle = 0 } = mesh.material;
  const lightmap = shading === 'baked' && mesh.lightmapUvs && !instanced ? mesh.lightmap : undefined;
  const tiles = tilePatternOf(mesh.material);
  const material = stage.createMaterial({
    vertex: SURFACE_VERTEX,
    fragment: FRAGMENTS[shading] ?? SURFACE_FRAGMENT,
    blended: drawOrderOf(mesh.material) !== DrawOrder.solid,
    defines: {
      INSTANCED: instanced,
      VERTEX_COLORS: mesh.colors !== undefined,
      LIT: shading === 'lit' || (shading === 'baked' && instanced),
      BAKED: lightmap !== undefined,
      WATER: shading === 'water',
      MAP: texture !== undefined,
      MISSING: missing,
      CUTOUT: blend === 'cutout',
      TRANSLUCENT: blend === 'translucent',
      ADDITIVE: blend === 'additive',
      GLOSSY: roughness < 1,
      RELIEF: relief > 0 && texture !== undefined && !blend,
      MOTTLE: mottle > 0,
      TILES: tiles !== undefined,
    },
    uniforms: {
      baseColor: colorUniform(color),
      map: texture ? stage.textures.get(texture) : { value: null },
      lightmap: { value: lightmap ? stage.textures.getLightmap(lightmap) : null },
      opacity: { value: opacity },
      roughness: { value: roughness },
      metalness: { value: metalness },
      relief: { value: relief },
      mottle: { value: mottle },
      tiles: { value: tiles },
      shortestWave: { value: 0 },
    },
  });
  if (doubleSided || shading === 'water') material.side = THREE.DoubleSide;
  else stage.cullBackFaces(material);
  return material;
}

/** How the mesh is drawn into a map of depths, if it blocks light. */
export function createCasterMaterial(stage: Stage, { material }: Mesh, instanced: boolean): THREE.Material | undefined {
  if (material.shading === 'sky' || drawOrderOf(material) !== DrawOrder.solid) return undefined;
  const holes = material.blend === 'cutout' ? material.texture : undefined;
  const caster = stage.createMaterial({
    vertex: SURFACE_VERTEX,
    fragment: CASTER_FRAGMENT,
    defines: { INSTANCED: instanced, CUTOUT: holes !== undefined },
    uniforms: { map: holes ? stage.textures.get(holes) : { value: null } },
  });
  caster.side = THREE.DoubleSide;
  caster.colorWrite = false;
  caster.polygonOffset = true;
  caster.polygonOffsetFactor = 1.5;
  caster.polygonOffsetUnits = 64;
  return caster;
}
