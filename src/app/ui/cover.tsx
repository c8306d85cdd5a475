import { useRef } from 'preact/hooks';
import { OPENABLE_ENDINGS } from '../loading/dropped-files.ts';
import type { Session } from '../session.ts';
import { MissingNotice } from './notices.tsx';
import { Wordmark } from './wordmark.tsx';

function OpenButton({ onFiles }: { onFiles(files: File[]): void }) {
  const picker = useRef<HTMLInputElement>(null);
  function onChange(): void {
    const input = picker.current!;
    onFiles([...(input.files ?? [])]);
    // Or picking the same map again, after recompiling it, would raise no event.
    input.value = '';
  }
  return (
    <>
      <button type="button" class="py-button" onClick={() => picker.current?.click()}>
        Open a map…
      </button>
      <input ref={picker} type="file" accept={OPENABLE_ENDINGS} multiple hidden onChange={onChange} />
    </>
  );
}

/** Shown while the mouse is free, and before there is a world. */
export function Cover({ session }: { session: Session }) {
  const game = session.game.value;
  const missing = game?.view.missing ?? [];
  return (
    <div class={game ? 'py-cover' : 'py-cover py-empty'}>
      <header>
        <Wordmark />
        {missing.length > 0 && <MissingNotice missing={missing} />}
        <OpenButton onFiles={(files) => session.openFiles(files)} />
      </header>
      {game && !session.loading.value && (
        <div class="py-centre">
          <h1>{game.simulation.world.name}</h1>
          <button type="button" class="py-button py-primary" onClick={() => session.play()}>
            Click to play
          </button>
          <p>
            {session.lockRefused.value
              ? 'The browser did not hand over the mouse. Click again.'
              : 'or drop a .bsp map anywhere'}
          </p>
        </div>
      )}
    </div>
  );
}
