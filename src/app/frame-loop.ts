import type { Game } from './game.ts';
import type { GamepadInput } from './input/gamepad.ts';
import type { Session } from './session.ts';

/** A stick that was held through a stall must not spin the view. */
const MAX_STICK_SECONDS = 0.1;

/** Steps and draws the world in play on every animation frame, until `signal` aborts. */
export function runFrames(session: Session, gamepad: GamepadInput, signal: AbortSignal): void {
  const { root, settings } = session;
  let previous: number | undefined;
  let drawn: unknown[] = [];

  /** A paused game is drawn only when its picture would change, which lets a laptop rest. */
  function needsDrawing({ view: { isBusy } }: Game): boolean {
    const { fov, camera, view } = settings;
    const wanted = [root.clientWidth, root.clientHeight, devicePixelRatio, fov.value, camera.value, view.value, isBusy];
    const changed = wanted.some((value, index) => value !== drawn[index]);
    drawn = wanted;
    return changed || isBusy || session.stale;
  }

  function frame(now: number): void {
    if (signal.aborted) return;
    requestAnimationFrame(frame);
    const seconds = (now - (previous ?? now)) / 1000;
    previous = now;
    gamepad.poll(Math.min(seconds, MAX_STICK_SECONDS));
    const game = session.game.value;
    if (!game) return;
    try {
      if (session.isStopped) {
        if (needsDrawing(game)) session.draw(game, 1);
        return;
      }
      session.controls.look(settings.sensitivity.value);
      const { replay, room, clock } = game;
      replay?.steer(session.controls, seconds);
      const pace = !replay ? 1 : replay.isRunning.value ? replay.speed.value : 0;
      for (let due = clock.advance(seconds, pace); due > 0; due--) session.tick(game);
      room?.flush(clock.alpha);
      session.draw(game, clock.alpha);
      session.stale = true;
      if (settings.debug.value) session.figures.countFrame(game, seconds);
    } catch (error) {
      // It would only fail again on every frame.
      session.fail(error);
      session.stop();
    }
  }
  requestAnimationFrame(frame);
}
