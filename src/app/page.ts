// The page that `propyard play` and `propyard shot` serve.
import { fetchServedWorld } from './loading/served-world.ts';
import { startApp } from './start-app.tsx';

const query = new URLSearchParams(location.search);

const propyard = startApp(document.getElementById('app')!, {
  load: () => fetchServedWorld(location.href),
  manual: query.has('manual'),
  hud: query.get('hud') !== '0',
  onOpen(world) {
    document.title = `${world.name} · Propyard`;
  },
});

Object.assign(window, { propyard });
