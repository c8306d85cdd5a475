import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from '../core/errors.ts';
import type { ByteSource, FileSystem } from '../core/files.ts';
import { folderFiles } from './folder-files.ts';
import { isOwnHost, listensEverywhere, urlHost } from './hosts.ts';
import { DEFAULT_HOST, listen } from './listen.ts';
import { ABSENT_STATUS, MANIFEST_PATH, MOUNTS_PATH, STOCK_PATH, WORLD_PATH } from './manifest.ts';
import { sendFile, sendJson, sendPacked, sendText } from './send.ts';
import { GAME_PATH, type SiteManifest } from './site.ts';

/** The same place from src/server and from dist/server. */
export const APP_FOLDER = fileURLToPath(new URL('../../dist/web', import.meta.url));

const APP_TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.wasm': 'application/wasm',
};

export interface ServedFiles {
  manifest: SiteManifest;
  /** Asked only for the paths in the manifest. */
  files: FileSystem;
  mounts: FileSystem;
  /** The bundle that the manifest's `game` describes. */
  game?: string;
}

export interface Address {
  /** 127.0.0.1 by default. */
  host?: string;
  /** 0 takes any free port. By default 4700, or the next free one. */
  port?: number;
}

/** For a server that does more than give out files. */
export interface Extension {
  /** One more name that it goes by. */
  publicHost?: string;
  /** True if it has answered. `path` has no leading slash. */
  route(request: IncomingMessage, response: ServerResponse, path: string): Promise<boolean>;
}

export interface FileServer {
  /** Where a browser on this machine finds the app. */
  readonly url: string;
  /** For attaching a WebSocket server to the same port. */
  readonly http: Server;
  close(): Promise<void>;
}

/** The path that a request names, less its leading slash. Undefined if it is malformed, climbs or is hidden. */
function safePath(target: string): string | undefined {
  let path: string;
  try {
    path = decodeURIComponent(target.split('?')[0]);
  } catch {
    return undefined;
  }
  return path.startsWith('/') && !/[\\\0]|\/\s*\./.test(path) ? path.slice(1) : undefined;
}

export async function startFileServer(
  served: ServedFiles,
  { host = DEFAULT_HOST, port }: Address,
  extension?: Extension,
): Promise<FileServer> {
  const app = await folderFiles(APP_FOLDER).catch(() => {
    throw new InputError('The app has not been built. Run "npm run build".');
  });

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    response.setHeader('Cache-Control', 'no-store');
    response.setHeader('X-Content-Type-Options', 'nosniff');
    response.setHeader('Cross-Origin-Resource-Policy', 'same-origin');
    if (!isOwnHost(request.headers.host, host, extension?.publicHost))
      return sendText(
        response,
        403,
        `This server does not go by that name.${served.manifest.multiplayer ? ' Its host can add one with --public-url.' : ''}`,
      );
    const path = safePath(request.url ?? '');
    if (path !== undefined && (await extension?.route(request, response, path))) return;
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      response.setHeader('Allow', 'GET, HEAD');
      return sendText(response, 405, 'Only GET and HEAD are allowed.');
    }
    if (path === undefined) return sendText(response, 403, 'That path is not allowed.');

    const sendOptional = (source?: ByteSource) =>
      source ? sendFile(request, response, source) : void response.writeHead(ABSENT_STATUS).end();

    if (path === MANIFEST_PATH) return sendJson(response, served.manifest);
    if (path === GAME_PATH && served.game !== undefined) return sendText(response, 200, served.game, 'text/javascript');
    for (const [root, files] of Object.entries({ [MOUNTS_PATH]: served.mounts, [STOCK_PATH]: served.mounts.stock })) {
      if (!files || !path.startsWith(root)) continue;
      const mounted = path.slice(root.length);
      return path.endsWith('/')
        ? sendJson(response, await files.list(mounted))
        : sendOptional(await files.open(mounted));
    }
    const named = served.manifest.files.find((_, index) => path === WORLD_PATH + index);
    if (named !== undefined) return sendOptional(await served.files.open(named));

    const file = await app.open(path || 'index.html');
    if (!file) return sendText(response, 404, 'There is no such file.');
    // Their names hold a hash of their content.
    if (path.startsWith('assets/')) response.setHeader('Cache-Control', 'max-age=31536000, immutable');
    if (served.manifest.multiplayer && /\bgzip\b/.test(request.headers['accept-encoding'] ?? ''))
      return sendPacked(response, file, APP_TYPES[extname(file.name)]);
    return sendFile(request, response, file, APP_TYPES[extname(file.name)]);
  }

  const http = createServer((request, response) => {
    answer(request, response).catch((error) => {
      if (response.headersSent) response.destroy();
      else sendText(response, 500, error instanceof InputError ? error.problem : 'The file could not be read.');
    });
  });
  const boundPort = await listen(http, host, port);
  return {
    url: `http://${listensEverywhere(host) ? 'localhost' : urlHost(host)}:${boundPort}/`,
    http,
    close: () =>
      new Promise((resolve) => {
        http.close(() => resolve());
        http.closeAllConnections();
      }),
  };
}
