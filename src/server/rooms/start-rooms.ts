import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LocalDriver, LocalPresence, matchMaker } from '@colyseus/core';
import { setLogger } from '@colyseus/core/Logger';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { WebSocket } from 'ws';
import { memoryFiles } from '../../core/files.ts';
import { NET_LIMITS } from '../../net/protocol.ts';
import { DEFAULT_ROOM, ROOM_KIND } from '../../net/routes.ts';
import { diskPathOf } from '../disk.ts';
import { type FileServer, startFileServer } from '../file-server.ts';
import { describeGame } from '../games/load-game.ts';
import { isOwnHost, sharedUrl } from '../hosts.ts';
import { DEFAULT_HOST } from '../listen.ts';
import type { Hosting } from './hosting.ts';
import { Matchmaking } from './matchmaking.ts';
import { type HostWorldOptions, settingsOf, webAddress } from './options.ts';
import { Origins } from './origins.ts';
import type { SharedRooms } from './redis.ts';
import { RoomStore } from './room-store.ts';
import { RoomWorlds } from './room-worlds.ts';
import { createRoutes } from './routes.ts';
import { isSecret } from './secrets.ts';
import { SharedFiles } from './shared-files.ts';
import { WorldRoom } from './world-room.ts';

export interface RoomServer {
  /** Where a browser on this machine finds the app. */
  readonly url: string;
  /** The address to give to friends. */
  readonly link: string;
  readonly adminToken: string;
  /** The files on disk that the first room was made from. */
  readonly files: readonly string[];
  /** Saves every room first. Gives false if one could not be saved. */
  close(): Promise<boolean>;
}

/** Milliseconds that Colyseus is given to tidy up, which it cannot do while Redis is away. */
const TIDYING_TIME = 3000;

let isHosting = false;

async function prepare(
  pathOrName: string | undefined,
  options: HostWorldOptions,
  adminToken: string,
): Promise<Hosting> {
  const settings = settingsOf(options);
  const worlds = await RoomWorlds.open(pathOrName, options);
  const store = settings.saves === false ? undefined : new RoomStore(join(settings.saves, worlds.label));
  return {
    ...{ options, settings, worlds, store },
    files: new SharedFiles(settings.fileBytesPerSecond),
    source: { sharesMounts: worlds.mounts !== undefined },
    rooms: new Set(),
    isAdminToken: (token) => isSecret(token, adminToken),
  };
}

async function shareRooms(hosting: Hosting, address: string): Promise<SharedRooms> {
  const { connectRedis } = await import('./redis.ts');
  return connectRedis(address, (problem) => {
    if (Boolean(problem) !== Boolean(hosting.redisProblem))
      hosting.options.onLog?.(
        problem ? `Redis is lost (${problem}). Games go on, but nobody can join.` : 'Redis is back.',
      );
    // Redis may have come back empty.
    if (!problem) for (const room of hosting.rooms) room.relist().catch(() => {});
    hosting.redisProblem = problem;
  });
}

export async function startRooms(pathOrName: string | undefined, options: HostWorldOptions): Promise<RoomServer> {
  if (isHosting) throw new Error('This process is already hosting a world. Close that server first.');
  const { host = DEFAULT_HOST, onLog = () => {} } = options;
  const publicUrl = options.publicUrl === undefined ? undefined : webAddress(options.publicUrl);
  const origins = new Origins(options);
  const adminToken = options.adminToken?.trim() || randomBytes(12).toString('base64url');
  let hosting: Hosting | undefined;
  let server: FileServer | undefined;
  let transport: WebSocketTransport | undefined;
  let shared: SharedRooms | undefined;
  let closing: Promise<boolean> | undefined;

  async function close(): Promise<boolean> {
    const rooms = [...(hosting?.rooms ?? [])];
    await Promise.allSettled(rooms.map((room) => room.close()));
    const tidied = transport && matchMaker.gracefullyShutdown().catch(() => {});
    await Promise.race([tidied, sleep(TIDYING_TIME, undefined, { ref: false })]);
    transport?.shutdown();
    if (transport && !shared) matchMaker.presence.shutdown();
    matchMaker.stats.clearAutoPersistInterval();
    shared?.close();
    await server?.close();
    isHosting = false;
    return rooms.every(({ saveProblem }) => saveProblem === undefined);
  }

  isHosting = true;
  try {
    hosting = await prepare(pathOrName, options, adminToken);
    shared = options.redis === undefined ? undefined : await shareRooms(hosting, options.redis);
    const matchmaking = new Matchmaking(hosting);
    const manifest = {
      world: '',
      files: [],
      hasMounts: false,
      multiplayer: true,
      game: describeGame(hosting.worlds.game),
    };
    const route = createRoutes(hosting, matchmaking, origins);
    const nothing = memoryFiles({});
    server = await startFileServer(
      { manifest, files: nothing, mounts: nothing, game: hosting.worlds.game?.code },
      options,
      {
        publicHost: publicUrl?.hostname,
        route,
      },
    );
    const link = publicUrl?.href ?? sharedUrl(server.url, host);
    if (link !== server.url) hosting.link = link;
    if (shared) hosting.source.filesAt = link;

    // Colyseus looks for this global, which Node has only from version 22.
    globalThis.WebSocket ??= WebSocket as unknown as typeof globalThis.WebSocket;
    // Its errors are mostly clients' doing, and come with stack traces.
    const firstLine = (text: unknown) => onLog(`Colyseus: ${String(text).trim().split('\n')[0].slice(0, 200)}`);
    setLogger({ debug() {}, info() {}, trace() {}, warn: firstLine, error: firstLine });
    const publicAddress = shared && link.replace(/^https?:\/\/|\/$/g, '');
    await matchMaker.setup(shared?.presence ?? new LocalPresence(), shared?.driver ?? new LocalDriver(), publicAddress);
    WorldRoom.hosting = hosting;
    matchMaker.defineRoomType(ROOM_KIND, WorldRoom);
    transport = new WebSocketTransport({
      noServer: true,
      maxPayload: NET_LIMITS.messageBytes + 16,
      // A page that is building a large world answers late.
      pingMaxRetries: 6,
      async beforeUpgrade({ headers }) {
        const [named, origin] = [headers.get('host') ?? undefined, headers.get('origin') ?? undefined];
        const isAdmitted = isOwnHost(named, host, publicUrl?.hostname) && (await origins.admits(origin, named));
        return isAdmitted ? undefined : new Response('That host or origin is not allowed.', { status: 403 });
      },
    }).attachToServer(server.http);
    await matchMaker.accept();

    if (await hosting.store?.prepare(shared !== undefined))
      onLog('A save was cut short when a server last stopped. The one before it stands.');
    const aside = options.fresh && (await hosting.store?.putAside(DEFAULT_ROOM));
    if (aside) onLog(`The last autosave is kept in ${aside}.`);
    hosting.isStarting = true;
    await matchmaking.ensure(DEFAULT_ROOM, true);
    // Where another process has the first room, the world is still checked.
    if (hosting.rooms.size === 0) (await hosting.worlds.start()).dispose();
    await Promise.all([...hosting.rooms].map(({ opened }) => opened));
    hosting.isStarting = false;
    const used = await Promise.all(
      [...hosting.rooms].map(({ game }) => game?.host.referee.sim.world.usedFiles() ?? []),
    );
    const files = [
      ...(hosting.worlds.game?.inputs ?? []),
      ...used.flat().flatMap(({ source }) => diskPathOf(source) ?? []),
    ];
    return { url: server.url, link, adminToken, files, close: () => (closing ??= close()) };
  } catch (error) {
    await close();
    throw error;
  }
}
