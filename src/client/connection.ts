import { Gunzip } from 'fflate';
import { InputError } from '../core/errors.ts';
import { unpackWithin } from '../core/inflate.ts';
import { LIMITS } from '../core/limits.ts';
import { type OpenWorldOptions, openSavedWorld } from '../engine/open-world.ts';
import { Guest } from '../net/guest/guest.ts';
import type { NetStats } from '../net/guest/net-stats.ts';
import { readWelcome } from '../net/guest/read-welcome.ts';
import { type ChatLine, Down, type Member, PROTOCOL, type RoomRules, type Welcome } from '../net/protocol.ts';
import { DEFAULT_ROOM, type FileSource, ROOMS_PATH, type RoomList } from '../net/routes.ts';
import type { Simulation } from '../sim/simulation.ts';
import type { Lag } from './delay-line.ts';
import { type Download, RemoteFiles } from './remote-files.ts';
import { JoinError, RoomSocket } from './socket.ts';

export interface ConnectOptions {
  /** The link's `room`, or else `main`. One that does not exist is made. */
  room?: string;
  nick?: string;
  /** A secret of 16 characters or more. Whoever comes back with the same one has the same props. Random by default. */
  key?: string;
  password?: string;
  adminToken?: string;
  /** Makes the connection worse, for tests. */
  lag?: Lag;
}

export interface EnterOptions extends Pick<OpenWorldOptions, 'runJob' | 'onProgress'> {
  onDownload?(download: Readonly<Download>): void;
}

/** A room's world, with this client's player in it. */
export interface RoomGame {
  /** For views and HUDs, as any other. Call its `step` once a tick with this player's command, then `flush`. */
  readonly simulation: Simulation;
  readonly player: number;
  readonly stats: Readonly<NetStats>;
  readonly members: readonly Member[];
  readonly rules: Readonly<RoomRules>;
  /** Sends the commands of the ticks since the last call. `alpha` is that of the frame now drawn, which shots are judged by. */
  flush(alpha?: number): void;
  dispose(): void;
}

export type ConnectionStatus = 'connected' | 'reconnecting' | 'closed';

export function serverOf(link: string | URL): URL {
  const text = String(link).trim().replace(/^ws/i, 'http');
  let url: URL | undefined;
  try {
    url = new URL(/^[a-z]+:\/\//i.test(text) ? text : `http://${text}`);
  } catch {}
  if (!url || !/^https?:$/.test(url.protocol)) throw new InputError(`${JSON.stringify(link)} is not a server's link.`);
  return url;
}

const folderOf = (url: URL) => new URL(url.pathname.replace(/\/[^/]*\.html$|\/?$/, '/'), url.origin);

/** `getRandomValues` is there on plain http too. */
export function createKey(): string {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((word) => word.toString(16).padStart(8, '0')).join('');
}

export async function listRooms(link: string | URL): Promise<RoomList> {
  const server = folderOf(serverOf(link));
  const response = await fetch(new URL(ROOMS_PATH, server)).catch(() => undefined);
  if (!response?.ok)
    throw new JoinError(`No Propyard server with rooms answered at ${server.href}`, response?.status ?? 0);
  return response.json() as Promise<RoomList>;
}

/** A place in a room. It outlasts lost connections, restarts of the server and changes of world. */
export class Connection {
  readonly room: string;
  status: ConnectionStatus = 'connected';
  /** Why it is closed, in words for the player. */
  reason = '';
  onStatus?: (status: ConnectionStatus) => void;
  onChat?: (line: ChatLine) => void;
  /** The game that `enter` gave has ended, and the room has another: call `enter` again. */
  onNewWorld?: () => void;
  readonly #server: URL;
  readonly #socket: RoomSocket;
  readonly #files = new Map<string, RemoteFiles>();
  #welcome: (Welcome & FileSource) | undefined;
  #guest: Guest | undefined;
  /** Wakes `enter`, when there is a new welcome or the connection has closed. */
  #wake = () => {};

  /** Rejects with a `JoinError`. */
  static async open(link: string | URL, options: ConnectOptions = {}): Promise<Connection> {
    const connection = new Connection(serverOf(link), options);
    await connection.#socket.join();
    return connection;
  }

  private constructor(link: URL, { room, nick = '', key = createKey(), password, adminToken, lag }: ConnectOptions) {
    this.room = (room || link.searchParams.get('room') || DEFAULT_ROOM).trim().toLowerCase();
    this.#server = folderOf(link);
    const request = { protocol: PROTOCOL, room: this.room, key, nick: nick.slice(0, 100), password, adminToken };
    const listener = {
      onMessage: (bytes: Uint8Array) => this.#receive(bytes),
      onDrop: () => this.#setStatus('reconnecting'),
      onBack: (isSameSeat: boolean) => {
        if (isSameSeat) this.#guest?.resume();
        this.#setStatus('connected');
      },
      onEnd: (reason: string) => this.#end(reason),
    };
    this.#socket = new RoomSocket(this.#server, request, listener, lag);
  }

  /** Loads the room's world, and puts this client's player in it. */
  async enter(options: EnterOptions = {}): Promise<RoomGame> {
    for (;;) {
      if (this.status === 'closed') throw new JoinError(this.reason, 0);
      const changed = new Promise<undefined>((resolve) => (this.#wake = () => resolve(undefined)));
      const welcome = this.#welcome;
      const game = await (welcome ? this.#enter(welcome, changed, options) : changed);
      if (game) return game;
    }
  }

  chat(text: string): void {
    this.#guest?.chat(text);
  }

  leave(): Promise<void> {
    return this.#end('You left the room.');
  }

  /** Undefined if the welcome is out of date by the time that its world is loaded. */
  async #enter(
    welcome: Welcome & FileSource,
    changed: Promise<undefined>,
    options: EnterOptions,
  ): Promise<RoomGame | undefined> {
    const base = welcome.filesAt ?? this.#server.href;
    const files = this.#files.get(base) ?? new RemoteFiles(new URL(base));
    this.#files.set(base, files);
    files.onDownload = options.onDownload;
    const known = new Map(welcome.world.files.map((file) => [file.name, files.source(file.name, file)]));
    let later = async (_path: string) => known.get('');
    const mounts = welcome.sharesMounts ? [files.system()] : [];
    const open = async (path: string) => known.get(path) ?? later(path);
    const world = await openSavedWorld(welcome.world, open, this.room, { ...options, mounts });
    later = files.system(this.room).open;

    const guest = new Guest(world, welcome, (bytes) => this.#guest === guest && this.#socket.send(bytes));
    guest.mirror.onChat = (line) => this.onChat?.(line);
    if (this.#welcome === welcome) {
      this.#guest = guest;
      guest.resume();
    }
    const player = await Promise.race([changed, guest.entered]);
    if (player === undefined) return void world.dispose();
    this.#socket.expectsMessages = true;
    return {
      ...{ simulation: guest.simulation, player, stats: guest.stats },
      get members() {
        return guest.mirror.tree.members;
      },
      get rules() {
        return guest.mirror.tree.room;
      },
      flush(alpha = 1) {
        guest.alpha = alpha;
        guest.flush();
      },
      dispose: () => {
        if (this.#guest === guest) this.#guest = undefined;
        world.dispose();
      },
    };
  }

  #receive(bytes: Uint8Array): void {
    const fail = (error: unknown) =>
      this.#end(`A message from the server could not be read. ${(error as Error).message}`);
    try {
      if (bytes[0] === Down.snapshot) return void this.#guest?.receive(bytes)?.catch(fail);
      // One that is too long is cut short here, and so is refused as any other that is damaged.
      const text = unpackWithin(Gunzip, bytes.subarray(1), LIMITS.saveBytes);
      this.#welcome = readWelcome(text ?? new Uint8Array(0)) as Welcome & FileSource;
    } catch (error) {
      return void fail(error);
    }
    const wasPlaying = this.#socket.expectsMessages;
    this.#guest = undefined;
    this.#socket.expectsMessages = false;
    this.#wake();
    if (wasPlaying) this.onNewWorld?.();
  }

  #setStatus(status: ConnectionStatus): void {
    this.status = status;
    this.onStatus?.(status);
  }

  async #end(reason: string): Promise<void> {
    if (this.status === 'closed') return;
    this.reason = reason;
    this.#guest = undefined;
    this.#setStatus('closed');
    this.#wake();
    await this.#socket.leave();
  }
}
