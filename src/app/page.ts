// The page that `propyard play` and `propyard shot` serve.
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

const propyard = startApp(document.getElementById('app')!, {
  load: () => fetchServedWorld(location.href),
  manual: query.has('manual'),
  hud: query.get('hud') !== '0',
  editor: takeEditorLink(),
  onOpen(world) {
    document.title = `${world.name} · Propyard`;
  },
});

addEventListener('hashchange', () => {
  const link = takeEditorLink();
  if (link) propyard.openEditor(link === true ? undefined : link);
});

Object.assign(window, { propyard });
