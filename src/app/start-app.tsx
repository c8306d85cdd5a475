import { render } from 'preact';
import { bytesSource } from '../core/files.ts';
import { readScript } from '../engine/index.ts';
import { liveBodyCount } from '../sim/physics/region.ts';
import type { App, AppOptions, FirstWorld } from './app-types.ts';
import { runFrames } from './frame-loop.ts';
import type { Game } from './game.ts';
import { GamepadInput } from './input/gamepad.ts';
import { learnLayout } from './input/key-names.ts';
import { listenToInput } from './input/listen.ts';
import { joinOrPlay } from './join-or-play.ts';
import { allowsStartScreen } from './loading/start-screen.ts';
import { Session } from './session.ts';
import { hotbarPictured } from './ui/hotbar-pictures.ts';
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
  learnLayout();
  const gamepad = new GamepadInput(session);
  if (!session.manual) runFrames(session, gamepad, lifetime.signal);

  const { editor } = options;
  let first: FirstWorld = options;
  async function chooseFirst() {
    first = { ...options, ...(await options.load?.()) };
    session.hasStartScreen.value = allowsStartScreen(first);
    if (first.startScreen && session.hasStartScreen.value && !first.join && !session.manual && !editor)
      session.show('start');
    return { ...first, world: first.world ?? 'yard' };
  }
  async function startInEditor(): Promise<void> {
    await Promise.all([
      session.worlds.skipFirst(chooseFirst),
      session.editors.openLevel(editor === true ? '' : editor || ''),
    ]);
  }
  async function start(): Promise<void> {
    await session.worlds.openFirst(chooseFirst);
    const { join } = first;
    if (join) await (join.isOptional ? joinOrPlay(session, { ...first, join }) : session.join(join));
  }
  const ready = editor ? startInEditor() : start();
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
      session.controls.face(game.me);
      session.refreshStatus(game);
      session.stale = true;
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
    get stats() {
      return { ...inPlay().view.stats, bodies: liveBodyCount() };
    },
    async open(choice) {
      lifetime.signal.throwIfAborted();
      await session.worlds.open(typeof choice === 'function' ? choice : () => choice);
    },
    openEditor: (link) => session.editors.openLevel(link),
    run: (line) => session.console.run(line),
    step(ticks = 1) {
      const game = inPlay();
      session.controls.look(session.settings.sensitivity.value);
      for (let tick = 0; tick < ticks; tick++) {
        gamepad.poll(game.simulation.world.tick);
        session.tick(game);
      }
      game.room?.flush();
      session.refreshStatus(game);
      session.stale = true;
    },
    settle: () => drive((game) => game.settle()),
    async runScript(text, { name = 'script', onConsole } = {}) {
      const script = await readScript(bytesSource(name, new TextEncoder().encode(text)));
      await inPlay().loadScript(script);
      const onLine = (line: string) => session.console.take(line, (answer) => onConsole?.(answer));
      const onTick = () => session.figures.logEvents(inPlay());
      return session.settings.withoutSaving(() =>
        drive((game) => game.runScript(script, { onConsole, onLine, onTick })),
      );
    },
    async draw(camera) {
      const { view, player } = inPlay();
      await view.settled({ player, ...camera });
      await hotbarPictured(session);
      await nextFrame();
      session.draw(inPlay(), 1, camera);
      session.figures.refresh(inPlay());
      await nextFrame();
    },
    dispose() {
      lifetime.abort();
      session.dispose();
      render(null, overlay);
      root.remove();
    },
  };
}
