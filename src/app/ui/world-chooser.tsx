import { useEffect, useRef, useState } from 'preact/hooks';
import { listBuiltInWorlds } from '../../engine/index.ts';
import type { Slot } from '../saves/save-store.ts';
import type { Session } from '../session.ts';
import { WorldPicture } from './world-picture.tsx';

export function titleOf(world: string): string {
  return listBuiltInWorlds().find(({ name }) => name === world)?.title ?? world;
}

function SlotRow({ session, slot, newest }: { session: Session; slot: Slot; newest: boolean }) {
  const [doubting, setDoubting] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    // Saves are listed a moment after the menu has given the focus to its first card. Enter should continue the
    // newest: a fresh world in its place looks like lost work.
    if (newest && document.activeElement?.matches('.py-card[data-first=true]'))
      button.current?.focus({ preventScroll: true });
  }, [newest]);
  const when = new Date(slot.savedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  return (
    <li>
      <button
        ref={button}
        type="button"
        class={newest ? 'py-button py-primary' : 'py-button'}
        onClick={() => session.worlds.continueFrom(slot)}
      >
        <b>{newest ? `Continue: ${titleOf(slot.world)}` : titleOf(slot.world)}</b>
        <small>
          {slot.props} {slot.props === 1 ? 'prop' : 'props'} · {when}
        </small>
      </button>
      <button
        type="button"
        class={doubting ? 'py-button py-failure' : 'py-button py-quiet'}
        onBlur={() => setDoubting(false)}
        onClick={() => (doubting ? session.saves.delete(slot.id) : setDoubting(true))}
      >
        {doubting ? 'Really delete' : 'Delete'}
      </button>
    </li>
  );
}

/** More than this many get a box to search them by. */
const FEW_MAPS = 12;

function MountedMaps({ session }: { session: Session }) {
  const [search, setSearch] = useState('');
  const maps = session.worlds.maps.value;
  if (maps.length === 0) return null;
  const nameOf = (path: string) => path.replace(/^maps\/|\.bsp(\.bz2)?$/g, '');
  return (
    <section class="py-maps" aria-label="Mounted maps">
      <header>
        <h2>Mounted maps</h2>
        {maps.length > FEW_MAPS && (
          <input
            type="search"
            aria-label="Search the maps"
            placeholder={`Search ${maps.length} maps`}
            onInput={({ currentTarget }) => setSearch(currentTarget.value.trim().toLowerCase())}
          />
        )}
      </header>
      {maps
        .filter((path) => nameOf(path).includes(search))
        .map((path) => (
          <button key={path} type="button" class="py-button" onClick={() => session.worlds.playNamed(path)}>
            {nameOf(path)}
          </button>
        ))}
    </section>
  );
}

/** The built-in worlds, the games saved in this browser, and the mounted maps. */
export function WorldChooser({ session }: { session: Session }) {
  const slots = session.saves.slots.value;
  return (
    <div class="py-chooser">
      <div class="py-cards">
        {listBuiltInWorlds().map(({ name, title, description }, index) => (
          <button
            key={name}
            type="button"
            class="py-card"
            data-first={index === 0}
            onClick={() => session.worlds.playNamed(name)}
          >
            <WorldPicture name={name} />
            <b>
              {title} <i>Play</i>
            </b>
            <span>{description}</span>
          </button>
        ))}
      </div>
      {slots.length > 0 && (
        <ul class="py-slots" aria-label="Saved games">
          {slots.map((slot, index) => (
            <SlotRow key={slot.id} session={session} slot={slot} newest={index === 0} />
          ))}
        </ul>
      )}
      <MountedMaps session={session} />
    </div>
  );
}
