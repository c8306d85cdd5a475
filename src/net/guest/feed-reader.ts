import type { SimulationEvent } from '../../sim/events.ts';
import type { PlayerFrame } from '../player-pose.ts';
import { PlayerTracks } from '../player-tracks.ts';
import { dequantisePose, POSE_SIZE, quantisePose } from '../prop-pose.ts';
import type { Change, Own, Tree, Welcome } from '../protocol.ts';
import { BitReader } from '../wire/bits.ts';
import { type ByteReader, damaged } from '../wire/bytes.ts';
import { readPatch } from '../wire/patches.ts';
import { Tracks } from '../wire/tracks.ts';
import { readValue } from '../wire/values.ts';
import { Words } from '../wire/words.ts';
import { checkChanges, checkEvent, checkOwn, checkTree } from './check-feed.ts';

export const MOST_SLOTS = 100_000;

/** A prop's pose in one snapshot. */
export interface Sample {
  slot: number;
  snapshot: number;
  pose: Float64Array;
  /** The pose is exact, and holds until another comes. */
  rests: boolean;
}

export interface Snapshot {
  number: number;
  /** It shares with the last one's all that has not changed, and must not be changed. */
  tree: Tree;
  changes: Change[];
  players: PlayerFrame[];
  samples: Sample[];
  events: SimulationEvent[];
  /** Undefined in a recording. */
  own?: Own;
  /** The number of the last command that the server has run, and how many more it holds. */
  done: number;
  waiting: number;
}

const _steps = new Float64Array(POSE_SIZE);

function checked(slot: number): number {
  if (!(Number.isInteger(slot) && slot >= 0 && slot <= MOST_SLOTS)) throw damaged('it has too many props');
  return slot;
}

/** Reads what a `Feed` writes. */
export class FeedReader {
  /** The number of the last snapshot read. */
  newest: number;
  #tree: Tree;
  #words = new Words();
  #own: unknown;
  readonly #players: PlayerTracks;
  #props = new Tracks(POSE_SIZE);

  constructor({ snapshot, tree, tracks }: Welcome) {
    this.#players = new PlayerTracks(tracks);
    this.newest = snapshot;
    this.#tree = tree;
  }

  /** After the message's first byte. */
  read(from: ByteReader): Snapshot {
    const heading = from.count();
    const number = Math.floor(heading / 2);
    // A feed that has started again, after a reconnection, assumes nothing but the ledger.
    if (heading % 2 === 1) [this.#words, this.#own, this.#props] = [new Words(), undefined, new Tracks(POSE_SIZE)];
    const words = this.#words;
    words.learn(from);
    if (from.length() !== number - this.newest) throw damaged('a snapshot is missing');
    const changes: Change[] = [];
    let players: PlayerFrame[] = [];
    for (; this.newest < number; this.newest++) {
      this.#tree = checkTree(readPatch(from, words, this.#tree), this.#tree);
      for (const change of checkChanges(readValue(from, words))) {
        if ('slot' in change) checked(change.slot);
        if ('slot' in change && !change.prop) this.#props.clear(change.slot);
        changes.push(change);
      }
      players = this.#players.read(from, this.#tree.players, this.newest + 1);
    }
    const [done, waiting] = [from.count(), from.count()];
    const before = this.#own;
    this.#own = readPatch(from, words, before);
    const own = checkOwn(this.#own, before);
    const events = Array.from({ length: from.length() }, () => checkEvent(readValue(from, words)));
    const samples = this.#readProps(from, number);
    return { number, tree: this.#tree, changes, players, samples, events, own, done, waiting };
  }

  #readProps(from: ByteReader, snapshot: number): Sample[] {
    const bits = new BitReader(from);
    const samples: Sample[] = [];
    for (let slot = -1, gap = bits.golomb(0); gap !== 1; gap = bits.golomb(0)) {
      slot += gap || 1;
      const pose = new Float64Array(POSE_SIZE);
      this.#props.read(checked(slot), bits, _steps, snapshot);
      dequantisePose(pose, _steps);
      samples.push({ slot, snapshot, pose, rests: false });
    }
    for (let left = from.length(); left > 0; left--) {
      const slot = from.count();
      const pose = Float64Array.from({ length: POSE_SIZE }, () => from.double());
      quantisePose(_steps, pose);
      this.#props.rest(checked(slot), _steps, 0, snapshot);
      samples.push({ slot, snapshot, pose, rests: true });
    }
    return samples;
  }
}
