import * as THREE from 'three';
import { Contents } from '../collision/contents.ts';
import { createTrace, resetTrace } from '../collision/trace.ts';
import { copyVec3, length, scale, type Vec3 } from '../core/vec3.ts';
import { Button } from '../sim/command.ts';
import type { PlayerState } from '../sim/state.ts';
import type { World } from '../world/world.ts';
import { Glow } from './glow.ts';
import type { Instance } from './model-batch.ts';
import { BEAM_FRAGMENT, BEAM_VERTEX } from './shaders/effects.ts';
import { DrawOrder, fillWithRibbon, type Stage } from './stage.ts';
import { toolInHand } from './tool-models.ts';

const SEGMENTS = 48;
/** How far a beam that holds nothing is drawn, in metres. */
const SEARCH_LENGTH = 100;

const _trace = Object.assign(createTrace(), { mask: Contents.BlocksRays });

export function isBeamOn(player: Readonly<PlayerState>): boolean {
  const { tool, grip, buttons, triggerSpent } = player;
  if (!toolInHand(player)) return false;
  return tool === 'physgun' && (grip !== null || ((buttons & Button.fire) !== 0 && !triggerSpent));
}

/** The physgun's beam. It leaves along the aim and bends to the point held. */
export class Beam {
  readonly group = new THREE.Group();
  /** The muzzle, from the render origin. Set it before aiming. */
  readonly start = new THREE.Vector3();
  readonly #bend = new THREE.Vector3();
  readonly #strength = { value: 1 };
  readonly #tip: Glow;
  /** Stands in the middle of the held prop, which hides all of it but a fringe. */
  readonly #aura: Glow;
  readonly #stage: Stage;

  constructor(stage: Stage) {
    this.#stage = stage;
    this.#tip = new Glow(stage);
    this.#aura = new Glow(stage, { showsThrough: false });
    this.#aura.strength.value = 1.5;
    this.group.add(this.#aura.mesh);
    const uniforms = {
      start: { value: this.start },
      bend: { value: this.#bend },
      end: { value: this.#tip.place },
      strength: this.#strength,
    };
    const material = stage.createMaterial({ vertex: BEAM_VERTEX, fragment: BEAM_FRAGMENT, uniforms, blended: true });
    const ribbon = fillWithRibbon(new THREE.BufferGeometry(), SEGMENTS);
    this.group.add(stage.createLooseMesh(ribbon, material, DrawOrder.beam), this.#tip.mesh);
    // A group's order comes before its members' own.
    this.group.renderOrder = DrawOrder.beam;
    stage.scene.add(this.group);
  }

  hold(
    eye: Readonly<Vec3>,
    forward: Readonly<Vec3>,
    held: Instance,
    size: Readonly<Vec3>,
    anchor: Readonly<Vec3>,
  ): void {
    const end = this.#tip.place.copy(anchor).applyQuaternion(held.rotation).add(held.position);
    const distance = end.distanceTo(eye);
    this.#bend.copy(forward).multiplyScalar(distance * 0.6);
    this.#bend.add(eye).sub(this.#stage.origin);
    this.#aura.place.copy(held.position).sub(this.#stage.origin);
    this.#aura.radius.value = 0.9 * length(size);
    this.#aura.mesh.visible = true;
    this.#finish(distance, 1);
  }

  search(eye: Readonly<Vec3>, forward: Readonly<Vec3>, world: World): void {
    resetTrace(_trace);
    copyVec3(_trace.from, eye);
    scale(_trace.delta, forward, SEARCH_LENGTH);
    world.trace(_trace);
    const end = this.#tip.place.copy(_trace.delta).multiplyScalar(_trace.fraction).add(eye);
    this.#bend.copy(end).sub(this.#stage.origin).lerp(this.start, 0.5);
    this.#finish(SEARCH_LENGTH * _trace.fraction, 0.65);
    this.#tip.mesh.visible = _trace.hit;
    this.#aura.mesh.visible = false;
  }

  #finish(distance: number, strength: number): void {
    const tip = this.#tip;
    tip.place.sub(this.#stage.origin);
    tip.radius.value = (0.08 + 0.035 * distance) * strength;
    tip.mesh.visible = true;
    this.#strength.value = strength;
  }
}
