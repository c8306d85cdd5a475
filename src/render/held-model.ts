import * as THREE from 'three';
import { type Affine, multiplyAffine } from '../assets/affine.ts';
import type { Model } from '../assets/model.ts';
import { createPose, type Rig } from '../assets/rig.ts';
import type { Gesture } from './handling.ts';
import { findHeldSequences, type HeldSequences, heldSequenceAt } from './held-sequences.ts';
import { type Instance, ModelBatch } from './model-batch.ts';
import { SkinnedBatch } from './skinned-batch.ts';
import type { Stage } from './stage.ts';

/** A model that was not made to be held is shown here from the eye, and no longer than this, in metres. */
const PLAIN = { fromEye: new THREE.Vector3(0.24, -0.2, -0.75), length: 0.6, girth: 0.28 };
/** For that one: seconds that it takes to come up and to recover from a shot, and metres that each moves it. */
const RAISE = { seconds: 0.3, drop: 0.3 };
const KICK = { seconds: 0.2, back: 0.07 };
/** From looking along +X to looking along −Z. */
const FORWARD = new THREE.Quaternion().setFromAxisAngle(new THREE.Vector3(0, 1, 0), Math.PI / 2);

const _offset = new THREE.Vector3();

/** One model from the catalog in the player's hands. It shows once its files are read. */
export class HeldModel {
  #animated?: { rig: Rig; batch: SkinnedBatch; sequences: HeldSequences; pose: Affine[] };
  #plain?: ModelBatch;
  readonly #model: Model;
  readonly #prepare: () => void;

  constructor(stage: Stage, model: Model, scene: THREE.Scene) {
    this.#model = model;
    this.#prepare = () => {
      const rig = model.isViewmodel ? model.rig?.() : undefined;
      if (rig) {
        const batch = new SkinnedBatch(stage, rig, scene);
        this.#animated = { rig, batch, sequences: findHeldSequences(rig.sequences), pose: createPose(rig.bones) };
      } else if (model.meshes().length > 0) {
        this.#plain = new ModelBatch(stage, model.meshes(), scene);
      }
    };
    void model.prepare?.();
  }

  /** `eye` is an instance at the eye that looks along −Z, evenly scaled. It is changed. */
  add(eye: Instance, gesture: Gesture | undefined, time: number): void {
    if (!this.#animated && !this.#plain) this.#prepare();
    if (this.#animated) {
      const { rig, batch, sequences, pose } = this.#animated;
      const playing = heldSequenceAt(sequences, gesture, time);
      playing?.sequence.pose(pose, playing.seconds);
      pose.forEach((bone, n) => void multiplyAffine(bone, playing ? bone : rig.rest[n], rig.bones[n].inverseBind));
      eye.rotation.multiply(FORWARD);
      batch.add(eye, pose);
    } else if (this.#plain) {
      this.#placePlain(eye, gesture, time);
      this.#plain.add(eye);
    }
  }

  flush(): void {
    (this.#animated?.batch ?? this.#plain)?.flush();
  }

  #placePlain({ position, rotation, stretch }: Instance, gesture: Gesture | undefined, time: number): void {
    const { x, y, z } = this.#model.size;
    const since = gesture ? Math.max(0, time - gesture.start) : Infinity;
    _offset.copy(PLAIN.fromEye);
    if (gesture?.action === 'draw') _offset.y -= RAISE.drop * Math.max(0, 1 - since / RAISE.seconds) ** 2;
    else if (gesture?.action === 'fire') _offset.z += KICK.back * Math.max(0, 1 - since / KICK.seconds) ** 2;
    position.add(_offset.multiply(stretch).applyQuaternion(rotation));
    if (x > z) rotation.multiply(FORWARD);
    stretch.multiplyScalar(Math.min(1, PLAIN.length / Math.max(x, z), PLAIN.girth / Math.max(y, Math.min(x, z))));
  }
}
