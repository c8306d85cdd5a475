import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { normalizePath } from '../../core/files.ts';
import { FILES_PATH, ROOM_FILES_PATH, ROOM_KIND, ROOMS_PATH, SHARED_PATH } from '../../net/routes.ts';
import type { Extension } from '../file-server.ts';
import { sendJson, sendText } from '../send.ts';
import type { Hosting } from './hosting.ts';
import { type Matchmaking, Refusal } from './matchmaking.ts';
import { healthOf, metricsOf } from './metrics.ts';
import type { Origins } from './origins.ts';

const MOST_BODY_BYTES = 4096;
const MATCHMAKE = 'matchmake/';
const FOR_PAGES = [MATCHMAKE, ROOMS_PATH, FILES_PATH, SHARED_PATH, ROOM_FILES_PATH];

function sendStatus(response: ServerResponse, status: number, value: unknown): void {
  sendText(response, status, JSON.stringify(value), 'application/json');
}

async function readBody(request: IncomingMessage): Promise<unknown> {
  if (!(Number(request.headers['content-length']) <= MOST_BODY_BYTES))
    throw new Refusal(413, `A request to join states its length, which is at most ${MOST_BODY_BYTES} bytes.`);
  return json(request).catch(() => undefined);
}

/** The routes that a server with rooms has besides the app's. */
export function createRoutes(hosting: Hosting, matchmaking: Matchmaking, origins: Origins): Extension['route'] {
  const { files, worlds, rooms } = hosting;

  async function matchmake(request: IncomingMessage, [method, name]: string[]): Promise<unknown> {
    if (request.method !== 'POST') throw new Refusal(405, 'Only POST is allowed here.');
    const body = await readBody(request);
    if (hosting.redisProblem) throw new Refusal(503, 'The server cannot reach its list of rooms. Try again soon.');
    await origins.vouchFor(request.headers.origin);
    if (method === 'reconnect') return matchmaking.reconnect(name, body);
    if (method === 'joinOrCreate' && name === ROOM_KIND) return matchmaking.join(body);
    throw new Refusal(404, 'There is no such way to join.');
  }

  async function mounted(path: string): Promise<unknown> {
    if (path.endsWith('/')) return (await worlds.mounts?.list(path)) ?? [];
    const source = await worlds.mounts?.open(path);
    return source ? files.describe(normalizePath(path), source) : null;
  }

  /** For a model that an admin has brought in since the client was welcomed. */
  async function roomFile([name, ...parts]: string[]): Promise<unknown> {
    const world = [...rooms].find(({ roomId }) => roomId === name)?.game?.host.referee.sim.world;
    const file = (await world?.usedFiles())?.find(
      (used) => normalizePath(used.name) === normalizePath(parts.join('/')),
    );
    if (file) files.offer(file);
    return file ? { hash: file.hash, size: file.size } : null;
  }

  async function answerPage(request: IncomingMessage, response: ServerResponse, path: string): Promise<void> {
    const { origin, host } = request.headers;
    if (!(await origins.admits(origin, host)))
      throw new Refusal(
        403,
        "Pages of that origin may not join. The server's host can allow them with --allow-origin.",
      );
    response.setHeader('Vary', 'Origin, Accept-Encoding');
    if (origin !== undefined) {
      response.setHeader('Access-Control-Allow-Origin', origin);
      // Colyseus's client always asks with credentials. There are none to give.
      response.setHeader('Access-Control-Allow-Credentials', 'true');
      response.setHeader('Access-Control-Allow-Headers', 'Content-Type');
    }
    const rest = path.slice(path.indexOf('/') + 1);
    if (request.method === 'OPTIONS') response.writeHead(204, { 'Access-Control-Max-Age': 600 }).end();
    else if (path.startsWith(MATCHMAKE)) sendJson(response, await matchmake(request, rest.split('/')));
    else if (path.startsWith(FILES_PATH)) await files.send(request, response, rest);
    else if (path.startsWith(SHARED_PATH)) sendJson(response, await mounted(rest || '/'));
    else if (path.startsWith(ROOM_FILES_PATH)) sendJson(response, await roomFile(rest.split('/')));
    else if (hosting.redisProblem) throw new Refusal(503, 'The server cannot reach its list of rooms.');
    else sendJson(response, await matchmaking.list());
  }

  return async (request, response, path) => {
    if (path === 'health') {
      const health = healthOf(hosting);
      sendStatus(response, health.ok ? 200 : 503, health);
    } else if (path === 'metrics') {
      sendText(response, 200, metricsOf(hosting));
    } else if (FOR_PAGES.some((start) => (start.endsWith('/') ? path.startsWith(start) : path === start))) {
      await answerPage(request, response, path).catch((error) => {
        if (!(error instanceof Refusal)) throw error;
        if (error.status === 413) response.setHeader('Connection', 'close');
        sendStatus(response, error.status, { code: error.status, error: error.message });
      });
    } else {
      return false;
    }
    return true;
  };
}
