import { type Client, CloseCode, matchMaker, Room } from '@colyseus/core';
import type { WebSocket } from 'ws';
import { InputError } from '../../core/errors.ts';
import type { Link, Seat, Visitor } from '../../net/host/seat.ts';
import { plainText } from '../../net/protocol.ts';
import { DEFAULT_ROOM, MESSAGE, PUT_OUT, type RoomListing } from '../../net/routes.ts';
import type { World } from '../../world/world.ts';
import type { Hosting } from './hosting.ts';
import { type RoomGame, startGame } from './room-game.ts';
import { Ticker } from './ticker.ts';

/** An honest client sends one a frame, and a burst after a stall. */
const MESSAGES_PER_SECOND = 400;
/** A socket with this much unsent is cut off. A welcome may be nearly as large. */
const MOST_UNSENT_BYTES = 64 * 1024 * 1024;
/** A room that nobody is in is closed after this many seconds, and opens again from its save. */
const EMPTY_SECONDS = 60;
const BAN_MINUTES = 10;

function adviseFresh(error: unknown): never {
  if (!(error instanceof InputError)) throw error;
  throw new InputError(
    `${error.problem} To start the room anew, move its save away or, for the first room, add --fresh.`,
    error,
  );
}

/** A world, its players and its autosave, as a Colyseus room. */
export class WorldRoom extends Room<{ metadata: Pick<RoomListing, 'world'> }> {
  static hosting: Hosting;
  override maxMessagesPerSecond = MESSAGES_PER_SECOND;
  override autoDispose = false;
  readonly ticker = new Ticker(() => this.#tick());
  /** Settles when the world is open. */
  opened!: Promise<void>;
  game: RoomGame | undefined;
  /** Why the last autosave failed, if it did. */
  saveProblem: string | undefined;
  readonly #hosting = WorldRoom.hosting;
  readonly #seats = new Map<string, Seat>();
  readonly #banned = new Set<string>();
  #saving: Promise<unknown> = Promise.resolve();
  #savedTick = -1;
  #emptySince = Date.now();
  #isChanging = false;
  /** What an admin has changed it to. */
  #worldName: string | undefined;
  #closing: Promise<void> | undefined;

  override onCreate({ room }: { room: string }): void {
    const { settings, rooms } = this.#hosting;
    this.roomId = room;
    this.maxClients = settings.maxPlayers;
    this.seatReservationTimeout = 60;
    this.onMessageBytes(MESSAGE, (client, bytes: Uint8Array) => {
      const seat = this.#seats.get(client.sessionId);
      if (seat) this.game?.host.receive(seat, bytes);
    });
    rooms.add(this);
    // Not awaited: another process that asked for this room waits only two seconds for it.
    this.opened = this.#open();
    this.opened.catch((error) => this.#hosting.isStarting || this.#fail('It could not be opened', error));
    this.clock.setInterval(() => this.#tend(), settings.autosaveSeconds * 1000);
  }

  override async onJoin(client: Client, visitor: Visitor): Promise<void> {
    await this.opened.catch(() => {
      throw new Error('The room could not be opened. Its host can see why in the log.');
    });
    if (this.#banned.has(visitor.key) && !visitor.isAdmin)
      throw new Error('You were put out of this room. Try again later.');
    this.#seats.set(client.sessionId, this.game!.host.admit({ ...visitor }, this.#linkTo(client)));
    this.#log(`${plainText(visitor.nick, 32) || 'Someone'} is joining.`);
    this.#pace();
  }

  override onDrop(client: Client, code?: number): void {
    const seat = this.#seats.get(client.sessionId);
    if (!seat || !this.game?.host.seats.has(seat) || code === CloseCode.WITH_ERROR || this.#closing) return;
    this.game.host.drop(seat);
    this.#pace();
    this.allowReconnection(client, this.#hosting.settings.graceSeconds).catch(() => {});
  }

  override onReconnect(client: Client): void {
    const seat = this.#seats.get(client.sessionId);
    if (seat && this.game?.host.seats.has(seat)) this.game.host.restore(seat, this.#linkTo(client));
    else client.leave(PUT_OUT, 'You have joined from somewhere else.');
    this.#pace();
  }

  override onLeave(client: Client): void {
    const seat = this.#seats.get(client.sessionId);
    this.#seats.delete(client.sessionId);
    if (!seat || this.#closing) return;
    this.game?.host.leave(seat);
    this.#log(`${seat.visitor.nick} left.`);
    this.#pace();
  }

  override onBeforeShutdown(): void {
    this.close();
  }

  async relist(): Promise<void> {
    // biome-ignore lint/complexity/useLiteralKeys: Colyseus keeps the listing private, and has no call for this.
    await matchMaker.driver.persist(this['_listing'], true);
  }

  /** Saves with everyone still in it, so that they are as they were after a restart. */
  close(saves = true): Promise<void> {
    const close = async () => {
      await this.opened.catch(() => {});
      this.ticker.stop();
      await (saves ? this.save() : this.#saving).catch(() => {});
      if (this.saveProblem) this.#log('It is closing unsaved, and will open again from its last save.');
      await this.game?.close();
      this.game = undefined;
      this.#hosting.rooms.delete(this);
      this.disconnect(CloseCode.SERVER_SHUTDOWN).catch(() => {});
    };
    this.#closing ??= close();
    return this.#closing;
  }

  /** One at a time. A failure is logged once, and the save that was there stays. */
  save(): Promise<void> {
    const save = async () => {
      const { store } = this.#hosting;
      const host = this.game?.host;
      if (!store || !host) return;
      const { tick } = host.referee.sim.state;
      try {
        await store.save(this.roomId, host.referee.sim, host.known);
        if (this.saveProblem) this.#log('Saving works again.');
        this.saveProblem = undefined;
        this.#savedTick = tick;
      } catch (error) {
        const { message } = error as Error;
        if (message !== this.saveProblem) this.#log(`It could not be saved, and its last save stands: ${message}`);
        this.saveProblem = message;
        throw error;
      }
    };
    const saved = this.#saving.then(save);
    this.#saving = saved.catch(() => {});
    return saved;
  }

  async #open(): Promise<void> {
    const { store, worlds, settings, options } = this.#hosting;
    const name = this.roomId;
    const isSaved = store && (await store.has(name));
    const world = await (isSaved ? worlds.resume(store.fileOf(name)).catch(adviseFresh) : worlds.start());
    const { host } = await this.#play(world, name === DEFAULT_ROOM ? options.record : undefined);
    if (isSaved) this.#log(`It goes on from ${store.fileOf(name)}.`);
    const { state } = host.referee.sim;
    for (const [key, id] of isSaved ? await store.known(name) : [])
      if (id < state.nextPlayerId) host.known.set(key, id);
    const keys = new Map([...host.known].map(([key, id]) => [id, key]));
    for (const { id, nick } of state.players.filter(({ isBot }) => !isBot)) {
      const key = keys.get(id);
      const seat = key === undefined ? undefined : host.admit({ key, nick, isAdmin: false });
      if (!seat) host.referee.perform({ do: 'leave', player: id });
      else this.clock.setTimeout(() => this.game?.host === host && host.leave(seat), settings.graceSeconds * 1000);
    }
    this.#savedTick = state.tick;
  }

  async #play(world: World, record?: string): Promise<RoomGame> {
    const { settings, files, source, store, isAdminToken } = this.#hosting;
    try {
      this.game = await startGame(world, {
        ...{ settings, files, source, record, isAdminToken },
        save: store && (() => this.save()),
        changeWorld: (name) => this.#changeWorld(name),
        reseed: (seed) => void this.#changeWorld(this.#worldName, seed).catch((error) => this.#log(error.message)),
        onKick: ({ key }) => {
          this.#banned.add(key);
          this.clock.setTimeout(() => this.#banned.delete(key), BAN_MINUTES * 60_000);
        },
        onStall: ({ nick }, isStalled) =>
          this.#log(
            isStalled ? `${nick} has stopped answering, and is sent nothing for now.` : `${nick} answers again.`,
          ),
        onRecordingFailed: ({ message }) =>
          this.#log(`Its recording ends here, and plays up to this point: ${message}`),
        onFault: (error) => this.#log(`A fault: ${(error as Error).stack}`),
      });
    } catch (error) {
      world.dispose();
      throw error;
    }
    this.setMetadata({ world: world.name }).catch(() => {});
    return this.game;
  }

  async #changeWorld(name: string | undefined, seed?: number): Promise<void> {
    if (this.#isChanging) throw new InputError('The world is already being changed.');
    this.#isChanging = true;
    try {
      const { worlds, store } = this.#hosting;
      const world = await worlds.start(name, seed);
      this.#worldName = name;
      await this.save().catch(() => {});
      if (this.#closing) return world.dispose();
      const old = this.game!;
      const { host } = await this.#play(world);
      for (const [session, { visitor, link }] of this.#seats) this.#seats.set(session, host.admit(visitor, link));
      this.#pace();
      this.#saving = this.#saving
        .then(() => (seed === undefined ? store?.putAside(this.roomId) : undefined))
        .then(
          (aside) => this.#log(`Its world is now ${world.name}.${aside ? ` The one before is kept in ${aside}.` : ''}`),
          (error) => this.#log(error.message),
        );
      await old.close();
      await this.save().catch(() => {});
    } finally {
      this.#isChanging = false;
    }
  }

  #tick(): void {
    try {
      this.game?.host.tick();
    } catch (error) {
      this.#fail('It stopped, and will open again from its last save', error);
    }
  }

  /** Time passes only while someone is there. */
  #pace(): void {
    const host = this.game?.host;
    if (!host || this.#closing) return;
    this.#emptySince = Date.now();
    if ([...host.seats].some(({ link }) => link)) {
      this.ticker.start(host.referee.sim.world.tick);
    } else {
      this.ticker.stop();
      this.save().catch(() => {});
    }
  }

  #tend(): void {
    const host = this.game?.host;
    if (!host || this.#closing) return;
    const isIdle = host.seats.size === 0 && Date.now() - this.#emptySince > EMPTY_SECONDS * 1000;
    if (isIdle && this.roomId !== DEFAULT_ROOM && !this.saveProblem) this.close();
    else if (host.referee.sim.state.tick !== this.#savedTick) this.save().catch(() => {});
  }

  #linkTo(client: Client): Link {
    const socket = client.ref as WebSocket;
    return {
      send(bytes) {
        if (socket.bufferedAmount > MOST_UNSENT_BYTES) socket.terminate();
        else client.sendBytes(MESSAGE, bytes);
      },
      close: (reason) => {
        this.#log(`A player was put out: ${reason}`);
        client.leave(PUT_OUT, reason.slice(0, 120));
      },
    };
  }

  #fail(what: string, error: unknown): void {
    this.#log(`${what}: ${error instanceof InputError ? error.message : (error as Error).stack}`);
    this.ticker.stop();
    // After a turn, since a room cannot close while it is being made.
    setTimeout(() => this.close(false).catch(() => {}), 100);
  }

  #log(text: string): void {
    this.#hosting.options.onLog?.(`Room ${this.roomId}: ${text}`);
  }
}
