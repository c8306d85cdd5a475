import type { Vec3 } from '../../core/vec3.ts';
import { POSE_SIZE } from '../prop-pose.ts';
import { BitWriter } from '../wire/bits.ts';
import type { ByteWriter } from '../wire/bytes.ts';
import { Track } from '../wire/track.ts';
import type { PropTrails, Trail } from './prop-trails.ts';

/** Props within this many metres are sent before they are this many seconds old, if the budget at all allows. */
const NEAR = { metres: 32, seconds: 0.19 };
/** A prop this many metres away is sent half as often as one at hand. */
const HALVING = 12;
const RANKS = 256;
const REST_BYTES = POSE_SIZE * 8 + 1;

const _ranks = new Int32Array(RANKS);

/** One prop as one client has it. */
class Sent {
  readonly trail: Trail;
  readonly track = new Track(POSE_SIZE);
  /** The snapshot since which the client has had its exact pose, if it has not moved since. */
  restedAt: number;
  /** The snapshot since which the client's pose has been out of date, or −1. */
  staleSince = -1;
  rank = 0;

  constructor(trail: Trail, restedAt: number) {
    this.trail = trail;
    this.restedAt = restedAt;
  }
}

/** Chooses which props' poses one client gets. A prop is quantised while it moves, exact once still, and then silent. */
export class PropFeed {
  readonly #trails: PropTrails;
  readonly #bySlot: (Sent | undefined)[] = [];
  /** The client had every exact pose as of this snapshot. */
  readonly #since: number;
  readonly #nearAge: number;
  #owed: Sent[] = [];
  #writtenAt = -1;
  #bytesEach = 8;

  constructor(trails: PropTrails, since: number, snapshotSeconds: number) {
    this.#trails = trails;
    this.#since = since;
    this.#nearAge = Math.max(1, Math.floor(NEAR.seconds / snapshotSeconds));
  }

  /** Writes about `room` bytes at most, besides the props in `needed`. */
  write(out: ByteWriter, snapshot: number, eye: Readonly<Vec3> | undefined, room: number, needed: readonly string[]) {
    this.#noteOwed(snapshot);
    const least = this.#rank(snapshot, eye, room, needed);
    const bits = new BitWriter(out);
    const rested: Sent[] = [];
    const start = out.length;
    let [slot, moved, kept, spare] = [-1, 0, 0, least.spare];
    for (const sent of this.#owed) {
      const { trail, rank } = sent;
      const isMoving = trail.movedAt === snapshot;
      if (rank === least.rank && rank < RANKS - 1) spare -= isMoving ? this.#bytesEach : REST_BYTES;
      if (rank < least.rank || (rank === least.rank && rank < RANKS - 1 && spare < 0)) {
        this.#owed[kept++] = sent;
      } else if (isMoving) {
        // A gap of one is by far the commonest, so it has the shortest code, and 1 stands for the end.
        bits.golomb(trail.slot - slot === 1 ? 0 : trail.slot - slot, 0);
        sent.track.write(bits, trail.steps, snapshot);
        sent.staleSince = snapshot + 1;
        this.#owed[kept++] = sent;
        slot = trail.slot;
        moved++;
      } else {
        rested.push(sent);
      }
    }
    this.#owed.length = kept;
    bits.golomb(1, 0);
    bits.finish();
    if (moved > 0) this.#bytesEach += ((out.length - start) / moved - this.#bytesEach) * 0.3;

    out.count(rested.length);
    for (const sent of rested) {
      const { trail } = sent;
      out.count(trail.slot);
      for (const number of trail.exact) out.double(number);
      sent.track.rest(trail.steps, snapshot);
      sent.restedAt = snapshot;
      sent.staleSince = -1;
    }
  }

  #noteOwed(snapshot: number): void {
    const { all, moving, bySlot, gone } = this.#trails;
    const hasMissed = this.#writtenAt !== snapshot - 1;
    if (hasMissed || gone.length > 0) this.#owed = this.#owed.filter(({ trail }) => bySlot[trail.slot] === trail);
    const before = this.#owed.length;
    for (const trail of hasMissed ? all : moving) {
      let sent = this.#bySlot[trail.slot];
      if (sent?.trail !== trail) {
        sent = new Sent(trail, Math.max(this.#since, trail.bornAt));
        this.#bySlot[trail.slot] = sent;
      }
      if (sent.staleSince >= 0 || trail.movedAt <= sent.restedAt) continue;
      sent.staleSince = snapshot;
      this.#owed.push(sent);
    }
    if (this.#owed.length > before) this.#owed.sort((a, b) => a.trail.slot - b.trail.slot);
    this.#writtenAt = snapshot;
  }

  /** Gives the lowest rank that is sent, and the bytes that are left for props of that rank. */
  #rank(snapshot: number, eye: Readonly<Vec3> | undefined, room: number, needed: readonly string[]) {
    _ranks.fill(0);
    for (const sent of this.#owed) {
      const { exact, movedAt, prop } = sent.trail;
      const age = snapshot - sent.staleSince + 1;
      const isMoving = movedAt === snapshot;
      const x = eye ? exact[0] - eye.x : 0;
      const y = eye ? exact[1] - eye.y : 0;
      const z = eye ? exact[2] - eye.z : 0;
      const distance = Math.sqrt(x * x + y * y + z * z);
      const isNear = isMoving && distance < NEAR.metres;
      if (needed.length > 0 && needed.includes(prop.id)) sent.rank = RANKS - 1;
      else if (isNear && age >= this.#nearAge) sent.rank = Math.min(RANKS - 2, 240 + age - this.#nearAge);
      else sent.rank = Math.min(239, Math.floor((age * (isMoving ? 24 : 12)) / (1 + distance / HALVING)));
      _ranks[sent.rank] += isMoving ? Math.ceil(this.#bytesEach * 8) : REST_BYTES * 8;
    }
    let [rank, spare] = [RANKS - 1, room];
    for (; rank > 0 && _ranks[rank] / 8 <= spare; rank--) spare -= _ranks[rank] / 8;
    return { rank, spare };
  }
}
