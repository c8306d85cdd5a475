import { multiplyQuat, normalizeQuat, quat } from '../../core/quat.ts';
import { addScaled, copyVec3, type Vec3 } from '../../core/vec3.ts';
import { keepClearOfFixtures } from '../../sim/props/keep-clear.ts';
import { blendPose, POSE_SIZE, readPose, writePose } from '../prop-pose.ts';
import type { Mirror } from './mirror.ts';
import type { ShownProp } from './shown-props.ts';

const _turn = quat();
const _told = new Float64Array(POSE_SIZE);

/** The prop in this player's beam. It follows the mouse at once, and after a throw eases back to what the server shows. */
export class CarriedProp {
  readonly #mirror: Mirror;
  readonly #flown = new Float64Array(POSE_SIZE);
  #shown: ShownProp | undefined;
  /** Ticks since it was let go. */
  #loose = 0;

  constructor(mirror: Mirror) {
    this.#mirror = mirror;
  }

  /** Before commands are run again: to where the server had it after the last that it ran. */
  reset(id: string, pose: readonly number[] | null): void {
    if (this.#loose > 0) return;
    if (this.#shown) this.#mirror.props.putBack(this.#shown);
    const shown = pose && this.#take(id);
    if (!shown) return;
    writePose(shown.prop, pose);
    this.#mirror.stage.props.follow(id);
  }

  /** One tick at the motion that the physgun asks for. */
  drive(id: string, velocity: Readonly<Vec3>, spin: Readonly<Vec3>): void {
    // A throw is under way, and these are the commands from before it.
    if (this.#loose > 0 && this.#shown?.prop.id === id) return;
    const shown = this.#take(id);
    if (!shown) return;
    copyVec3(shown.prop.velocity, velocity);
    copyVec3(shown.prop.spin, spin);
    this.#fly(shown);
  }

  /** After each new command. `lag` is the ticks by which the server's picture is behind. */
  update(held: string | undefined, lag: number): void {
    const shown = this.#shown;
    if (!shown) return;
    this.#loose = held === shown.prop.id ? 0 : this.#loose + 1;
    if (this.#loose === 0) return;
    const share = this.#loose / (2 * lag + 6);
    if (share >= 1 || !shown.isPresent) return void this.#giveBack();
    if (this.#loose > 1) writePose(shown.prop, this.#flown);
    if (!shown.prop.frozen) this.#fly(shown);
    readPose(this.#flown, shown.prop);
    readPose(_told, shown.told);
    blendPose(shown.prop, this.#flown, _told, share * share, Infinity);
    this.#mirror.stage.props.follow(shown.prop.id);
  }

  #take(id: string): ShownProp | undefined {
    const shown = this.#mirror.props.find(id);
    if (shown !== this.#shown) this.#giveBack();
    if (shown) shown.isTaken = true;
    this.#shown = shown;
    return shown;
  }

  #giveBack(): void {
    if (this.#shown) {
      this.#shown.isTaken = false;
      this.#mirror.props.putBack(this.#shown);
    }
    this.#shown = undefined;
    this.#loose = 0;
  }

  #fly({ prop }: ShownProp): void {
    const { stage } = this.#mirror;
    const { tick, gravity } = stage.world;
    const { position, rotation, velocity, spin } = prop;
    const fall = (gravity * prop.gravityScale * tick) / 2;
    velocity.y -= fall;
    if (this.#loose > 0) keepClearOfFixtures(stage, prop, velocity);
    addScaled(position, position, velocity, tick);
    velocity.y -= fall;
    Object.assign(_turn, { x: (spin.x * tick) / 2, y: (spin.y * tick) / 2, z: (spin.z * tick) / 2, w: 1 });
    normalizeQuat(rotation, multiplyQuat(rotation, _turn, rotation));
    stage.props.follow(prop.id);
  }
}
