import type { PropState } from '../../sim/state.ts';
import { dequantisePose, isPosed, POSE_SIZE, quantisePose, readPose } from '../prop-pose.ts';

/** A row of `PropTrails.rows` is a quantised pose, then these two times. */
export const [MOVED_AT, BORN_AT, ROW] = [POSE_SIZE, POSE_SIZE + 1, POSE_SIZE + 2];

/** Where one prop is, and has lately been. Times are the numbers of snapshots. */
export class Trail {
  readonly prop: PropState;
  /** What messages call it. A slot is used again once its prop has gone. */
  readonly slot: number;
  movedAt: number;
  readonly exact = new Float64Array(POSE_SIZE);
  /** What clients were shown in the last snapshots, in a ring. A prop that has never moved has none. */
  past: Float64Array[] | undefined;

  constructor(prop: PropState, slot: number, snapshot: number) {
    this.prop = prop;
    this.slot = slot;
    this.movedAt = snapshot;
    readPose(this.exact, prop);
  }

  poseAt(snapshot: number): Float64Array {
    return this.past && snapshot <= this.movedAt ? this.past[snapshot % this.past.length] : this.exact;
  }
}

/** The trails of all props, as of the last snapshot. */
export class PropTrails {
  /** In the order of the state's props. */
  all: Trail[] = [];
  readonly bySlot: (Trail | undefined)[] = [];
  /** By the props' ids. */
  readonly slots = new Map<string, number>();
  /** By slot, what each client's feed reads of every moving prop, packed for speed. */
  rows = new Float64Array(0);
  /** The slots of those that moved since the snapshot before. */
  readonly moving: number[] = [];
  /** Those of them that had not moved in the snapshot before. */
  readonly started: number[] = [];
  /** Those that moved in any of the snapshots kept. */
  readonly recent: Trail[] = [];
  /** The slots that fell empty. */
  gone: number[] = [];
  readonly #kept: number;
  readonly #free: number[] = [];

  constructor(snapshotsKept: number) {
    this.#kept = snapshotsKept;
  }

  capture(props: readonly PropState[], snapshot: number): void {
    if (this.gone.length > 0) this.gone = [];
    if (props.length !== this.all.length || this.all.some(({ prop }, index) => prop !== props[index]))
      this.#match(props, snapshot);
    this.moving.length = this.started.length = this.recent.length = 0;
    for (const trail of this.all) {
      if (!isPosed(trail.exact, trail.prop)) this.#move(trail, snapshot);
      if (trail.past && trail.movedAt > snapshot - this.#kept) this.recent.push(trail);
    }
  }

  #move(trail: Trail, snapshot: number): void {
    const kept = this.#kept;
    if (!trail.past || trail.movedAt !== snapshot - 1) this.started.push(trail.slot);
    trail.past ??= Array.from({ length: kept }, () => trail.exact.slice());
    for (let at = Math.max(trail.movedAt + 1, snapshot - kept, 0); at < snapshot; at++)
      trail.past[at % kept].set(trail.exact);
    readPose(trail.exact, trail.prop);
    quantisePose(this.rows, trail.exact, trail.slot * ROW);
    dequantisePose(trail.past[snapshot % kept], this.rows, trail.slot * ROW);
    trail.movedAt = this.rows[trail.slot * ROW + MOVED_AT] = snapshot;
    this.moving.push(trail.slot);
  }

  #add(prop: PropState, snapshot: number): Trail {
    const trail = new Trail(prop, this.#free.pop() ?? this.bySlot.length, snapshot);
    const row = trail.slot * ROW;
    if (row >= this.rows.length) {
      const old = this.rows;
      this.rows = new Float64Array(2 * (row + ROW));
      this.rows.set(old);
    }
    quantisePose(this.rows, trail.exact, row);
    this.rows[row + MOVED_AT] = this.rows[row + BORN_AT] = snapshot;
    this.bySlot[trail.slot] = trail;
    this.slots.set(prop.id, trail.slot);
    return trail;
  }

  #match(props: readonly PropState[], snapshot: number): void {
    const present = new Set(props);
    const known = new Map<PropState, Trail>();
    for (const trail of this.all) {
      if (present.has(trail.prop)) known.set(trail.prop, trail);
      else {
        this.bySlot[trail.slot] = undefined;
        this.slots.delete(trail.prop.id);
        this.gone.push(trail.slot);
        this.#free.push(trail.slot);
      }
    }
    this.all = props.map((prop) => known.get(prop) ?? this.#add(prop, snapshot));
  }
}
