import { type Client, CloseCode, type Room } from '@colyseus/sdk';
import { InputError } from '../core/errors.ts';
import { type JoinRequest, MESSAGE, NEEDS_PASSWORD, PUT_OUT, ROOM_KIND } from '../net/routes.ts';
import { createClient } from './create-client.ts';
import { delayLine, type Lag } from './delay-line.ts';

/** Seconds for which a lost server is looked for, and of silence after which it counts as lost. */
const PATIENCE = 120;
const LONGEST_SILENCE = 15;

/** A server would not let us in, or could not be reached. */
export class JoinError extends InputError {
  /** The HTTP status, or 0 if there was no answer. */
  readonly status: number;

  constructor(problem: string, status: number) {
    super(problem);
    this.status = status;
  }

  get needsPassword(): boolean {
    return this.status === NEEDS_PASSWORD;
  }
}

export interface SocketListener {
  onMessage(bytes: Uint8Array): void;
  onDrop(): void;
  /** `isSameSeat` is false where the room had to be joined anew, and a welcome is coming. */
  onBack(isSameSeat: boolean): void;
  onEnd(reason: string): void;
}

function joinError(error: unknown, server: URL): JoinError {
  const { code, message } = error as { code?: unknown; message?: string };
  const isAnswer = typeof code === 'number' && code !== 404 && code !== 405 && code !== 502 && message;
  return isAnswer
    ? new JoinError(message, code)
    : new JoinError(`No Propyard server with rooms answered at ${server.href}`, 0);
}

/** A place in a Colyseus room, which is found again when the connection is lost. */
export class RoomSocket {
  readonly #server: URL;
  readonly #client: Client;
  readonly #request: JoinRequest;
  readonly #listener: SocketListener;
  readonly #lag: Lag;
  #room: Room | undefined;
  #up: (deliver: () => void) => void = () => {};
  #watch: ReturnType<typeof setInterval> | undefined;
  #isEnded = false;
  /** Whether the server should be sending all the time. */
  expectsMessages = false;

  constructor(server: URL, request: JoinRequest, listener: SocketListener, lag: Lag = { latency: 0, jitter: 0 }) {
    this.#server = server;
    this.#client = createClient(server);
    this.#request = request;
    this.#listener = listener;
    this.#lag = lag;
  }

  async join(): Promise<void> {
    try {
      this.#adopt(await this.#client.joinOrCreate(ROOM_KIND, this.#request));
    } catch (error) {
      throw joinError(error, this.#server);
    }
  }

  /** What is sent while the connection is down is lost. */
  send(bytes: Uint8Array): void {
    const room = this.#room;
    if (room) this.#up(() => room.connection.isOpen && room.sendBytes(MESSAGE, bytes));
  }

  async leave(): Promise<void> {
    const room = this.#room;
    this.#isEnded = true;
    this.#room = undefined;
    clearInterval(this.#watch);
    if (room?.connection.isOpen) await room.leave();
  }

  #adopt(room: Room): void {
    if (this.#isEnded) return void room.leave();
    const down = delayLine(this.#lag);
    let silence = 0;
    this.#room = room;
    this.#up = delayLine(this.#lag);
    // Its own retries cannot be called off, and give up on a server that has restarted.
    room.reconnection.enabled = false;
    room.onMessage(MESSAGE, (bytes: Uint8Array) => {
      silence = 0;
      down(() => this.#room === room && this.#listener.onMessage(bytes));
    });
    room.onLeave((code, reason) => this.#lose(room, code, reason));
    this.#watch = setInterval(() => {
      silence = this.expectsMessages ? silence + 1 : 0;
      if (silence > LONGEST_SILENCE) room.connection.close(CloseCode.MAY_TRY_RECONNECT);
    }, 1000);
  }

  #lose(room: Room, code: number, reason?: string): void {
    if (this.#room !== room) return;
    this.#room = undefined;
    clearInterval(this.#watch);
    if (code === PUT_OUT || code === CloseCode.WITH_ERROR)
      return void this.#listener.onEnd(reason || 'The server closed the connection.');
    this.#listener.onDrop();
    this.#comeBack(room.reconnectionToken);
  }

  async #comeBack(token: string): Promise<void> {
    const end = Date.now() + PATIENCE * 1000;
    for (let wait = 200; Date.now() < end; wait = Math.min(wait * 2, 3000)) {
      await new Promise((resolve) => setTimeout(resolve, wait));
      if (this.#isEnded) return;
      try {
        const room = await this.#client
          .reconnect(token)
          .catch((error) => (error.code === 410 ? undefined : Promise.reject(error)));
        if (room) this.#adopt(room);
        else await this.join();
        return void (this.#isEnded || this.#listener.onBack(room !== undefined));
      } catch (error) {
        if (error instanceof JoinError && (error.needsPassword || error.status === 409))
          return this.#listener.onEnd(error.message);
      }
    }
    this.#listener.onEnd('The server has gone.');
  }
}
