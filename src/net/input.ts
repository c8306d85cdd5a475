import { clamp, wrapAngle } from '../core/math.ts';
import { vec3 } from '../core/vec3.ts';
import { type Command, createCommand } from '../sim/command.ts';
import type { Focus } from '../sim/weapons/focus.ts';
import { NET_LIMITS, type Seen, SHARE_STEPS, Up } from './protocol.ts';
import { type ByteReader, ByteWriter } from './wire/bytes.ts';

export interface SeenCommand extends Command {
  /** What its shots are judged against. Without it, the present. */
  seen?: Seen;
  focus?: Focus;
}

export interface Input {
  /** The newest snapshot that has arrived. */
  received: number;
  /** The number of the first command. The others follow on. */
  sequence: number;
  commands: SeenCommand[];
}

const STICK_STEPS = 127;
const HAS_STICK = 1;
const HAS_HAND = 2;
const HAS_FOCUS = 4;

const orZero = (value: number) => (Number.isFinite(Math.fround(value)) ? Math.fround(value) : 0);
const stickOf = (value: number) => Math.round(clamp(orZero(value), -1, 1) * STICK_STEPS) / STICK_STEPS + 0;

/** The command as the server will get it, which is therefore the one to predict with. */
export function asSent(command: Readonly<Command>, seen: Seen): SeenCommand {
  return {
    player: command.player,
    buttons: command.buttons >>> 0,
    yaw: orZero(wrapAngle(command.yaw)),
    pitch: orZero(command.pitch),
    moveForward: stickOf(command.moveForward),
    moveRight: stickOf(command.moveRight),
    wheel: orZero(command.wheel),
    turnYaw: orZero(command.turnYaw),
    turnPitch: orZero(command.turnPitch),
    run: command.run,
    seen,
  };
}

const _out = new ByteWriter();

export function writeInput({ received, sequence, commands }: Input): Uint8Array {
  _out.byte(Up.input);
  _out.count(received);
  _out.count(sequence);
  _out.count(commands.length);
  for (const { buttons, yaw, pitch, moveForward, moveRight, wheel, turnYaw, turnPitch, run, seen, focus } of commands) {
    const [hasStick, hasHand] = [moveForward || moveRight, wheel || turnYaw || turnPitch];
    _out.byte((hasStick ? HAS_STICK : 0) | (hasHand ? HAS_HAND : 0) | (focus ? HAS_FOCUS : 0));
    _out.count(buttons);
    _out.float(yaw);
    _out.float(pitch);
    if (hasStick) for (const push of [moveForward, moveRight]) _out.signed(Math.round(push * STICK_STEPS));
    if (hasHand) for (const amount of [wheel, turnYaw, turnPitch]) _out.float(amount);
    if (focus) {
      for (const along of [focus.eye.x, focus.eye.y, focus.eye.z]) _out.double(along);
      _out.float(focus.range);
    }
    const { from, to, share } = seen ?? { from: received, to: received, share: 0 };
    _out.signed(received - from);
    _out.count(to - from);
    _out.byte(share);
    _out.count(run.length);
    for (const line of run) _out.text(line);
  }
  return _out.take();
}

function readCommand(from: ByteReader, player: number, received: number): SeenCommand {
  const has = from.count(HAS_STICK | HAS_HAND | HAS_FOCUS);
  const command: SeenCommand = createCommand(player);
  command.buttons = from.count(0xffffffff);
  command.yaw = from.float();
  command.pitch = from.float();
  if (has & HAS_STICK) {
    command.moveForward = stickOf(from.signed() / STICK_STEPS);
    command.moveRight = stickOf(from.signed() / STICK_STEPS);
  }
  if (has & HAS_HAND) {
    command.wheel = from.float();
    command.turnYaw = from.float();
    command.turnPitch = from.float();
  }
  if (has & HAS_FOCUS) command.focus = { eye: vec3(from.double(), from.double(), from.double()), range: from.float() };
  const start = received - from.signed();
  command.seen = { from: start, to: start + from.count(), share: from.byte() % SHARE_STEPS };
  const lines = from.count(NET_LIMITS.linesInCommand);
  if (lines > 0) command.run = Array.from({ length: lines }, () => from.text());
  return command;
}

/** After the message's first byte. Throws `InputError` for anything that `writeInput` would not have written. */
export function readInput(from: ByteReader, player: number): Input {
  const received = from.count();
  const sequence = from.count(1e12);
  const length = from.count(NET_LIMITS.commandsInMessage);
  return { received, sequence, commands: Array.from({ length }, () => readCommand(from, player, received)) };
}
