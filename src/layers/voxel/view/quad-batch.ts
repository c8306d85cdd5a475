import * as THREE from 'three';
import type { Triple, Vec3 } from '../../../core/vec3.ts';
import { InstanceBuffer } from '../../../render/instances.ts';
import type { Stage } from '../../../render/stage.ts';
import { PAGE, type Run } from './quad-pool.ts';

/** Variants and ripples repeat after this many cells, which keeps their coordinates small however far out they are. */
export const PATTERN = 2048;

/** The pages that one pass draws in this frame. */
export class QuadBatch {
  readonly mesh: THREE.Mesh<THREE.BufferGeometry, THREE.Material>;
  readonly #stage: Stage;
  readonly #instances: InstanceBuffer;

  constructor(stage: Stage, scene: THREE.Scene, material: THREE.Material, order: number) {
    const geometry = new THREE.InstancedBufferGeometry();
    const quads = Array.from({ length: PAGE }, (_, quad) => quad);
    const vertices = quads.flatMap((quad) => [0, 1, 2, 3].flatMap((corner) => [quad, corner, 0]));
    geometry.setAttribute('position', new THREE.Float32BufferAttribute(vertices, 3));
    geometry.setIndex(quads.flatMap((quad) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * quad + corner)));
    this.#stage = stage;
    this.#instances = new InstanceBuffer([geometry], { place: 3, pattern: 3, page: 2 });
    this.mesh = stage.createLooseMesh(geometry, material, order) as typeof this.mesh;
    scene.add(this.mesh);
  }

  /** `place` is the chunk's corner in the world, and `corner` that in its layer. */
  add({ pages, count: all }: Run, place: Readonly<Vec3>, corner: Readonly<Triple>, count = all): void {
    if (count === 0) return;
    const { origin } = this.#stage;
    const x = place.x - origin.x;
    const y = place.y - origin.y;
    const z = place.z - origin.z;
    const patternX = corner[0] & (PATTERN - 1);
    const patternY = corner[1] & (PATTERN - 1);
    const patternZ = corner[2] & (PATTERN - 1);
    for (let page = 0, left = count; left > 0; page++, left -= PAGE) {
      const at = this.#instances.add();
      const { data } = this.#instances;
      data[at] = x;
      data[at + 1] = y;
      data[at + 2] = z;
      data[at + 3] = patternX;
      data[at + 4] = patternY;
      data[at + 5] = patternZ;
      data[at + 6] = pages[page];
      data[at + 7] = left;
    }
  }

  flush(): void {
    this.mesh.visible = this.#instances.flush() > 0;
  }

  dispose(): void {
    this.#stage.free(this.mesh.removeFromParent().geometry);
    this.#stage.free(this.mesh.material);
  }
}
