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
    for (let page = 0; page * PAGE < count; page++) {
      const at = this.#instances.addPoint(place, this.#stage.origin);
      const { data } = this.#instances;
      for (let axis = 0; axis < 3; axis++) data[at + 3 + axis] = corner[axis] & (PATTERN - 1);
      data[at + 6] = pages[page];
      data[at + 7] = count - page * PAGE;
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
