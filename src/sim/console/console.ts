import { InputError } from '../../core/errors.ts';
import { LIMITS } from '../../core/limits.ts';
import { Registry } from '../../core/registry.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';
import type { ConsoleCommand } from './console-command.ts';
import { MOVEMENT_COMMANDS } from './movement-commands.ts';
import { PLACE_COMMANDS } from './place-commands.ts';
import { SANDBOX_COMMANDS } from './sandbox-commands.ts';

const commands = new Registry<ConsoleCommand>('command');

function usageOf(name: string): string {
  return `${name.toLowerCase()} ${commands.get(name).usage}`.trim();
}

const help: ConsoleCommand = {
  usage: '[START]',
  help: 'lists commands; "help sv_" lists the movement numbers',
  choices: () => commands.names(),
  run({ words: [start] }) {
    const names = commands
      .names()
      .filter((name) => (start ? name.startsWith(start.toLowerCase()) : !/^sv_|_exact$/.test(name)));
    const shown = names.length > 0 ? names : [start];
    const width = Math.max(...shown.map((name) => usageOf(name).length)) + 2;
    return shown.map((name) => usageOf(name).padEnd(width) + commands.get(name).help).join('\n');
  },
};

for (const group of [{ help }, SANDBOX_COMMANDS, PLACE_COMMANDS, MOVEMENT_COMMANDS]) {
  for (const [name, command] of Object.entries(group)) commands.add(name, command);
}

/** Statements end at `;` or a line's end, words at spaces; quotes hold either, and `//` starts a comment. */
function splitStatements(line: string): string[][] {
  const statements: string[][] = [[]];
  for (const [token, quoted] of line.matchAll(/\/\/.*|"([^"\n]*)"?|[;\n]|[^\s;"]+/g)) {
    if (token === ';' || token === '\n') statements.push([]);
    else if (!token.startsWith('//')) statements[statements.length - 1].push(quoted ?? token);
  }
  return statements.filter((words) => words.length > 0);
}

function runStatement(stage: Stage, player: PlayerState, [name, ...words]: string[]): string | undefined {
  const command = commands.get(name);
  const slots = command.usage.split(' ').filter(Boolean);
  if (words.length > slots.length || words.length < slots.filter((slot) => !slot.startsWith('[')).length) {
    throw new InputError(`Usage: ${usageOf(name)}`);
  }
  return command.run({ stage, player, words });
}

/** Runs a line up to its first refusal. Answers and refusals come out as `console` events. */
export function runConsoleLine(stage: Stage, player: PlayerState, line: string): void {
  const answer = (text: string, failed: boolean) =>
    stage.events.push({ type: 'console', player: player.id, text, failed });
  try {
    if (line.length > LIMITS.consoleLine)
      throw new InputError(`A line holds at most ${LIMITS.consoleLine} characters.`);
    for (const statement of splitStatements(line)) {
      const text = runStatement(stage, player, statement);
      if (text !== undefined) answer(text, false);
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    answer(error.message, true);
  }
}

/** The whole lines that `text` could become by finishing its last word. */
export function completeConsoleLine(text: string): string[] {
  const [name, ...words] = text
    .slice(text.lastIndexOf(';') + 1)
    .trimStart()
    .split(/\s+/);
  const typed = words.at(-1) ?? name;
  const choices =
    words.length === 0 ? commands.names() : words.length === 1 ? (commands.find(name)?.choices?.() ?? []) : [];
  const kept = text.slice(0, text.length - typed.length);
  return choices
    .filter((choice) => choice.startsWith(typed.toLowerCase()))
    .sort()
    .map((choice) => kept + choice);
}
