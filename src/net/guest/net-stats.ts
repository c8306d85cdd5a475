import type { HitPose } from '../../sim/weapons/hitboxes.ts';

/** Snapshots that the graph remembers. */
const GRAPH_LENGTH = 120;
/** A smaller shift than this, in metres, is rounding. */
const LEAST_CORRECTION = 1e-4;

export interface GraphPoint {
  bytes: number;
  /** Commands that the server had yet to run, in milliseconds. */
  lag: number;
  /** Metres by which the snapshot moved this player. */
  correction: number;
}

/** One of this player's shots, on their screen and on the server. */
export interface JudgedShot {
  /** Players' ids. `confirmed` is undefined if the server fired no such shot. */
  seen: readonly number[];
  confirmed?: readonly number[];
  /** After `net_hitboxes on`: whoever was nearest the aim, on screen, as the server rewound them, and where they were by then. */
  poses?: { seen?: HitPose; rewound: HitPose; present: HitPose };
}

/** Counts since joining. */
export class NetStats {
  bytes = 0;
  snapshots = 0;
  /** Times that the server's word moved this player from where they had been predicted, teleports apart. */
  corrections = 0;
  /** Hitscan shots fired; those that hit someone on screen; those of them that the server confirmed. */
  shots = 0;
  hits = 0;
  confirmed = 0;
  /** Hits on screen by a player who had already died on the server. They are not among `hits`. */
  hitsAfterDeath = 0;
  /** Milliseconds by which others are shown behind the newest snapshot. */
  delay = 0;
  /** Seconds from one snapshot to the next. */
  period = 0;
  /** Oldest first. */
  readonly graph: GraphPoint[] = [];
  lastShot: JudgedShot | undefined;

  noteSnapshot({ bytes, lag, correction }: GraphPoint): void {
    const isCorrected = correction > LEAST_CORRECTION;
    this.snapshots++;
    this.bytes += bytes;
    if (isCorrected) this.corrections++;
    if (this.graph.push({ bytes, lag, correction: isCorrected ? correction : 0 }) > GRAPH_LENGTH) this.graph.shift();
  }

  noteShot(shot: JudgedShot, wasDead: boolean): void {
    this.shots++;
    this.lastShot = shot;
    if (shot.seen.length === 0) return;
    if (wasDead && !shot.confirmed) return void this.hitsAfterDeath++;
    this.hits++;
    if (shot.seen.every((id) => shot.confirmed?.includes(id))) this.confirmed++;
  }
}
