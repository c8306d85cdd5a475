import type { Session } from '../session.ts';
import { type Direction, nudgeMenu, pressFocused } from '../ui/menu-focus.ts';
import { buttonOf, perform } from './actions.ts';
import type { Action } from './bindings.ts';

/** In the order of the standard mapping. */
const PAD_BUTTONS: readonly (readonly [name: string, action: Action | 'nextTool' | 'pause'])[] = [
  ['A', 'jump'],
  ['B', 'crouch'],
  ['X', 'use'],
  ['Y', 'spawnMenu'],
  ['LB', 'reload'],
  ['RB', 'nextTool'],
  ['LT', 'altfire'],
  ['RT', 'fire'],
  ['Back', 'undo'],
  ['Start', 'pause'],
  ['L3', 'sprint'],
  ['R3', 'camera'],
  ['↑', 'driveForward'],
  ['↓', 'driveBack'],
  ['←', 'driveLeft'],
  ['→', 'driveRight'],
];
/** With blocks in hand, these take the place of driving. Up goes to the next mode. */
const WHEEL_BUTTONS: Readonly<Record<string, number>> = { '←': 1, '→': -1 };
const DIRECTIONS: readonly Direction[] = ['up', 'down', 'left', 'right'];
const FIRST_DIRECTION = 12;

const DEAD_ZONE = 0.18;
/** Radians per second at full push and the default sensitivity. */
const TURN_SPEED = 3.2;
const MENU_PUSH = 0.6;
/** Seconds before a held direction repeats in a menu, and between repeats. */
const REPEAT_DELAY = 0.4;
const REPEAT_INTERVAL = 0.11;

export function padButtonName(action: string): string | undefined {
  if (action === 'blockMode') return '↑';
  return PAD_BUTTONS.find(([, bound]) => bound === action)?.[0];
}

/** The dead zone is round, so that aim does not snap to the axes, and the push grows from nothing at its edge. */
export function readStick(x = 0, y = 0, power = 1): [x: number, y: number] {
  const push = Math.hypot(x, y);
  if (!(push > DEAD_ZONE)) return [0, 0];
  const scale = Math.min(1, (push - DEAD_ZONE) / (1 - DEAD_ZONE)) ** power / push;
  return [x * scale, y * scale];
}

function connectedPads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad): pad is Gamepad => pad?.mapping === 'standard');
  } catch {
    // Absent on plain http in some browsers, and forbidden in some frames.
    return [];
  }
}

/** Browsers send no events for a pad's buttons, so this is polled every frame. */
export class GamepadInput {
  readonly #session: Session;
  #down: boolean[] = [];
  #moving = false;
  #direction?: Direction;
  #repeatIn = 0;

  constructor(session: Session) {
    this.#session = session;
  }

  poll(seconds: number): void {
    const session = this.#session;
    const pad = connectedPads().find(
      ({ buttons, axes }) =>
        buttons.some(({ pressed }) => pressed) || axes.some((axis) => Math.abs(axis) > DEAD_ZONE / 2),
    );
    const before = this.#down;
    this.#down = PAD_BUTTONS.map((_, index) => pad?.buttons[index]?.pressed ?? false);
    const move = readStick(pad?.axes[0], pad?.axes[1]);
    const look = readStick(pad?.axes[2], pad?.axes[3], 2);
    if (this.#down.includes(true) || [...move, ...look].some(Boolean)) session.device.value = 'gamepad';

    for (const [index, down] of this.#down.entries()) {
      if (down && !before[index]) this.#press(index);
      else if (!down && before[index]) session.controls.release(`Pad${index}`);
    }
    if (session.isPlaying) this.#steer(move, look, seconds);
    else this.#browse(move, seconds);
  }

  #press(index: number): void {
    const session = this.#session;
    const [name, action] = PAD_BUTTONS[index];
    const isBuilding = session.status.value?.tool === 'blocks' && !session.status.value.seated;
    if (!session.isPlaying) {
      if (name === 'A') pressFocused(session.root);
      else if (name === 'B' || (name === 'Y' && session.menu.value === 'spawn')) session.back();
      else if (name === 'Start') session.play();
    } else if (action === 'pause') {
      session.show('pause');
    } else if (isBuilding && name in WHEEL_BUTTONS) {
      session.controls.turnWheel(WHEEL_BUTTONS[name]);
    } else if (isBuilding && name === '↑') {
      perform(session, 'blockMode');
    } else {
      const bits = action !== 'nextTool' && buttonOf(action);
      if (bits) session.controls.press(`Pad${index}`, bits);
      else perform(session, action);
    }
  }

  #steer([right, back]: number[], [x, y]: number[], seconds: number): void {
    const { controls, settings } = this.#session;
    const moving = right !== 0 || back !== 0;
    if (moving || this.#moving) controls.pushStick(right, 0 - back);
    this.#moving = moving;
    const turn = TURN_SPEED * settings.lookScale * seconds;
    if (x !== 0 || y !== 0) controls.turn(-x * turn, -y * turn * 0.75);
  }

  #browse([x, y]: number[], seconds: number): void {
    const pushes = [-y, y, -x, x];
    const direction = DIRECTIONS.find((_, index) => this.#down[FIRST_DIRECTION + index] || pushes[index] > MENU_PUSH);
    const isNew = direction !== this.#direction;
    this.#direction = direction;
    this.#repeatIn -= seconds;
    if (!direction || (!isNew && this.#repeatIn > 0)) return;
    this.#repeatIn = isNew ? REPEAT_DELAY : REPEAT_INTERVAL;
    nudgeMenu(this.#session.root, direction);
  }
}
