import * as THREE from 'three';
import { fractalNoise } from '../assets/noise.ts';
import { paintTexture } from '../assets/paint.ts';
import type { Lightmap, Texture, TextureLevel } from '../assets/surface.ts';
import type { JobRunner } from '../core/jobs.ts';
import { decodeJob } from './jobs.ts';

const ANISOTROPY = 8;
const COMPRESSED_FORMATS = {
  dxt1: THREE.RGBA_S3TC_DXT1_Format,
  dxt3: THREE.RGBA_S3TC_DXT3_Format,
  dxt5: THREE.RGBA_S3TC_DXT5_Format,
};

/** WebGL takes whole 4×4 blocks only, apart from the last levels of a chain. */
function fitsBlocks({ width, height }: TextureLevel, index: number): boolean {
  return [width, height].every((side) => side % 4 === 0 || (index > 0 && side <= 2));
}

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

/** Puts each texture and lightmap on the GPU once, and owns it there. */
export class TextureStore {
  readonly noise = createNoiseMap();
  readonly #renderer: THREE.WebGLRenderer;
  readonly #hasDxt: boolean;
  readonly #uploaded = new Map<Texture | Lightmap, THREE.Texture>();

  constructor(renderer: THREE.WebGLRenderer) {
    this.#renderer = renderer;
    this.#hasDxt = renderer.extensions.has('WEBGL_compressed_texture_s3tc_srgb');
  }

  /** Does ahead of time, and through `runJob`, what `get` would do on the spot. */
  async prepare(texture: Texture, runJob: JobRunner): Promise<void> {
    const { format } = texture;
    const levels = this.#usableLevels(texture);
    if (format !== 'rgba8' && !this.#takesCompressed(levels)) {
      this.#add(texture, 'rgba8', await runJob(decodeJob, { format, levels }));
    }
    this.#renderer.initTexture(this.get(texture));
  }

  get(texture: Texture): THREE.Texture {
    const known = this.#uploaded.get(texture);
    if (known) return known;
    const { format } = texture;
    const levels = this.#usableLevels(texture);
    if (format === 'rgba8' || this.#takesCompressed(levels)) return this.#add(texture, format, levels);
    return this.#add(texture, 'rgba8', decodeJob.run({ format, levels }) as TextureLevel[]);
  }

  getLightmap(lightmap: Lightmap): THREE.Texture {
    let uploaded = this.#uploaded.get(lightmap);
    if (!uploaded) {
      const { data, width, height } = lightmap;
      uploaded = new THREE.DataTexture(data, width, height, THREE.RGBFormat, THREE.UnsignedInt5999Type);
      uploaded.magFilter = uploaded.minFilter = THREE.LinearFilter;
      uploaded.needsUpdate = true;
      this.#uploaded.set(lightmap, uploaded);
    }
    return uploaded;
  }

  dispose(): void {
    for (const texture of [this.noise, ...this.#uploaded.values()]) texture.dispose();
    this.#uploaded.clear();
  }

  #takesCompressed(levels: readonly TextureLevel[]): boolean {
    return this.#hasDxt && levels.every(fitsBlocks);
  }

  #usableLevels({ levels }: Texture): TextureLevel[] {
    const { maxTextureSize } = this.#renderer.capabilities;
    return levels.slice(levels.findIndex(({ width, height }) => Math.max(width, height) <= maxTextureSize));
  }

  #add(source: Texture, format: Texture['format'], levels: TextureLevel[]): THREE.Texture {
    const [{ data, width, height }] = levels;
    const texture =
      format === 'rgba8'
        ? new THREE.DataTexture(data, width, height)
        : new THREE.CompressedTexture(levels, width, height, COMPRESSED_FORMATS[format]);
    if (levels.length > 1) texture.mipmaps = levels;
    texture.generateMipmaps = format === 'rgba8' && levels.length === 1;
    texture.colorSpace = THREE.SRGBColorSpace;
    texture.wrapS = source.clampU ? THREE.ClampToEdgeWrapping : THREE.RepeatWrapping;
    texture.wrapT = source.clampV ? THREE.ClampToEdgeWrapping : THREE.RepeatWrapping;
    texture.magFilter = THREE.LinearFilter;
    texture.minFilter = THREE.LinearMipmapLinearFilter;
    texture.anisotropy = ANISOTROPY;
    texture.needsUpdate = true;
    this.#uploaded.set(source, texture);
    return texture;
  }
}
