import { matchMaker } from '@colyseus/core';
import * as z from 'zod';
import { Allowance } from '../../net/host/allowance.ts';
import type { Visitor } from '../../net/host/seat.ts';
import { PROTOCOL } from '../../net/protocol.ts';
import { NEEDS_PASSWORD, ROOM_KIND, ROOM_NAME, type RoomList } from '../../net/routes.ts';
import type { Hosting } from './hosting.ts';
import { digest, isSecret } from './secrets.ts';

/** Rooms that may lie on disk, since any player can start one. */
const MOST_SAVED_ROOMS = 256;

const short = z.string().max(256);
const joinSchema = z.object({
  protocol: z.number(),
  room: short,
  key: short.min(16),
  nick: short,
  password: short.optional(),
  adminToken: short.optional(),
});

/** A refusal, with its HTTP status. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

const seconds = () => performance.now() / 1000;

/** Lets players into rooms, through Colyseus's matchmaker. */
export class Matchmaking {
  readonly #hosting: Hosting;
  readonly #joins = new Allowance(300, 30);
  readonly #wrongGuesses = new Allowance(30, 1);
  /** Rooms are made one at a time, so that a crowd cannot make more than the limit. */
  #making: Promise<unknown> = Promise.resolve();

  constructor(hosting: Hosting) {
    this.#hosting = hosting;
  }

  async list(): Promise<RoomList> {
    const { settings, options, store } = this.#hosting;
    const open = (await matchMaker.query({ name: ROOM_KIND })).map(({ roomId, clients, maxClients, metadata }) => ({
      name: roomId,
      world: String(metadata?.world ?? ''),
      players: clients,
      maxPlayers: maxClients,
    }));
    const saved = ((await store?.names()) ?? []).filter((name) => !open.some((room) => room.name === name));
    const resting = saved.map((name) => ({ name, world: '', players: 0, maxPlayers: settings.maxPlayers }));
    const rooms = [...open, ...resting].sort((a, b) => b.players - a.players || (a.name < b.name ? -1 : 1));
    return { needsPassword: Boolean(options.password), link: this.#hosting.link, rooms };
  }

  /** Opens the room here or in another process, unless it is open. */
  ensure(room: string, isHere = false): Promise<void> {
    const make = async () => {
      const { settings, store } = this.#hosting;
      const open = await matchMaker.query({ name: ROOM_KIND });
      if (open.some(({ roomId }) => roomId === room)) return;
      const saved = (await store?.names()) ?? [];
      if (open.length >= settings.maxRooms || (saved.length >= MOST_SAVED_ROOMS && !saved.includes(room)))
        throw new Refusal(503, 'This server has as many rooms as it allows. Join one of them.');
      await (isHere ? matchMaker.handleCreateRoom(ROOM_KIND, { room }) : matchMaker.createRoom(ROOM_KIND, { room }));
    };
    const made = this.#making.then(make);
    this.#making = made.catch(() => {});
    return made;
  }

  async join(body: unknown): Promise<unknown> {
    this.#checkRate();
    const { data } = joinSchema.safeParse(body);
    if (!data) throw new Refusal(400, 'That is not a request to join.');
    if (data.protocol !== PROTOCOL)
      throw new Refusal(409, 'The server runs another version of Propyard. Reload the page.');
    const room = data.room.trim().toLowerCase();
    if (!ROOM_NAME.test(room))
      throw new Refusal(400, "A room's name is up to 32 letters, digits, hyphens and underscores.");
    // Only its hash goes to other processes and to disk.
    const visitor: Visitor = {
      key: digest(data.key).toString('base64url'),
      nick: data.nick,
      isAdmin: this.#check(data),
    };
    const enter = async () => {
      await this.ensure(room);
      return matchMaker.joinById(room, visitor);
    };
    // The first try finds out if the room's process has died, and clears its rooms.
    return enter()
      .catch((error) => (error instanceof Refusal ? Promise.reject(error) : enter()))
      .catch((error) => {
        throw /locked|full/.test(error.message) ? new Refusal(503, 'The room is full.') : error;
      });
  }

  async reconnect(room: string, body: unknown): Promise<unknown> {
    this.#checkRate();
    const { data } = z.object({ reconnectionToken: z.string().regex(/^[\w-]{1,64}$/) }).safeParse(body);
    return matchMaker.reconnect(ROOM_NAME.test(room) ? room : '', data).catch(() => {
      throw new Refusal(410, 'That place is no longer kept.');
    });
  }

  #checkRate(): void {
    if (!this.#joins.take(seconds())) throw new Refusal(429, 'Too many are joining at once. Try again in a moment.');
  }

  /** Gives whether they are an admin, who needs no password. */
  #check({ password, adminToken }: z.output<typeof joinSchema>): boolean {
    const { options, isAdminToken } = this.#hosting;
    if (adminToken !== undefined && isAdminToken(adminToken)) return true;
    if (!options.password) return false;
    if (!password) throw new Refusal(NEEDS_PASSWORD, 'This server needs a password.');
    // Taken before the guess is looked at, or a right one would still stand out among the refusals.
    if (!this.#wrongGuesses.take(seconds())) throw new Refusal(429, 'Too many wrong passwords. Try again in a moment.');
    if (!isSecret(password, options.password)) throw new Refusal(NEEDS_PASSWORD, 'That is not the password.');
    this.#wrongGuesses.take(seconds(), -1);
    return false;
  }
}
