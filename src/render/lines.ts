import * as THREE from 'three';
import { boxHull, type Hull } from '../collision/hull.ts';
import type { Rgb } from '../core/color.ts';
import { type Vec3, vec3 } from '../core/vec3.ts';
import { InstanceBuffer } from './instances.ts';
import { LINE_FRAGMENT, LINE_VERTEX } from './shaders/devices.ts';
import { DrawOrder, type Stage } from './stage.ts';

const HIDDEN_OPACITY = 0.45;
const MOST_LINES = 150_000;
const CIRCLE_SEGMENTS = 20;

const _start = new THREE.Vector3();
const _end = new THREE.Vector3();
const UP = new THREE.Vector3(0, 1, 0);
const UNIT_BOX = boxHull(vec3(), vec3(1, 1, 1));

/** Lines that are bright where they are in view, and fainter behind walls. */
export class Lines {
  readonly #origin: Readonly<Vec3>;
  readonly #instances: InstanceBuffer;
  #count = 0;

  /** They fade out `reach` metres from the camera. */
  constructor(stage: Stage, scene: THREE.Scene, reach: number) {
    const geometry = stage.own(new THREE.InstancedBufferGeometry());
    geometry.setAttribute('position', new THREE.Float32BufferAttribute([0, 0, 0, 1, 0, 0], 3)).setIndex([0, 1]);
    for (const opacity of [HIDDEN_OPACITY, 1]) {
      const uniforms = { reach: { value: reach }, opacity: { value: opacity } };
      const material = stage.createMaterial({ vertex: LINE_VERTEX, fragment: LINE_FRAGMENT, uniforms, blended: true });
      material.depthTest = opacity === 1;
      const lines = new THREE.LineSegments(geometry, material);
      lines.frustumCulled = false;
      lines.renderOrder = DrawOrder.overlay + opacity;
      scene.add(lines);
    }
    this.#origin = stage.origin;
    this.#instances = new InstanceBuffer([geometry], { start: 3, end: 3, color: 3 });
  }

  /** Between two of the points, which are three numbers each and are moved by `pose`. */
  edge(points: ArrayLike<number>, from: number, to: number, pose: THREE.Matrix4, color: Rgb): void {
    if (this.#count++ >= MOST_LINES) return;
    const at = this.#instances.addPoint(_start.fromArray(points, 3 * from).applyMatrix4(pose), this.#origin);
    _end.fromArray(points, 3 * to).applyMatrix4(pose);
    _end.sub(this.#origin).toArray(this.#instances.data, at + 3);
    this.#instances.data.set(color, at + 6);
  }

  hull({ vertices, edges }: Hull, pose: THREE.Matrix4, color: Rgb): void {
    for (let n = 0; n < edges.length; n += 2) this.edge(vertices, edges[n], edges[n + 1], pose, color);
  }

  box({ min, max }: THREE.Box3, color: Rgb): void {
    this.hull(
      UNIT_BOX,
      new THREE.Matrix4().makeScale(max.x - min.x, max.y - min.y, max.z - min.z).setPosition(min),
      color,
    );
  }

  sphere({ center, radius }: { center: Vec3; radius: number }, pose: THREE.Matrix4, color: Rgb): void {
    for (let axis = 0; axis < 3; axis++) {
      const ring = Array.from({ length: CIRCLE_SEGMENTS }, (_, n) => {
        const point = [center.x, center.y, center.z];
        point[axis] += radius * Math.cos((2 * Math.PI * n) / CIRCLE_SEGMENTS);
        point[(axis + 1) % 3] += radius * Math.sin((2 * Math.PI * n) / CIRCLE_SEGMENTS);
        return point;
      }).flat();
      for (let n = 0; n < CIRCLE_SEGMENTS; n++) this.edge(ring, n, (n + 1) % CIRCLE_SEGMENTS, pose, color);
    }
  }

  capsule({ a, b, radius }: { a: Vec3; b: Vec3; radius: number }, color: Rgb): void {
    const length = _start.copy(b).sub(a).length();
    const turn = new THREE.Quaternion().setFromUnitVectors(UP, length > 0 ? _start.normalize() : UP);
    const pose = new THREE.Matrix4().makeRotationFromQuaternion(turn).setPosition(a.x, a.y, a.z);
    for (const y of [0, length]) this.sphere({ center: vec3(0, y, 0), radius }, pose, color);
    for (const [x, z] of [
      [radius, 0],
      [-radius, 0],
      [0, radius],
      [0, -radius],
    ])
      this.edge([x, 0, z, x, length, z], 0, 1, pose, color);
  }

  flush(): void {
    this.#count = 0;
    this.#instances.flush();
  }
}
