import type { Trace } from '../../collision/trace.ts';
import type { Stage } from '../../sim/stage.ts';
import type { Focus } from '../../sim/weapons/focus.ts';
import type { Sight } from '../../sim/weapons/sight.ts';
import { blendPlayers, framePlayer, type PlayerFrame, type SeenPose, warpsOf } from '../player-pose.ts';
import { blendPose } from '../prop-pose.ts';
import { type Seen, SHARE_STEPS } from '../protocol.ts';
import { traceRewound } from '../trace-rewound.ts';
import { PropTrails } from './prop-trails.ts';

/** Where players and props were in the last snapshots, quantised as clients got them. */
export class History {
  /** The number of the newest snapshot: its tick over the ticks between two. */
  newest = -1;
  readonly props: PropTrails;
  readonly #stage: Stage;
  readonly #snapshotTicks: number;
  readonly #frames: PlayerFrame[][];
  readonly #warps = new Map<number, number>();
  #first = -1;

  constructor(stage: Stage, snapshotTicks: number, rewindTicks: number) {
    this.#stage = stage;
    this.#snapshotTicks = snapshotTicks;
    this.#frames = Array.from({ length: Math.ceil(rewindTicks / snapshotTicks) + 2 }, () => []);
    this.props = new PropTrails(this.#frames.length);
  }

  playersAt(snapshot: number): readonly PlayerFrame[] {
    return this.#frames[snapshot % this.#frames.length];
  }

  noteWarp(player: number): void {
    this.#warps.set(player, (this.#warps.get(player) ?? 0) + 1);
  }

  forget(player: number): void {
    this.#warps.delete(player);
  }

  /** After each tick. True if it is one that has a snapshot. */
  capture(): boolean {
    const { tick, players, props } = this.#stage.state;
    if (tick % this.#snapshotTicks !== 0) return false;
    this.newest = tick / this.#snapshotTicks;
    if (this.#first < 0) this.#first = this.newest;
    const frames = players.map((player) => framePlayer(player, this.#warps.get(player.id) ?? 0));
    this.#frames[this.newest % this.#frames.length] = frames;
    this.props.capture(props, this.newest);
    return true;
  }

  holds({ from, to }: Seen): boolean {
    return from >= Math.max(this.#first, this.newest - this.#frames.length + 1, 0) && from <= to && to <= this.newest;
  }

  /** What a player saw. Nothing is worked out until a shot asks. Whoever has teleported or respawned since is not in it. */
  sightOf(seen: Seen, focus?: Focus): Sight {
    let players: SeenPose[] | undefined;
    const blend = () => {
      const stayed = this.playersAt(seen.from).filter((frame) => warpsOf(frame) === (this.#warps.get(frame.id) ?? 0));
      return blendPlayers(stayed, this.playersAt(seen.to), seen.share / SHARE_STEPS);
    };
    return {
      focus,
      get players() {
        players ??= blend();
        return players;
      },
      props: { trace: (trace) => this.#traceProps(trace, seen) },
    };
  }

  #traceProps(trace: Trace, { from, to, share }: Seen): void {
    traceRewound(this.#stage, trace, this.props.recent, (trail, then) => {
      if (trail.movedAt < from) return false;
      blendPose(then, trail.poseAt(from), trail.poseAt(to), share / SHARE_STEPS, Math.max(to - from, 1));
      return true;
    });
  }
}
