import * as THREE from 'three';
import type { Vec3 } from '../../core/vec3.ts';
import { toLocal } from '../../sim/props/pose.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { ageOf } from '../age.ts';
import { InstanceBuffer } from '../instances.ts';
import type { Props } from '../props.ts';
import { CONTACT_VERTEX, MARK_FRAGMENT } from '../shaders/effects.ts';
import { DrawOrder, fillWithQuad, type Stage } from '../stage.ts';

const MOST_MARKS = 256;
/** Seconds that one lasts, and takes to fade. */
const LIFE = 40;
const FADE = 3;
/** So many are looked at in each frame, to see that what they lie on has not been dug away. */
const CHECKS = 8;
const WAYS = [0, 1, 2].flatMap((axis) => [-1, 1].map((sign) => new THREE.Vector3().setComponent(axis, sign)));

/** On a prop, the vectors are in its own space. */
interface Mark {
  prop: string;
  point: THREE.Vector3;
  /** Half its sides. */
  sides: THREE.Vector3[];
  isScorch: boolean;
  born: number;
}

const _point = new THREE.Vector3();
const _normal = new THREE.Vector3();
const _turn = new THREE.Quaternion();

/** Bullet holes and scorches, all in one draw call. */
export class Marks {
  readonly #stage: Stage;
  readonly #sim: Simulation;
  readonly #props: Props;
  #instances: InstanceBuffer | undefined;
  #marks: Mark[] = [];
  #made = 0;
  #checked = 0;

  constructor(stage: Stage, sim: Simulation, props: Props) {
    this.#stage = stage;
    this.#sim = sim;
    this.#props = props;
  }

  add(
    position: Readonly<Vec3>,
    normal: Readonly<Vec3>,
    id: string,
    radius: number,
    time: number,
    isScorch = false,
  ): void {
    const prop = this.#sim.prop(id);
    if (id !== '' && (!prop || prop.hidden)) return;
    const point = new THREE.Vector3().copy(position);
    const roll = ++this.#made * 2.4;
    _turn.setFromUnitVectors(WAYS[5], _normal.copy(normal));
    const sides = [roll, roll + Math.PI / 2].map((angle) =>
      new THREE.Vector3(Math.cos(angle), Math.sin(angle), 0).multiplyScalar(radius).applyQuaternion(_turn),
    );
    if (prop) {
      toLocal(point, position, prop);
      const { x, y, z, w } = prop.rotation;
      for (const side of sides) side.applyQuaternion(_turn.set(-x, -y, -z, w));
    }
    this.#marks.push({ prop: id, point, sides, isScorch, born: time });
    if (this.#marks.length > MOST_MARKS) this.#marks.shift();
  }

  /** Blackens the flat surfaces near an explosion, as widely as each has room for. */
  scorch(from: Readonly<Vec3>, radius: number, time: number): void {
    for (const direction of WAYS) {
      const hit = this.#sim.castRay({ from, direction, maxDistance: radius / 4, props: false });
      if (!hit || hit.startedInside || -direction.dot(hit.normal) < 0.7 || /sky/i.test(hit.material)) continue;
      _turn.setFromUnitVectors(WAYS[5], _normal.copy(hit.normal));
      const fits = (size: number) =>
        WAYS.slice(0, 4).every((way) =>
          this.#isOnLayer(
            way
              .clone()
              .applyQuaternion(_turn)
              .multiplyScalar(size * 0.8)
              .add(hit.position),
            hit.normal,
          ),
        );
      const size = [0.35, 0.2, 0.1].map((share) => share * radius).find(fits);
      if (size) this.add(hit.position, hit.normal, '', size, time, true);
    }
  }

  update(time: number): void {
    if (this.#marks.length > 0) this.#sweep(time);
    for (const { prop, point, sides, isScorch, born } of this.#marks) {
      this.#instances ??= this.#create();
      const turn = this.#props.find(prop)?.rotation;
      const at = this.#instances.addPoint(this.#props.toWorld(_point, prop, point), this.#stage.origin);
      const { data } = this.#instances;
      for (const [n, side] of sides.entries())
        (turn ? _point.copy(side).applyQuaternion(turn) : side).toArray(data, at + 3 + 3 * n);
      data[at + 9] = Math.min(1, Math.max(0, LIFE - ageOf(born, time)) / FADE);
      data[at + 10] = 0;
      data[at + 11] = Number(isScorch);
    }
    this.#instances?.flush();
  }

  #sweep(time: number): void {
    for (let n = Math.min(CHECKS, this.#marks.length); n > 0; n--) {
      const mark = this.#marks[this.#checked++ % this.#marks.length];
      const normal = _normal.crossVectors(mark.sides[0], mark.sides[1]).normalize();
      if (mark.prop === '' && !this.#isOnLayer(mark.point, normal)) mark.born = -Infinity;
    }
    this.#marks = this.#marks.filter(
      ({ prop, born }) => ageOf(born, time) < LIFE && (prop === '' || this.#props.find(prop)),
    );
  }

  #isOnLayer(point: Readonly<Vec3>, normal: Readonly<Vec3>): boolean {
    const direction = new THREE.Vector3().copy(normal).negate();
    const from = direction.clone().multiplyScalar(-0.04).add(point);
    return this.#sim.castRay({ from, direction, maxDistance: 0.08, props: false }) !== undefined;
  }

  #create(): InstanceBuffer {
    const stage = this.#stage;
    const geometry = fillWithQuad(new THREE.InstancedBufferGeometry());
    const material = stage.createMaterial({ vertex: CONTACT_VERTEX, fragment: MARK_FRAGMENT, blended: true });
    material.side = THREE.DoubleSide;
    stage.scene.add(stage.createLooseMesh(geometry, material, DrawOrder.contactShadow));
    return new InstanceBuffer([geometry], { place: 3, sideA: 3, sideB: 3, look: 3 });
  }
}
