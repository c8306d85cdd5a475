import * as THREE from 'three';
import { PALETTE } from '../assets/palette.ts';
import { type Rgb, rgbFromHex } from '../core/color.ts';
import { vec3 } from '../core/vec3.ts';
import type { Environment } from '../world/environment.ts';
import type { LayerView } from './layer-view.ts';
import { Sight } from './sight.ts';
import type { TextureStore } from './textures.ts';
import { DEFAULT_VIEW_SETTINGS, type ViewSettings } from './view-settings.ts';

export type Uniforms = Record<string, THREE.IUniform>;
export type Defines = Record<string, boolean | undefined>;

/** What is drawn after what. All from `contactShadow` on is blended. */
export const DrawOrder = {
  skyWindow: -1,
  solid: 0,
  backdrop: 1,
  decal: 1.5,
  contactShadow: 2,
  water: 3,
  translucent: 4,
  jellyInside: 5,
  jellyOutside: 6,
  beam: 7,
  overlay: 8,
} as const;

/** The three.js layer of the casters that only the near shadow map shows. */
export const MOVING_CASTERS = 1;

/** The switches that shaders read, each as a uniform of the same name. */
const SHADER_SWITCHES = [
  'oneMaterial',
  'tileVariation',
  'sunDisc',
  'shadows',
  'softShadows',
  'pbr',
  'waves',
  'vertexAo',
] as const;

const BLACK: Rgb = [0, 0, 0];

export function colorUniform(color: Rgb): THREE.IUniform<THREE.Vector3> {
  return { value: new THREE.Vector3(...color) };
}

function environmentUniforms({ sky, sun, ambient, fog, exposure }: Environment) {
  return {
    sunDirection: { value: new THREE.Vector3().copy(sun?.direction ?? vec3(0, 1, 0)) },
    sunColor: colorUniform(sun?.color ?? BLACK),
    ambientAbove: colorUniform(ambient.above),
    ambientBelow: colorUniform(ambient.below),
    skyZenith: colorUniform(sky.zenith),
    skyHorizon: colorUniform(sky.horizon),
    skyGround: colorUniform(sky.ground),
    fogColor: colorUniform(BLACK),
    fogLaw: { value: new THREE.Vector4() },
    sunPlace: { value: new THREE.Vector3() },
    skyGlow: colorUniform(BLACK),
    dayTint: colorUniform([1, 1, 1]),
    starlight: { value: 0 },
    hasGround: { value: false },
    fogIsSky: { value: fog?.color.every((part, n) => part === sky.horizon[n]) ?? false },
    exposure: { value: exposure },
    filmic: { value: false },
    glowColor: colorUniform(rgbFromHex(PALETTE.glow)),
    waterColor: colorUniform(BLACK),
    waterLaw: { value: new THREE.Vector2() },
    onlySunlitCast: { value: false },
    waterAbove: { value: 0 },
    time: { value: 0 },
    blobPlace: { value: new THREE.Vector3() },
    blobLook: { value: new THREE.Vector3() },
    occlusionMap: { value: null as THREE.Texture | null },
    occlusionScale: { value: new THREE.Vector2() },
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
  /** What lies in a sky room, in the same coordinates as `scene`. It is drawn first, from the room's own eye. */
  readonly skyScene = new THREE.Scene();
  /** What the eye can see in this frame. */
  readonly sight = new Sight();
  /** Counts the times that a light was switched, after which light probes are stale. */
  lightSwitches = 0;
  /** Counts the changes to casters that do not move, after which the far shadow map is stale. */
  casterChanges = 0;
  readonly layerViews: LayerView[] = [];
  /** What the sun's shadow maps see. */
  readonly casters = new THREE.Scene();
  /** The point of the world that is (0, 0, 0) in the scenes. It follows the eye. */
  readonly origin = vec3();
  readonly textures: TextureStore;
  /** Every shader gets these. Additions must come before the first shader is made. */
  readonly uniforms: ReturnType<typeof environmentUniforms> & Uniforms;
  readonly defines: Defines = {};
  /** The uniforms for reflecting the nearest of the layers' cubes, if they have any. */
  nearestCubes: (() => Uniforms) | undefined;
  settings = DEFAULT_VIEW_SETTINGS;
  #environment: Environment;
  #reach = Infinity;
  readonly #owned = new Set<{ dispose(): void }>();
  readonly #shared = new WeakMap<object, Map<string, unknown>>();
  readonly #oneSided = new Set<THREE.Material>();
  /** Whether maps are drawn without their textures. */
  isSketch = false;

  constructor(environment: Environment, textures: TextureStore) {
    this.textures = textures;
    this.#environment = environment;
    this.uniforms = { ...environmentUniforms(environment), noiseMap: { value: textures.noise } };
    for (const name of SHADER_SWITCHES) this.uniforms[name] = { value: false };
    this.defines.DAY_CYCLE = environment.day !== undefined;
    this.configure(this.settings);
  }

  /** Metres from the eye at which an endless layer stops being drawn. The fog closes in to hide that edge. */
  set reach(metres: number) {
    this.#reach = metres;
    this.uniforms.hasGround.value = metres < Infinity;
    this.#useFog(this.#environment.fog);
  }

  /** Takes another hour's colours. */
  relight(environment: Environment): void {
    const { uniforms } = this;
    const { sky, sun, ambient, fog } = environment;
    this.#environment = environment;
    uniforms.sunColor.value.fromArray(sun?.color ?? BLACK);
    uniforms.ambientAbove.value.fromArray(ambient.above);
    uniforms.ambientBelow.value.fromArray(ambient.below);
    uniforms.skyZenith.value.fromArray(sky.zenith);
    uniforms.skyHorizon.value.fromArray(sky.horizon);
    uniforms.skyGround.value.fromArray(sky.ground);
    this.#useFog(fog);
  }

  configure(settings: Readonly<ViewSettings>): void {
    const { uniforms } = this;
    const { fog, toneMapping } = this.#environment;
    this.settings = settings;
    for (const name of SHADER_SWITCHES) uniforms[name].value = settings[name];
    uniforms.filmic.value = settings.aces && toneMapping === 'aces';
    this.#useFog(fog);
    for (const material of this.#oneSided) this.cullBackFaces(material);
  }

  /** Draws something under a fog other than the environment's. */
  withFog(fog: Environment['fog'], draw: () => void): void {
    this.#useFog(fog);
    draw();
    this.#useFog(this.#environment.fog);
  }

  #useFog(fog: Environment['fog']): void {
    const { fogColor, fogLaw } = this.uniforms;
    fogColor.value.fromArray(fog?.color ?? BLACK);
    fogLaw.value.setScalar(0);
    if (!fog || !this.settings.fog) return;
    const scale = Math.min(1, (this.#reach + 1e-3) / fog.end);
    fogLaw.value.set(
      fog.start * scale,
      1 / Math.max((fog.end - fog.start) * scale, 1e-3),
      fog.maxDensity,
      fog.gradient ?? 0,
    );
  }

  /** Has a material drawn from the front only, unless culling is switched off. */
  cullBackFaces(material: THREE.Material): void {
    this.#oneSided.add(material);
    material.side = this.settings.noCull ? THREE.DoubleSide : THREE.FrontSide;
  }

  own<Resource extends { dispose(): void }>(resource: Resource): Resource {
    this.#owned.add(resource);
    return resource;
  }

  /** Makes one `variant` of something for each `source`, however often it is asked for. */
  share<Made>(source: object, variant: string, make: () => Made): Made {
    const variants = this.#shared.get(source) ?? new Map<string, unknown>();
    this.#shared.set(source, variants);
    if (!variants.has(variant)) variants.set(variant, make());
    return variants.get(variant) as Made;
  }

  free(resource: { dispose(): void }): void {
    if (resource instanceof THREE.Material) this.#oneSided.delete(resource);
    if (this.#owned.delete(resource)) resource.dispose();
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

  /** Takes everything off the GPU. Whatever is drawn again goes back by itself. */
  release(): void {
    for (const resource of this.#owned) resource.dispose();
  }

  dispose(): void {
    this.release();
    this.#owned.clear();
    this.scene.clear();
    this.skyScene.clear();
    this.casters.clear();
  }
}

/** A strip whose `position` is the share of the way along it, and the side: −1 or 1. */
export function fillWithRibbon<Geometry extends THREE.BufferGeometry>(geometry: Geometry, segments: number): Geometry {
  const steps = Array.from({ length: segments + 1 }, (_, n) => n);
  const positions = steps.flatMap((n) => [n / segments, -1, 0, n / segments, 1, 0]);
  geometry.setAttribute('position', new THREE.Float32BufferAttribute(positions, 3));
  geometry.setIndex(steps.slice(1).flatMap((n) => [-2, -1, 0, -1, 1, 0].map((corner) => 2 * n + corner)));
  return geometry;
}

/** Two triangles from −1 to 1. */
export function fillWithQuad<Geometry extends THREE.BufferGeometry>(geometry: Geometry): Geometry {
  geometry.setAttribute('position', new THREE.Float32BufferAttribute([-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0], 3));
  geometry.setIndex([0, 1, 2, 0, 2, 3]);
  return geometry;
}
