import type { Trace } from '../../collision/trace.ts';
import { quat } from '../../core/quat.ts';
import { addScaled, dot, length, subtract, type Vec3, vec3 } from '../../core/vec3.ts';
import type { Stage } from '../../sim/stage.ts';
import type { Sight } from '../../sim/weapons/sight.ts';
import { blendPlayers, framePlayer, type PlayerFrame, type SeenPose, warpsOf } from '../player-pose.ts';
import { blendPose, POSE_SIZE, readPose, writePose } from '../prop-pose.ts';
import { type Seen, SHARE_STEPS } from '../protocol.ts';
import { PropTrails } from './prop-trails.ts';

const _then = { position: vec3(), rotation: quat() };
const _offset = vec3();

function passesNear({ from, delta, extent }: Trace, center: Readonly<Vec3>, radius: number): boolean {
  subtract(_offset, center, from);
  const along = Math.min(Math.max(dot(_offset, delta) / (dot(delta, delta) || 1), 0), 1);
  return length(addScaled(_offset, _offset, delta, -along)) <= radius + length(extent);
}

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
  sightOf(seen: Seen): Sight {
    let players: SeenPose[] | undefined;
    const blend = () => {
      const stayed = this.playersAt(seen.from).filter((frame) => warpsOf(frame) === (this.#warps.get(frame.id) ?? 0));
      return blendPlayers(stayed, this.playersAt(seen.to), seen.share / SHARE_STEPS);
    };
    return {
      get players() {
        players ??= blend();
        return players;
      },
      props: { trace: (trace) => this.#traceProps(trace, seen) },
    };
  }

  /** The props near the line, now or then, stand in their old places for the length of one trace. Rapier never knows. */
  #traceProps(trace: Trace, { from, to, share }: Seen): void {
    const { props } = this.#stage;
    const moved: { id: string; now: Float64Array }[] = [];
    for (const trail of this.props.recent) {
      const { prop } = trail;
      if (trail.movedAt < from || prop.role === 'pickup' || props.find(prop.id) !== prop) continue;
      const { radius } = props.shapeOf(prop.id);
      blendPose(_then, trail.poseAt(from), trail.poseAt(to), share / SHARE_STEPS, Math.max(to - from, 1));
      if (!passesNear(trace, prop.position, radius) && !passesNear(trace, _then.position, radius)) continue;
      const now = new Float64Array(2 * POSE_SIZE);
      readPose(now, prop);
      readPose(now, _then, POSE_SIZE);
      writePose(prop, now, POSE_SIZE);
      props.follow(prop.id);
      moved.push({ id: prop.id, now });
    }
    props.trace(trace);
    for (const { id, now } of moved) {
      writePose(props.find(id)!, now);
      props.follow(id);
    }
  }
}
