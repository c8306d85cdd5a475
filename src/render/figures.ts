import * as THREE from 'three';
import { type Affine, multiplyAffine, transformPoint } from '../assets/affine.ts';
import { type AvatarPose, avatarMeshes, HAND_BONE } from '../assets/avatar/index.ts';
import type { OwnAvatar } from '../assets/puppet/own-avatar.ts';
import { createPose, type Rig } from '../assets/rig.ts';
import { teamColor } from '../assets/team-colors.ts';
import { type Rgb, rgbFromHex } from '../core/color.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { PlayerState } from '../sim/state.ts';
import { outfitNamed } from '../sim/weapons/hitboxes.ts';
import type { Catalog } from '../world/catalog.ts';
import { type Instance, ModelBatch } from './model-batch.ts';
import { Puppets } from './puppets.ts';
import { SkinnedBatch } from './skinned-batch.ts';
import type { Stage } from './stage.ts';

const WHITE: Rgb = [1, 1, 1];

function tintOf(color: number | undefined): Rgb {
  const [red, green, blue] = color === undefined ? WHITE : rgbFromHex(color);
  return [0.3 + 0.7 * red, 0.3 + 0.7 * green, 0.3 + 0.7 * blue];
}

/** Bodies in a pose: the built-in robot in its team's colour, or the model that a player wears. */
export class Figures {
  /** The right wrist of the last one added, in the world. */
  readonly wrist = new THREE.Vector3();
  readonly #stage: Stage;
  readonly #catalog: Catalog;
  /** By colour. Made when first seen: a lone player in the first person never needs them. */
  readonly #robots = new Map<number | undefined, ModelBatch[]>();
  readonly #worn = new Map<Rig, { batch: SkinnedBatch; bones: Affine[] }>();
  readonly #puppets: Puppets;
  readonly #asked = new Set<string>();

  constructor(stage: Stage, catalog: Catalog) {
    this.#stage = stage;
    this.#catalog = catalog;
    this.#puppets = new Puppets(stage);
  }

  /** `instance` has its light, and is changed. It is `size` times as large, about `feet`. */
  add(
    instance: Instance,
    pose: AvatarPose,
    feet: Readonly<Vec3>,
    { team, model }: Pick<PlayerState, 'team' | 'model'>,
    size = 1,
  ): void {
    const color = team === '' ? undefined : teamColor(team);
    instance.stretch.setScalar(size);
    this.wrist.copy(pose.positions[HAND_BONE]);
    if (model !== '' && this.#addWorn(instance, pose, feet, model, color)) return;
    if (!this.#robots.has(color))
      this.#robots.set(
        color,
        avatarMeshes(color).map((meshes) => new ModelBatch(this.#stage, meshes)),
      );
    for (const [bone, batch] of this.#robots.get(color)!.entries()) {
      const { x, y, z, w } = pose.rotations[bone];
      instance.position.copy(feet).lerp(pose.positions[bone], size);
      instance.rotation.set(x, y, z, w);
      batch.add(instance);
    }
  }

  /** A game's own avatar, as it was last posed. `instance` has its light, its feet and its turn. */
  addOwn(instance: Instance, { puppet, grip }: OwnAvatar, team: string, size = 1): void {
    instance.stretch.setScalar(size);
    const color = team === '' ? undefined : teamColor(team);
    this.#puppets.add(
      instance,
      puppet,
      color === undefined ? undefined : { color: rgbFromHex(color), wash: tintOf(color) },
    );
    if (!grip) return;
    transformPoint(this.wrist, puppet.places[grip.node], grip.at);
    this.wrist.applyQuaternion(instance.rotation).add(instance.position);
  }

  flush(): void {
    this.#puppets.flush();
    for (const batches of this.#robots.values()) for (const batch of batches) batch.flush();
    for (const { batch } of this.#worn.values()) batch.flush();
  }

  /** The whole model, where `prepareModel` would read a ragdoll's parts. */
  async #load(model: string): Promise<void> {
    await this.#catalog.require(model);
    await this.#catalog.model(model).prepare?.();
  }

  /** False until the model's files are read, and for good if they cannot be. */
  #addWorn(instance: Instance, pose: AvatarPose, feet: Readonly<Vec3>, model: string, color?: number): boolean {
    if (!this.#asked.has(model)) this.#load(model).catch(() => {});
    this.#asked.add(model);
    const outfit = outfitNamed(this.#catalog, model);
    const rig = outfit && this.#catalog.model(model).rig?.();
    if (!outfit || !rig) return false;
    if (!this.#worn.has(rig))
      this.#worn.set(rig, { batch: new SkinnedBatch(this.#stage, rig), bones: createPose(rig.bones) });
    const { batch, bones } = this.#worn.get(rig)!;
    outfit.pose(bones, pose, feet);
    const hand = bones[outfit.hand];
    if (hand) this.wrist.set(hand[3], hand[7], hand[11]).add(feet);
    for (const [index, bone] of bones.entries()) multiplyAffine(bone, bone, rig.bones[index].inverseBind);
    instance.position.copy(feet);
    instance.rotation.identity();
    batch.add({ ...instance, tint: tintOf(color) }, bones);
    return true;
  }
}
