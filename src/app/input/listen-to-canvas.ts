import { Button, type ButtonName } from '../../sim/command.ts';
import { actionOn, DEFAULT_BINDINGS, keyOf } from './bindings.ts';
import type { Controls } from './controls.ts';
import { lockPointer } from './pointer-lock.ts';
import { wheelNotches } from './wheel.ts';

/** For a canvas in someone else's page: a click takes the mouse, and only then are the keys the game's. */
export function listenToCanvas(
  canvas: HTMLElement,
  controls: Controls,
  wantsMouse: () => boolean,
  signal: AbortSignal,
): void {
  const hasLock = () => (canvas.getRootNode() as Document).pointerLockElement === canvas;
  function whileLocked<Type extends keyof DocumentEventMap>(type: Type, act: (event: DocumentEventMap[Type]) => void) {
    document.addEventListener(type, (event) => hasLock() && act(event), { signal, passive: false });
  }
  function press(event: Event, key: string, isRepeat = false): void {
    const bits = Button[actionOn(DEFAULT_BINDINGS, keyOf(key)) as ButtonName];
    const [, slot] = /^Digit([1-9])$/.exec(key) ?? [];
    if (bits) controls.press(key, bits);
    else if (slot && !isRepeat) controls.run(`equip ${slot}`);
    if (bits || slot) event.preventDefault();
  }

  canvas.addEventListener('click', () => wantsMouse() && !hasLock() && lockPointer(canvas), { signal });
  whileLocked('keydown', (event) => !event.ctrlKey && !event.metaKey && press(event, event.code, event.repeat));
  whileLocked('keyup', ({ code }) => controls.release(code));
  whileLocked('mousedown', (event) => press(event, `Mouse${event.button}`));
  whileLocked('mouseup', ({ button }) => controls.release(`Mouse${button}`));
  whileLocked('mousemove', ({ movementX, movementY }) => controls.moveMouse(movementX, movementY));
  whileLocked('contextmenu', (event) => event.preventDefault());
  whileLocked('wheel', (event) => {
    event.preventDefault();
    controls.turnWheel(wheelNotches(event));
  });
  document.addEventListener('pointerlockchange', () => controls.releaseAll(), { signal });
  signal.addEventListener('abort', () => hasLock() && document.exitPointerLock(), { once: true });
}
