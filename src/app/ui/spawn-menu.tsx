import type { RefObject } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { findWeapon, weaponNames } from '../../sim/weapons/armory.ts';
import { spawnLine } from '../game.ts';
import { keyOf } from '../input/bindings.ts';
import type { Session } from '../session.ts';
import { blockLabel } from './block-labels.ts';
import { BlockPanel } from './block-panel.tsx';
import { Dialog } from './dialog.tsx';
import { Icon } from './icons.tsx';
import { groupEntries, type SpawnEntry, searchEntries } from './spawn-search.ts';
import { Thumbnail } from './thumbnail.tsx';
import { ToolPanel } from './tool-panel.tsx';

const ALL = 'All';
const BLOCKS = 'Blocks';
const BLOCK_PREFIX = 'block:';
const WEAPON_PREFIX = 'weapon:';
/** Tiles added at a time. A game has ten thousand models, and a page cannot hold a button for each. */
const PAGE = 120;

const isNearEnd = ({ scrollTop, clientHeight, scrollHeight }: Element) => scrollTop + 2 * clientHeight > scrollHeight;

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

/** In a world that has no blocks, their code is fetched only once they are `wanted`. */
function useBlockEntries(session: Session, wanted: boolean): SpawnEntry[] {
  const { blocks } = session.game.value!.simulation.world;
  const [grid, setGrid] = useState(blocks.grid);
  useEffect(() => {
    if (wanted) blocks.prepare().then(setGrid, (error) => session.fail(error));
  }, [blocks, wanted]);
  const families = session.allowed.tools ? grid?.families : undefined;
  const entryOf = (name: string) => ({
    name: BLOCK_PREFIX + name,
    listing: { label: blockLabel(name), category: BLOCKS },
  });
  // An unbreakable block could never be taken away again.
  return useMemo(() => families?.filter((name) => grid?.type(name).breakable).map(entryOf) ?? [], [families]);
}

function weaponEntries({ game, allowed }: Session): SpawnEntry[] {
  const { simulation } = game.value!;
  return (allowed.tools ? weaponNames(simulation) : []).map((name) => ({
    name: WEAPON_PREFIX + name,
    listing: { label: findWeapon(simulation, name)!.label, category: 'Weapons', tags: ['gun'] },
  }));
}

interface BrowserProps {
  session: Session;
  search: RefObject<HTMLInputElement | null>;
  category: string;
  setCategory(name: string): void;
}

function PropBrowser({ session, search, category, setCategory }: BrowserProps) {
  const { simulation, view } = session.game.value!;
  const [query, setQuery] = useState('');
  const blocks = useBlockEntries(session, category === BLOCKS);
  const [shown, setShown] = useState(PAGE);
  const { catalog } = simulation.world;
  const [isListing, setListing] = useState(true);
  useEffect(() => {
    // If the mounts cannot be listed, the built-in props are still there, and the next opening tries again.
    const done = () => setListing(false);
    catalog.listMounted().then(done, done);
  }, [catalog]);

  const models = catalog.entries();
  const entries = useMemo(() => [...models, ...weaponEntries(session)], [models]);
  const pictureOf = (name: string) =>
    name.startsWith(WEAPON_PREFIX) ? `weapon-${findWeapon(simulation, name.slice(WEAPON_PREFIX.length))?.look}` : name;
  const groups = useMemo(() => groupEntries(entries), [entries]);
  const folders = [...groups.keys()].filter((name) => name.endsWith('/'));
  const categories = [...groups.keys()].filter((name) => !name.endsWith('/'));
  const find = (words: string) =>
    searchEntries(category === BLOCKS ? [...blocks, ...entries] : [...entries, ...blocks], words);
  const listed = useMemo(() => {
    if (query.trim()) return find(query);
    if (category === BLOCKS) return [...blocks, ...(groups.get(BLOCKS) ?? [])];
    return groups.get(category) ?? [...categories, ...folders].flatMap((name) => groups.get(name)!);
  }, [entries, blocks, query, category]);

  function show(words: string, name = category): void {
    search.current!.value = words;
    setQuery(words);
    setCategory(name);
    setShown(PAGE);
  }

  function spawn(entry: SpawnEntry | undefined, stay: boolean): void {
    if (!entry) return;
    if (entry.name.startsWith(BLOCK_PREFIX)) session.runNow(`block ${entry.name.slice(BLOCK_PREFIX.length)}`);
    else if (entry.name.startsWith(WEAPON_PREFIX)) session.runNow(`give ${entry.name.slice(WEAPON_PREFIX.length)}`);
    else session.runNow(entry.listing.isHeld ? `viewmodel "${entry.name}"` : spawnLine(entry.name));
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
          placeholder={category === BLOCKS ? 'Search blocks' : 'Search props'}
          autocomplete="off"
          spellcheck={false}
          data-first={session.device.value === 'mouse'}
          onInput={({ currentTarget }) => show(currentTarget.value)}
          onKeyDown={({ key, shiftKey, currentTarget: { value } }) =>
            key === 'Enter' && value.trim() && spawn(find(value)[0], shiftKey)
          }
        />
      </label>
      <nav aria-label="Categories">
        {folders.length > 0 && (
          <select
            aria-label="Mounted folders"
            value={folders.includes(category) && !query.trim() ? category : ALL}
            onChange={({ currentTarget }) => show('', currentTarget.value)}
          >
            <option value={ALL}>Folders…</option>
            {folders.map((name) => (
              <option key={name} value={name}>{`${name} (${groups.get(name)!.length})`}</option>
            ))}
          </select>
        )}
        {[...new Set([ALL, ...(session.allowed.tools ? [BLOCKS] : []), ...categories])].map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === (query.trim() ? ALL : category)}
            onClick={() => show('', name)}
          >
            {name}
          </button>
        ))}
      </nav>
      <div
        class="py-tiles py-scroll"
        key={query.trim() || category}
        onScroll={({ currentTarget }) => isNearEnd(currentTarget) && shown < listed.length && setShown(shown + PAGE)}
      >
        {listed.slice(0, shown).map(({ name, listing }, index) => (
          <button
            key={name}
            type="button"
            title={name}
            data-first={index === 0}
            onClick={({ shiftKey }) => spawn({ name, listing }, shiftKey)}
          >
            <Thumbnail view={view} name={pictureOf(name)} />
            <span class={name.startsWith(BLOCK_PREFIX) ? 'py-block-name' : undefined}>{listing.label}</span>
          </button>
        ))}
        {listed.length === 0 && (category !== BLOCKS || blocks.length > 0) && (
          <p>
            {isListing
              ? 'Looking through the mounts…'
              : 'No prop is called that. Drop a .glb file here to add your own, or an .mdl with its other files.'}
          </p>
        )}
      </div>
    </div>
  );
}

export function SpawnMenu({ session }: { session: Session }) {
  const { spawn, tools } = session.allowed;
  const search = useRef<HTMLInputElement>(null);
  const [category, setCategory] = useState(session.status.value!.tool === 'blocks' ? BLOCKS : ALL);
  useLayoutEffect(() => listenToMenuKeys(session, search), []);
  return (
    <Dialog label="Spawn menu" class="py-spawn py-panel">
      {spawn && <PropBrowser session={session} search={search} category={category} setCategory={setCategory} />}
      {tools && (category === BLOCKS ? <BlockPanel session={session} /> : <ToolPanel session={session} />)}
      <button type="button" class="py-close" aria-label="Close" onClick={() => session.play()}>
        <Icon name="close" />
      </button>
    </Dialog>
  );
}
