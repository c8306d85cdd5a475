import * as THREE from 'three';
import { type Affine, composeAffine, createAffine, multiplyAffine } from '../assets/affine.ts';
import type { Model, Ragdoll } from '../assets/model.ts';
import { createPose, findSequence, playSequence, type Rig, type Sequence, skinningOf } from '../assets/rig.ts';
import { vec3 } from '../core/vec3.ts';
import type { ConstraintState } from '../sim/state.ts';
import { createInstance, type Instance } from './model-batch.ts';
import { SkinnedBatch } from './skinned-batch.ts';
import type { Stage } from './stage.ts';

interface Skin {
  rig: Rig;
  batch: SkinnedBatch;
  /** What bends the meshes into the rest pose. */
  resting: Affine[];
  scratch: Affine[];
  sequences: Map<string, Sequence | undefined>;
}

interface Part {
  model: Model;
  instance: Instance;
  parent?: Part;
}

const ORIGIN = vec3();
const _point = new THREE.Vector3();
const _whole = createInstance();

/** Props whose bones move: those that play a sequence, and ragdolls. */
export class PosedProps {
  readonly #stage: Stage;
  readonly #skins = new Map<THREE.Scene, Map<Rig, Skin>>();
  readonly #parts = new Map<string, Part>();
  readonly #placed: Affine[] = [];

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  /** False if the model has no such sequence. */
  animate(model: Model, instance: Instance, name: string, elapsed: number, scene: THREE.Scene): boolean {
    const rig = model.rig?.();
    if (!rig) return false;
    const { batch, scratch, sequences } = this.#skin(rig, scene);
    if (!sequences.has(name)) sequences.set(name, findSequence(rig, name));
    const sequence = sequences.get(name);
    if (!sequence) return false;
    playSequence(scratch, sequence, elapsed);
    const { center = ORIGIN } = model;
    scratch.forEach((bone, index) => {
      multiplyAffine(bone, bone, rig.bones[index].inverseBind);
      bone[3] -= center.x;
      bone[7] -= center.y;
      bone[11] -= center.z;
    });
    batch.add(instance, scratch);
    return true;
  }

  addLimb(id: string, model: Model, instance: Instance): void {
    this.#parts.set(id, { model, instance });
  }

  /** Joints tell which of the limbs added in this frame make up one ragdoll. */
  flush(constraints: readonly ConstraintState[]): void {
    if (this.#parts.size > 0) for (const parts of this.#gather(constraints)) this.#addRagdoll(parts);
    this.#parts.clear();
    for (const skins of this.#skins.values()) for (const { batch } of skins.values()) batch.flush();
  }

  /** Each ragdoll's parts by their index, with gaps for those that it has lost. */
  #gather(constraints: readonly ConstraintState[]): Iterable<(Part | undefined)[]> {
    for (const { a, b } of constraints) {
      const [child, parent] = [this.#parts.get(a), this.#parts.get(b)];
      if (!child || !parent || child.parent) continue;
      const { ragdoll, index } = child.model.limb!;
      if (parent.model.limb!.ragdoll === ragdoll && parent.model.limb!.index === ragdoll.parts[index].parent)
        child.parent = parent;
    }
    const wholes = new Map<Part, (Part | undefined)[]>();
    for (const part of this.#parts.values()) {
      let root = part;
      while (root.parent) root = root.parent;
      const parts = wholes.get(root) ?? [];
      parts[part.model.limb!.index] ??= part;
      wholes.set(root, parts);
    }
    return wholes.values();
  }

  #addRagdoll(parts: (Part | undefined)[]): void {
    const root = parts.find((part) => part && !part.parent)!;
    const rig = root.model.rig?.();
    if (!rig) return;
    const { ragdoll } = root.model.limb!;
    const { batch, resting, scratch } = this.#skin(rig, this.#stage.scene);
    const placed = this.#placed;
    while (placed.length < ragdoll.parts.length) placed.push(createAffine());
    _whole.position.copy(root.instance.position);
    _whole.highlight = _whole.flash = 0;
    parts.forEach((part, index) => {
      const { instance, model } = part!;
      _point
        .copy(model.center ?? ORIGIN)
        .negate()
        .applyQuaternion(instance.rotation);
      composeAffine(placed[index], _point.add(instance.position).sub(_whole.position), instance.rotation);
      _whole.highlight = Math.max(_whole.highlight, instance.highlight);
      _whole.flash = Math.max(_whole.flash, instance.flash);
    });
    for (let index = 0; index < ragdoll.parts.length; index++)
      if (!parts[index]) this.#shrink(ragdoll, parts, index, root);
    scratch.forEach((bone, index) => void multiplyAffine(bone, placed[ragdoll.carriers[index]], resting[index]));
    batch.add({ ..._whole, probe: root.instance.probe, tint: root.instance.tint }, scratch);
  }

  /** A lost part's skin is drawn into the joint where it came off. */
  #shrink({ parts: links }: Ragdoll, parts: (Part | undefined)[], lost: number, root: Part): void {
    let stump = lost;
    while (links[stump].parent >= 0 && !parts[links[stump].parent]) stump = links[stump].parent;
    const top = root.model.limb!.index;
    const [holder, joint] = links[stump].parent >= 0 ? [links[stump].parent, stump] : [top, top];
    const { x, y, z } = links[joint].pivot;
    const m = this.#placed[holder];
    const out = this.#placed[lost].fill(0);
    for (let row = 0; row < 12; row += 4) out[row + 3] = m[row] * x + m[row + 1] * y + m[row + 2] * z + m[row + 3];
  }

  #skin(rig: Rig, scene: THREE.Scene): Skin {
    if (!this.#skins.has(scene)) this.#skins.set(scene, new Map());
    const skins = this.#skins.get(scene)!;
    if (!skins.has(rig)) {
      const batch = new SkinnedBatch(this.#stage, rig, scene);
      skins.set(rig, {
        rig,
        batch,
        resting: skinningOf(rig.bones, rig.rest),
        scratch: createPose(rig.bones),
        sequences: new Map(),
      });
    }
    return skins.get(rig)!;
  }
}
