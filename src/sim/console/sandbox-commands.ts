import { InputError } from '../../core/errors.ts';
import { DEGREE } from '../../core/math.ts';
import { propSchema } from '../../world/prop-definition.ts';
import { models } from '../../world/registries.ts';
import { placeProp } from '../props/place-prop.ts';
import { createPropState } from '../props/prop-state.ts';
import { tools } from '../tools/tools.ts';
import type { ConsoleCommand } from './console-command.ts';

/** Commands for tools and props. */
export const SANDBOX_COMMANDS: Record<string, ConsoleCommand> = {
  give: {
    usage: 'TOOL',
    help: 'takes a tool in hand',
    choices: () => tools.names(),
    run({ stage, player, words: [name] }) {
      const held = tools.get(player.tool);
      if (tools.get(name) !== held) held.putAway?.(stage, player);
      player.tool = name.toLowerCase();
      return undefined;
    },
  },
  spawn: {
    usage: 'MODEL',
    help: 'makes a prop where you aim',
    choices: () => models.names(),
    run({ stage, player, words: [model] }) {
      const prop = createPropState('', propSchema.parse({ model, at: [0, 0, 0], rotate: [0, player.yaw / DEGREE, 0] }));
      if (!placeProp(stage, player, prop)) throw new InputError(`There is no room for a ${prop.model} here.`);
      prop.id = stage.newPropId(prop.model);
      stage.addProp(prop);
      player.spawned.push(prop.id);
      return undefined;
    },
  },
  undo: {
    usage: '',
    help: 'removes the last prop that you spawned',
    run({ stage, player }) {
      const prop = stage.props.find(player.spawned.at(-1) ?? '');
      if (!prop) return 'Nothing to undo.';
      stage.removeProp(prop);
      return `Removed ${prop.id}.`;
    },
  },
};
