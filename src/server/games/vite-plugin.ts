import { resolve } from 'node:path';
import { hostWorld } from '../rooms/host-world.ts';
import type { HostWorldOptions } from '../rooms/options.ts';
import type { RoomServer } from '../rooms/start-rooms.ts';
import { FileWatcher } from '../watch-files.ts';

/** Where the page finds the server, on Vite's own address. */
const PATH = '/server/';

/** The little of Vite that is used, so that it need not be installed for its types. */
interface DevServer {
  config: { root: string; logger: Record<'info' | 'warn' | 'error', (text: string) => void> };
  ws: { send(message: { type: 'full-reload' } | { type: 'error'; err: { message: string; stack: string } }): void };
}

export interface GameServerPlugin {
  name: string;
  apply(config: unknown, environment: { command: string; mode: string }): boolean;
  config(): Promise<object>;
  configureServer(server: DevServer): Promise<void>;
  closeBundle(): Promise<void>;
}

async function freePort(): Promise<number> {
  const [{ createServer }, { listen }] = await Promise.all([import('node:http'), import('../listen.ts')]);
  const probe = createServer();
  const port = await listen(probe, '127.0.0.1', 0);
  await new Promise((done) => probe.close(done));
  return port;
}

/** A Vite plugin that hosts a game at `/server/` while Vite serves its page, and starts it again when its files change. */
export function gameServer(options: HostWorldOptions & { game: string }): GameServerPlugin {
  let port = 0;
  let running: Promise<RoomServer | undefined> = Promise.resolve(undefined);
  let watcher: FileWatcher | undefined;
  return {
    name: 'propyard',
    apply: (_config, { command, mode }) => command === 'serve' && mode !== 'test',
    async config() {
      port = await freePort();
      const rewrite = (path: string) => path.slice(PATH.length - 1);
      return {
        server: { proxy: { [PATH]: { target: `http://127.0.0.1:${port}`, ws: true, rewrite } } },
        // Bundling it ahead would part it from its worker. What it imports in the old module format still needs that.
        optimizeDeps: { exclude: ['propyard'], include: OLD_FORMAT.map((name) => `propyard > ${name}`) },
      };
    },
    async configureServer({ config: { root, logger }, ws }) {
      const game = resolve(root, options.game);
      const restart = (isFirst: boolean) => {
        running = running.then(async (old) => {
          await old?.close();
          try {
            const onWarning = (text: string) => logger.warn(`warning: ${text}`);
            const server = await hostWorld(undefined, {
              saves: false,
              cheats: true,
              ...options,
              game,
              port,
              onWarning,
              onLog: (text) => logger.info(text),
            });
            watcher?.watch(server.files);
            if (!isFirst) ws.send({ type: 'full-reload' });
            return server;
          } catch (error) {
            const { message } = error as Error;
            logger.error(message);
            ws.send({ type: 'error', err: { message, stack: '' } });
            return undefined;
          }
        });
        return running;
      };
      watcher = new FileWatcher(() => restart(false));
      watcher.watch([game]);
      await restart(true);
    },
    async closeBundle() {
      watcher?.close();
      await (await running)?.close();
    },
  };
}

const OLD_FORMAT = [
  'jpeg-js',
  '@colyseus/sdk',
  '@openpgp/seek-bzip',
  '@rgrove/parse-xml',
  'draco3dgltf/draco_decoder_gltf_nodejs.js',
  'yaml',
  'fast-png',
];
