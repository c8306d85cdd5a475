import type { Session } from './session.ts';

/** Steps and draws the world in play on every animation frame, until `signal` aborts. */
export function runFrames(session: Session, signal: AbortSignal): void {
  let previous: number | undefined;

  function frame(now: number): void {
    if (signal.aborted) return;
    requestAnimationFrame(frame);
    const seconds = (now - (previous ?? now)) / 1000;
    previous = now;
    const game = session.game.value;
    if (!game) return;
    try {
      session.controls.look(session.sensitivity.value);
      for (let due = game.clock.advance(seconds); due > 0; due--) session.tick(game);
      session.draw(game, game.clock.alpha);
    } catch (error) {
      // It would only fail again on every frame.
      session.fail(error);
      session.stop();
    }
  }
  requestAnimationFrame(frame);
}
