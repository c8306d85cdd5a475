import { InputError } from '../../core/errors.ts';
import { sameWord } from '../../core/schema.ts';
import { createCommand } from '../../sim/command.ts';
import type { SimulationEvent } from '../../sim/events.ts';
import type { Simulation } from '../../sim/simulation.ts';
import type { Stage } from '../../sim/stage.ts';
import type { CombatSettings } from '../../world/world-file.ts';
import { readInput, type SeenCommand } from '../input.ts';
import { NET_LIMITS, plainText, SHARE_STEPS, Up, type Welcome } from '../protocol.ts';
import { ByteReader, damaged } from '../wire/bytes.ts';
import { Feed } from './feed.ts';
import { Ledger } from './ledger.ts';
import { admitLines } from './lines.ts';
import { Referee, ticksBetweenSnapshots } from './referee.ts';
import { type Link, Seat, type Visitor } from './seat.ts';
import type { HostSettings } from './settings.ts';
import { posesAimedAt } from './verdicts.ts';

/** What a host needs of the program around it. */
export interface HostHooks {
  /** Takes the moment of the call, and gives the message for clients. It may take its time. */
  packWelcome(state: Omit<Welcome, 'world'>): Promise<Uint8Array>;
  isAdminToken?(token: string): boolean;
  changeWorld?(name: string): Promise<void>;
  /** The game has asked for its level again, from another seed. */
  reseed?(seed: number): void;
  save?(): Promise<void>;
  /** A client has stopped answering, or has begun again. One that keeps doing so is told of once in ten minutes. */
  onStall?(visitor: Visitor, isStalled: boolean): void;
  onKick?(visitor: Visitor): void;
  /** An error that is no fault of the input. */
  onFault?(error: unknown): void;
}

/** Seconds for which one welcome serves everyone who joins. */
const WELCOME_LIFE = 5;

const MOST_KNOWN = 10_000;

let welcomes = 0;

/** The server's side of a room. It knows nothing of sockets or clocks: messages and ticks are handed to it. */
export class Host {
  readonly referee: Referee;
  readonly ledger: Ledger;
  readonly hooks: HostHooks;
  readonly seats = new Set<Seat>();
  /** The ids of those who have played here, by their keys, the latest last. */
  readonly known = new Map<string, number>();
  bytesSent = 0;
  /** Commands that saw the world as it was longer ago than the cap. */
  cappedRewinds = 0;
  /** Called after each snapshot has gone out. */
  onSnapshot?: () => void;
  readonly #settings: HostSettings;
  /** Seconds from one snapshot to the next. */
  readonly #period: number;
  readonly #sources = new Map<SeenCommand, { seat: Seat; sequence: number }>();
  #answers: SimulationEvent[] = [];
  #welcome: { id: number; snapshot: number; bytes: Promise<Uint8Array> } | undefined;

  constructor(sim: Simulation, settings: HostSettings, hooks: HostHooks) {
    const { tick } = sim.world;
    const snapshotTicks = ticksBetweenSnapshots(tick, settings.snapshotRate);
    this.referee = new Referee(sim, { snapshotTicks, rewindTicks: Math.round(settings.rewindMs / 1000 / tick) });
    this.ledger = new Ledger(this.referee, settings.secretSpread);
    this.hooks = hooks;
    this.#settings = settings;
    this.#period = snapshotTicks * tick;
    this.referee.onSnapshot = (events) => this.#sendSnapshots(events);
    this.referee.onCommand = (command, stage, first) => this.#judge(command, stage, first);
  }

  /** Call once, before anyone is admitted. A recording that is to hold everything starts before this. */
  open(combat?: Partial<CombatSettings>): void {
    const { cheats, ownership, propLimit } = this.#settings;
    this.referee.perform({ do: 'rules', rules: { cheats, ownership, propLimit }, combat });
  }

  /** Someone whose player is still here takes them over. Without a link, the place is kept for them. */
  admit(visitor: Visitor, link?: Link): Seat {
    const seat = new Seat(visitor, link, this.referee.sim.world.tick);
    const old = [...this.seats].find((each) => each.visitor.key === visitor.key);
    if (old) {
      this.seats.delete(old);
      old.link?.close('You have joined from somewhere else.');
      seat.player = old.player;
    } else if (!link) {
      seat.player = this.known.get(visitor.key) ?? 0;
    }
    visitor.nick = this.#freeNick(visitor.nick);
    this.seats.add(seat);
    return seat;
  }

  /** The connection is down, and may come back. */
  drop(seat: Seat): void {
    seat.link = seat.feed = undefined;
  }

  /** A welcome that was not answered may have been lost with the connection, so it is sent again. */
  restore(seat: Seat, link: Link): void {
    seat.link = link;
    if (!seat.welcome?.isAnswered) seat.welcome = undefined;
  }

  leave(seat: Seat): void {
    this.drop(seat);
    if (!this.seats.delete(seat) || seat.player === 0) return;
    this.referee.perform({ do: 'leave', player: seat.player });
    this.announce(`${seat.visitor.nick} left.`);
  }

  kick(seat: Seat, reason: string): void {
    const { link } = seat;
    this.hooks.onKick?.(seat.visitor);
    this.leave(seat);
    link?.close(reason);
  }

  /** A client that sends what ours never would is put out. */
  receive(seat: Seat, bytes: Uint8Array): void {
    const { link } = seat;
    if (!link) return;
    try {
      const from = new ByteReader(bytes);
      const kind = from.byte();
      if (bytes.length > NET_LIMITS.messageBytes) throw damaged('it is too long');
      if (kind === Up.resume) this.#resume(seat, from.count(), from.count());
      else if (kind === Up.input) this.#takeInput(seat, from);
      else if (kind === Up.chat) this.chat(seat, from.text());
      else throw damaged('it is of no known kind');
    } catch (error) {
      if (!(error instanceof InputError)) this.hooks.onFault?.(error);
      this.leave(seat);
      link.close(
        error instanceof InputError ? `The server could not read a message. ${error.problem}` : 'The server failed.',
      );
    }
  }

  tick(): void {
    const { referee } = this;
    const commands: SeenCommand[] = [];
    this.#sources.clear();
    for (const seat of this.seats) {
      if (seat.player === 0) continue;
      for (const { sequence, command } of seat.commands(referee.sim.player(seat.player))) {
        this.#capRewind(command);
        commands.push(command);
        this.#sources.set(command, { seat, sequence });
      }
    }
    referee.perform({ do: 'step', commands });
  }

  chat(seat: Seat, written: string): void {
    const text = plainText(written, NET_LIMITS.chatLength);
    if (text === '' || seat.player === 0) return;
    if (seat.chatAllowance.take(this.referee.sim.state.tick))
      this.ledger.say({ player: seat.player, nick: seat.visitor.nick, text });
    else this.answer(seat, 'Too much chat. Slow down.', true);
  }

  announce(text: string): void {
    this.ledger.say({ player: 0, nick: '', text });
  }

  answer({ player }: Seat, text: string, failed = false): void {
    const waiting = this.#answers.filter((event) => 'player' in event && event.player === player);
    if (player !== 0 && waiting.length < NET_LIMITS.linesInCommand)
      this.#answers.push({ type: 'console', player, text, failed });
  }

  /** Gives the name that they got. */
  rename(seat: Seat, wanted: string): string {
    const { visitor, player } = seat;
    const { yaw, pitch } = this.referee.sim.player(player);
    visitor.nick = this.#freeNick(wanted, seat);
    this.referee.perform({
      do: 'apply',
      command: createCommand(player, { yaw, pitch, run: [`nick "${visitor.nick}"`] }),
    });
    return visitor.nick;
  }

  dispose(): void {
    this.ledger.dispose();
    for (const seat of this.seats) this.drop(seat);
  }

  #freeNick(wanted: string, own?: Seat): string {
    const nick = plainText(wanted.replaceAll('"', "'"), NET_LIMITS.nickLength) || 'Player';
    const isTaken = (name: string) => [...this.seats].some((seat) => seat !== own && sameWord(seat.visitor.nick, name));
    let count = 1;
    while (isTaken(count === 1 ? nick : `${nick} ${count}`)) count++;
    return count === 1 ? nick : `${nick} ${count}`;
  }

  #resume(seat: Seat, welcomeId: number, has: number): void {
    const { referee, ledger } = this;
    const { welcome, visitor } = seat;
    if (welcome?.id !== welcomeId) return;
    if (!seat.welcomeAllowance.take(referee.sim.state.tick)) throw new InputError('It starts again too often.');
    if (has < welcome.snapshot || !ledger.after(has)) {
      seat.welcome = seat.feed = undefined;
      return;
    }
    if (seat.player === 0) {
      seat.player = referee.perform({ do: 'join', id: this.known.get(visitor.key) ?? 0, nick: visitor.nick }) as number;
      this.#remember(visitor.key, seat.player);
      this.announce(`${visitor.nick} joined.`);
    } else if (referee.sim.player(seat.player).nick !== visitor.nick) {
      this.rename(seat, visitor.nick);
    }
    if (visitor.isAdmin) referee.perform({ do: 'admin', player: seat.player });
    const { bytesPerSecond } = this.#settings;
    welcome.isAnswered = true;
    seat.start(new Feed(ledger, { player: seat.player, welcomed: welcome.snapshot, has, bytesPerSecond }));
  }

  #remember(key: string, id: number): void {
    const { known } = this;
    known.delete(key);
    if (known.set(key, id).size > MOST_KNOWN) known.delete(known.keys().next().value!);
  }

  #takeInput(seat: Seat, from: ByteReader): void {
    const input = readInput(from, seat.player);
    if (!seat.feed) return;
    for (const command of input.commands) if (command.run.length > 0) command.run = admitLines(this, seat, command.run);
    seat.take(input, this.referee.sim.state.tick / this.referee.settings.snapshotTicks, this.#period);
  }

  #capRewind(command: SeenCommand): void {
    const { sim, settings, history } = this.referee;
    const { seen } = command;
    const earliest = (sim.state.tick - settings.rewindTicks) / settings.snapshotTicks;
    if (settings.rewindTicks === 0) command.seen = undefined;
    if (!seen || !command.seen) return;
    const moment = seen.from + ((seen.to - seen.from) * seen.share) / SHARE_STEPS;
    if (moment >= earliest && history.holds(seen)) return;
    const from = Math.min(Math.ceil(Math.max(moment, earliest)), history.newest);
    command.seen = { from, to: from, share: 0 };
    this.cappedRewinds++;
  }

  #judge(command: SeenCommand, stage: Stage, first: number): void {
    for (let index = first; index < stage.events.length; index++) {
      const event = stage.events[index];
      const source = event.type === 'shot' && event.player === command.player && this.#sources.get(command);
      if (!source || source.seat.verdicts.length > 100) continue;
      const poses = source.seat.wantsPoses ? posesAimedAt(stage, command.player) : undefined;
      source.seat.verdicts.push({ sequence: source.sequence, hit: event.hit, poses });
    }
  }

  #sendSnapshots(events: readonly SimulationEvent[]): void {
    const { ledger, seats } = this;
    const playing = [...seats].filter(({ player }) => player !== 0);
    // Pings change all the time, so they are told every two seconds.
    if (playing.length !== ledger.members.length || ledger.newest % Math.round(2 / this.#period) === 0) {
      ledger.members = playing.map(({ player, ping, visitor: { isAdmin }, link }) => {
        return { player, ping: Math.round(ping * 1000), isAdmin, isConnected: link !== undefined };
      });
    }
    ledger.record([...events, ...this.#answers.splice(0)]);
    for (const seat of seats) {
      if (seat.link && !seat.welcome) this.#sendWelcome(seat);
      if (seat.hasStallNews(this.referee.sim.state.tick)) this.hooks.onStall?.(seat.visitor, seat.isStalled);
      if (!seat.feed || seat.isStalled) continue;
      const bytes = seat.feed.write(seat.inbox.done, seat.inbox.waiting, seat.verdicts.splice(0));
      if (!bytes) seat.welcome = seat.feed = undefined;
      else this.#send(seat, bytes);
      seat.noteSent(ledger.newest);
    }
    this.onSnapshot?.();
    for (const event of events) if (event.type === 'reseed') this.hooks.reseed?.(event.seed);
  }

  #sendWelcome(seat: Seat): void {
    const { ledger } = this;
    const kept = this.#welcome;
    if (!kept || (ledger.newest - kept.snapshot) * this.#period > WELCOME_LIFE || !ledger.after(kept.snapshot)) {
      const id = ++welcomes;
      this.#welcome = { id, snapshot: ledger.newest, bytes: this.hooks.packWelcome({ id, ...ledger.describe() }) };
    }
    const { id, snapshot, bytes } = this.#welcome!;
    seat.welcome = { id, snapshot };
    bytes.then(
      (packed) => seat.welcome?.id === id && this.#send(seat, packed),
      (error) => {
        this.hooks.onFault?.(error);
        seat.link?.close('The server could not send its world.');
      },
    );
  }

  #send({ link }: Seat, bytes: Uint8Array): void {
    this.bytesSent += bytes.length;
    link?.send(bytes);
  }
}
