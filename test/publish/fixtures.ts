import { once } from 'node:events';
import { createReadStream, existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { onTestFinished } from 'vitest';

export const FLOOR = { kind: 'blocks', boxes: [{ min: [-20, -1, -20], max: [20, 0, 20] }] };

export const gameOf = (goal) => `
import { defineGame, type Game } from 'propyard';
import { PRIZE } from './prize.ts';

export default defineGame({
  name: 'count',
  world: { layers: [${JSON.stringify(FLOOR)}] },
  allow: { spawn: false },
  state: () => ({ score: 0 }),
  commands: { score: (game: Game<{ score: number }>) => String((game.state.score += PRIZE)) },
  hud: ({ state }) => ({ goal: '${goal} ' + state.score }),
});
`;

export const GAME_FILES = { 'game.ts': gameOf('Score'), 'prize.ts': 'export const PRIZE: number = 5;' };

/** A plain file host, with no ranges, that has the folder under a path. `framed.html` shows it as itch.io does. */
export async function hostFiles(folder) {
  const types = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm' };
  const server = createServer(({ url }, response) => {
    const path = url.split('?')[0];
    const frame = `<link rel="icon" href="data:,"><iframe src="${site}?manual" width="300" height="160"></iframe>`;
    const file = path.startsWith('/games/mine/') && join(folder, path.slice('/games/mine/'.length) || 'index.html');
    if (path === '/framed.html') response.writeHead(200, { 'Content-Type': 'text/html' }).end(frame);
    else if (!file || !existsSync(file)) response.writeHead(404).end();
    else createReadStream(file).pipe(response.writeHead(200, { 'Content-Type': types[extname(file)] ?? 'text/plain' }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const { port } = server.address();
  const site = `http://127.0.0.1:${port}/games/mine/`;
  return { site, origin: `http://127.0.0.1:${port}`, framed: `http://localhost:${port}/framed.html` };
}
