import { signal } from '@preact/signals';
import { Connection, type ConnectionStatus, serverOf } from '../../client/connection.ts';
import { type Download, JoinError, type Member } from '../../client/index.ts';
import { DEFAULT_ROOM } from '../../net/routes.ts';
import { splitStatements } from '../../sim/console/console.ts';
import { nickOf } from '../../sim/weapons/identity.ts';
import type { JoinOptions } from '../app-types.ts';
import { ChatLog } from '../chat-log.ts';
import type { Game } from '../game.ts';
import type { Session } from '../session.ts';
import { remember } from '../storage.ts';
import { type NameTag, readNameTags } from '../ui/name-tags.tsx';
import { chooseNick, Identity } from './identity.ts';
import { loadRoom } from './load-room.ts';
import { completeRoomLine, quoted } from './room-completion.ts';
import { type ShotPose, shotPoses } from './shot-poses.ts';

/** Milliseconds between changes to the player list and the graph. */
const REFRESH = 100;

export interface ListedPlayer {
  id: number;
  nick: string;
  team: string;
  /** Bots have none. */
  member?: Member;
}

/** The page's stay on one server, in one of its rooms at a time. */
export class Online {
  readonly room = signal('');
  readonly nick = signal('');
  readonly status = signal<ConnectionStatus | 'joining'>('joining');
  /** Why the connection is closed. */
  readonly reason = signal('');
  /** While a password is being asked for. */
  readonly challenge = signal<{ wasWrong: boolean; answer(password: string): void } | undefined>(undefined);
  /** While a map's textures are on their way. */
  readonly streaming = signal<Download | undefined>(undefined);
  readonly chat: ChatLog;
  readonly tags = signal<readonly NameTag[]>([]);
  readonly players = signal<readonly ListedPlayer[]>([]);
  /** Whose prop is under the crosshair, if it is somebody else's. */
  readonly owner = signal<{ nick: string; isLocked: boolean } | undefined>(undefined);
  /** Counts up as the game's figures change. */
  readonly refreshes = signal(0);
  /** The link that friends should get, which the server may know better. */
  readonly publicLink = signal<URL | undefined>(undefined);
  readonly server: URL;
  readonly #session: Session;
  readonly #options: JoinOptions;
  readonly #identity: Identity;
  #connection: Connection | undefined;
  #password: string | undefined;
  #attempt = 0;
  #refreshedAt = 0;
  #seenNick = '';
  #showsHitboxes = true;

  constructor(session: Session, options: JoinOptions) {
    this.server = serverOf(options.url);
    this.chat = new ChatLog(session);
    this.#session = session;
    this.#options = options;
    this.#identity = new Identity(this.server.host);
    this.#password = options.password ?? this.#identity.recall('password');
    this.#identity.remember('adminToken', options.adminToken);
    this.nick.value = options.nick ?? chooseNick();
    this.room.value = (options.room || this.server.searchParams.get('room') || DEFAULT_ROOM).trim().toLowerCase();
  }

  get link(): string {
    const link = new URL(this.publicLink.value ?? this.server);
    link.hash = link.search = '';
    if (this.room.value !== DEFAULT_ROOM) link.searchParams.set('room', this.room.value);
    return link.href;
  }

  /** The server sends these with each shot, after `net_hitboxes on`. */
  get hitboxes(): ShotPose[] {
    const stats = this.#session.game.value?.room?.stats;
    return stats && this.#showsHitboxes ? shotPoses(stats) : [];
  }

  /** The last shot's poses would otherwise stay until the next shot. */
  noteLine(line: string): void {
    for (const [name, word] of splitStatements(line.toLowerCase()))
      if (name === 'net_hitboxes') this.#showsHitboxes = word === 'on' || word === '1';
  }

  /** Leaves any room, and resolves when the player is in this one. A failure is shown, and also thrown. */
  async join(room = this.room.value): Promise<void> {
    const attempt = this.#hangUp();
    this.room.value = room;
    this.status.value = 'joining';
    this.chat.clear();
    this.#options.onRoom?.(room);
    this.#session.invitation = { ...this.#options, room };
    this.#session.stop();
    try {
      const nick = this.nick.value;
      const connection = await this.#connect(attempt, nick);
      if (attempt !== this.#attempt) return void connection?.leave();
      this.#connection = connection!;
      this.#follow(connection!, nick);
      await this.#enter(connection!, nick);
    } catch (error) {
      if (attempt !== this.#attempt) return;
      this.#close((error as Error).message);
      throw error;
    }
  }

  /** For a click, whose failure `join` has already shown. */
  goTo(room?: string): void {
    this.join(room).catch(() => {});
  }

  rename(wanted: string): void {
    const nick = wanted.trim();
    if (nick === '' || nick === this.nick.value) return;
    this.nick.value = nick;
    remember('nick', nick);
    if (this.#session.game.value?.room) this.#session.runNow(`nick ${quoted(nick)}`);
  }

  say(text: string): void {
    if (text.trim() === '') return;
    if (this.status.value === 'connected') this.#connection?.chat(text);
    else this.#session.notices.add('That was not sent: the connection is down.', true);
  }

  complete(text: string): string[] {
    const others = this.players.value.filter(({ id, member }) => member && id !== this.#session.game.value?.player);
    return completeRoomLine(
      text,
      others.map(({ nick }) => nick),
    );
  }

  refresh(): void {
    const game = this.#session.game.value;
    if (!game?.room) return;
    const tags = readNameTags(game);
    if (tags.length + this.tags.value.length > 0) this.tags.value = tags;
    const now = performance.now();
    if (now - this.#refreshedAt < REFRESH && !this.#session.manual) return;
    this.#refreshedAt = now;
    this.refreshes.value++;
    this.#readPlayers(game);
    // The console's `nick` renames a player too. The first name is the server's, which may have had a number added.
    const { nick } = game.me;
    if (this.#seenNick !== '' && nick !== this.#seenNick) {
      this.nick.value = nick;
      remember('nick', nick);
    }
    this.#seenNick = nick;
  }

  dispose(): void {
    this.#hangUp();
    this.#identity.dispose();
  }

  #hangUp(): number {
    const connection = this.#connection;
    this.#connection = undefined;
    this.#attempt++;
    this.challenge.value?.answer('');
    this.challenge.value = this.streaming.value = undefined;
    this.tags.value = this.players.value = [];
    this.#session.worlds.cancelRoom();
    connection?.leave().catch(() => {});
    return this.#attempt;
  }

  #close(reason: string): void {
    this.#hangUp();
    this.reason.value = reason;
    this.status.value = 'closed';
    this.#session.problem.value = undefined;
    this.#session.stop();
  }

  /** Undefined if the player has gone elsewhere meanwhile. */
  async #connect(attempt: number, nick: string): Promise<Connection | undefined> {
    const { key } = this.#identity;
    const adminToken = this.#options.adminToken ?? this.#identity.recall('adminToken');
    while (attempt === this.#attempt) {
      const password = this.#password;
      try {
        const connection = await Connection.open(this.server, {
          room: this.room.value,
          nick,
          key,
          password,
          adminToken,
        });
        this.#identity.remember('password', password);
        return connection;
      } catch (error) {
        if (!(error instanceof JoinError && error.needsPassword) || attempt !== this.#attempt) throw error;
        this.#password = await new Promise(
          (answer) => (this.challenge.value = { wasWrong: Boolean(password), answer }),
        );
        this.challenge.value = undefined;
      }
    }
    return undefined;
  }

  #follow(connection: Connection, nick: string): void {
    const isCurrent = () => this.#connection === connection;
    this.status.value = connection.status;
    connection.onChat = this.chat.add;
    connection.onStatus = (status) => {
      if (!isCurrent()) return;
      if (status === 'closed') this.#close(connection.reason);
      else this.status.value = status;
    };
    connection.onNewWorld = () =>
      this.#enter(connection, nick).catch((error) => isCurrent() && this.#close(error.message));
  }

  async #enter(connection: Connection, joinedAs: string): Promise<void> {
    const session = this.#session;
    const onDownload = (download: Download) => {
      if (this.streaming.value) this.streaming.value = download;
    };
    this.streaming.value = undefined;
    const isOpen = await session.worlds.open(() => ({
      enterRoom: (options) => loadRoom(connection, options, onDownload),
    }));
    if (!isOpen && connection.status === 'closed') throw new JoinError(connection.reason, 0);
    if (!isOpen) return;
    const game = session.game.value!;
    this.#seenNick = '';
    this.#readPlayers(game);
    if (this.nick.value !== joinedAs && this.nick.value !== game.me.nick)
      session.runNow(`nick ${quoted(this.nick.value)}`);
    if (game.finishView) this.#bringTextures(game);
  }

  async #bringTextures(game: Game): Promise<void> {
    const session = this.#session;
    this.streaming.value = { done: 0, total: 0 };
    try {
      const picture = await game.finishView!(session.settings.view.value);
      if (session.game.value === game) session.replacePicture(game, picture);
    } catch (error) {
      if (session.game.value === game)
        session.notices.add(`The textures did not load. ${(error as Error).message}`, true);
    } finally {
      if (session.game.value === game) this.streaming.value = undefined;
    }
  }

  #readPlayers(game: Game): void {
    const { simulation, player } = game;
    const { members, rules } = game.room!;
    const players = simulation.state.players.map((each) => {
      const member = members.find(({ player }) => player === each.id);
      return { id: each.id, nick: nickOf(each), team: each.team, member };
    });
    if (JSON.stringify(players) !== JSON.stringify(this.players.value)) this.players.value = structuredClone(players);

    const id = simulation.prop(simulation.aim(player).prop ?? '')?.owner ?? 0;
    const nick = players.find((each) => each.id === id)?.nick ?? 'someone who left';
    const owner = id === 0 || id === player ? undefined : { nick, isLocked: rules.ownership && !game.isAdmin };
    if (JSON.stringify(owner) !== JSON.stringify(this.owner.value)) this.owner.value = owner;
  }
}
