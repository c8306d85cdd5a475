import type { Behaviour } from './entity.ts';
import { fireOutput } from './signals.ts';

export const relay: Behaviour<'relay', Record<string, never>> = {
  data: () => ({}),
  input: (stage, entity, { activator }) => fireOutput(stage, entity, 'fired', activator),
};

export const timer: Behaviour<'timer', { ticks: number }> = {
  data: () => ({ ticks: 0 }),
  tick(stage, entity) {
    const { data } = entity.state;
    if (++data.ticks < stage.ticksIn(entity.definition.interval)) return;
    data.ticks = 0;
    fireOutput(stage, entity, 'fired', 0);
  },
};

export const counter: Behaviour<'counter', { count: number }> = {
  data: () => ({ count: 0 }),
  input(stage, entity, { input, value, activator }) {
    const { data } = entity.state;
    const { goal } = entity.definition;
    const before = data.count;
    data.count = input === 'reset' ? 0 : before + (typeof value === 'number' ? value : 1);
    if (before < goal && data.count >= goal) fireOutput(stage, entity, 'reached', activator);
  },
};
