import type { Session } from '../session.ts';
import { CONSOLE_KEY, HINT_KEY, KEY_BUTTONS, KEY_LINES, MOUSE_BUTTONS, wheelNotches } from './bindings.ts';

function listenToKeys(session: Session, signal: AbortSignal): void {
  const { root, controls, consoleOpen, hintShown } = session;

  function onKeyDown(event: KeyboardEvent): void {
    const { code, target, repeat } = event;
    const isOurs = session.hasLock() || target === document.body || root.contains(target as Node);
    if (!isOurs || event.ctrlKey || event.metaKey) return;

    if (code === CONSOLE_KEY || (code === 'Escape' && consoleOpen.value)) {
      event.preventDefault();
      if (!repeat) session.showConsole(!consoleOpen.value);
    } else if (consoleOpen.value) {
      return;
    } else if (code === HINT_KEY) {
      if (!repeat) hintShown.value = !hintShown.value;
    } else if (session.hasLock()) {
      const [bits, line] = [KEY_BUTTONS[code], KEY_LINES[code]];
      if (bits || line || code === 'Tab') event.preventDefault();
      if (bits) controls.press(code, bits);
      if (line && !repeat) controls.run(line);
    }
  }

  function onKeyUp(event: KeyboardEvent): void {
    controls.release(event.code);
    // Releasing Alt would open the browser's menu.
    if (session.hasLock() && KEY_BUTTONS[event.code]) event.preventDefault();
    // macOS sends no release for keys that were let go while Command was down.
    if (event.key === 'Meta') controls.releaseAll();
  }

  window.addEventListener('keydown', onKeyDown, { signal });
  window.addEventListener('keyup', onKeyUp, { signal });
  window.addEventListener('blur', () => controls.releaseAll(), { signal });
}

function listenToMouse(session: Session, signal: AbortSignal): void {
  const { controls, locked, consoleOpen } = session;

  /** The click that takes the lock goes down before there is one, and so never fires. */
  function whileLocked<Type extends keyof DocumentEventMap>(type: Type, act: (event: DocumentEventMap[Type]) => void) {
    const listener = (event: DocumentEventMap[Type]) => {
      if (!session.hasLock() || consoleOpen.value) return;
      event.preventDefault();
      act(event);
    };
    document.addEventListener(type, listener, { signal, passive: false });
  }

  whileLocked('mousemove', ({ movementX, movementY }) => controls.moveMouse(movementX, movementY));
  whileLocked('mousedown', ({ button }) => controls.press(`Mouse${button}`, MOUSE_BUTTONS[button] ?? 0));
  whileLocked('mouseup', ({ button }) => controls.release(`Mouse${button}`));
  whileLocked('wheel', (event) => controls.turnWheel(wheelNotches(event)));
  whileLocked('contextmenu', () => {});

  function onLockChange(): void {
    locked.value = session.hasLock();
    if (!locked.value) controls.releaseAll();
    // The console was opened while the request for this lock was on its way.
    else if (consoleOpen.value) document.exitPointerLock();
  }
  document.addEventListener('pointerlockchange', onLockChange, { signal });
}

function listenToDrops(session: Session, signal: AbortSignal): void {
  const { root, dragging } = session;
  function onDrag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    const hasLeft = event.type === 'dragleave' && !root.contains(event.relatedTarget as Node | null);
    dragging.value = event.type !== 'drop' && !hasLeft;
    if (event.type === 'drop') session.openFiles([...event.dataTransfer.files]);
  }
  for (const type of ['dragenter', 'dragover', 'dragleave', 'drop'] as const) {
    root.addEventListener(type, onDrag, { signal });
  }
}

/** Connects keyboard, mouse and dropped files to the session, until `signal` aborts. */
export function listenToInput(session: Session, signal: AbortSignal): void {
  listenToKeys(session, signal);
  listenToMouse(session, signal);
  listenToDrops(session, signal);
}
