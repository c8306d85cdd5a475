import * as THREE from 'three';
import { groupBy } from '../../core/group.ts';
import type { LightProbe } from '../../world/environment.ts';
import type { World } from '../../world/world.ts';
import { fieldUniforms, fillWithBox } from '../field-uniforms.ts';
import { InstanceBuffer } from '../instances.ts';
import { lightAt } from '../light-at.ts';
import { CLUSTER_VERTEX } from '../shaders/goo.ts';
import { DrawOrder, MOVING_CASTERS, type Stage } from '../stage.ts';

/** Texels of four numbers for each blob. */
const COLUMNS = 7;
/** Each step of a ray costs as many blobs as its cluster has. Those beyond this start another, and do not blend in. */
const LARGEST_CLUSTER = 10;

/** One blob as it is in this frame. */
export interface Member {
  /** In the world. It holds the blob and its seams. */
  readonly box: THREE.Box3;
  /** Only blobs of one kind run together. */
  readonly kind: string;
  /** Its row of the shader's table. The first three numbers are a point of the world. */
  readonly row: number[];
}

const _probe: LightProbe = { cube: new Float32Array(18), sun: 1 };
const _box = new THREE.Box3();
const _point = new THREE.Vector3();

/** The light around a point, as one colour and the share of the sun. */
export function roundLight(stage: Stage, world: World, point: THREE.Vector3): number[] {
  lightAt(_probe, stage, world, point);
  const { cube, sun } = _probe;
  const mean = (n: number) => (cube[n] + cube[3 + n] + 2 * cube[6 + n] + cube[12 + n] + cube[15 + n]) / 6;
  return [mean(0), mean(1), mean(2), sun];
}

/** Those whose boxes touch, directly or through others. */
function clustersOf(members: readonly Member[]): Member[][] {
  const roots = members.map((_, n) => n);
  const sizes = members.map(() => 1);
  const rootOf = (n: number): number => (roots[n] === n ? n : rootOf(roots[n]));
  members.forEach(({ box, kind }, n) => {
    for (let other = 0; other < n; other++) {
      if (members[other].kind !== kind || !members[other].box.intersectsBox(box)) continue;
      const [a, b] = [rootOf(other), rootOf(n)];
      if (a === b || sizes[a] + sizes[b] > LARGEST_CLUSTER) continue;
      roots[b] = a;
      sizes[a] += sizes[b];
    }
  });
  const groups = groupBy([...members.keys()], rootOf);
  return [...groups.values()].map((group) => group.map((n) => members[n]));
}

/** Traces blobs that run together, a box for each cluster, in one draw call. */
export class Clusters {
  readonly #stage: Stage;
  readonly #world: World;
  readonly #table: THREE.DataTexture;
  readonly #rows: Float32Array;
  readonly #instances: InstanceBuffer;

  constructor(stage: Stage, world: World, fragment: string, most: number, casts: boolean) {
    this.#stage = stage;
    this.#world = world;
    this.#rows = new Float32Array(most * COLUMNS * 4);
    this.#table = stage.own(new THREE.DataTexture(this.#rows, COLUMNS, most, THREE.RGBAFormat, THREE.FloatType));
    const geometry = fillWithBox(new THREE.InstancedBufferGeometry());
    const uniforms = { ...fieldUniforms(stage), blobs: { value: this.#table } };
    for (const CASTER of casts ? [false, true] : [false]) {
      const material = stage.createMaterial({ vertex: CLUSTER_VERTEX, fragment, uniforms, defines: { CASTER } });
      material.side = THREE.BackSide;
      material.colorWrite = !CASTER;
      const mesh = stage.createLooseMesh(geometry, material, DrawOrder.solid);
      if (CASTER) mesh.layers.set(MOVING_CASTERS);
      (CASTER ? stage.casters : stage.scene).add(mesh);
    }
    this.#instances = new InstanceBuffer([geometry], { low: 4, high: 4, ambient: 4 });
  }

  draw(members: readonly Member[]): void {
    const { origin } = this.#stage;
    const rows = this.#rows;
    let next = 0;
    for (const cluster of clustersOf(members.slice(0, this.#table.image.height))) {
      const first = next;
      _box.makeEmpty();
      for (const { box, row } of cluster) {
        const at = next++ * COLUMNS * 4;
        rows.fill(0, at, at + COLUMNS * 4).set(row, at);
        rows.set([row[0] - origin.x, row[1] - origin.y, row[2] - origin.z], at);
        _box.union(box);
      }
      const at = this.#instances.addPoint(_box.min, origin);
      const light = roundLight(this.#stage, this.#world, cluster[0].box.getCenter(_point));
      this.#instances.data.set([first, ..._box.max.sub(origin), cluster.length, ...light], at + 3);
    }
    if (this.#instances.flush() > 0) this.#table.needsUpdate = true;
  }
}
