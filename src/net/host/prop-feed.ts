import type { Vec3 } from '../../core/vec3.ts';
import { METRE_STEPS, POSE_SIZE } from '../prop-pose.ts';
import { BitWriter } from '../wire/bits.ts';
import type { ByteWriter } from '../wire/bytes.ts';
import { Tracks } from '../wire/tracks.ts';
import { BORN_AT, MOVED_AT, type PropTrails, ROW } from './prop-trails.ts';

/** Props within this many metres are sent before they are this many seconds old, if the budget at all allows. */
const NEAR = { metres: 32, seconds: 0.19 };
/** A prop this many metres away is sent half as often as one at hand. */
const HALVING = 12;
/** Ranks go up to `NEEDED`. Those from `OVERDUE` are for near props that are too old. */
const [OVERDUE, NEEDED] = [240, 255];
const REST_BYTES = POSE_SIZE * 8 + 1;

// For each slot: when its prop was born, the snapshot since which the client has had its exact pose if it has not
// moved, and the snapshot since which the client's pose has been out of date, or 0.
const [BORN, RESTED, STALE, STRIDE] = [0, 1, 2, 3];

/** Ever coarser, so that the ranks last. Among equals the low slots win, and would starve the rest. */
const lateness = (snapshots: number) =>
  snapshots < 4 ? snapshots : 31 - Math.clz32(Math.min(snapshots * snapshots, 1 << 20));

const _costs = new Float64Array(NEEDED + 1);
let _ranks = new Uint8Array(256);

/** Chooses which props' poses one client gets. A prop is quantised while it moves, exact once still, and then silent. */
export class PropFeed {
  readonly #trails: PropTrails;
  readonly #tracks = new Tracks(POSE_SIZE);
  /** The client had every exact pose as of this snapshot. */
  readonly #since: number;
  readonly #nearAge: number;
  #sent = new Float64Array(0);
  /** Slots, in rising order. */
  #owed: number[] = [];
  #writtenAt = -1;
  #bytesEach = 8;

  constructor(trails: PropTrails, since: number, snapshotSeconds: number) {
    this.#trails = trails;
    this.#since = since;
    this.#nearAge = Math.max(1, Math.floor(NEAR.seconds / snapshotSeconds));
  }

  /** Writes about `room` bytes at most, besides the props in the `needed` slots. */
  write(out: ByteWriter, snapshot: number, eye: Readonly<Vec3> | undefined, room: number, needed: readonly number[]) {
    this.#noteOwed(snapshot);
    this.#rank(snapshot, eye, needed);
    let least = NEEDED;
    let spare = room;
    for (; least > 0 && _costs[least] <= spare; least--) spare -= _costs[least];

    const { rows } = this.#trails;
    const owed = this.#owed;
    const bits = new BitWriter(out);
    const rested: number[] = [];
    const start = out.length;
    let last = -1;
    let moved = 0;
    let kept = 0;
    for (let index = 0; index < owed.length; index++) {
      const slot = owed[index];
      const rank = _ranks[index];
      const isMoving = rows[slot * ROW + MOVED_AT] === snapshot;
      if (rank === least) spare -= isMoving ? this.#bytesEach : REST_BYTES;
      const isSent = rank > least || rank === NEEDED || (rank === least && spare >= 0);
      if (isSent && !isMoving) rested.push(slot);
      else owed[kept++] = slot;
      if (!isSent || !isMoving) continue;
      // A gap of one is by far the commonest, so it has the shortest code, and 1 stands for the end.
      bits.golomb(slot - last === 1 ? 0 : slot - last, 0);
      this.#tracks.write(slot, bits, rows, slot * ROW, snapshot);
      this.#sent[slot * STRIDE + STALE] = snapshot + 1;
      last = slot;
      moved++;
    }
    owed.length = kept;
    bits.golomb(1, 0);
    bits.finish();
    if (moved > 0) this.#bytesEach += ((out.length - start) / moved - this.#bytesEach) * 0.3;
    this.#writeRested(out, rested, snapshot);
  }

  #writeRested(out: ByteWriter, slots: readonly number[], snapshot: number): void {
    const { rows, bySlot } = this.#trails;
    out.count(slots.length);
    for (const slot of slots) {
      out.count(slot);
      for (const number of bySlot[slot]!.exact) out.double(number);
      this.#tracks.rest(slot, rows, slot * ROW, snapshot);
      this.#sent[slot * STRIDE + RESTED] = snapshot;
      this.#sent[slot * STRIDE + STALE] = 0;
    }
  }

  #noteOwed(snapshot: number): void {
    const { all, moving, started, bySlot, gone, rows } = this.#trails;
    if (this.#sent.length < bySlot.length * STRIDE) {
      const old = this.#sent;
      this.#sent = new Float64Array(2 * bySlot.length * STRIDE).fill(-1);
      this.#sent.set(old);
    }
    const sent = this.#sent;
    const hasMissed = this.#writtenAt !== snapshot - 1;
    if (hasMissed || gone.length > 0)
      this.#owed = this.#owed.filter(
        (slot) => bySlot[slot] && rows[slot * ROW + BORN_AT] === sent[slot * STRIDE + BORN],
      );
    const before = this.#owed.length;
    // What was moving last time is owed already, unless a welcome had just told of it.
    const slots = hasMissed ? all.map(({ slot }) => slot) : snapshot > this.#since + 1 ? started : moving;
    for (let index = 0; index < slots.length; index++) {
      const slot = slots[index];
      const at = slot * STRIDE;
      const bornAt = rows[slot * ROW + BORN_AT];
      if (sent[at + BORN] !== bornAt) {
        sent.set([bornAt, Math.max(this.#since, bornAt), 0], at);
        this.#tracks.clear(slot);
      }
      if (sent[at + STALE] > 0 || rows[slot * ROW + MOVED_AT] <= sent[at + RESTED]) continue;
      sent[at + STALE] = snapshot;
      this.#owed.push(slot);
    }
    if (this.#owed.length > before) this.#owed.sort((a, b) => a - b);
    this.#writtenAt = snapshot;
  }

  /** Fills `_ranks` for the owed, and `_costs` with the bytes that each rank would take. */
  #rank(snapshot: number, eye: Readonly<Vec3> | undefined, needed: readonly number[]): void {
    const { rows } = this.#trails;
    const owed = this.#owed;
    const sent = this.#sent;
    const scale = eye ? 1 / METRE_STEPS : 0;
    const eyeX = eye?.x ?? 0;
    const eyeY = eye?.y ?? 0;
    const eyeZ = eye?.z ?? 0;
    if (_ranks.length < owed.length) _ranks = new Uint8Array(2 * owed.length);
    const ranks = _ranks;
    _costs.fill(0);
    for (let index = 0; index < owed.length; index++) {
      const slot = owed[index];
      const row = slot * ROW;
      const age = snapshot - sent[slot * STRIDE + STALE] + 1;
      const isMoving = rows[row + MOVED_AT] === snapshot;
      const x = rows[row] * scale - eyeX;
      const y = rows[row + 1] * scale - eyeY;
      const z = rows[row + 2] * scale - eyeZ;
      const distance = Math.sqrt(x * x + y * y + z * z);
      let rank = Math.min(OVERDUE - 1, ((age * (isMoving ? 24 : 12) * HALVING) / (HALVING + distance)) | 0);
      if (age >= this.#nearAge && isMoving && distance < NEAR.metres)
        rank = Math.min(NEEDED - 1, OVERDUE + lateness(age - this.#nearAge));
      if (needed.length > 0 && needed.includes(slot)) rank = NEEDED;
      ranks[index] = rank;
      _costs[rank] += isMoving ? this.#bytesEach : REST_BYTES;
    }
  }
}
