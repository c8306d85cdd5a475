import { render } from 'preact';
import { bytesSource } from '../core/files.ts';
import { readScript } from '../engine/index.ts';
import type { App, AppOptions } from './app-types.ts';
import { runFrames } from './frame-loop.ts';
import type { Game } from './game.ts';
import { listenToInput } from './input/listen.ts';
import { Session } from './session.ts';
import { remember } from './storage.ts';
import { Overlay } from './ui/overlay.tsx';

const nextFrame = () => new Promise(requestAnimationFrame);

/** Fills `element`, which must have a height, with a playable world. */
export function startApp(element: HTMLElement, options: AppOptions = {}): App {
  const root = element.appendChild(document.createElement('div'));
  root.className = 'propyard';
  const overlay = root.appendChild(document.createElement('div'));
  const session = new Session(root, options);
  const lifetime = new AbortController();

  render(<Overlay session={session} />, overlay);
  listenToInput(session, lifetime.signal);
  if (!session.manual) runFrames(session, lifetime.signal);
  const stopSaving = session.sensitivity.subscribe((value) => remember('sensitivity', value));

  const ready = session.open(async () => ({ ...options, ...(await options.load?.()) }));
  // The page shows a failure, so callers need not wait for `ready`.
  ready.catch(() => {});

  function inPlay(): Game {
    if (!session.game.value) throw new Error('No world is open. Wait for `ready` first.');
    return session.game.value;
  }

  /** For what moves the player without the mouse, whose view must then follow. */
  function drive<Result>(action: (game: Game) => Result): Result {
    const game = inPlay();
    try {
      return action(game);
    } finally {
      session.controls.face(game.simulation.player(game.player));
    }
  }

  return {
    ready,
    get simulation() {
      return inPlay().simulation;
    },
    get player() {
      return inPlay().player;
    },
    get missing() {
      return inPlay().view.missing;
    },
    async open(choice) {
      lifetime.signal.throwIfAborted();
      await session.open(() => choice);
    },
    run: (line) => session.console.run(line),
    step(ticks = 1) {
      session.controls.look(session.sensitivity.value);
      for (let tick = 0; tick < ticks; tick++) session.tick(inPlay());
    },
    settle: () => drive((game) => game.settle()),
    async runScript(text, { name = 'script', onConsole } = {}) {
      const script = await readScript(bytesSource(name, new TextEncoder().encode(text)));
      return drive((game) => game.runScript(script, onConsole));
    },
    async draw() {
      await nextFrame();
      session.draw(inPlay(), 1);
      await nextFrame();
    },
    dispose() {
      lifetime.abort();
      stopSaving();
      session.dispose();
      render(null, overlay);
      root.remove();
    },
  };
}
