import * as THREE from 'three';
import type { Rgb } from '../core/color.ts';
import type { Vec3 } from '../core/vec3.ts';
import { InstanceBuffer } from './instances.ts';
import { SPRITE_FRAGMENT, SPRITE_VERTEX, SpriteKind } from './shaders/devices.ts';
import { DrawOrder, fillWithQuad, type Stage } from './stage.ts';

export type SpriteName = keyof typeof SpriteKind;

/** Puffs, sparks and markers, all in one draw call. */
export class Sprites {
  readonly #origin: Readonly<Vec3>;
  readonly #instances: InstanceBuffer;

  constructor(stage: Stage) {
    const geometry = fillWithQuad(new THREE.InstancedBufferGeometry());
    const material = stage.createMaterial({ vertex: SPRITE_VERTEX, fragment: SPRITE_FRAGMENT, blended: true });
    stage.scene.add(stage.createLooseMesh(geometry, material, DrawOrder.beam));
    this.#origin = stage.origin;
    this.#instances = new InstanceBuffer([geometry], { place: 4, color: 4, look: 2 });
  }

  add(kind: SpriteName, position: Readonly<Vec3>, radius: number, color: Rgb, opacity: number, roll = 0): void {
    const at = this.#instances.addPoint(position, this.#origin);
    const { data } = this.#instances;
    data[at + 3] = radius;
    data.set(color, at + 4);
    data[at + 7] = opacity;
    data[at + 8] = SpriteKind[kind];
    data[at + 9] = roll;
  }

  flush(): void {
    this.#instances.flush();
  }
}
