// The page that `propyard play`, `serve` and `shot` give out.
import { DEFAULT_ROOM } from '../net/routes.ts';
import { CHANGES_PATH } from '../server/site.ts';
import type { FirstWorld } from './app-types.ts';
import { fetchServedWorld } from './loading/served-world.ts';
import { startApp } from './start-app.tsx';

const query = new URLSearchParams(location.search);

/** `#editor` opens the level editor, and `#editor=…` opens a shared level in it. */
function takeEditorLink(): string | boolean {
  const [isAsked, link] = /^#editor(?:=(.*))?$/.exec(location.hash) ?? [];
  // Or a reload would show the shared level again, in place of the work done on it since.
  if (link) history.replaceState(null, '', '#editor');
  return link || isAsked !== undefined;
}

/** Taken out of the address, which is what players copy for their friends. */
function takeAdminToken(): string | undefined {
  const [, token] = /^#admin=(.+)$/.exec(location.hash) ?? [];
  if (!token) return undefined;
  history.replaceState(null, '', location.pathname + location.search);
  try {
    return decodeURIComponent(token);
  } catch {
    return token;
  }
}

/** So that a reload comes back to the same room. */
function showRoom(room: string): void {
  const address = new URL(location.href);
  if (room === DEFAULT_ROOM) address.searchParams.delete('room');
  else address.searchParams.set('room', room);
  history.replaceState(null, '', address);
}

/** Opens the world again whenever its files have changed. The server tells its revision first on each connection. */
function followChanges(shown: number | undefined): void {
  let revision = shown;
  new EventSource(CHANGES_PATH).onmessage = ({ data }) => {
    const isNew = revision !== undefined && revision !== Number(data);
    revision = Number(data);
    const choose = async () => ({ ...(await fetchServedWorld(location.href)), keepsPlace: true });
    // The page shows a failure.
    if (isNew) propyard.open(choose).catch(() => {});
  };
}

async function load(): Promise<FirstWorld> {
  const adminToken = takeAdminToken();
  const first = await fetchServedWorld(location.href).catch((error) => {
    // Its files may be put right.
    followChanges(undefined);
    throw error;
  });
  if (first.revision !== undefined) followChanges(first.revision);
  return { ...first, join: first.join && { ...first.join, adminToken, onRoom: showRoom } };
}

const propyard = startApp(document.getElementById('app')!, {
  load,
  manual: query.has('manual'),
  hud: query.get('hud') !== '0',
  editor: takeEditorLink(),
  onOpen(world) {
    document.title = `${world.name} · Propyard`;
  },
});

addEventListener('hashchange', () => {
  if (location.hash.startsWith('#admin=')) location.reload();
  const link = takeEditorLink();
  if (link) propyard.openEditor(link === true ? undefined : link);
});

Object.assign(window, { propyard });
