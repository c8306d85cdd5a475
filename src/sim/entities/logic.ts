import { clamp } from '../../core/math.ts';
import { nextRandom, randomBetween } from '../../core/random.ts';
import { CHOICE_OUTPUTS } from '../../world/entity-definition.ts';
import { matchesName } from '../../world/entity-wiring.ts';
import type { Stage } from '../stage.ts';
import type { Activator } from '../state.ts';
import { type Behaviour, type Entity, findActivator, numberIn, textIn } from './entity.ts';
import { fireOutput, isConnected, offerOutput } from './signals.ts';

/** A counter goes no further either way, and with no goal or floor has these. */
const GREATEST_COUNT = 1e9;
/** Filters that name filters are followed this deep. */
const DEEPEST_FILTER = 4;

/** `begun` is 0 until its first tick. */
export const relay: Behaviour<'relay', { readyAt: number; begun: number }> = {
  data: () => ({ readyAt: 0, begun: 0 }),
  tick(stage, entity) {
    if (!entity.state.data.begun) offerOutput(stage, entity, 'started', 0);
    entity.state.data.begun = 1;
    return false;
  },
  input(stage, entity, { input, activator }) {
    const { state } = stage;
    const { data, id } = entity.state;
    if (input === 'cancel') {
      state.signals = state.signals.filter(({ caller }) => caller !== id);
      data.readyAt = 0;
    } else if (state.tick >= data.readyAt) {
      data.readyAt = state.tick + stage.ticksIn(entity.definition.wait);
      fireOutput(stage, entity, 'fired', activator);
    }
  },
};

/** `left` counts ticks down to the next firing, or is 0 until that has been chosen. */
export const timer: Behaviour<'timer', { left: number; interval: number }> = {
  data: ({ interval }) => ({ left: 0, interval }),
  switched(_stage, { state }) {
    state.data.left = 0;
  },
  tick(stage, entity) {
    const { data } = entity.state;
    const { longest } = entity.definition;
    data.left ||= Math.max(
      1,
      stage.ticksIn(longest === undefined ? data.interval : randomBetween(stage.state.random, data.interval, longest)),
    );
    if (--data.left <= 0) fireOutput(stage, entity, 'fired', 0);
    return true;
  },
  input(stage, entity, signal) {
    const { data } = entity.state;
    data.left = 0;
    if (signal.input === 'setinterval') data.interval = numberIn(signal, data.interval);
    if (signal.input === 'fire') fireOutput(stage, entity, 'fired', signal.activator);
  },
};

const SUMS: Record<string, (count: number, by: number) => number> = {
  add: (count, by) => count + by,
  subtract: (count, by) => count - by,
  multiply: (count, by) => count * by,
  divide: (count, by) => (by === 0 ? count : count / by),
  set: (_count, to) => to,
  setquietly: (_count, to) => to,
};

export const counter: Behaviour<'counter', { count: number; goal: number; floor: number }> = {
  data: ({ start, goal = GREATEST_COUNT, floor = -GREATEST_COUNT }) => ({ count: start, goal, floor }),
  input(stage, entity, signal) {
    const { input, activator } = signal;
    const { data } = entity.state;
    const before = data.count;
    if (input === 'report') fireOutput(stage, entity, 'reported', activator, before);
    if (input === 'setgoal' || input === 'setfloor') data[input === 'setgoal' ? 'goal' : 'floor'] = numberIn(signal);
    if (!SUMS[input]) return;
    const count = clamp(SUMS[input](before, numberIn(signal, 1)), -GREATEST_COUNT, GREATEST_COUNT);
    data.count = (entity.definition.clamps ? clamp(count, data.floor, data.goal) : count) + 0;
    if (input === 'setquietly') return;
    if (before < data.goal && count >= data.goal) fireOutput(stage, entity, 'reached', activator);
    if (before > data.floor && count <= data.floor) offerOutput(stage, entity, 'emptied', activator);
    offerOutput(stage, entity, 'changed', activator, data.count);
  },
};

/** `deck` holds the outputs that `shuffle` has yet to deal. */
export const choice: Behaviour<'choice', { deck: string[] }> = {
  data: () => ({ deck: [] }),
  input(stage, entity, signal) {
    const { input, activator, value } = signal;
    const { data } = entity.state;
    if (input === 'match') {
      const text = textIn(signal);
      const fits = (known: unknown) => String(known) === text || (text !== '' && known === Number(text));
      const index = entity.definition.cases.findIndex((known) => known !== null && fits(known));
      fireOutput(stage, entity, CHOICE_OUTPUTS[index] ?? 'other', activator, value);
      return;
    }
    const wired = CHOICE_OUTPUTS.filter((output) => isConnected(entity, output));
    if (input === 'shuffle' && data.deck.length === 0) data.deck = wired;
    const deck = input === 'shuffle' ? data.deck : wired;
    const [output] = deck.splice(Math.floor(nextRandom(stage.state.random) * deck.length), 1);
    if (output) fireOutput(stage, entity, output, activator);
  },
};

export const comparison: Behaviour<'comparison', { value: number; limit: number }> = {
  data: ({ value, limit }) => ({ value, limit }),
  input(stage, entity, signal) {
    const { input, activator } = signal;
    const { data } = entity.state;
    if (input === 'setlimit') data.limit = numberIn(signal);
    if (input === 'set' || input === 'testwith') data.value = numberIn(signal);
    if (input.startsWith('toggle')) data.value = Number(data.value === 0);
    if (!input.includes('test')) return;
    const { value, limit } = data;
    for (const output of value === limit ? ['equal'] : ['unequal', value < limit ? 'less' : 'greater'])
      offerOutput(stage, entity, output, activator, value);
  },
};

/** Whether a player or a prop gets through a filter. All do if there is none. */
export function passes(stage: Stage, filter: Entity<'filter'> | undefined, who: Activator, depth = 0): boolean {
  if (!filter || depth > DEEPEST_FILTER) return true;
  const { named, kind, all, any, negate } = filter.definition;
  const subject = findActivator(stage, who) ?? {
    name: stage.entities.get(String(who))?.state.name ?? '',
    kind: 'prop',
  };
  const passesOther = (name: string) => passes(stage, stage.entities.first(name, 'filter'), who, depth + 1);
  const fits =
    (named === undefined || matchesName(named, subject.name)) &&
    (kind === undefined || matchesName(kind, subject.kind)) &&
    all.every(passesOther) &&
    (any.length === 0 || any.some(passesOther));
  return fits !== negate;
}

export const filter: Behaviour<'filter', Record<string, never>> = {
  data: () => ({}),
  input: (stage, entity, { activator }) =>
    fireOutput(stage, entity, passes(stage, entity, activator) ? 'passed' : 'failed', activator),
};
