import { sortDrop } from '../loading/given-folders.ts';
import type { Session } from '../session.ts';
import { steerMenu } from '../ui/menu-focus.ts';
import { buttonOf, perform } from './actions.ts';
import { actionOn, keyOf } from './bindings.ts';
import { wheelNotches } from './wheel.ts';

/** Some browsers deliver the Escape that ended a pointer lock just after it ends. It must not also resume. */
const ESCAPE_ECHO_MS = 200;

function pressKey(session: Session, key: string, source: string, repeat = false): void {
  const action = actionOn(session.settings.bindings.value, key);
  const bits = action && buttonOf(action);
  if (bits) session.controls.press(source, bits);
  else if (action && !repeat) perform(session, action);
}

function listenToKeys(session: Session, signal: AbortSignal): void {
  const { root, controls, consoleOpen, settings } = session;
  let lockChanged = -Infinity;
  let backOnRelease = false;

  function onKeyDown(event: KeyboardEvent): void {
    const { code, target, repeat } = event;
    const isOurs = session.hasLock() || target === document.body || root.contains(target as Node);
    // The editor has keys of its own.
    if (!isOurs || event.ctrlKey || event.metaKey || session.menu.value === 'editor') return;
    if (session.device.value === 'gamepad') session.device.value = 'mouse';
    const action = actionOn(settings.bindings.value, keyOf(code));
    // A letter that has been bound to the console must still be of use in it.
    const isTyping = target instanceof HTMLInputElement && /^(Key|Digit|Space|Enter)/.test(code);

    if (code === 'Escape') {
      event.preventDefault();
      const isEcho = session.menu.value === 'pause' && event.timeStamp - lockChanged < ESCAPE_ECHO_MS;
      if (repeat || isEcho) return;
      // Going back may take the mouse, which an Escape that is still down could release again.
      backOnRelease = !session.isPlaying;
      if (!backOnRelease) session.back();
    } else if (action === 'console' && !isTyping) {
      event.preventDefault();
      if (!repeat) perform(session, action);
    } else if (action === 'editor' && session.menu.value === 'pause' && !consoleOpen.value) {
      if (!repeat) perform(session, action);
    } else if (session.isPlaying) {
      // A list has its own use for some keys, and so has a result's button for Enter.
      const isChoosing = target instanceof HTMLSelectElement && /^(Arrow|Page|Space)/.test(code);
      if (isChoosing || (action === 'chat' && !session.canChat)) return;
      // Without the mouse, Tab must still lead out of an embedded game.
      if (code === 'Tab' && (!action || action === 'scores') ? session.hasLock() : action) event.preventDefault();
      if (action === 'spawnMenu' && !repeat) session.spawnKeyHeld = true;
      pressKey(session, keyOf(code), code, repeat);
    } else if (!consoleOpen.value) {
      steerMenu(root, event);
    }
  }

  function onKeyUp(event: KeyboardEvent): void {
    controls.release(event.code);
    if (event.code === 'Escape' && backOnRelease) {
      backOnRelease = false;
      session.back();
    }
    if (keyOf(event.code) === settings.bindings.value.spawnMenu) session.spawnKeyHeld = false;
    // Releasing Alt would open the browser's menu.
    if (session.isPlaying && event.key === 'Alt') event.preventDefault();
    // macOS sends no release for keys that were let go while Command was down.
    if (event.key === 'Meta') controls.releaseAll();
  }

  function onBlur(): void {
    controls.releaseAll();
    session.spawnKeyHeld = false;
  }

  window.addEventListener('keydown', onKeyDown, { signal });
  window.addEventListener('keyup', onKeyUp, { signal });
  window.addEventListener('blur', onBlur, { signal });
  document.addEventListener('pointerlockchange', ({ timeStamp }) => (lockChanged = timeStamp), { signal });
}

function listenToMouse(session: Session, signal: AbortSignal): void {
  const { controls, device, root } = session;

  /** The click that takes the lock goes down before there is one, and so never fires. */
  function whileLocked<Type extends keyof DocumentEventMap>(type: Type, act: (event: DocumentEventMap[Type]) => void) {
    const listener = (event: DocumentEventMap[Type]) => {
      if (!session.hasLock() || !session.isPlaying) return;
      event.preventDefault();
      act(event);
    };
    document.addEventListener(type, listener, { signal, passive: false });
  }

  whileLocked('mousemove', ({ movementX, movementY }) => controls.moveMouse(movementX, movementY));
  whileLocked('mousedown', ({ button }) => pressKey(session, `Mouse${button}`, `Mouse${button}`));
  whileLocked('mouseup', ({ button }) => controls.release(`Mouse${button}`));
  whileLocked('wheel', (event) => controls.turnWheel(wheelNotches(event)));
  whileLocked('contextmenu', () => {});
  document.addEventListener('pointerlockchange', () => session.onLockChange(), { signal });

  const onPointer = ({ pointerType }: PointerEvent) => (device.value = pointerType === 'mouse' ? 'mouse' : 'touch');
  root.addEventListener('pointerdown', onPointer, { signal, capture: true });
}

function listenToDrops(session: Session, signal: AbortSignal): void {
  const { root, dragging } = session;
  function onDrag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (!session.hasStartScreen.value) return;
    const hasLeft = event.type === 'dragleave' && !root.contains(event.relatedTarget as Node | null);
    dragging.value = event.type !== 'drop' && !hasLeft;
    if (event.type !== 'drop') return;
    const { files, folders } = sortDrop(event.dataTransfer);
    session.worlds.openFiles(files, folders);
  }
  for (const type of ['dragenter', 'dragover', 'dragleave', 'drop'] as const) {
    root.addEventListener(type, onDrag, { signal });
  }
}

/** Connects keyboard, mouse, dropped files and the tab's visibility to the session, until `signal` aborts. */
export function listenToInput(session: Session, signal: AbortSignal): void {
  listenToKeys(session, signal);
  listenToMouse(session, signal);
  listenToDrops(session, signal);
  document.addEventListener('visibilitychange', () => document.hidden && session.interrupt(), { signal });
}
