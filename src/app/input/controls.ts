import { signal } from '@preact/signals';
import { clamp, DEGREE, wrapAngle } from '../../core/math.ts';
import { Button, type Command, createCommand } from '../../sim/command.ts';
import type { PlayerState } from '../../sim/state.ts';

/** As in Source, so that a sensitivity copied from the game feels the same. */
const RADIANS_PER_COUNT = 0.022 * DEGREE;
const MAX_PITCH = 89 * DEGREE;

/** Gathers input as it arrives, and hands it out once a frame (the view) or once a tick (the rest). */
export class Controls {
  yaw = 0;
  pitch = 0;
  /** `Button` bits that stay down with no finger on them, for as long as a prop is held. */
  readonly latched = signal(0);
  /** The `Button` bits of each key or button that is down. Two of them may hold the same bit. */
  readonly #held = new Map<string, number>();
  #gripping = false;
  #pressed = 0;
  #sent = 0;
  #mouseX = 0;
  #mouseY = 0;
  #wheel = 0;
  #turnYaw = 0;
  #turnPitch = 0;
  #moveRight = 0;
  #moveForward = 0;
  readonly #lines: string[] = [];

  press(source: string, bits: number): void {
    this.#pressed |= bits & ~this.#heldBits();
    this.#held.set(source, bits);
  }

  release(source: string): void {
    this.#held.delete(source);
  }

  releaseAll(): void {
    this.#held.clear();
    this.latched.value = 0;
    this.pushStick(0, 0);
  }

  /** Forgets everything that was meant for another world. */
  reset(): void {
    this.releaseAll();
    this.#gripping = false;
    this.#pressed = this.#wheel = this.#lines.length = 0;
  }

  /** Call after each tick: what input means depends on what the player is doing. */
  follow({ grip }: Pick<PlayerState, 'grip'>): void {
    this.#gripping = grip !== null;
    if (!grip) this.latched.value = 0;
  }

  moveMouse(x: number, y: number): void {
    this.#mouseX += x;
    this.#mouseY += y;
  }

  /** Each from −1 to 1. It stays until the next call. */
  pushStick(right: number, forward: number): void {
    this.#moveRight = right;
    this.#moveForward = forward;
  }

  turnWheel(notches: number): void {
    this.#wheel += notches;
  }

  run(line: string): void {
    this.#lines.push(line);
  }

  face({ yaw, pitch }: { yaw: number; pitch: number }): void {
    this.yaw = yaw;
    this.pitch = pitch;
  }

  /** Turns the view by radians, or the held prop while `use` is down. */
  turn(yaw: number, pitch: number): void {
    if (this.#gripping && this.#heldBits() & Button.use) {
      this.#turnYaw += yaw;
      this.#turnPitch += pitch;
    } else {
      this.yaw = wrapAngle(this.yaw + yaw);
      this.pitch = clamp(this.pitch + pitch, -MAX_PITCH, MAX_PITCH);
    }
  }

  /** Turns by all mouse movement since the last call. */
  look(sensitivity: number): void {
    if (this.#mouseX === 0 && this.#mouseY === 0) return;
    const scale = sensitivity * RADIANS_PER_COUNT;
    this.turn(-this.#mouseX * scale, -this.#mouseY * scale);
    this.#mouseX = this.#mouseY = 0;
  }

  takeCommand(player: number): Command {
    // A button let go and pressed again within one tick is sent as up now and down next, or the press would be lost.
    const repeated = this.#pressed & this.#sent;
    const buttons = (this.#heldBits() | this.#pressed) & ~repeated;
    this.#pressed = repeated;
    this.#sent = buttons;
    const wheel = Math.trunc(this.#wheel) || 0;
    this.#wheel -= wheel;
    const command = createCommand(player, {
      buttons,
      yaw: this.yaw,
      pitch: this.pitch,
      moveRight: this.#moveRight,
      moveForward: this.#moveForward,
      turnYaw: this.#turnYaw,
      turnPitch: this.#turnPitch,
      wheel,
      run: this.#lines.splice(0),
    });
    this.#turnYaw = this.#turnPitch = 0;
    return command;
  }

  #heldBits(): number {
    let bits = this.latched.peek();
    for (const held of this.#held.values()) bits |= held;
    return bits;
  }
}
