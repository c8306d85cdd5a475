import * as THREE from 'three';
import type { Vec3 } from '../core/vec3.ts';

const FIRST_CAPACITY = 16;

/** Numbers for each instance, shared by some geometries and written afresh every frame. */
export class InstanceBuffer {
  /** Replaced as it grows: read it after `add`. */
  data: Float32Array;
  #count = 0;
  /** What the GPU was last given, and how many numbers that was. */
  #sent!: Float32Array;
  #sentLength = 0;
  #buffer!: THREE.InstancedInterleavedBuffer;
  readonly #geometries: readonly THREE.InstancedBufferGeometry[];
  readonly #layout: Readonly<Record<string, number>>;
  readonly #stride: number;

  /** `layout` gives the size of each attribute, in order. */
  constructor(geometries: readonly THREE.InstancedBufferGeometry[], layout: Readonly<Record<string, number>>) {
    this.#geometries = geometries;
    this.#layout = layout;
    this.#stride = Object.values(layout).reduce((sum, size) => sum + size);
    this.data = new Float32Array(FIRST_CAPACITY * this.#stride);
    this.#attach();
  }

  /** Gives the place in `data` for one more instance. */
  add(): number {
    const offset = this.#count++ * this.#stride;
    if (offset === this.data.length) {
      const larger = new Float32Array(2 * offset);
      larger.set(this.data);
      this.data = larger;
      this.#attach();
    }
    return offset;
  }

  /** The same, for an instance whose first numbers are a point of the world, from the render origin. */
  addPoint(point: Readonly<Vec3>, origin: Readonly<Vec3>): number {
    const offset = this.add();
    this.data[offset] = point.x - origin.x;
    this.data[offset + 1] = point.y - origin.y;
    this.data[offset + 2] = point.z - origin.z;
    return offset;
  }

  /** Has what was added drawn, and starts again from none. Gives how many that was. */
  flush(): number {
    const count = this.#count;
    for (const geometry of this.#geometries) geometry.instanceCount = this.#count;
    if (count > 0) this.#send(count * this.#stride);
    this.#count = 0;
    return count;
  }

  /** Most things are where they were a frame ago, and comparing costs less than uploading. */
  #send(length: number): void {
    const { data } = this;
    const sent = this.#sent;
    let same = 0;
    while (same < length && data[same] === sent[same]) same++;
    if (same === length && length === this.#sentLength) return;
    sent.set(data.subarray(0, length));
    this.#sentLength = length;
    this.#buffer.clearUpdateRanges();
    this.#buffer.addUpdateRange(0, length);
    this.#buffer.needsUpdate = true;
  }

  #attach(): void {
    this.#sent = new Float32Array(this.data.length);
    this.#sentLength = 0;
    this.#buffer = new THREE.InstancedInterleavedBuffer(this.data, this.#stride).setUsage(THREE.DynamicDrawUsage);
    for (const geometry of this.#geometries) {
      // Only this frees the old buffer and makes three.js forget how many instances it held.
      geometry.dispose();
      let offset = 0;
      for (const [name, size] of Object.entries(this.#layout)) {
        geometry.setAttribute(name, new THREE.InterleavedBufferAttribute(this.#buffer, size, offset));
        offset += size;
      }
    }
  }
}
