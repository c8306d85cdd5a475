import { createSinCos, solveSinCos } from '../../core/math.ts';
import { type Vec3, vec3 } from '../../core/vec3.ts';
import { Button } from '../command.ts';
import type { Move } from './move.ts';

const _yaw = createSinCos();
const _pitch = createSinCos();
const _forward = vec3();

/** Works out the view's axes and what the keys ask for. */
export function readInput(move: Move): void {
  const { player, command, right, heading } = move;
  const { settings } = move.space;
  const { buttons } = command;
  _yaw.angle = player.yaw;
  solveSinCos(_yaw);
  heading.x = -_yaw.sin;
  heading.z = -_yaw.cos;
  right.x = _yaw.cos;
  right.z = -_yaw.sin;

  const ahead = command.moveForward + (buttons & Button.forward ? 1 : 0) - (buttons & Button.back ? 1 : 0);
  const aside = command.moveRight + (buttons & Button.right ? 1 : 0) - (buttons & Button.left ? 1 : 0);
  const size = Math.max(1, Math.sqrt(ahead * ahead + aside * aside));
  move.forwardInput = ahead / size;
  move.rightInput = aside / size;
  move.topSpeed =
    buttons & Button.walk ? settings.walkSpeed : buttons & Button.sprint ? settings.sprintSpeed : settings.runSpeed;
}

function wishAlong(move: Move, ahead: Readonly<Vec3>): void {
  const { wish, right } = move;
  const forwardSpeed = move.forwardInput * move.topSpeed;
  const rightSpeed = move.rightInput * move.topSpeed;
  wish.x = ahead.x * forwardSpeed + right.x * rightSpeed;
  wish.y = ahead.y * forwardSpeed;
  wish.z = ahead.z * forwardSpeed + right.z * rightSpeed;
}

/** Sets `move.wish` from the input, along the ground. */
export function wishLevel(move: Move): void {
  wishAlong(move, move.heading);
}

/** The same, but forward is where the player looks. */
export function wishAlongView(move: Move): void {
  _pitch.angle = move.player.pitch;
  solveSinCos(_pitch);
  _forward.x = move.heading.x * _pitch.cos;
  _forward.y = _pitch.sin;
  _forward.z = move.heading.z * _pitch.cos;
  wishAlong(move, _forward);
}

export function hasInput(move: Move): boolean {
  return move.forwardInput !== 0 || move.rightInput !== 0;
}

export function isHeld(move: Move, button: number): boolean {
  return (move.command.buttons & button) !== 0;
}

export function wasPressed(move: Move, button: number): boolean {
  return (move.command.buttons & ~move.player.buttons & button) !== 0;
}
