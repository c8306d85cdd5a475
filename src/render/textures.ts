import * as THREE from 'three';
import { fractalNoise } from '../assets/noise.ts';
import { paintTexture } from '../assets/paint.ts';
import type { Lightmap, Texture, TextureLevel } from '../assets/surface.ts';
import type { JobRunner } from '../core/jobs.ts';
import { decodeJob } from './jobs.ts';
import { capForBudget, dropMips, longestSide, staysCompressed, textureBytes } from './texture-budget.ts';

const ANISOTROPY = 8;
const COMPRESSED_FORMATS = {
  dxt1: THREE.RGBA_S3TC_DXT1_Format,
  dxt3: THREE.RGBA_S3TC_DXT3_Format,
  dxt5: THREE.RGBA_S3TC_DXT5_Format,
};

/** Clouds in red, ripples in green and blue, and broad patches in alpha. */
function createNoiseMap(): THREE.Texture {
  const [{ data, width, height }] = paintTexture(256, (texel, u, v) => {
    texel.red = 128 + 150 * fractalNoise(u, v, 6, 5, 30);
    texel.green = 128 + 160 * fractalNoise(u, v, 14, 2, 40);
    texel.blue = 128 + 160 * fractalNoise(u, v, 14, 2, 50);
    texel.alpha = 0.5 + 0.6 * fractalNoise(u, v, 8, 4, 60);
  }).levels;
  const texture = new THREE.DataTexture(data, width, height);
  texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
  texture.magFilter = THREE.LinearFilter;
  texture.minFilter = THREE.LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  return texture;
}

function createTexture({ format, levels, clampU, clampV, isLinear }: Texture): THREE.Texture {
  const [{ data, width, height }] = levels;
  const texture =
    format === 'rgba8'
      ? new THREE.DataTexture(data, width, height)
      : new THREE.CompressedTexture(levels, width, height, COMPRESSED_FORMATS[format]);
  if (levels.length > 1) texture.mipmaps = levels;
  texture.generateMipmaps = format === 'rgba8' && levels.length === 1;
  texture.colorSpace = isLinear ? THREE.NoColorSpace : THREE.SRGBColorSpace;
  texture.wrapS = clampU ? THREE.ClampToEdgeWrapping : THREE.RepeatWrapping;
  texture.wrapT = clampV ? THREE.ClampToEdgeWrapping : THREE.RepeatWrapping;
  texture.magFilter = THREE.LinearFilter;
  texture.minFilter = THREE.LinearMipmapLinearFilter;
  texture.anisotropy = ANISOTROPY;
  texture.needsUpdate = true;
  return texture;
}

function lightmapTexture({ data, width, height }: Lightmap): THREE.Texture {
  return new THREE.DataTexture(data, width, height, THREE.RGBFormat, THREE.UnsignedInt5999Type);
}

/** The same for textures that are the same, and seldom for others. */
function fingerprint({ format, levels, clampU = false, clampV = false, isLinear = false }: Texture): string {
  const [{ width, height, data }] = levels;
  const samples = Array.from({ length: 32 }, (_, n) => data[Math.floor((data.length * (n + 0.37)) / 32.3)]);
  return [format, width, height, levels.length, clampU, clampV, isLinear, ...samples].join();
}

function haveSameTexels({ levels: [{ data }] }: Texture, { levels: [other] }: Texture): boolean {
  if (data === other.data) return true;
  for (let n = 0; n < data.length; n++) if (data[n] !== other.data[n]) return false;
  return true;
}

interface Entry {
  readonly source: Texture;
  /** Shared by every material that uses it, so that it can be swapped for one of another size. */
  readonly uniform: THREE.IUniform<THREE.Texture | null>;
}

/** Puts each texture and lightmap on the GPU once, within a budget, and owns it there. */
export class TextureStore {
  readonly noise = createNoiseMap();
  readonly #renderer: THREE.WebGLRenderer;
  readonly #hasDxt: boolean;
  readonly #entries = new Map<string, Entry[]>();
  readonly #entryOf = new WeakMap<Texture, Entry>();
  readonly #lightmaps = new Map<Lightmap, THREE.Texture>();
  readonly #animated = new Map<NonNullable<Texture['animation']>, Entry['uniform']>();
  #budget = Infinity;
  /** The most texels across that any texture keeps. */
  #cap: number;
  #textureBytes = 0;
  #lightmapBytes = 0;

  constructor(renderer: THREE.WebGLRenderer) {
    this.#renderer = renderer;
    this.#hasDxt = ['', '_srgb'].every((kind) => renderer.extensions.has(`WEBGL_compressed_texture_s3tc${kind}`));
    this.#cap = renderer.capabilities.maxTextureSize;
  }

  get bytes(): number {
    return this.#textureBytes + this.#lightmapBytes;
  }

  setBudget(bytes: number): void {
    if (bytes === this.#budget) return;
    this.#budget = bytes;
    this.#refit();
  }

  /** Counts a texture against the budget ahead of its use, so that none goes to the GPU larger than it can stay. */
  expect(source: Texture): Entry {
    const known = this.#entryOf.get(source);
    if (known) return known;
    const key = fingerprint(source);
    const alike = this.#entries.get(key) ?? [];
    let entry = alike.find((other) => haveSameTexels(source, other.source));
    if (!entry) {
      entry = { source, uniform: { value: null } };
      this.#entries.set(key, [...alike, entry]);
      this.#textureBytes += textureBytes(source, this.#cap, this.#hasDxt);
      if (this.bytes > this.#budget) this.#refit();
    }
    this.#entryOf.set(source, entry);
    return entry;
  }

  /** Does ahead of time, and through `runJob`, what `get` would do on the spot. */
  async prepare(source: Texture, runJob: JobRunner): Promise<void> {
    const { uniform } = this.expect(source);
    if (uniform.value) return;
    let fitted = dropMips(source, this.#cap);
    const { format, levels } = fitted;
    if (format !== 'rgba8' && !staysCompressed(fitted, this.#hasDxt)) {
      fitted = { ...fitted, format: 'rgba8', levels: await runJob(decodeJob, { format, levels }) };
    }
    uniform.value = createTexture(fitted);
    this.#renderer.initTexture(uniform.value);
  }

  get(source: Texture): THREE.IUniform<THREE.Texture | null> {
    const { animation } = source;
    if (animation) {
      if (!this.#animated.has(animation)) this.#animated.set(animation, { ...this.get(animation.frames[0]) });
      return this.#animated.get(animation)!;
    }
    const { uniform } = this.expect(source);
    uniform.value ??= this.#create(source);
    return uniform;
  }

  /** Turns each animated texture to its frame for this time, in seconds. */
  animate(time: number): void {
    for (const [{ frames, rate }, uniform] of this.#animated) {
      uniform.value = this.get(frames[Math.floor(Math.max(time, 0) * rate) % frames.length]).value;
    }
  }

  /** Sends the rows from `top` up to `bottom` again. */
  updateLightmap(lightmap: Lightmap, top: number, bottom: number): void {
    const { data, width } = lightmap;
    const rows = lightmapTexture({ width, height: bottom - top, data: data.subarray(top * width, bottom * width) });
    this.#renderer.copyTextureToTexture(rows, this.getLightmap(lightmap), null, new THREE.Vector2(0, top));
  }

  getLightmap(lightmap: Lightmap): THREE.Texture {
    let uploaded = this.#lightmaps.get(lightmap);
    if (!uploaded) {
      uploaded = lightmapTexture(lightmap);
      uploaded.magFilter = uploaded.minFilter = THREE.LinearFilter;
      uploaded.needsUpdate = true;
      this.#lightmaps.set(lightmap, uploaded);
      this.#lightmapBytes += lightmap.data.byteLength;
      if (this.bytes > this.#budget) this.#refit();
    }
    return uploaded;
  }

  /** Takes everything off the GPU. Whatever is drawn again goes back by itself. */
  release(): void {
    for (const { uniform } of [...this.#entries.values()].flat()) uniform.value?.dispose();
    for (const texture of [this.noise, ...this.#lightmaps.values()]) texture.dispose();
  }

  dispose(): void {
    this.release();
    this.#entries.clear();
    this.#lightmaps.clear();
    this.#animated.clear();
    this.#textureBytes = this.#lightmapBytes = 0;
  }

  #create(source: Texture): THREE.Texture {
    const fitted = dropMips(source, this.#cap);
    const { format, levels } = fitted;
    if (format === 'rgba8' || staysCompressed(fitted, this.#hasDxt)) return createTexture(fitted);
    return createTexture({ ...fitted, format: 'rgba8', levels: decodeJob.run({ format, levels }) as TextureLevel[] });
  }

  #refit(): void {
    const entries = [...this.#entries.values()].flat();
    const sources = entries.map(({ source }) => source);
    const before = this.#cap;
    const { maxTextureSize } = this.#renderer.capabilities;
    const cap = capForBudget(sources, this.#budget - this.#lightmapBytes, maxTextureSize, this.#hasDxt);
    this.#cap = cap;
    this.#textureBytes = sources.reduce((sum, source) => sum + textureBytes(source, cap, this.#hasDxt), 0);
    if (cap === before) return;
    for (const { source, uniform } of entries) {
      if (!uniform.value || longestSide(source.levels[0]) <= Math.min(cap, before)) continue;
      uniform.value.dispose();
      uniform.value = this.#create(source);
    }
  }
}
