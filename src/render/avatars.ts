import * as THREE from 'three';
import { type AvatarState, avatarMeshes, createAvatarPose, HAND_BONE, poseAvatar } from '../assets/avatar/index.ts';
import { copyVec3, setVec3, vec3 } from '../core/vec3.ts';
import type { Simulation } from '../sim/simulation.ts';
import { type ContactShadows, findSupport } from './contact-shadows.ts';
import { Jellies } from './jellies.ts';
import { lightAt } from './light-at.ts';
import { createInstance, ModelBatch, ModelBatches } from './model-batch.ts';
import type { DrawnPlayer } from './players.ts';
import type { Props } from './props.ts';
import type { Stage } from './stage.ts';
import { type ToolModel, toolInHand } from './tool-models.ts';

/** Tools are modelled for the first-person view, where they are larger than life. */
const TOOL_SCALE = 0.85;
/** How far a seated player's hips are above their `position`, in metres. */
const SEATED_HIPS = 0.45;
/** The mark under the viewer: its radius as a share of the hull's width, its darkness, and the metres it falls. */
const BLOBS = { person: [0.62, 0.5, 2.5], jelly: [0.95, 0.68, 14] } as const;

const _pose = createAvatarPose();
const _instance = createInstance();
const _support = new THREE.Plane();
const _size = vec3();
const _hips = new THREE.Vector3();
const _offset = new THREE.Vector3();
const _state = { position: vec3() } as AvatarState;

/** The bodies of players, with the tools in their hands. */
export class Avatars {
  readonly #stage: Stage;
  readonly #sim: Simulation;
  readonly #props: Props;
  readonly #contactShadows: ContactShadows;
  readonly #tools: ModelBatches<ToolModel>;
  readonly #jellies: Jellies | undefined;
  /** Made when first seen: a lone player in the first person never needs them. */
  #bones: ModelBatch[] | undefined;

  constructor(stage: Stage, sim: Simulation, props: Props, contactShadows: ContactShadows) {
    this.#stage = stage;
    this.#sim = sim;
    this.#props = props;
    this.#contactShadows = contactShadows;
    this.#tools = new ModelBatches(stage, (tool) => tool.meshes());
    this.#jellies = sim.rules.view.avatar === 'jelly' ? new Jellies(stage) : undefined;
  }

  /** `unseen` is a player whose body would only block the view. */
  update(players: Iterable<DrawnPlayer>, viewer: DrawnPlayer, unseen: DrawnPlayer | undefined, time: number): void {
    const { origin, uniforms } = this.#stage;
    const { world, state } = this.#sim;
    uniforms.blobLook.value.setScalar(0);
    for (const player of players) {
      const { pose, muzzle } = player;
      muzzle.copy(pose.eye).lerp(pose.feet, 0.25).sub(origin);
      if (player === unseen) continue;
      lightAt(_instance.probe, this.#stage, world, _instance.position.copy(pose.eye).lerp(pose.feet, 0.4));
      if (player.state.mode !== 'seated') this.#markGround(player, player === viewer);
      if (this.#jellies) this.#jellies.add(player, state.movement.hullWidth, _instance.probe);
      else this.#addPerson(player, time);
    }
    for (const bone of this.#bones ?? []) bone.flush();
    this.#tools.flush();
    this.#jellies?.flush();
  }

  #markGround({ pose }: DrawnPlayer, isViewer: boolean): void {
    const { origin, uniforms, settings } = this.#stage;
    const { hullWidth } = this.#sim.state.movement;
    const [radius, darkness, fall] = BLOBS[this.#sim.rules.view.avatar];
    if (isViewer) {
      uniforms.blobPlace.value.copy(pose.feet).sub(origin);
      uniforms.blobLook.value.set(radius * hullWidth, settings.contactShadows ? darkness : 0, fall);
      return;
    }
    const width = 1.6 * radius * hullWidth;
    _instance.position.copy(pose.feet).y += width / 2;
    _instance.rotation.identity();
    findSupport(_support, this.#sim.world, _instance.position, setVec3(_size, width, width, width));
    this.#contactShadows.add(_instance, _size, true, _support);
  }

  #addPerson({ state, pose, muzzle }: DrawnPlayer, time: number): void {
    this.#bones ??= avatarMeshes().map((meshes) => new ModelBatch(this.#stage, meshes));
    // Someone seated is posed around their hips, and then turned with the seat however it tips.
    const seat = state.mode === 'seated' ? this.#props.find(state.groundProp) : undefined;
    _hips.copy(pose.feet).y += SEATED_HIPS;
    if (seat) setVec3(_state.position, 0, -SEATED_HIPS, 0);
    else copyVec3(_state.position, pose.feet);
    _state.yaw = seat ? 0 : pose.yaw;
    _state.pitch = pose.pitch;
    _state.velocity = pose.velocity;
    _state.eyeHeight = pose.eye.y - pose.feet.y;
    _state.stride = pose.stride;
    _state.mode = state.mode;
    _state.grounded = state.grounded;
    _state.crouched = state.crouched;
    _state.health = state.health;
    _state.tool = state.tool;
    poseAvatar(_pose, _state, time);

    const { position, rotation, stretch } = _instance;
    const moveTo = (bone: number) => {
      const { x, y, z, w } = _pose.rotations[bone];
      position.copy(_pose.positions[bone]);
      rotation.set(x, y, z, w);
      if (!seat) return;
      position.applyQuaternion(seat.rotation).add(_hips);
      rotation.premultiply(seat.rotation);
    };
    stretch.setScalar(1);
    for (let bone = 0; bone < this.#bones.length; bone++) {
      moveTo(bone);
      this.#bones[bone].add(_instance);
    }

    const tool = toolInHand(state);
    if (!tool) return;
    moveTo(HAND_BONE);
    stretch.setScalar(TOOL_SCALE);
    _offset.copy(tool.fromWrist).z += 0.05 * pose.recoil;
    position.add(_offset.multiplyScalar(TOOL_SCALE).applyQuaternion(rotation));
    this.#tools.get(tool).add(_instance);
    muzzle.set(0, 0, tool.muzzleZ * TOOL_SCALE).applyQuaternion(rotation);
    muzzle.add(position).sub(this.#stage.origin);
  }
}
