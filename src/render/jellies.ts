import * as THREE from 'three';
import { type Rgb, rgbFromHex } from '../core/color.ts';
import type { LightProbe } from '../world/environment.ts';
import { InstanceBuffer } from './instances.ts';
import type { DrawnPlayer } from './players.ts';
import { JELLY_FRAGMENT, JELLY_VERTEX } from './shaders/jelly.ts';
import { DrawOrder, type Stage } from './stage.ts';

/** By player, in order of joining: raspberry, lime, orange, blueberry. They stand out against grass, stone and sky. */
const FLAVOURS: readonly Rgb[] = [0xff3d7a, 0x5fe03a, 0xff9020, 0x7a62ff].map(rgbFromHex);
/** How far a dead jelly has slumped. */
const PUDDLE = -0.7;

/** Players as cubes of jelly. They cast no sun shadow, which would be mistaken for the mark of where they will land. */
export class Jellies {
  readonly #stage: Stage;
  readonly #instances: InstanceBuffer;

  constructor(stage: Stage) {
    const box = new THREE.BoxGeometry(2, 2, 2, 14, 14, 14);
    const geometry = new THREE.InstancedBufferGeometry()
      .setAttribute('position', box.getAttribute('position'))
      .setIndex(box.index);
    for (const order of [DrawOrder.jellyInside, DrawOrder.jellyOutside]) {
      const defines = { INSIDE: order === DrawOrder.jellyInside };
      const material = stage.createMaterial({ vertex: JELLY_VERTEX, fragment: JELLY_FRAGMENT, defines, blended: true });
      material.side = defines.INSIDE ? THREE.BackSide : THREE.FrontSide;
      stage.scene.add(stage.createLooseMesh(geometry, material, order));
    }
    this.#stage = stage;
    this.#instances = new InstanceBuffer([geometry], { place: 4, squash: 4, flavour: 4, ambient: 4 });
  }

  add({ state, pose }: DrawnPlayer, width: number, { cube, sun }: LightProbe): void {
    const { origin } = this.#stage;
    const { feet, squash, heading, bob, walked } = pose;
    const at = this.#instances.add();
    const stretch = state.health > 0 ? squash.y + 0.055 * bob * Math.sin((walked / width) * 2.4) : PUDDLE;
    const ambient = [0, 1, 2].map((channel) => (cube[channel] + cube[3 + channel] + 2 * cube[6 + channel]) / 4);
    const { data } = this.#instances;
    data.set([feet.x - origin.x, feet.y - origin.y, feet.z - origin.z, width], at);
    data.set([squash.x, stretch, squash.z, heading % (2 * Math.PI)], at + 4);
    data.set([...FLAVOURS.at((state.id - 1) % FLAVOURS.length)!, state.grounded ? 0 : 1, ...ambient, sun], at + 8);
  }

  flush(): void {
    this.#instances.flush();
  }
}
