import * as THREE from 'three';
import type { Kit } from '../../assets/kit.ts';
import { WEAPON_DESIGNS } from '../../assets/weapons/designs.ts';
import { addGripArm, addGripHand, addSupportHand, WRIST } from '../../assets/weapons/hands.ts';
import { meshesOf } from '../../assets/weapons/models.ts';
import type { Weapon } from '../../world/weapon-definition.ts';
import { type Instance, ModelBatches } from '../model-batch.ts';
import type { DrawnPlayer } from '../players.ts';
import type { Stage } from '../stage.ts';
import { hump, STYLES, SWING_SECONDS } from './looks.ts';

const _place = new THREE.Vector3();
const _angles = new THREE.Euler(0, 0, 0, 'YXZ');
const _turn = new THREE.Quaternion();
const _arm = new THREE.Quaternion();
const _grip = new THREE.Vector3();
const _shift = new THREE.Vector3();
const _point = new THREE.Vector3();

/** A weapon in the player's own hands. All its motion is a function of their state and the time since their last shot. */
export class HeldWeapon {
  /** In the world, as last drawn. */
  readonly muzzle = new THREE.Vector3();
  readonly #pieces: ModelBatches<(kit: Kit) => void>;

  constructor(stage: Stage, scene: THREE.Scene) {
    this.#pieces = new ModelBatches(stage, (build) => meshesOf(build), scene);
  }

  /** `eye` is an instance at the eye that looks along −Z, evenly scaled. It is changed. */
  add(
    eye: Instance,
    player: DrawnPlayer,
    { look, interval, magazine }: Readonly<Weapon>,
    aspect: number,
    time: number,
  ): void {
    const { state, pose, reload, shotAt } = player;
    const { body, part, muzzle, support } = WEAPON_DESIGNS[look];
    const { fromEye, kick, eject } = STYLES[look];
    const since = time - shotAt;
    const jolt = kick * pose.recoil;
    const tilt = hump(reload, 0, 0.18, 0.82, 1);
    _place.fromArray(fromEye);
    _place.x *= Math.min(1, aspect / 1.5);
    _place.y += 0.0015 * Math.sin(time * 1.7) - 0.25 * pose.lowered;
    _place.z += 0.06 * jolt;
    _angles.set(0.03 + 0.13 * jolt - 0.8 * pose.lowered, 0.06, 0.03 - 0.03 * jolt);

    const swing = since / Math.min(SWING_SECONDS, interval);
    const out = hump(swing, -0.15, 0.22, 0.3, 1);
    if (look === 'crowbar') {
      _place.add(_point.set(-0.16, 0.12, -0.1).multiplyScalar(out));
      _angles.set(_angles.x - 0.15 - 0.85 * out, 0.3, 0.1 + 0.3 * out);
    } else if (look === 'grenade') {
      _place.add(_point.set(-0.08, 0.1, -0.25).multiplyScalar(out)).y -= 0.3 * hump(reload, 0, 0.3, 0.5, 1);
      _angles.x -= 0.5 * out;
    } else {
      _place.add(_point.set(-0.03, 0.045, 0).multiplyScalar(tilt));
      _angles.set(_angles.x + 0.22 * tilt, _angles.y + 0.3 * tilt, _angles.z - 0.5 * tilt);
    }
    const size = eye.stretch.x;
    _grip.copy(eye.position).add(_place.multiplyScalar(size).applyQuaternion(eye.rotation));
    _arm.copy(eye.rotation);
    eye.rotation.multiply(_turn.setFromEuler(_angles));
    const locate = (target: THREE.Vector3, local: THREE.Vector3) =>
      target.copy(local).multiplyScalar(size).applyQuaternion(eye.rotation).add(_grip);
    const draw = (build: (kit: Kit) => void, local: THREE.Vector3) => {
      locate(eye.position, local);
      this.#pieces.get(build).add(eye);
    };

    // A shotgun is pumped after each shot and each shell; the rest have a part taken out and put back.
    const pumped = hump(since / interval, 0.3, 0.45, 0.5, 0.7) + tilt * Math.sin(reload * 4 * Math.PI) ** 2;
    _shift
      .fromArray(eject)
      .multiplyScalar(look === 'shotgun' ? Math.min(1, pumped) : hump(reload, 0.15, 0.4, 0.5, 0.78));
    const isEmpty =
      magazine > 0 && reload < 0.45 && state.arms.owned.find(({ name }) => name === state.tool)?.loaded === 0;
    const isGone = isEmpty || (swing > 0.1 && since < interval * 0.7);
    draw(addGripHand, _point.setScalar(0));
    if (look !== 'grenade' || !isGone) draw(body, _point);
    if (part && (look !== 'rocket' || !isGone)) draw(part, _shift);
    if (support) {
      _point.fromArray(support);
      // The hand leaves the barrel for the magazine.
      if (look === 'rifle' || look === 'railgun') _point.lerp(_place.set(0, -0.07, -0.17), tilt);
      draw(addSupportHand, _point.add(_shift));
    }
    locate(this.muzzle, _point.fromArray(muzzle));
    locate(eye.position, _point.fromArray(WRIST));
    eye.rotation.slerp(_arm, 0.8);
    this.#pieces.get(addGripArm).add(eye);
  }

  flush(): void {
    this.#pieces.flush();
  }
}
