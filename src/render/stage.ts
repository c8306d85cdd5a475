import * as THREE from 'three';
import { PALETTE } from '../assets/palette.ts';
import { type Rgb, rgbFromHex } from '../core/color.ts';
import { vec3 } from '../core/vec3.ts';
import type { Environment } from '../world/environment.ts';
import type { TextureStore } from './textures.ts';

export type Uniforms = Record<string, THREE.IUniform>;
export type Defines = Record<string, boolean | undefined>;

/** What is drawn after what. All from `contactShadow` on is blended. */
export const DrawOrder = { solid: 0, backdrop: 1, contactShadow: 2, water: 3, translucent: 4, beam: 5 } as const;

/** The three.js layer of the casters that only the near shadow map shows. */
export const MOVING_CASTERS = 1;

const BLACK: Rgb = [0, 0, 0];

export function colorUniform(color: Rgb): THREE.IUniform<THREE.Vector3> {
  return { value: new THREE.Vector3(...color) };
}

function environmentUniforms({ sky, sun, ambient, fog, exposure, toneMapping }: Environment) {
  return {
    sunDirection: { value: new THREE.Vector3().copy(sun?.direction ?? vec3(0, 1, 0)) },
    sunColor: colorUniform(sun?.color ?? BLACK),
    ambientAbove: colorUniform(ambient.above),
    ambientBelow: colorUniform(ambient.below),
    skyZenith: colorUniform(sky.zenith),
    skyHorizon: colorUniform(sky.horizon),
    skyGround: colorUniform(sky.ground),
    fogColor: colorUniform(fog?.color ?? BLACK),
    fogLaw: colorUniform(fog ? [fog.start, 1 / Math.max(fog.end - fog.start, 1e-3), fog.maxDensity] : BLACK),
    exposure: { value: exposure },
    filmic: { value: toneMapping === 'aces' },
    glowColor: colorUniform(rgbFromHex(PALETTE.glow)),
    waterColor: colorUniform(BLACK),
    waterAbove: { value: 0 },
    time: { value: 0 },
  };
}

export interface Shader {
  vertex: string;
  fragment: string;
  uniforms?: Uniforms;
  defines?: Defines;
  blended?: boolean;
}

/** What the parts of a view share: the scenes, the environment, and the duty to free what they made. */
export class Stage {
  readonly scene = new THREE.Scene();
  /** What the sun's shadow maps see. */
  readonly casters = new THREE.Scene();
  /** The point of the world that is (0, 0, 0) in the scenes. It follows the eye. */
  readonly origin = vec3();
  readonly textures: TextureStore;
  /** Every shader gets these. Additions must come before the first shader is made. */
  readonly uniforms: ReturnType<typeof environmentUniforms> & Uniforms;
  readonly defines: Defines = {};
  readonly #owned = new Set<{ dispose(): void }>();

  constructor(environment: Environment, textures: TextureStore) {
    this.textures = this.own(textures);
    this.uniforms = { ...environmentUniforms(environment), noiseMap: { value: textures.noise } };
  }

  own<Resource extends { dispose(): void }>(resource: Resource): Resource {
    this.#owned.add(resource);
    return resource;
  }

  createMaterial({ vertex, fragment, uniforms, defines, blended = false }: Shader): THREE.RawShaderMaterial {
    const material = new THREE.RawShaderMaterial({
      glslVersion: THREE.GLSL3,
      vertexShader: vertex,
      fragmentShader: fragment,
      uniforms: { ...this.uniforms, ...uniforms },
      defines: Object.fromEntries(Object.entries({ ...this.defines, ...defines }).filter(([, on]) => on)),
      transparent: blended,
      premultipliedAlpha: true,
      depthWrite: !blended,
      side: blended ? THREE.DoubleSide : THREE.FrontSide,
    });
    return this.own(material);
  }

  /** A mesh that its shader places, so that three.js cannot know whether it is in view. */
  createLooseMesh(geometry: THREE.BufferGeometry, material: THREE.Material, order: number): THREE.Mesh {
    const mesh = new THREE.Mesh(this.own(geometry), material);
    mesh.frustumCulled = false;
    mesh.matrixAutoUpdate = false;
    mesh.renderOrder = order;
    return mesh;
  }

  dispose(): void {
    for (const resource of this.#owned) resource.dispose();
    this.#owned.clear();
    this.scene.clear();
    this.casters.clear();
  }
}

/** Two triangles from −1 to 1. */
export function fillWithQuad<Geometry extends THREE.BufferGeometry>(geometry: Geometry): Geometry {
  geometry.setAttribute('position', new THREE.Float32BufferAttribute([-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0], 3));
  geometry.setIndex([0, 1, 2, 0, 2, 3]);
  return geometry;
}
