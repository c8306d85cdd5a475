import * as THREE from 'three';
import type { Rgb } from '../core/color.ts';
import type { Vec3 } from '../core/vec3.ts';
import { InstanceBuffer } from './instances.ts';
import { CORD_VERTEX, ROPE_FRAGMENT, TRACER_FRAGMENT } from './shaders/devices.ts';
import { DrawOrder, fillWithRibbon, type Stage } from './stage.ts';

const SEGMENTS = 24;

/** A line through the world. Lengths are in metres. */
export interface Cord {
  readonly start: THREE.Vector3;
  readonly end: THREE.Vector3;
  radius: number;
  /** How far its middle hangs down, and the height that it lies on rather than hang lower. */
  sag: number;
  floor: number;
}

export function createCord(radius: number): Cord {
  return { start: new THREE.Vector3(), end: new THREE.Vector3(), radius, sag: 0, floor: 0 };
}

/** The depth of a parabola of about this length between two points: none when taut, and half of it when doubled. */
export function sagOf(length: number, span: number): number {
  const slack = Math.max(length - span, 0);
  return Math.sqrt(slack * (0.375 * span + 0.25 * slack));
}

/** All ropes, or all tracers, in one draw call. */
export class Cords {
  readonly #origin: Readonly<Vec3>;
  readonly #instances: InstanceBuffer;

  constructor(stage: Stage, kind: 'rope' | 'tracer') {
    const blended = kind === 'tracer';
    const geometry = fillWithRibbon(new THREE.InstancedBufferGeometry(), SEGMENTS);
    const material = stage.createMaterial({
      vertex: CORD_VERTEX,
      fragment: blended ? TRACER_FRAGMENT : ROPE_FRAGMENT,
      blended,
    });
    material.side = THREE.DoubleSide;
    stage.scene.add(stage.createLooseMesh(geometry, material, blended ? DrawOrder.beam : DrawOrder.solid));
    this.#origin = stage.origin;
    this.#instances = new InstanceBuffer([geometry], { start: 3, end: 3, hang: 3, light: 4 });
  }

  /** A rope takes the ambient light and its share of the sun; a tracer its colour and strength. */
  add({ start, end, sag, floor, radius }: Cord, light: Rgb, strength: number): void {
    const origin = this.#origin;
    const at = this.#instances.addPoint(start, origin);
    const { data } = this.#instances;
    data[at + 3] = end.x - origin.x;
    data[at + 4] = end.y - origin.y;
    data[at + 5] = end.z - origin.z;
    data[at + 6] = sag;
    data[at + 7] = floor - origin.y;
    data[at + 8] = radius;
    data.set(light, at + 9);
    data[at + 12] = strength;
  }

  flush(): void {
    this.#instances.flush();
  }
}
