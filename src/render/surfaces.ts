import * as THREE from 'three';
import type { Material, Mesh } from '../assets/surface.ts';
import { mappingUniform, materialFeatures } from './material-features.ts';
import { SKY_FRAGMENT } from './shaders/sky.ts';
import { CASTER_FRAGMENT, SURFACE_FRAGMENT, surfaceVertex, type VertexCode } from './shaders/surface.ts';
import { WATER_FRAGMENT } from './shaders/water.ts';
import { colorUniform, DrawOrder, type Stage, type Uniforms } from './stage.ts';
import { tilePatternOf } from './tile-patterns.ts';

export interface SurfaceExtension extends VertexCode {
  uniforms?: Uniforms;
}

const FRAGMENTS: Partial<Record<Material['shading'], string>> = { sky: SKY_FRAGMENT, water: WATER_FRAGMENT };

export function fillGeometry<Geometry extends THREE.BufferGeometry>(geometry: Geometry, mesh: Mesh): Geometry {
  geometry.setAttribute('position', new THREE.BufferAttribute(mesh.positions, 3));
  geometry.setAttribute('normal', new THREE.BufferAttribute(mesh.normals, 3));
  geometry.setAttribute('uv', new THREE.BufferAttribute(mesh.uvs, 2));
  if (mesh.colors) geometry.setAttribute('color', new THREE.BufferAttribute(mesh.colors, 3));
  if (mesh.lightmapUvs) geometry.setAttribute('lightmapUv', new THREE.BufferAttribute(mesh.lightmapUvs, 2));
  if (mesh.lightmapSteps && mesh.material.normalMap)
    geometry.setAttribute('lightmapStep', new THREE.BufferAttribute(mesh.lightmapSteps, 1));
  if (mesh.blends && mesh.material.second)
    geometry.setAttribute('blend', new THREE.BufferAttribute(mesh.blends, 1, true));
  geometry.setIndex(new THREE.BufferAttribute(mesh.indices, 1));
  return geometry;
}

function isBlended({ shading, blend }: Material): boolean {
  return shading === 'water' || (shading !== 'sky' && blend !== undefined && blend !== 'cutout');
}

export function drawOrderOf(material: Material): number {
  if (material.shading === 'water') return DrawOrder.water;
  if (material.decal !== undefined) return DrawOrder.decal + material.decal / 100;
  return isBlended(material) ? DrawOrder.translucent : DrawOrder.solid;
}

export function createSurfaceMaterial(
  stage: Stage,
  mesh: Mesh,
  instanced: boolean,
  extension?: SurfaceExtension,
): THREE.RawShaderMaterial {
  const { shading, color, texture, missing, blend, doubleSided, decal, cutoff = 0.5 } = mesh.material;
  const { opacity = 1, roughness = 1, metalness = 0, relief = 0, mottle = 0 } = mesh.material;
  const lightmap = shading === 'baked' && mesh.lightmapUvs ? mesh.lightmap : undefined;
  const tiles = tilePatternOf(mesh.material);
  const isLit = shading === 'lit' || (shading === 'baked' && instanced && !lightmap);
  const modulates = blend === 'modulate' || blend === 'modulate2x';
  const features = materialFeatures(stage, mesh, isLit && instanced, lightmap !== undefined);
  const material = stage.createMaterial({
    vertex: surfaceVertex(extension),
    fragment: FRAGMENTS[shading] ?? SURFACE_FRAGMENT,
    blended: isBlended(mesh.material),
    defines: {
      INSTANCED: instanced,
      VERTEX_COLORS: mesh.colors !== undefined,
      LIT: isLit,
      BAKED: lightmap !== undefined,
      WATER: shading === 'water',
      MAP: texture !== undefined,
      MISSING: missing,
      CUTOUT: blend === 'cutout',
      TRANSLUCENT: blend === 'translucent',
      ADDITIVE: blend === 'additive',
      MODULATE: modulates,
      DOUBLED: blend === 'modulate2x',
      GLOSSY: roughness < 1,
      RELIEF: relief > 0 && texture !== undefined && !blend,
      MOTTLE: mottle > 0,
      TILES: tiles !== undefined,
      ...features.defines,
    },
    uniforms: {
      baseColor: colorUniform(color),
      map: texture ? stage.textures.get(texture) : { value: null },
      lightmap: { value: lightmap ? stage.textures.getLightmap(lightmap) : null },
      lightCeiling: { value: lightmap?.ceiling ?? 1e6 },
      opacity: { value: opacity },
      roughness: { value: roughness },
      metalness: { value: metalness },
      relief: { value: relief },
      mottle: { value: mottle },
      tiles: { value: tiles },
      shortestWave: { value: 0 },
      cutoff: { value: cutoff },
      ...features.uniforms,
      ...extension?.uniforms,
    },
  });
  if (modulates) {
    Object.assign(material, {
      blending: THREE.CustomBlending,
      blendSrc: THREE.DstColorFactor,
      blendDst: THREE.SrcColorFactor,
    });
    Object.assign(material, { blendSrcAlpha: THREE.ZeroFactor, blendDstAlpha: THREE.OneFactor });
  }
  if (decal !== undefined)
    Object.assign(material, { polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -8 });
  if (doubleSided || shading === 'water') material.side = THREE.DoubleSide;
  else stage.cullBackFaces(material);
  return material;
}

/** How the mesh is drawn into a map of depths, if it blocks light. */
export function createCasterMaterial(
  stage: Stage,
  { material }: Mesh,
  instanced: boolean,
  extension?: SurfaceExtension,
): THREE.Material | undefined {
  if (material.shading === 'sky' || drawOrderOf(material) !== DrawOrder.solid) return undefined;
  const holes = material.blend === 'cutout' ? material.texture : undefined;
  const caster = stage.createMaterial({
    vertex: surfaceVertex(extension),
    fragment: CASTER_FRAGMENT,
    defines: { CASTER: true, INSTANCED: instanced, CUTOUT: holes !== undefined },
    uniforms: {
      map: holes ? stage.textures.get(holes) : { value: null },
      mainMapping: mappingUniform(material.mapping),
      cutoff: { value: material.cutoff ?? 0.5 },
      ...extension?.uniforms,
    },
  });
  caster.side = THREE.DoubleSide;
  caster.colorWrite = false;
  caster.polygonOffset = true;
  caster.polygonOffsetFactor = 1.5;
  caster.polygonOffsetUnits = 64;
  return caster;
}
