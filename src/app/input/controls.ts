import { DEGREE, wrapAngle } from '../../core/math.ts';
import { type Command, createCommand } from '../../sim/command.ts';

/** As in Source, so that a sensitivity copied from the game feels the same. */
const RADIANS_PER_COUNT = 0.022 * DEGREE;
const MAX_PITCH = 89 * DEGREE;

/** Gathers input as it arrives, and hands it out once a frame (the view) or once a tick (the rest). */
export class Controls {
  yaw = 0;
  pitch = 0;
  /** The `Button` bits of each key or mouse button that is down. Two keys may hold the same bit. */
  readonly #held = new Map<string, number>();
  #pressed = 0;
  #sent = 0;
  #mouseX = 0;
  #mouseY = 0;
  #wheel = 0;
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
  }

  moveMouse(x: number, y: number): void {
    this.#mouseX += x;
    this.#mouseY += y;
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

  /** Turns the view by all mouse movement since the last call. */
  look(sensitivity: number): void {
    if (this.#mouseX === 0 && this.#mouseY === 0) return;
    const scale = sensitivity * RADIANS_PER_COUNT;
    this.yaw = wrapAngle(this.yaw - this.#mouseX * scale);
    this.pitch = Math.max(-MAX_PITCH, Math.min(MAX_PITCH, this.pitch - this.#mouseY * scale));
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
    return createCommand(player, { buttons, yaw: this.yaw, pitch: this.pitch, wheel, run: this.#lines.splice(0) });
  }

  #heldBits(): number {
    let bits = 0;
    for (const held of this.#held.values()) bits |= held;
    return bits;
  }
}
