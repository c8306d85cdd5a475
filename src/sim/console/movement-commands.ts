import { InputError } from '../../core/errors.ts';
import { describeUnknown } from '../../core/suggest.ts';
import { isMovementProfile, MOVEMENT_PROFILES, movementProfile } from '../../world/movement-profiles.ts';
import { MOVEMENT_KEYS, MOVEMENT_SETTINGS, type MovementKey } from '../../world/movement-settings.ts';
import { type ConsoleCommand, formatNumber, parseNumber } from './console-command.ts';

function variableCommand(key: MovementKey): [string, ConsoleCommand] {
  const { variable, unit, min, max, help } = MOVEMENT_SETTINGS[key];
  const run: ConsoleCommand['run'] = ({ stage: { state }, words: [value] }) => {
    if (value !== undefined) state.movement[key] = parseNumber(value, min, max) * unit;
    return `${variable} ${formatNumber(state.movement[key] / unit)}`;
  };
  return [variable, { usage: '[VALUE]', help, run }];
}

/** `movement`, and a command for each of its numbers. */
export const MOVEMENT_COMMANDS: Record<string, ConsoleCommand> = {
  movement: {
    usage: '[PROFILE]',
    help: 'shows or changes the movement profile',
    choices: () => MOVEMENT_PROFILES,
    run({ stage: { state }, words: [word] }) {
      if (word !== undefined) {
        const name = word.toLowerCase();
        if (!isMovementProfile(name)) throw new InputError(describeUnknown('profile', word, MOVEMENT_PROFILES));
        Object.assign(state.movement, movementProfile(name));
      }
      const current = MOVEMENT_PROFILES.find((name) => {
        const profile = movementProfile(name);
        return MOVEMENT_KEYS.every((key) => profile[key] === state.movement[key]);
      });
      return `movement ${current ?? '(custom numbers)'}`;
    },
  },
  ...Object.fromEntries(MOVEMENT_KEYS.map(variableCommand)),
};
