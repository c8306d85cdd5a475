import { Button } from '../../sim/command.ts';

// Keys are named by position (`event.code`), so the layout is the same on every keyboard.
// Nothing is on Ctrl, because Ctrl+W closes the tab.

export const KEY_BUTTONS: Readonly<Record<string, number | undefined>> = {
  KeyW: Button.forward,
  KeyS: Button.back,
  KeyA: Button.left,
  KeyD: Button.right,
  ArrowUp: Button.forward,
  ArrowDown: Button.back,
  ArrowLeft: Button.left,
  ArrowRight: Button.right,
  Space: Button.jump,
  KeyC: Button.crouch,
  ShiftLeft: Button.sprint,
  ShiftRight: Button.sprint,
  AltLeft: Button.walk,
  AltRight: Button.walk,
  KeyE: Button.use,
  KeyR: Button.reload,
};

export const KEY_LINES: Readonly<Record<string, string | undefined>> = {
  KeyV: 'noclip',
  KeyQ: 'spawn cube',
  KeyF: 'spawn ball',
  KeyZ: 'undo',
};

/** By `event.button`. */
export const MOUSE_BUTTONS: Readonly<Record<number, number | undefined>> = { 0: Button.fire, 2: Button.altfire };

export const CONSOLE_KEY = 'Backquote';
export const HINT_KEY = 'KeyH';

const PIXELS_PER_NOTCH = 120;
const LINES_PER_NOTCH = 3;
/** A notch is reported as 50 to 120 pixels, depending on the system. Smaller steps come from a touchpad. */
const MIN_NOTCH_PIXELS = 50;

/** Positive is away from the player. */
export function wheelNotches({ deltaY, deltaMode }: Pick<WheelEvent, 'deltaY' | 'deltaMode'>): number {
  const pixels = Math.abs(deltaMode === 0 ? deltaY : (deltaY * PIXELS_PER_NOTCH) / LINES_PER_NOTCH);
  const notches = pixels / PIXELS_PER_NOTCH;
  const isNotched = deltaMode !== 0 || pixels >= MIN_NOTCH_PIXELS;
  return -Math.sign(deltaY) * (isNotched ? Math.max(1, Math.round(notches)) : notches);
}
