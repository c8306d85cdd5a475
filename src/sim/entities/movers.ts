import { clamp } from '../../core/math.ts';
import type { SolidType } from '../../world/entity-definition.ts';
import type { Stage } from '../stage.ts';
import type { Signal } from '../state.ts';
import { type Behaviour, type Entity, numberIn } from './entity.ts';
import { addEntityProp, moveMover, placeMover } from './entity-prop.ts';
import { fireOutput, offerOutput } from './signals.ts';
import { advanceOnTrack, type TrainData } from './track.ts';

/** Makes the move if it can. `blocked` fires once for each hold-up. */
function tryMove<Data extends { blocked: number }>(
  stage: Stage,
  entity: Entity<SolidType, Data>,
  change: Partial<Data>,
): boolean {
  const { data } = entity.state;
  const blocker = moveMover(stage, entity, change);
  if (blocker !== undefined && !data.blocked) fireOutput(stage, entity, 'blocked', blocker);
  data.blocked = Number(blocker !== undefined);
  return blocker === undefined;
}

/** `ticks` counts those it has run for. `running` and `blocked` are 0 or 1. */
export const platform: Behaviour<'platform', { ticks: number; running: number; blocked: number }> = {
  data: ({ running }) => ({ ticks: 0, running: Number(running), blocked: 0 }),
  start: addEntityProp,
  tick(stage, entity) {
    const { running, ticks } = entity.state.data;
    if (running) tryMove(stage, entity, { ticks: ticks + 1 });
    return running === 1;
  },
  input(_stage, { state: { data } }, { input }) {
    data.running = Number(input === 'toggle' ? !data.running : input === 'start');
  },
};

/** `throttle` is a share of full speed, and `way` is 1 forward or −1 backward. */
type Drive = { throttle: number; way: number };

function drive(data: Drive, signal: Signal): void {
  const { input } = signal;
  if (input === 'reverse') {
    data.way = -data.way;
  } else if (input === 'setthrottle') {
    const share = clamp(numberIn(signal), -1, 1);
    data.throttle = Math.abs(share);
    if (share < 0) data.way = -1;
  } else {
    data.throttle = Number(input === 'toggle' ? data.throttle === 0 : input !== 'stop');
    if (input === 'forward' || input === 'backward') data.way = input === 'forward' ? 1 : -1;
  }
}

/** `pace` is the signed share of full speed that it has reached. `angle` is in degrees. */
export const rotor: Behaviour<'rotor', Drive & { angle: number; pace: number; blocked: number }> = {
  data: ({ running }) => ({ throttle: Number(running), way: 1, angle: 0, pace: 0, blocked: 0 }),
  start: addEntityProp,
  tick(stage, entity) {
    const { speed, windup } = entity.definition;
    const { data } = entity.state;
    const { tick } = stage.world;
    const most = windup > 0 ? tick / windup : 2;
    data.pace = clamp(data.throttle * data.way, data.pace - most, data.pace + most) + 0;
    if (data.pace !== 0) tryMove(stage, entity, { angle: (data.angle + data.pace * speed * tick) % 360 });
    return data.pace !== 0 || data.throttle !== 0;
  },
  input: (_stage, { state }, signal) => drive(state.data, signal),
};

export const train: Behaviour<'train', TrainData> = {
  data: ({ throttle }) => ({
    throttle: Math.abs(throttle),
    way: throttle < 0 ? -1 : 1,
    from: '',
    to: '',
    along: 0,
    waits: 0,
    blocked: 0,
  }),
  start(stage, entity) {
    entity.state.data.from = stage.entities.first(entity.definition.track, 'waypoint')?.state.id ?? '';
    addEntityProp(stage, entity);
  },
  tick(stage, entity) {
    const { data, id } = entity.state;
    if (data.throttle === 0) return false;
    if (data.waits > 0) return data.waits-- > 0;
    const { change, passed, jumped } = advanceOnTrack(stage, entity);
    if (jumped) {
      Object.assign(data, change);
      placeMover(stage, entity, true);
    } else if (!tryMove(stage, entity, change)) {
      return true;
    }
    for (const waypoint of passed) fireOutput(stage, waypoint, 'passed', id);
    return true;
  },
  input(stage, entity, signal) {
    const { data } = entity.state;
    const stood = data.throttle === 0;
    drive(data, signal);
    if (stood && data.throttle > 0) offerOutput(stage, entity, 'started', signal.activator);
  },
};

/** `branched` is 0 or 1. No train goes on to a disabled waypoint. */
export const waypoint: Behaviour<'waypoint', { branched: number }> = {
  data: () => ({ branched: 0 }),
  input(_stage, { state: { data } }, signal) {
    data.branched = Number(signal.input === 'switch' ? !data.branched : numberIn(signal, 1) !== 0);
  },
};
