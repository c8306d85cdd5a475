import { clamp } from '../../core/math.ts';
import { rotate, UP } from '../../core/quat.ts';
import { cross, dot, scale, vec3 } from '../../core/vec3.ts';
import { Button } from '../command.ts';
import { toWorld } from '../props/pose.ts';
import type { Stage } from '../stage.ts';
import type { ConstraintState, Motor, PropState } from '../state.ts';
import { contraptionOf } from './contraption.ts';
import { HINGE_AXIS } from './create-constraint.ts';

/** In a seat, each movement key presses a drive key too. */
const SEAT_KEYS = [
  [Button.forward, Button.driveForward],
  [Button.back, Button.driveBack],
  [Button.left, Button.driveLeft],
  [Button.right, Button.driveRight],
  [Button.jump, Button.driveUp],
  [Button.crouch, Button.driveDown],
];
const AHEAD = vec3(0, 0, -1);

interface Driver {
  buttons: number;
  seat?: PropState;
}

const _axis = vec3();
const _ahead = vec3();
const _point = vec3();

function seatedDrivers(stage: Stage): Map<string, Driver> {
  const drivers = new Map<string, Driver>();
  for (const { mode, groundProp, buttons } of stage.state.players) {
    if (mode !== 'seated') continue;
    const pressed = SEAT_KEYS.reduce((bits, [key, drive]) => (buttons & key ? bits | drive : bits), buttons);
    const driver = { buttons: pressed, seat: stage.props.find(groundProp) };
    for (const id of contraptionOf(stage, groundProp)) if (!drivers.has(id)) drivers.set(id, driver);
  }
  return drivers;
}

/** Wheels on the inside of a turn slow down or reverse, as on a tank. */
function throttleOf(stage: Stage, hinge: ConstraintState, motor: Motor, { buttons, seat }: Driver): number {
  const axis = (plus: number, minus: number) => (buttons & plus ? 1 : 0) - (buttons & minus ? 1 : 0);
  let ahead = axis(Button.driveForward, Button.driveBack);
  const turn = axis(Button.driveRight, Button.driveLeft) * (ahead < 0 ? -1 : 1);
  const frame = stage.props.find(hinge.b);
  if (seat && frame) {
    // Forward is the way that the seat faces, however it was welded on.
    rotate(_axis, rotate(_axis, HINGE_AXIS, hinge.frameB), frame.rotation);
    cross(_axis, _axis, rotate(_ahead, UP, seat.rotation));
    if (dot(_axis, rotate(_ahead, AHEAD, seat.rotation)) * motor.speed < 0) ahead = -ahead;
  }
  return clamp(ahead - turn * motor.side * (ahead === 0 ? 0.6 : 1.2), -1, 1) + 0;
}

/** Works every motor and thruster for one tick. Whoever sits in a contraption has it; otherwise its owner does. */
export function runDevices(stage: Stage): void {
  const { state, region, world } = stage;
  if (state.constraints.length === 0 && state.thrusters.length === 0) return;
  const seated = seatedDrivers(stage);
  const driverOf = (prop: string, owner: number): Driver =>
    seated.get(prop) ?? { buttons: state.players.find(({ id }) => id === owner)?.buttons ?? 0 };

  for (const hinge of state.constraints) {
    const { motor } = hinge;
    if (!motor) continue;
    const throttle = throttleOf(stage, hinge, motor, driverOf(hinge.a, motor.owner));
    if (throttle === 0 && motor.throttle === 0) continue;
    motor.throttle = throttle;
    region.driveMotor(hinge);
  }
  for (const thruster of state.thrusters) {
    const prop = stage.props.find(thruster.prop)!;
    thruster.firing = (driverOf(prop.id, thruster.owner).buttons & Button[thruster.key]) !== 0;
    if (!thruster.firing || prop.frozen) continue;
    scale(_axis, rotate(_axis, thruster.direction, prop.rotation), thruster.force * world.tick);
    region.applyImpulse(prop.id, _axis, toWorld(_point, thruster.anchor, prop));
  }
}
