import { urlFiles } from 'propyard';
import { startApp } from 'propyard/app';
import game from './game.ts';
import level from './level.glb?url';

// "npm run dev" has a server beside the page. For a built page, set VITE_SERVER to the link of your own.
const server = import.meta.env.DEV ? new URL('server/', location.href).href : import.meta.env.VITE_SERVER;

const app = startApp(document.getElementById('app')!, {
  world: game,
  files: urlFiles({ 'level.glb': level }),
  // If the server does not answer, the world above is played here, against bots.
  join: server ? { url: server, isOptional: true } : undefined,
});

// For the browser's console.
Object.assign(window, { propyard: app });
