import * as THREE from 'three';
import { type AvatarState, createAvatarPose, HAND_BONE, poseAvatar } from '../assets/avatar/index.ts';
import { ANKLE_HEIGHT } from '../assets/avatar/skeleton.ts';
import type { OwnAvatar } from '../assets/puppet/own-avatar.ts';
import { WEAPON_DESIGNS } from '../assets/weapons/designs.ts';
import { meshesOf } from '../assets/weapons/models.ts';
import { multiplyQuat } from '../core/quat.ts';
import { copyVec3, distance, setVec3, vec3 } from '../core/vec3.ts';
import type { Simulation } from '../sim/simulation.ts';
import { lookOf } from '../sim/world-origin.ts';
import type { WeaponLook } from '../world/weapon-definition.ts';
import { type ContactShadows, findSupport } from './contact-shadows.ts';
import type { Corpse, Corpses } from './corpses.ts';
import { Figures } from './figures.ts';
import { Jellies } from './jellies.ts';
import { lightAt } from './light-at.ts';
import { createInstance, ModelBatches } from './model-batch.ts';
import type { DrawnPlayer } from './players.ts';
import type { Props } from './props.ts';
import { Puppets } from './puppets.ts';
import type { Stage } from './stage.ts';
import { type ToolModel, toolInHand } from './tool-models.ts';
import { hump, SWING_SECONDS } from './weapons/looks.ts';

/** Tools are modelled for the first-person view, where they are larger than life. */
const TOOL_SCALE = 0.85;
/** Weapons are life-sized, and the avatar's hands are not. */
const WEAPON_SCALE = 1.2;
/** Where a grip is held, from the wrist. */
const GRIP = new THREE.Vector3(0, -0.045, -0.02);
const ACROSS = new THREE.Vector3(1, 0, 0);
/** In metres. */
const TOO_CLOSE = 0.4;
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
const _tilt = new THREE.Quaternion();
const _state = { position: vec3() } as AvatarState;

/** The bodies of players, with the tools in their hands. */
export class Avatars {
  readonly #stage: Stage;
  readonly #sim: Simulation;
  readonly #props: Props;
  readonly #contactShadows: ContactShadows;
  readonly #tools: ModelBatches<ToolModel>;
  readonly #jellies: Jellies | undefined;
  readonly #weapons: ModelBatches<WeaponLook>;
  readonly #figures: Figures;
  readonly #held: Puppets;

  constructor(stage: Stage, sim: Simulation, props: Props, contactShadows: ContactShadows) {
    this.#stage = stage;
    this.#sim = sim;
    this.#props = props;
    this.#contactShadows = contactShadows;
    this.#tools = new ModelBatches(stage, (tool) => tool.meshes());
    this.#weapons = new ModelBatches(stage, (look) => meshesOf(WEAPON_DESIGNS[look].body, WEAPON_DESIGNS[look].part));
    this.#figures = new Figures(stage, sim.world.catalog);
    this.#held = new Puppets(stage);
    this.#jellies = sim.rules.view.avatar === 'jelly' ? new Jellies(stage) : undefined;
  }

  /** Before `update`. A player in the first person does not see their own while they are dead. */
  addCorpses(corpses: Corpses, unseen: DrawnPlayer | undefined, time: number): void {
    for (const corpse of corpses.all) {
      if (corpse.player === unseen?.state.id && unseen.state.health <= 0) continue;
      const { pose } = corpse.body;
      lightAt(_instance.probe, this.#stage, this.#sim.world, pose.positions[0]);
      const own = this.#sim.world.catalog.avatar(corpse.model);
      if (own) this.#addOwnCorpse(own, corpse, corpses.sizeOf(corpse, time), time);
      else this.#figures.add(_instance, pose, pose.positions[0], corpse, corpses.sizeOf(corpse, time));
    }
  }

  /** It dies by its own clip, and goes where the limp body does: over the ground that that lies on. */
  #addOwnCorpse(avatar: OwnAvatar, { body, team, yaw, born }: Corpse, size: number, time: number): void {
    const { positions } = body.pose;
    avatar.poseDead(yaw, time - born);
    _instance.position.copy(positions[0]).y = Math.min(...positions.map(({ y }) => y)) - ANKLE_HEIGHT;
    _instance.rotation.identity();
    this.#figures.addOwn(_instance, avatar, team, size);
  }

  /** `unseen` is a player whose body would only block the view. */
  update(players: Iterable<DrawnPlayer>, viewer: DrawnPlayer, unseen: DrawnPlayer | undefined, time: number): void {
    const { origin, uniforms } = this.#stage;
    const { world, state } = this.#sim;
    uniforms.blobLook.value.setScalar(0);
    for (const player of players) {
      const { pose, muzzle } = player;
      muzzle.copy(pose.eye).lerp(pose.feet, 0.25).sub(origin);
      if (player === unseen || (player.state.health <= 0 && !this.#jellies)) continue;
      // Two who spawn in one place would each see only the inside of the other's head.
      if (unseen && distance(pose.feet, unseen.pose.feet) < TOO_CLOSE) continue;
      lightAt(_instance.probe, this.#stage, world, _instance.position.copy(pose.eye).lerp(pose.feet, 0.4));
      if (player.state.mode !== 'seated') this.#markGround(player, player === viewer);
      if (this.#jellies) this.#jellies.add(player, state.movement.hullWidth, _instance.probe);
      else this.#addPerson(player, time);
    }
    this.#figures.flush();
    this.#held.flush();
    this.#weapons.flush();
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

  #addPerson(player: DrawnPlayer, time: number): void {
    const { state, pose, muzzle, weapon } = player;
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

    for (let bone = 0; seat && bone < _pose.positions.length; bone++) {
      copyVec3(_pose.positions[bone], _offset.copy(_pose.positions[bone]).applyQuaternion(seat.rotation).add(_hips));
      multiplyQuat(_pose.rotations[bone], seat.rotation, _pose.rotations[bone]);
    }
    if (seat) multiplyQuat(_pose.facing, seat.rotation, _pose.facing);
    const { position, rotation, stretch } = _instance;
    const { world } = this.#sim;
    const own = world.catalog.avatar(state.model);
    if (own) {
      own.pose(_state, { time, reload: player.reload, fire: (time - player.shotAt) / (own.clips.fire?.seconds || 1) });
      position.copy(_state.position);
      rotation.identity();
      if (seat) position.applyQuaternion(rotation.copy(seat.rotation)).add(_hips);
      this.#figures.wrist.copy(_pose.positions[HAND_BONE]);
      this.#figures.addOwn(_instance, own, state.team);
    } else {
      this.#figures.add(_instance, _pose, pose.feet, state);
    }

    const { x, y, z, w } = _pose.rotations[HAND_BONE];
    const tool = toolInHand(state);
    position.copy(this.#figures.wrist);
    rotation.set(x, y, z, w);
    const held = state.mode === 'seated' ? undefined : lookOf(world).viewmodels.get(state.tool.toLowerCase())?.held;
    if (held) {
      stretch.setScalar(1);
      position.add(_offset.set(0, 0, 0.05 * pose.recoil).applyQuaternion(rotation));
      held.pose(undefined, 0);
      this.#held.add(_instance, held.puppet);
      held.muzzle(muzzle);
    } else if (weapon) {
      const swing = weapon.kind === 'melee' ? hump((time - player.shotAt) / SWING_SECONDS, -0.15, 0.22, 0.3, 1) : 0;
      const tilt = 0.15 * pose.recoil - 1.3 * swing - 0.7 * pose.lowered - 0.5 * hump(player.reload, 0, 0.2, 0.8, 1);
      position.add(
        _offset
          .set(0, 0, 0.05 * pose.recoil)
          .add(GRIP)
          .applyQuaternion(rotation),
      );
      rotation.multiply(_tilt.setFromAxisAngle(ACROSS, tilt));
      stretch.setScalar(WEAPON_SCALE);
      this.#weapons.get(weapon.look).add(_instance);
      muzzle.fromArray(WEAPON_DESIGNS[weapon.look].muzzle).multiplyScalar(WEAPON_SCALE);
    } else if (tool) {
      stretch.setScalar(TOOL_SCALE);
      _offset.copy(tool.fromWrist).z += 0.05 * pose.recoil;
      position.add(_offset.multiplyScalar(TOOL_SCALE).applyQuaternion(rotation));
      this.#tools.get(tool).add(_instance);
      muzzle.set(0, 0, tool.muzzleZ * TOOL_SCALE);
    }
    if (held || weapon || tool) muzzle.applyQuaternion(rotation).add(position).sub(this.#stage.origin);
  }
}
