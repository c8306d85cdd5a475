import * as THREE from 'three';
import type { Vec3 } from '../core/vec3.ts';
import { type PartedMesh, visibleParts } from './parted-mesh.ts';
import { DrawOrder } from './stage.ts';

/** The nearest parts are put in order across materials for this many draw calls. Further off, each material has one. */
const EXACT_CALLS = 16;

interface Run {
  owner: Sorted;
  /** Nearest first. */
  parts: number[];
}

interface Sorted {
  parted: PartedMesh;
  boxes: THREE.Box3[];
  /** Each draws one run of the shared geometry. */
  objects: THREE.Mesh[];
}

const _point = new THREE.Vector3();

function boxesOf(parted: PartedMesh): THREE.Box3[] {
  const { positions, indices } = parted.mesh;
  return Array.from(parted.parts.ends, (end, part) => {
    const box = new THREE.Box3();
    for (let at = parted.startOf(part); at < end; at++) box.expandByPoint(_point.fromArray(positions, indices[at] * 3));
    return box;
  });
}

/** Draws blended faces from far to near. */
export class TranslucentSorter {
  readonly #sorted: Sorted[] = [];

  add(parted: PartedMesh): void {
    this.#sorted.push({ parted, boxes: boxesOf(parted), objects: [parted.object] });
  }

  /** `eye` is in the meshes' own coordinates. */
  sort(eye: THREE.Vector3, row: Uint8Array | undefined): void {
    const seen = this.#sorted.flatMap((owner) =>
      visibleParts(owner.parted.parts, row).map((part) => ({
        owner,
        part,
        distance: distanceTo(owner.boxes[part], eye),
      })),
    );
    seen.sort((a, b) => a.distance - b.distance);
    const runs: Run[] = [];
    const far = new Map<Sorted, Run>();
    for (const { owner, part } of seen) {
      let run = far.size === 0 && runs.at(-1)?.owner === owner ? runs.at(-1) : far.get(owner);
      if (!run) {
        run = { owner, parts: [] };
        if (runs.push(run) > EXACT_CALLS) far.set(owner, run);
      }
      run.parts.push(part);
    }

    const runsOf = new Map(this.#sorted.map((owner) => [owner, [] as (Run & { order: number })[]]));
    for (const [rank, run] of runs.reverse().entries()) {
      runsOf.get(run.owner)!.push({ ...run, order: DrawOrder.translucent - 0.5 + (0.5 * rank) / runs.length });
    }
    for (const [{ parted, objects }, own] of runsOf) {
      parted.show(own.flatMap(({ parts }) => parts.reverse()));
      while (objects.length < own.length) {
        objects.push(parted.object.clone());
        parted.object.parent!.add(objects.at(-1)!);
      }
      let end = 0;
      for (const [index, object] of objects.entries()) {
        object.visible = index < own.length;
        if (!object.visible) continue;
        const start = end;
        const count = own[index].parts.reduce((sum, part) => sum + parted.parts.ends[part] - parted.startOf(part), 0);
        end += count;
        object.renderOrder = own[index].order;
        object.onBeforeRender = () => object.geometry.setDrawRange(start, count);
      }
    }
  }
}

/** Mostly to its nearest point, which suits large panes; its middle settles ties. */
function distanceTo(box: THREE.Box3, eye: Readonly<Vec3>): number {
  return box.distanceToPoint(_point.copy(eye)) + 0.01 * box.getCenter(_point).distanceTo(eye);
}
