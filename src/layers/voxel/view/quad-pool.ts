import * as THREE from 'three';
import type { Stage } from '../../../render/stage.ts';
import { QUAD_WORDS } from '../mesh/quads.ts';

/** Quads in a page, which is drawn as one instance. GPUs are slow at instances of only four vertices. */
export const PAGE = 128;
/** Quads in a row of the texture. */
export const ROW = 4096;
const FIRST_ROWS = 2;

/** A texture of four words a texel, of which only the changed parts are sent again. */
class WordTexture {
  readonly uniform: THREE.IUniform<THREE.DataTexture | null> = { value: null };
  readonly #stage: Stage;
  #words = new Uint32Array(0);
  #isOnGpu = false;

  constructor(stage: Stage) {
    this.#stage = stage;
    this.#grow(FIRST_ROWS);
  }

  write(page: number, words: Uint32Array): void {
    const start = page * PAGE * QUAD_WORDS;
    while (start >= this.#words.length) this.#grow(Math.ceil(this.uniform.value!.image.height * 1.5));
    this.#words.set(words, start);
    const texture = this.uniform.value!;
    // three.js sends nothing but the ranges, even to a texture that it has just made.
    if (this.#isOnGpu) texture.addUpdateRange(start, words.length);
    texture.needsUpdate = true;
  }

  dispose(): void {
    if (this.uniform.value) this.#stage.free(this.uniform.value);
  }

  #grow(rows: number): void {
    const words = new Uint32Array(rows * ROW * QUAD_WORDS);
    words.set(this.#words);
    this.#words = words;
    this.dispose();
    const texture = new THREE.DataTexture(words, ROW, rows, THREE.RGBAIntegerFormat, THREE.UnsignedIntType);
    texture.needsUpdate = true;
    texture.onUpdate = () => (this.#isOnGpu = true);
    texture.addEventListener('dispose', () => {
      this.#isOnGpu = false;
      texture.clearUpdateRanges();
    });
    this.uniform.value = this.#stage.own(texture);
  }
}

/** Some quads in a pool. All its pages but the last are full. */
export interface Run {
  pages: number[];
  count: number;
}

/** Every chunk's quads in one texture, so that a pass over all of them is one draw call. */
export class QuadPool {
  readonly #quads: WordTexture;
  /** For each quad, the light of the world around it. It grows only where there is such a world. */
  readonly #hostLight: WordTexture;
  readonly #free: number[] = [];
  #made = 0;

  constructor(stage: Stage) {
    this.#quads = new WordTexture(stage);
    this.#hostLight = new WordTexture(stage);
  }

  get uniforms() {
    return { quadMap: this.#quads.uniform, hostLightMap: this.#hostLight.uniform };
  }

  add(quads: Uint32Array, hostLight?: Uint32Array): Run {
    const pages: number[] = [];
    for (let from = 0; from < quads.length; from += PAGE * QUAD_WORDS) {
      const page = this.#free.pop() ?? this.#made++;
      pages.push(page);
      this.#quads.write(page, quads.subarray(from, from + PAGE * QUAD_WORDS));
      if (hostLight) this.#hostLight.write(page, hostLight.subarray(from, from + PAGE * QUAD_WORDS));
    }
    return { pages, count: quads.length / QUAD_WORDS };
  }

  remove({ pages }: Run): void {
    for (const page of pages) this.#free.push(page);
  }

  dispose(): void {
    this.#quads.dispose();
    this.#hostLight.dispose();
  }
}
