/** The bits of `Command.buttons`. Scripts use the same names in `hold`. */
export const Button = {
  forward: 1 << 0,
  back: 1 << 1,
  left: 1 << 2,
  right: 1 << 3,
  jump: 1 << 4,
  crouch: 1 << 5,
  sprint: 1 << 6,
  walk: 1 << 7,
  use: 1 << 8,
  fire: 1 << 9,
  altfire: 1 << 10,
  reload: 1 << 11,
  // These work the player's motors and thrusters.
  driveForward: 1 << 12,
  driveBack: 1 << 13,
  driveLeft: 1 << 14,
  driveRight: 1 << 15,
  driveUp: 1 << 16,
  driveDown: 1 << 17,
} as const;

export type ButtonName = keyof typeof Button;

/** The keys that a thruster can be put on. In a seat, forward, back, left, right, jump and crouch press them. */
export const DEVICE_KEYS = ['driveForward', 'driveBack', 'driveLeft', 'driveRight', 'driveUp', 'driveDown'] as const;

export type DeviceKey = (typeof DEVICE_KEYS)[number];

/** One tick of one player's input. Keyboards, scripts, bots and sockets all act through it and nothing else. */
export interface Command {
  player: number;
  /** `Button` bits that are down. */
  buttons: number;
  /** Radians. 0 faces −Z and π/2 faces −X. */
  yaw: number;
  /** Radians; positive looks up. */
  pitch: number;
  /** A stick's push from −1 to 1, added to the direction buttons. */
  moveForward: number;
  moveRight: number;
  /** Wheel notches since the last command; positive is away from the player. */
  wheel: number;
  /** Radians to turn a held prop by, as the view would have turned. Sent instead of turning while `use` is down. */
  turnYaw: number;
  turnPitch: number;
  /** Console lines, run after the view is set and before the player moves. */
  run: readonly string[];
}

/** A command that does nothing, apart from what `fields` say. */
export function createCommand(player: number, fields: Partial<Command> = {}): Command {
  return {
    player,
    buttons: 0,
    yaw: 0,
    pitch: 0,
    moveForward: 0,
    moveRight: 0,
    wheel: 0,
    turnYaw: 0,
    turnPitch: 0,
    run: [],
    ...fields,
  };
}
