import type { Trace } from '../../collision/trace.ts';
import { quat } from '../../core/quat.ts';
import { setVec3, vec3 } from '../../core/vec3.ts';
import { createPropShape } from '../../sim/props/prop-shape.ts';
import type { Stage } from '../../sim/stage.ts';
import type { PropState } from '../../sim/state.ts';
import { blendPose, POSE_SIZE, readPose, writePose } from '../prop-pose.ts';
import { traceRewound } from '../trace-rewound.ts';
import { copyData } from '../wire/values.ts';
import type { Sample } from './feed-reader.ts';
import type { LoadedModels } from './loaded-models.ts';

/** A prop whose next pose is late carries on as it was going, for at most this many snapshots. */
const FURTHEST_GUESS = 8;

type Moment = Omit<Sample, 'slot'>;

/** One prop, and the poses that have come for it. */
export class ShownProp {
  readonly prop: PropState;
  /** Oldest first. The one before the present is kept, to guess from. */
  readonly moments: Moment[];
  /** Where the server had it at the moment shown. The prop is there too, unless this player is moving it. */
  readonly told = { position: vec3(), rotation: quat() };
  /** `told` as of two ticks ago and one, between which the last frame was drawn. */
  readonly drawn: [Float64Array, Float64Array];
  isTaken = false;
  isPresent = false;
  isGone = false;

  constructor(written: PropState, snapshot: number) {
    this.prop = { ...copyData(written), rotation: quat() };
    const pose = new Float64Array(POSE_SIZE);
    readPose(pose, written);
    writePose(this.prop, pose);
    writePose(this.told, pose);
    this.drawn = [pose.slice(), pose.slice()];
    this.moments = [{ snapshot, pose, rests: true }];
  }

  /** `time` is the moment on screen, in snapshots. */
  add(sample: Moment, time: number): void {
    const last = this.moments[this.moments.length - 1];
    if (last.rests) last.snapshot = Math.max(last.snapshot, sample.snapshot - 1);
    else if (last.snapshot < time && time < sample.snapshot) {
      // It goes on from the guess that is on screen, and not from where it truly was, so that it never jumps.
      const pose = new Float64Array(POSE_SIZE);
      readPose(pose, this.told);
      this.moments.push({ snapshot: time, pose, rests: false });
    }
    this.moments.push(sample);
  }

  /** False once it has come to rest. */
  follow(time: number): boolean {
    const { moments, told } = this;
    readPose(this.drawn.reverse()[1], told);
    while (moments.length > 2 && moments[1].snapshot <= time) moments.shift();
    const [a, b = a] = moments;
    if (b.rests && b.snapshot <= time) {
      moments.splice(0, moments.length - 1);
      writePose(told, b.pose);
      for (const pose of this.drawn) pose.set(b.pose);
      return false;
    }
    const span = b.snapshot - a.snapshot;
    if (time <= a.snapshot || span <= 0) writePose(told, a.pose);
    else
      blendPose(
        told,
        a.pose,
        b.pose,
        (Math.min(time, b.snapshot + FURTHEST_GUESS) - a.snapshot) / span,
        Math.max(span, 1),
      );
    return true;
  }
}

const _pose = new Float64Array(POSE_SIZE);

/** The props of a world that another host simulates. */
export class ShownProps {
  readonly #stage: Stage;
  readonly #models: LoadedModels;
  /** As of the newest snapshot, which is ahead of what is shown. */
  readonly #bySlot: (ShownProp | undefined)[] = [];
  readonly #byId = new Map<string, ShownProp>();
  readonly #moving = new Set<ShownProp>();
  /** Their models are on the way. */
  readonly #waiting = new Set<ShownProp>();

  constructor(stage: Stage, models: LoadedModels) {
    this.#stage = stage;
    this.#models = models;
  }

  find(id: string): ShownProp | undefined {
    return this.#byId.get(id);
  }

  /** Takes a change as it arrives, and gives what to do once its moment is shown. */
  expect(slot: number, written: PropState | null, snapshot: number): () => void {
    const known = this.#bySlot[slot];
    if (!written) {
      this.#bySlot[slot] = undefined;
      return () => known && this.#remove(known);
    }
    if (known) {
      const { position, rotation, velocity, spin, ...rest } = written;
      return () => Object.assign(known.prop, rest);
    }
    const shown = new ShownProp(written, snapshot);
    this.#bySlot[slot] = shown;
    this.#models.has(written.model);
    return () => this.#add(shown);
  }

  note(samples: readonly Sample[], time: number): void {
    for (const sample of samples) {
      const shown = this.#bySlot[sample.slot];
      shown?.add(sample, time);
      if (shown) this.#moving.add(shown);
    }
  }

  /** `seconds` have passed on screen since the last call. */
  show(time: number, seconds: number): void {
    for (const shown of this.#waiting) this.#add(shown);
    for (const shown of this.#moving) {
      const { x, y, z } = shown.told.position;
      const moves = shown.follow(time) && !shown.isGone;
      const { position } = shown.told;
      const rate = moves && seconds > 0 ? 1 / seconds : 0;
      if (!moves) this.#moving.delete(shown);
      if (shown.isTaken) continue;
      setVec3(shown.prop.velocity, (position.x - x) * rate, (position.y - y) * rate, (position.z - z) * rate);
      this.putBack(shown);
    }
  }

  /** Against the props as the last frame had them, `alpha` of the way through its tick. The server will do the same. */
  traceAsDrawn(trace: Trace, alpha: number): void {
    traceRewound(this.#stage, trace, this.#moving, ({ drawn, isTaken }, then) => {
      blendPose(then, drawn[0], drawn[1], alpha);
      return !isTaken;
    });
  }

  /** Puts a prop where the server had it. */
  putBack(shown: ShownProp): void {
    readPose(_pose, shown.told);
    writePose(shown.prop, _pose);
    if (shown.isPresent) this.#stage.props.follow(shown.prop.id);
  }

  clear(): void {
    for (const shown of [...this.#byId.values(), ...this.#waiting]) this.#remove(shown);
    this.#bySlot.length = 0;
    this.#moving.clear();
  }

  #add(shown: ShownProp): void {
    const { prop } = shown;
    const { state, props, world, events } = this.#stage;
    if (!this.#models.has(prop.model)) return void this.#waiting.add(shown);
    this.#waiting.delete(shown);
    this.#byId.set(prop.id, shown);
    shown.isPresent = true;
    state.props.push(prop);
    props.add(prop, createPropShape(world.catalog.model(prop.model), prop.size));
    events.push({ type: 'spawn', prop: prop.id });
  }

  #remove(shown: ShownProp): void {
    const { prop } = shown;
    const { state, props, events } = this.#stage;
    shown.isGone = true;
    this.#waiting.delete(shown);
    if (!shown.isPresent) return;
    shown.isPresent = false;
    this.#byId.delete(prop.id);
    state.props.splice(state.props.indexOf(prop), 1);
    props.remove(prop.id);
    events.push({ type: 'remove', prop: prop.id });
  }
}
