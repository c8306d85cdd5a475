import { Button, createCommand } from '../../sim/command.ts';
import type { PlayerState } from '../../sim/state.ts';
import type { Input, SeenCommand } from '../input.ts';
import { type Seen, SHARE_STEPS, type Verdict } from '../protocol.ts';
import { Allowance } from './allowance.ts';
import type { Feed } from './feed.ts';
import { Inbox, type Numbered } from './inbox.ts';

/** The way to one client. */
export interface Link {
  send(bytes: Uint8Array): void;
  /** The reason is for the player to read. */
  close(reason: string): void;
}

export interface Visitor {
  /** A secret that the client keeps, by which it is known again. */
  key: string;
  nick: string;
  isAdmin: boolean;
}

/** Snapshots that may go unanswered before a client is sent no more. What it misses waits in the ledger. */
const MOST_UNANSWERED = 45;
/** Seconds by which a client may show others behind the newest snapshot that it has. */
const LONGEST_DELAY = 0.25;

/** One client in a room. */
export class Seat {
  readonly visitor: Visitor;
  /** Undefined while the connection is down. */
  link: Link | undefined;
  /** 0 until the client has loaded the world. */
  player = 0;
  /** The welcome that it was last sent. Undefined if it is to get one. */
  welcome: { id: number; snapshot: number; isAnswered?: boolean } | undefined;
  feed: Feed | undefined;
  /** The round trip, in seconds. */
  ping = 0;
  wantsPoses = false;
  verdicts: Verdict[] = [];
  /** Console lines that are ready to run. */
  readonly lines: string[] = [];
  /** Lines wait for their files, and in order. */
  admitting: Promise<unknown> | undefined;
  readonly inbox = new Inbox();
  readonly lineAllowance: Allowance;
  readonly chatAllowance: Allowance;
  readonly welcomeAllowance: Allowance;
  readonly #stallAllowance: Allowance;
  #wasStalled = false;
  /** Snapshots that were sent and not yet answered, oldest first. */
  #unanswered: number[] = [];
  #received = 0;
  /** The latest moment that it has claimed to see, in snapshots. */
  #claimed = 0;

  constructor(visitor: Visitor, link: Link | undefined, tick: number) {
    this.visitor = visitor;
    this.link = link;
    this.lineAllowance = new Allowance(30, 10 * tick);
    this.chatAllowance = new Allowance(5, tick);
    this.welcomeAllowance = new Allowance(10, tick / 2);
    this.#stallAllowance = new Allowance(1, tick / 600);
  }

  get isStalled(): boolean {
    return this.#unanswered.length >= MOST_UNANSWERED;
  }

  /** Whether `isStalled` has changed since this last gave true, and is worth telling of. */
  hasStallNews(tick: number): boolean {
    if (!this.feed || this.isStalled === this.#wasStalled) return false;
    if (this.isStalled && !this.#stallAllowance.take(tick)) return false;
    this.#wasStalled = this.isStalled;
    return true;
  }

  start(feed: Feed): void {
    this.feed = feed;
    this.inbox.reset();
    this.#unanswered = [];
    this.#received = feed.sent;
  }

  noteSent(snapshot: number): void {
    this.#unanswered.push(snapshot);
  }

  /** `now` is in snapshots, and `seconds` is the length of one. */
  take(input: Input, now: number, seconds: number): void {
    const answered = this.#unanswered.indexOf(input.received);
    if (answered >= 0) {
      this.#unanswered.splice(0, answered + 1);
      this.#received = input.received;
      this.ping += ((now - input.received) * seconds - this.ping) * (this.ping === 0 ? 1 : 0.1);
    }
    for (const command of input.commands) command.seen = this.#believe(command.seen!, seconds);
    this.inbox.add(input);
  }

  /** The commands for this tick. A player who has long sent none falls and drifts like anyone else. */
  commands({ id, yaw, pitch, grip, buttons }: Readonly<PlayerState>): Numbered[] {
    const taken = this.inbox.take();
    const needsOne = taken.length === 0 && this.inbox.isSilent;
    // A page that stutters must not drop what it carries.
    const kept = grip && this.link ? buttons & Button.fire : 0;
    if (needsOne) taken.push({ sequence: 0, command: createCommand(id, { yaw, pitch, buttons: kept }) as SeenCommand });
    if (taken.length > 0 && this.lines.length > 0) taken[0].command.run = this.lines.splice(0);
    return taken;
  }

  /** A client cannot see what it has not been sent, lag far behind what it has, or go back in time. */
  #believe(seen: Seen, seconds: number): Seen {
    const received = this.#received;
    const moment = seen.from + ((seen.to - seen.from) * seen.share) / SHARE_STEPS;
    const earliest = Math.max(this.#claimed - 1, received - LONGEST_DELAY / seconds);
    const isSound = seen.to <= received && moment >= earliest;
    const from = Math.min(Math.ceil(seen.to > received ? received : earliest), received);
    this.#claimed = Math.max(this.#claimed, isSound ? moment : from);
    return isSound ? seen : { from, to: from, share: 0 };
  }
}
