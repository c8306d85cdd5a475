import * as THREE from 'three';
import type { HeldPuppet } from '../assets/puppet/own-viewmodel.ts';
import { clamp, lerp, wrapAngle } from '../core/math.ts';
import { TOOLGUN_MODES } from '../sim/tools/toolgun-modes.ts';
import { lookOf } from '../sim/world-origin.ts';
import { createLightProbe } from '../world/environment.ts';
import { isHeldName } from '../world/model-name.ts';
import type { World } from '../world/world.ts';
import { Glow } from './glow.ts';
import type { Handling } from './handling.ts';
import type { HeadPose } from './head.ts';
import { HeldBlock } from './held-block.ts';
import { HeldModel } from './held-model.ts';
import { lightAt } from './light-at.ts';
import { createInstance, ModelBatches } from './model-batch.ts';
import { poseViewmodel } from './own-viewmodel.ts';
import type { DrawnPlayer } from './players.ts';
import { Puppets } from './puppets.ts';
import type { Stage } from './stage.ts';
import { TOOLGUN, type ToolModel, toolgunScreen, toolInHand } from './tool-models.ts';
import { HeldWeapon } from './weapons/held-weapon.ts';
import { FLASH_SECONDS, STYLES } from './weapons/looks.ts';

/** Vertical, in degrees. The tool keeps its shape whatever the player's field of view. */
const FOV = 50;
/** The gun is drawn small and close, so that it stays inside the player's hull and no wall's shadow cuts it. */
const SCALE = 0.3;
/** In radians: how far the gun is turned towards the crosshair, and the most that it trails a turn. */
const TOE_IN = { yaw: 0.14, pitch: 0.08, roll: 0.12 };
const MOST_SWAY = 0.5;
/** Radians of bob for each metre walked. */
const BOB_PER_METRE = 1.45;
/** Per second: how fast the gun's light follows a change. */
const LIGHT_RATE = 9;
/** Light that the core throws on the gun, so that it never goes black. */
const OWN_LIGHT = [0.025, 0.05, 0.07];
const HELD_LIGHT = [0.02, 0.02, 0.02];
/** What games' viewmodels are made for: 54° across a 4:3 picture. */
const HELD_FOV = 41.83;

const _angles = new THREE.Euler(0, 0, 0, 'YXZ');
const _probe = createLightProbe();

/** The tool in the player's hands. It has a scene of its own, drawn last on cleared depth. */
export class Viewmodel {
  readonly scene = new THREE.Scene();
  readonly camera = new THREE.PerspectiveCamera(FOV, 1, 0.01, 2);
  readonly #stage: Stage;
  readonly #world: World;
  readonly #tools: ModelBatches<ToolModel>;
  readonly #screens: ModelBatches<string>;
  readonly #handling: Handling | undefined;
  readonly #held = new Map<string, HeldModel>();
  readonly #block: HeldBlock;
  readonly #weapon: HeldWeapon;
  readonly #puppets: Puppets;
  readonly #gun = createInstance();
  readonly #spark: Glow;
  readonly #core: Glow;
  #litAt = -Infinity;

  constructor(stage: Stage, world: World, handling?: Handling) {
    this.#handling = handling;
    this.#stage = stage;
    this.#world = world;
    this.#tools = new ModelBatches(stage, (tool) => tool.meshes(), this.scene);
    this.#screens = new ModelBatches(stage, (mode) => [toolgunScreen(TOOLGUN_MODES[mode]?.label ?? mode)], this.scene);
    this.#block = new HeldBlock(stage, world, this.scene);
    this.#weapon = new HeldWeapon(stage, this.scene);
    this.#puppets = new Puppets(stage, this.scene);
    this.#spark = new Glow(stage);
    this.#core = new Glow(stage);
    this.scene.add(this.#spark.mesh, this.#core.mesh);
  }

  /** Resolves when the block that the player holds can be drawn. */
  async prepare(player: DrawnPlayer['state']): Promise<void> {
    await this.#block.of(player)?.loading;
  }

  /** Also moves the player's `muzzle` to this tool's. Gives false if there is none to draw. */
  update(eye: THREE.PerspectiveCamera, player: DrawnPlayer, time: number): boolean {
    const { state, pose: head, muzzle, weapon } = player;
    const isAble = state.mode !== 'seated' && state.health > 0;
    const own = isAble ? lookOf(this.#world).viewmodels.get(state.tool.toLowerCase())?.firstPerson : undefined;
    const tool = own ? undefined : toolInHand(state);
    const held = this.#heldBy(state);
    if (!own && !tool && !held && !weapon && !this.#block.of(state)) return false;
    const { camera } = this;
    camera.fov = held ? HELD_FOV : FOV;
    this.#spark.mesh.visible = this.#core.mesh.visible = tool !== undefined;
    this.#gun.stretch.setScalar(SCALE);
    const flash = weapon && time - player.shotAt < FLASH_SECONDS ? STYLES[weapon.look] : undefined;
    this.#light(head, time, tool ? OWN_LIGHT : (flash?.color.map((part) => part * flash.flash * 6) ?? HELD_LIGHT));
    camera.position.copy(eye.position);
    camera.quaternion.copy(eye.quaternion);
    camera.aspect = eye.aspect;
    camera.updateProjectionMatrix();

    const { position, rotation } = this.#gun;
    const { bob, firing, lowered, recoil } = head;
    const swayYaw = clamp(wrapAngle(head.trailingYaw - eye.rotation.y), -MOST_SWAY, MOST_SWAY);
    const swayPitch = clamp(head.trailingPitch - eye.rotation.x, -MOST_SWAY, MOST_SWAY);
    const phase = head.walked * BOB_PER_METRE;
    if (!tool) {
      position.set(
        0.006 * bob * Math.sin(phase) - 0.02 * swayYaw,
        0.004 * bob * Math.cos(2 * phase) + 0.02 * swayPitch,
        0,
      );
      position.multiplyScalar(SCALE).applyQuaternion(eye.quaternion).add(head.eye);
      rotation.setFromEuler(_angles.set(0.05 * swayPitch, 0.05 * swayYaw, 0)).premultiply(eye.quaternion);
      if (own) this.#addOwn(own, player, eye, time);
      else if (weapon) this.#weapon.add(this.#gun, player, weapon, eye.aspect, time);
      else if (held) held.add(this.#gun, this.#handling?.gestureOf(state), time);
      else this.#block.add(state, this.#gun, head, eye.aspect);
      if (weapon && !own) this.#findMuzzle(muzzle.copy(this.#weapon.muzzle).sub(this.#stage.origin), eye);
      this.#flush();
      return true;
    }
    position.copy(tool.fromEye);
    // On a narrow screen the gun moves in, to stay in the picture.
    position.x *= Math.min(1, eye.aspect / 1.5);
    position.x += 0.009 * bob * Math.sin(phase) - 0.03 * swayYaw;
    position.y += 0.005 * bob * Math.cos(2 * phase) + 0.0015 * Math.sin(time * 1.7) + 0.03 * swayPitch;
    position.z += firing * (0.018 + 0.0007 * Math.sin(time * 55)) + 0.06 * recoil;
    position.y -= 0.16 * lowered;
    position.multiplyScalar(SCALE).applyQuaternion(eye.quaternion).add(head.eye);
    _angles.set(
      TOE_IN.pitch + 0.1 * swayPitch + 0.13 * recoil - 0.6 * lowered,
      TOE_IN.yaw + 0.1 * swayYaw,
      TOE_IN.roll + 0.12 * swayYaw,
    );
    rotation.setFromEuler(_angles).premultiply(eye.quaternion);

    this.#tools.get(tool).add(this.#gun);
    if (tool === TOOLGUN) this.#screens.get(state.toolgun.mode).add(this.#gun);
    this.#flush();
    const pulse = Math.sin(time * 3.1) * (1 - firing) + Math.sin(time * 31) * firing;
    this.#placeGlow(this.#spark, tool.muzzleZ, tool.spark + 0.06 * firing + 0.13 * recoil + 0.005 * pulse);
    this.#placeGlow(this.#core, tool.coreZ, tool.spark * 2.5);
    this.#core.strength.value = 0.22 + 0.2 * firing + 0.03 * pulse;
    this.#findMuzzle(muzzle.copy(this.#spark.place), eye);
    return true;
  }

  #addOwn(model: HeldPuppet, player: DrawnPlayer, eye: THREE.PerspectiveCamera, time: number): void {
    const { position, rotation } = this.#gun;
    const { muzzle } = player;
    poseViewmodel(model, this.#gun, player, this.#handling?.gestureOf(player.state), time);
    this.#puppets.add(this.#gun, model.puppet);
    model.muzzle(muzzle);
    this.#findMuzzle(muzzle.multiplyScalar(SCALE).applyQuaternion(rotation).add(position).sub(this.#stage.origin), eye);
  }

  #heldBy({ tool, mode, health }: DrawnPlayer['state']): HeldModel | undefined {
    if (!isHeldName(tool) || mode === 'seated' || health <= 0) return undefined;
    if (!this.#held.has(tool))
      this.#held.set(tool, new HeldModel(this.#stage, this.#world.catalog.model(tool), this.scene));
    return this.#held.get(tool);
  }

  #flush(): void {
    for (const batches of [
      this.#tools,
      this.#screens,
      this.#block,
      this.#weapon,
      this.#puppets,
      ...this.#held.values(),
    ])
      batches.flush();
  }

  /** Moves a point to where the world's camera shows it as this one does. Both are from the render origin. */
  #findMuzzle(out: THREE.Vector3, eye: THREE.PerspectiveCamera): void {
    const widening = this.camera.projectionMatrix.elements[5] / eye.projectionMatrix.elements[5];
    out.applyMatrix4(eye.matrixWorldInverse);
    out.x *= widening;
    out.y *= widening;
    out.applyMatrix4(eye.matrixWorld);
  }

  #placeGlow({ place, radius }: Glow, z: number, size: number): void {
    const { position, rotation } = this.#gun;
    place.set(0, 0, z * SCALE).applyQuaternion(rotation);
    place.add(position).sub(this.#stage.origin);
    radius.value = size * SCALE;
  }

  #light({ eye }: HeadPose, time: number, own: readonly number[]): void {
    const { probe } = this.#gun;
    const share = 1 - Math.exp(-LIGHT_RATE * Math.abs(time - this.#litAt));
    this.#litAt = time;
    lightAt(_probe, this.#stage, this.#world, eye);
    probe.sun = lerp(probe.sun, _probe.sun, share);
    for (let n = 0; n < probe.cube.length; n++) {
      probe.cube[n] = lerp(probe.cube[n], _probe.cube[n] + own[n % 3], share);
    }
  }
}
