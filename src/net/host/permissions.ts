import { InputError } from '../../core/errors.ts';
import { sameWord } from '../../core/schema.ts';
import { splitStatements } from '../../sim/console/console.ts';
import { modelsNamedIn } from '../../sim/console/named-models.ts';
import type { Stage } from '../../sim/stage.ts';

/** What anyone may run, where the game's rules allow it. A command that is not here takes the admin token or `cheats on`. */
const OPEN_COMMANDS = new Set([
  ...['help', 'message', 'where', 'getpos', 'speedometer', 'kill', 'restart'],
  ...['give', 'equip', 'tool', 'viewmodel', 'playermodel', 'spawn', 'undo', 'redo'],
  ...['blocks', 'block', 'hotbar', 'pickblock', 'getblock', 'makeprop', 'brush'],
]);

/** Throws `InputError` if the line has a command that is not for everyone. */
export function checkOpen({ rules, world }: Stage, line: string): void {
  const ownCommands = Object.keys(rules.commands ?? {});
  for (const [name, ...words] of splitStatements(line)) {
    const command = name.toLowerCase();
    const choosesTeam = command === 'team' && rules.allow?.console !== false;
    // Without corners, `select` only takes the tool in hand.
    const isOpen = OPEN_COMMANDS.has(command) || choosesTeam || (command === 'select' && words.length === 0);
    if (!isOpen && !ownCommands.some((own) => sameWord(own, name)))
      throw new InputError(`"${command.slice(0, 40)}" is for admins here, or for everyone after "cheats on".`);
  }
  // Any other file beside the world would then be given out to everyone.
  for (const name of modelsNamedIn(line))
    if (!world.catalog.hasFile(name) && !/^models[\\/](?!.*\.\.)/i.test(name))
      throw new InputError('Only an admin can bring a new file into the world.');
}
