import { clamp } from '../../core/math.ts';
import type { World } from '../../world/world.ts';
import { FeedReader, type Snapshot } from '../guest/feed-reader.ts';
import { editLayers, prepareLayers } from '../guest/layer-edits.ts';
import { Mirror } from '../guest/mirror.ts';
import type { Change, Welcome } from '../protocol.ts';
import { ByteReader } from '../wire/bytes.ts';
import type { Recording } from './format.ts';

/** Snapshots read ahead of the one shown, and shown together while seeking. */
const AHEAD = 2;
const STRIDE = 16;

/** Shows a recording's snapshots. Nothing is simulated, so it looks the same whatever has changed in the physics. */
export class Playback {
  readonly mirror: Mirror;
  /** In seconds. */
  readonly duration: number;
  readonly #recording: Recording;
  readonly #start: Welcome;
  readonly #period: number;
  #reader: FeedReader;
  #undo: Change[] = [];

  /** The world must be as the recording began. */
  static async open(world: World, recording: Recording): Promise<Playback> {
    const playback = new Playback(world, recording);
    // Read through once, so that damage is found now, and nothing has to be waited for later.
    const reader = new FeedReader(playback.#start);
    for (const bytes of recording.snapshots) {
      const loading = prepareLayers(world, reader.read(new ByteReader(bytes.subarray(1))).changes);
      if (loading) await loading;
    }
    playback.seek(0);
    return playback;
  }

  private constructor(world: World, recording: Recording) {
    const { firstSnapshot, settings, save } = recording.header;
    const tree = { players: [], members: [], room: { cheats: false, ownership: false, propLimit: 0 } };
    this.#recording = recording;
    this.#start = {
      id: 0,
      snapshot: firstSnapshot - 1,
      snapshotTicks: settings.snapshotTicks,
      world: save,
      tree,
      tracks: [],
      props: [],
    };
    this.#period = settings.snapshotTicks * world.tick;
    this.#reader = new FeedReader(this.#start);
    this.mirror = new Mirror(world, this.#start);
    this.duration = Math.max(0, recording.snapshots.length - 1) * this.#period;
  }

  /** Seconds from the start. */
  get time(): number {
    return Math.max(0, this.mirror.time - this.#start.snapshot - 1) * this.#period;
  }

  /** Plays on by that many seconds. The stage's events are then what happened in them. */
  advance(seconds: number): void {
    const { stage } = this.mirror;
    stage.events = [];
    this.#show(this.mirror.time + seconds / this.#period);
  }

  /** Goes to a moment, with no events and no chat on the way. */
  seek(seconds: number): void {
    const { mirror } = this;
    const { stage, onChat } = mirror;
    const goal = this.#start.snapshot + 1 + clamp(seconds, 0, this.duration) / this.#period;
    if (goal < mirror.time) {
      editLayers(stage.world, this.#undo.splice(0).reverse());
      this.#reader = new FeedReader(this.#start);
      mirror.restart(this.#start);
    }
    mirror.onChat = undefined;
    for (let time = mirror.time; time < goal; time += STRIDE) {
      this.#show(Math.min(time + STRIDE, goal));
      stage.events = [];
    }
    mirror.onChat = onChat;
  }

  #show(time: number): void {
    const { mirror } = this;
    const { snapshots } = this.#recording;
    for (
      let next = this.#reader.newest - this.#start.snapshot;
      this.#reader.newest < time + AHEAD && next < snapshots.length;
      next++
    ) {
      const snapshot: Snapshot = this.#reader.read(new ByteReader(snapshots[next].subarray(1)));
      mirror.accept(snapshot, snapshot.events, () => editLayers(mirror.stage.world, snapshot.changes, this.#undo));
    }
    mirror.show(time);
    mirror.stage.state.tick = Math.ceil(mirror.time * this.#start.snapshotTicks - 1e-6);
  }
}
