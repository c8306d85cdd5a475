import * as THREE from 'three';
import type { Rgb } from '../../core/color.ts';
import type { Vec3 } from '../../core/vec3.ts';
import type { Puff } from '../../sim/goo/goo-state.ts';
import { puffAt } from '../../sim/goo/measures.ts';
import type { World } from '../../world/world.ts';
import { fieldUniforms, fillWithBox } from '../field-uniforms.ts';
import { InstanceBuffer } from '../instances.ts';
import * as glsl from '../shaders/vapours.ts';
import { DrawOrder, fillWithQuad, fillWithRibbon, type Stage } from '../stage.ts';
import { roundLight } from './clusters.ts';

const FLAKES = 7000;
const BEAM_SEGMENTS = 32;

/** Puffs of smoke, each a ball of noise that rays march through. */
export class Smoke {
  readonly steps = { value: 14 };
  readonly #stage: Stage;
  readonly #world: World;
  readonly #instances: InstanceBuffer;

  constructor(stage: Stage, world: World) {
    const geometry = fillWithBox(new THREE.InstancedBufferGeometry());
    const material = stage.createMaterial({
      vertex: glsl.SMOKE_VERTEX,
      fragment: glsl.SMOKE_FRAGMENT,
      uniforms: { ...fieldUniforms(stage), smokeSteps: this.steps },
      blended: true,
    });
    material.side = THREE.BackSide;
    stage.scene.add(stage.createLooseMesh(geometry, material, DrawOrder.jellyOutside));
    this.#stage = stage;
    this.#world = world;
    this.#instances = new InstanceBuffer([geometry], { place: 4, color: 4, ambient: 4, look: 2 });
  }

  draw(puffs: readonly Puff[], eye: THREE.Vector3, time: number): void {
    const { tick } = this.#world;
    const placed = puffs.map((puff) => {
      const middle = new THREE.Vector3();
      return { puff, middle, spent: puffAt(middle, puff, time / tick, tick), range: middle.distanceTo(eye) };
    });
    for (const { puff, middle, spent } of placed.sort((a, b) => b.range - a.range)) {
      const age = Math.max(time - puff.since * tick, 0);
      const radius = puff.radius * (1.5 - Math.exp(-4 * age) + 1.3 * spent);
      const density = Math.min(age * 5, 1) * (1 - spent) ** 2;
      const at = this.#instances.addPoint(middle, this.#stage.origin);
      const light = roundLight(this.#stage, this.#world, middle);
      this.#instances.data.set([radius, ...puff.color, density, ...light, (puff.id * 7.31) % 32, age], at + 3);
    }
    this.#instances.flush();
  }
}

/** Falling snow, which its shader places around the eye. */
export class Flakes {
  readonly mesh: THREE.Mesh;
  readonly shelter = { value: 0 };

  constructor(stage: Stage) {
    const geometry = fillWithQuad(new THREE.InstancedBufferGeometry());
    geometry.instanceCount = FLAKES;
    const uniforms = { ...fieldUniforms(stage), shelter: this.shelter };
    const shader = { vertex: glsl.FLAKE_VERTEX, fragment: glsl.FLAKE_FRAGMENT, uniforms, blended: true };
    this.mesh = stage.createLooseMesh(geometry, stage.createMaterial(shader), DrawOrder.beam);
    stage.scene.add(this.mesh);
  }
}

export class EnergyBeams {
  readonly #origin: Readonly<Vec3>;
  readonly #instances: InstanceBuffer;

  constructor(stage: Stage) {
    const geometry = fillWithRibbon(new THREE.InstancedBufferGeometry(), BEAM_SEGMENTS);
    const uniforms = fieldUniforms(stage);
    const shader = { vertex: glsl.ENERGY_VERTEX, fragment: glsl.ENERGY_FRAGMENT, uniforms, blended: true };
    stage.scene.add(stage.createLooseMesh(geometry, stage.createMaterial(shader), DrawOrder.beam));
    this.#origin = stage.origin;
    this.#instances = new InstanceBuffer([geometry], { start: 3, end: 3, color: 3 });
  }

  add(start: Readonly<Vec3>, end: Readonly<Vec3>, color: Rgb): void {
    const { x, y, z } = this.#origin;
    const at = this.#instances.addPoint(start, this.#origin);
    this.#instances.data.set([end.x - x, end.y - y, end.z - z, ...color], at + 3);
  }

  flush(): void {
    this.#instances.flush();
  }
}
