import type { SimulationEvent } from '../../sim/events.ts';
import type { PropState } from '../../sim/state.ts';
import { PlayerTracks } from '../player-tracks.ts';
import type { Change, ChatLine, Member, Tree, Welcome } from '../protocol.ts';
import { ByteWriter } from '../wire/bytes.ts';
import { PatchWriter } from '../wire/patches.ts';
import { copyData, writeValue } from '../wire/values.ts';
import { Words } from '../wire/words.ts';
import { LayerChanges } from './layer-changes.ts';
import type { Referee } from './referee.ts';
import { hasChanged, ROUNDED, treeOf } from './shown-state.ts';

/** Entries are kept for this long, or up to this size, for clients that are loading, stalled or cut off. */
const KEPT = { seconds: 120, bytes: 16 * 1024 * 1024 };

/** An event, written at most once however many are sent it. */
export interface Happening {
  event: SimulationEvent;
  bytes?: Uint8Array;
}

/** What every client must get, in order and without loss: one entry for each snapshot. */
export class Ledger {
  readonly referee: Referee;
  readonly words = new Words();
  /** The events of the newest snapshot. */
  happenings: Happening[] = [];
  members: Member[] = [];
  readonly #hidesSeed: boolean;
  readonly #out = new ByteWriter();
  readonly #patches = new PatchWriter(this.#out, this.words);
  readonly #layers: LayerChanges;
  readonly #players = new PlayerTracks();
  readonly #entries: Uint8Array[] = [];
  /** By slot, shallow copies of the props as they were last sent. */
  readonly #props: (PropState | undefined)[] = [];
  #bytes = 0;
  #tree: Tree | undefined;
  #chat: ChatLine[] = [];

  constructor(referee: Referee, hidesSeed = false) {
    this.referee = referee;
    this.#hidesSeed = hidesSeed;
    this.#layers = new LayerChanges(referee.sim.world);
  }

  get newest(): number {
    return this.referee.history.newest;
  }

  say(line: ChatLine): void {
    this.#chat.push(line);
  }

  /** Call from the referee's `onSnapshot`. */
  record(events: readonly SimulationEvent[]): void {
    const { sim, keeper, settings, history } = this.referee;
    const tree = treeOf(sim.state, keeper.rules, this.members, this.#hidesSeed);
    this.#tree = this.#patches.write(this.#tree ?? {}, tree, ROUNDED);
    const changes = [...this.#layers.take(), ...this.#propChanges(), ...this.#chat.splice(0).map((chat) => ({ chat }))];
    writeValue(this.#out, this.words, changes);
    this.#players.write(this.#out, history.playersAt(this.newest), this.newest);
    this.#bytes += this.#out.length;
    this.#entries.push(this.#out.take());
    const most = KEPT.seconds / (settings.snapshotTicks * sim.world.tick);
    while (this.#entries.length > most || (this.#bytes > KEPT.bytes && this.#entries.length > 1))
      this.#bytes -= this.#entries.shift()!.length;
    this.happenings = events.map((event) => ({ event }));
  }

  /** The entries after that snapshot's. Undefined if some are no longer kept. */
  after(snapshot: number): Uint8Array[] | undefined {
    const count = this.newest - snapshot;
    return count < 0 || count > this.#entries.length ? undefined : this.#entries.slice(this.#entries.length - count);
  }

  bytesOf(happening: Happening): Uint8Array {
    if (!happening.bytes) {
      writeValue(this.#out, this.words, copyData(happening.event, true));
      happening.bytes = this.#out.take();
    }
    return happening.bytes;
  }

  /** The part of a welcome that is the state. Call it straight after `record`. */
  describe(): Omit<Welcome, 'id' | 'world'> {
    const { history, settings } = this.referee;
    return {
      snapshot: this.newest,
      snapshotTicks: settings.snapshotTicks,
      tree: copyData(this.#tree!),
      tracks: this.#players.save(),
      props: history.props.bySlot.map((trail) => copyData(trail?.prop ?? null)),
    };
  }

  dispose(): void {
    this.#layers.dispose();
  }

  #propChanges(): Change[] {
    const { all, gone } = this.referee.history.props;
    const changes: Change[] = gone.map((slot) => ({ slot, prop: null }));
    for (const slot of gone) this.#props[slot] = undefined;
    for (const { prop, slot } of all) {
      const sent = this.#props[slot];
      if (sent && !hasChanged(sent, prop)) continue;
      this.#props[slot] = { ...prop };
      changes.push({ slot, prop });
    }
    return changes;
  }
}
