import type { Vec3 } from '../../core/vec3.ts';
import { Down, type Verdict } from '../protocol.ts';
import { ByteWriter } from '../wire/bytes.ts';
import { PatchWriter } from '../wire/patches.ts';
import type { Data } from '../wire/values.ts';
import { Watch } from '../wire/watch.ts';
import { chooseEvents } from './event-choice.ts';
import type { Ledger } from './ledger.ts';
import { PropFeed } from './prop-feed.ts';
import { KEPT_BACK, ownOf, withoutKeptBack } from './shown-state.ts';

/** What the socket and Colyseus put around a message. */
const FRAMING_BYTES = 6;
/** Of the room that players leave, the share that events which are only seen or heard may take. */
const EVENT_SHARE = 0.3;
/** Props get at least this many bytes, so that a busy room does not freeze them. */
const LEAST_PROP_BYTES = 48;

const _head = new ByteWriter();
const _body = new ByteWriter();

export interface FeedOptions {
  /** Whose feed it is, or 0 for a recording. */
  player: number;
  /** The snapshot of the client's welcome, and the last whose entry in the ledger it has. */
  welcomed: number;
  has: number;
  bytesPerSecond: number;
}

/** The snapshots of one client, each a delta from the last that it was sent. */
export class Feed {
  /** The last snapshot that was written. */
  sent: number;
  readonly #props: PropFeed;
  readonly #ledger: Ledger;
  readonly #player: number;
  readonly #budget: number;
  readonly #patches: PatchWriter;
  readonly #watch = new Watch(KEPT_BACK);
  #own: Data | undefined;
  #wordsKnown = 0;
  #isFirst = true;
  /** Bytes by which earlier snapshots went over. */
  #debt = 0;

  constructor(ledger: Ledger, { player, welcomed, has, bytesPerSecond }: FeedOptions) {
    const { settings, sim, history } = ledger.referee;
    const seconds = settings.snapshotTicks * sim.world.tick;
    this.#props = new PropFeed(history.props, welcomed, seconds);
    this.sent = has;
    this.#ledger = ledger;
    this.#player = player;
    this.#budget = bytesPerSecond * seconds;
    this.#patches = new PatchWriter(_body, ledger.words, KEPT_BACK);
  }

  /** `done` and `waiting` are of the player's commands. Undefined if the client is too far behind to catch up. */
  write(done = 0, waiting = 0, verdicts: Verdict[] = []): Uint8Array | undefined {
    const ledger = this.#ledger;
    const { sim, history } = ledger.referee;
    const entries = ledger.after(this.sent);
    if (!entries) return undefined;
    const me = this.#player === 0 ? undefined : sim.player(this.#player);
    _body.count(entries.length);
    for (const entry of entries) _body.raw(entry);
    _body.count(done);
    _body.count(waiting);
    const keys = me && this.#watch.changesIn(me);
    this.#patches.hint = keys && { record: me, keys };
    this.#own = this.#patches.write(
      this.#own,
      me ? ownOf(this.#own ? me : withoutKeptBack(me), sim.prop, verdicts) : {},
    );
    const left = () => this.#budget - this.#debt - _body.length - 2 * FRAMING_BYTES;
    this.#writeEvents(me?.position, left() * EVENT_SHARE);
    const needed = me ? [me.groundProp, me.grip?.prop ?? ''].flatMap((id) => history.props.slots.get(id) ?? []) : [];
    this.#props.write(_body, ledger.newest, me?.position, Math.max(left(), LEAST_PROP_BYTES), needed);

    // The words go first, and are known only now.
    _head.byte(Down.snapshot);
    _head.count(ledger.newest * 2 + Number(this.#isFirst));
    ledger.words.teach(_head, this.#wordsKnown);
    _head.absorb(_body);
    this.#wordsKnown = ledger.words.count;
    this.#isFirst = false;
    this.sent = ledger.newest;
    // One large edit is not paid back for long.
    this.#debt = Math.min(Math.max(0, this.#debt + _head.length + FRAMING_BYTES - this.#budget), this.#budget);
    return _head.takeShared();
  }

  #writeEvents(eye: Readonly<Vec3> | undefined, room: number): void {
    const ledger = this.#ledger;
    const { needed, wanted } = chooseEvents(ledger, this.#player, eye);
    const chosen = needed.map((happening) => ledger.bytesOf(happening));
    let left = room;
    for (const happening of wanted) {
      if (left <= 0) break;
      chosen.push(ledger.bytesOf(happening));
      left -= chosen[chosen.length - 1].length;
    }
    _body.count(chosen.length);
    for (const bytes of chosen) _body.raw(bytes);
  }
}
