import type { Session } from '../session.ts';
import { ConsolePanel } from './console-panel.tsx';
import { Cover } from './cover.tsx';
import { Hud } from './hud.tsx';
import { LoadingBar, Problem } from './notices.tsx';
import { STYLES } from './styles.ts';

/** Everything that is drawn over the canvas. */
export function Overlay({ session }: { session: Session }) {
  const { game, loading, problem, locked, consoleOpen, dragging } = session;
  const covered = !game.value || !(locked.value || consoleOpen.value || session.manual);
  return (
    <>
      <style>{STYLES}</style>
      {game.value && (
        <button type="button" class="py-backdrop" tabIndex={-1} aria-label="Play" onClick={() => session.play()} />
      )}
      {covered && <Cover session={session} />}
      {game.value && session.hud && !consoleOpen.value && <Hud session={session} crosshair={!covered} />}
      {loading.value && <LoadingBar progress={loading.value} />}
      {problem.value && !consoleOpen.value && (
        <Problem text={problem.value} onDismiss={game.value && (() => (problem.value = undefined))} />
      )}
      {consoleOpen.value && <ConsolePanel model={session.console} />}
      {dragging.value && (
        <div class="py-drop">
          <strong>Drop to open</strong>
          <span>A .bsp map, or a world file with its maps and VPKs. Nothing is uploaded.</span>
        </div>
      )}
    </>
  );
}
