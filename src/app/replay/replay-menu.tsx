import type { Session } from '../session.ts';
import { Dialog } from '../ui/dialog.tsx';
import { MenuButton, MissingButton } from '../ui/menus.tsx';
import { Wordmark } from '../ui/wordmark.tsx';
import { titleOf } from '../ui/world-chooser.tsx';

/** In place of the pause menu. */
export function ReplayMenu({ session }: { session: Session }) {
  return (
    <Dialog label="Paused" class="py-pause">
      <div class="py-scroll">
        <Wordmark />
        <h1>{titleOf(session.game.value!.simulation.world.name)}</h1>
        <p role="status">A recording</p>
        <nav>
          <button type="button" class="py-button py-primary" onClick={() => session.play()}>
            Watch
          </button>
          <MenuButton session={session} menu="worlds" label="Worlds" />
          <MenuButton session={session} menu="settings" label="Settings" />
          <MissingButton session={session} />
        </nav>
      </div>
    </Dialog>
  );
}
