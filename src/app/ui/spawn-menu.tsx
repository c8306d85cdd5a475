import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { spawnLine } from '../game.ts';
import { keyOf } from '../input/bindings.ts';
import type { Session } from '../session.ts';
import { Dialog } from './dialog.tsx';
import { Icon } from './icons.tsx';
import { searchEntries } from './spawn-search.ts';
import { Thumbnail } from './thumbnail.tsx';
import { ToolPanel } from './tool-panel.tsx';

const ALL = 'All';

const menuKey = (session: Session) => session.settings.bindings.value.spawnMenu;

/** The menu's key shuts it, by a second press or by coming up after a click. Any other letter goes to the search. */
function listenToMenuKeys(session: Session, search: RefObject<HTMLInputElement | null>): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let clickedWhileHeld = false;

  function onKeyDown(event: KeyboardEvent): void {
    if (session.menu.value !== 'spawn' || event.ctrlKey || event.metaKey) return;
    const isLetter = event.key.length === 1 && event.key !== ' ';
    const isTyping = isLetter && event.target === search.current && search.current?.value !== '';
    if (event.repeat && event.key.length === 1) {
      // A key that was held for walking must not type itself into the search.
      event.preventDefault();
    } else if (keyOf(event.code) === menuKey(session) && !isTyping) {
      event.preventDefault();
      event.stopPropagation();
      if (!event.repeat) session.play();
    } else if (isLetter) {
      search.current?.focus();
    }
  }
  window.addEventListener('keydown', onKeyDown, options);
  window.addEventListener('click', () => (clickedWhileHeld = session.spawnKeyHeld), options);
  window.addEventListener(
    'keyup',
    ({ code }) => clickedWhileHeld && keyOf(code) === menuKey(session) && session.play(),
    options,
  );
  return () => listening.abort();
}

function PropBrowser({ session, search }: { session: Session; search: RefObject<HTMLInputElement | null> }) {
  const { simulation, view } = session.game.value!;
  const [query, setQuery] = useState('');
  const [category, setCategory] = useState(ALL);

  const entries = simulation.world.catalog.entries();
  const categories = [...new Set(entries.map(({ listing }) => listing.category))];
  const inCategory = (name: string) => entries.filter(({ listing }) => listing.category === name);
  const listed = query.trim()
    ? searchEntries(entries, query)
    : (category === ALL ? categories : [category]).flatMap(inCategory);

  function spawn(name: string | undefined, stay: boolean): void {
    if (name === undefined) return;
    session.runNow(spawnLine(name));
    if (!stay && !session.spawnKeyHeld) session.play();
  }

  return (
    <div class="py-browser" data-models={session.modelsAdded.value}>
      <label class="py-search">
        <Icon name="search" />
        <input
          ref={search}
          type="text"
          aria-label="Search props"
          placeholder="Search props"
          autocomplete="off"
          spellcheck={false}
          data-first={session.device.value === 'mouse'}
          onInput={({ currentTarget }) => setQuery(currentTarget.value)}
          onKeyDown={({ key, shiftKey, currentTarget: { value } }) =>
            key === 'Enter' && value.trim() && spawn(searchEntries(entries, value)[0]?.name, shiftKey)
          }
        />
      </label>
      <nav aria-label="Categories">
        {[ALL, ...categories].map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === (query.trim() ? ALL : category)}
            onClick={() => {
              search.current!.value = '';
              setQuery('');
              setCategory(name);
            }}
          >
            {name}
          </button>
        ))}
      </nav>
      <div class="py-tiles py-scroll">
        {listed.map(({ name, listing }, index) => (
          <button key={name} type="button" data-first={index === 0} onClick={({ shiftKey }) => spawn(name, shiftKey)}>
            <Thumbnail view={view} name={name} />
            <span>{listing.label}</span>
          </button>
        ))}
        {listed.length === 0 && <p>No prop is called that. Drop a .glb file here to add your own.</p>}
      </div>
    </div>
  );
}

export function SpawnMenu({ session }: { session: Session }) {
  const { spawn, tools } = session.allowed;
  const search = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => listenToMenuKeys(session, search), []);
  return (
    <Dialog label="Spawn menu" class="py-spawn py-panel">
      {spawn && <PropBrowser session={session} search={search} />}
      {tools && <ToolPanel session={session} />}
      <button type="button" class="py-close" aria-label="Close" onClick={() => session.play()}>
        <Icon name="close" />
      </button>
    </Dialog>
  );
}
