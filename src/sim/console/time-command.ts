import { InputError } from '../../core/errors.ts';
import { hourAt } from '../../world/day-cycle.ts';
import { type ConsoleCommand, parseNumber } from './console-command.ts';

export const time: ConsoleCommand = {
  usage: '[HOUR]',
  help: 'shows or sets the hour of the day, from 0 to 24',
  run({ stage: { world, state }, words: [hour] }) {
    const { day } = world.environment;
    if (!day) throw new InputError('This world has no day cycle.');
    const seconds = state.tick * world.tick;
    if (hour !== undefined) state.hourShift = parseNumber(hour, 0, 24) - hourAt(day, seconds);
    return `time ${Number(hourAt(day, seconds, state.hourShift).toFixed(2))}`;
  },
};
