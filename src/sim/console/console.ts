import { InputError } from '../../core/errors.ts';
import { LIMITS } from '../../core/limits.ts';
import { Registry } from '../../core/registry.ts';
import { sameWord } from '../../core/schema.ts';
import { describeUnknown } from '../../core/suggest.ts';
import { bot } from '../bots/bot-commands.ts';
import { GOO_COMMANDS } from '../goo/goo-commands.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';
import { BLOCK_COMMANDS } from './block-commands.ts';
import type { ConsoleCommand } from './console-command.ts';
import { MOVEMENT_COMMANDS } from './movement-commands.ts';
import { PLACE_COMMANDS } from './place-commands.ts';
import { PRACTICE_COMMANDS } from './practice-commands.ts';
import { SANDBOX_COMMANDS } from './sandbox-commands.ts';
import { time } from './time-command.ts';
import { WEAPON_COMMANDS } from './weapon-commands.ts';

const commands = new Registry<ConsoleCommand>('command');

/** The game's own commands come first. */
function findCommand({ rules, game }: Stage, name: string): ConsoleCommand | undefined {
  const own = Object.entries(rules.commands ?? {}).find(([known]) => sameWord(known, name))?.[1];
  if (!own) return commands.find(name);
  return {
    usage: '[…]',
    help: 'belongs to this game',
    needs: 'nothing',
    run: ({ player, words }) => own(game, player, words),
  };
}

function isAllowed({ rules: { allow = {} } }: Stage, { needs }: ConsoleCommand): boolean {
  return needs === 'nothing' || (allow.console !== false && (needs === undefined || allow[needs] !== false));
}

function allowedNames(stage: Stage): string[] {
  const names = new Set([...Object.keys(stage.rules.commands ?? {}), ...commands.names()]);
  return [...names].filter((name) => isAllowed(stage, findCommand(stage, name)!));
}

function getCommand(stage: Stage, name: string): ConsoleCommand {
  const command = findCommand(stage, name);
  if (!command) throw new InputError(describeUnknown('command', name, allowedNames(stage)));
  if (!isAllowed(stage, command)) throw new InputError(`This game does not allow "${name.toLowerCase()}".`);
  return command;
}

const usageOf = (name: string, { usage }: ConsoleCommand) => `${name.toLowerCase()} ${usage}`.trim();

const help: ConsoleCommand = {
  usage: '[START]',
  help: 'lists commands; "help sv_" lists the movement numbers',
  needs: 'nothing',
  choices: allowedNames,
  run({ stage, words: [start] }) {
    const names = allowedNames(stage).filter((name) =>
      start ? name.startsWith(start.toLowerCase()) : !/^sv_|_exact$/.test(name),
    );
    const rows = (names.length > 0 ? names : [start]).map((name) => [
      usageOf(name, getCommand(stage, name)),
      getCommand(stage, name).help,
    ]);
    const width = Math.max(...rows.map(([usage]) => usage.length)) + 2;
    return rows.map(([usage, text]) => usage.padEnd(width) + text).join('\n');
  },
};

for (const group of [
  { help, time, bot },
  SANDBOX_COMMANDS,
  BLOCK_COMMANDS,
  WEAPON_COMMANDS,
  GOO_COMMANDS,
  PLACE_COMMANDS,
  PRACTICE_COMMANDS,
  MOVEMENT_COMMANDS,
]) {
  for (const [name, command] of Object.entries(group)) commands.add(name, command);
}

/** Statements end at `;` or a line's end, words at spaces; quotes hold either, and `//` starts a comment. */
export function splitStatements(line: string): string[][] {
  const statements: string[][] = [[]];
  for (const [token, quoted] of line.matchAll(/\/\/.*|"([^"\n]*)"?|[;\n]|[^\s;"]+/g)) {
    if (token === ';' || token === '\n') statements.push([]);
    else if (!token.startsWith('//')) statements[statements.length - 1].push(quoted ?? token);
  }
  return statements.filter((words) => words.length > 0);
}

/** Each statement as a line of its own. */
export function splitLine(line: string): string[] {
  return splitStatements(line).map((words) =>
    words.map((word) => (/^$|[\s;]|^\/\//.test(word) ? `"${word}"` : word)).join(' '),
  );
}

function runStatement(stage: Stage, player: PlayerState, [name, ...words]: string[]): string | undefined {
  const command = getCommand(stage, name);
  const slots = command.usage.split(' ').filter(Boolean);
  const required = command.usage.split('[')[0].split(' ').filter(Boolean);
  if (words.length < required.length || (words.length > slots.length && !command.usage.includes('…'))) {
    throw new InputError(`Usage: ${usageOf(name, command)}`);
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
export function completeConsoleLine(stage: Stage, text: string): string[] {
  const [name, ...words] = text
    .slice(text.lastIndexOf(';') + 1)
    .trimStart()
    .split(/\s+/);
  const typed = words.at(-1) ?? name;
  const choices =
    words.length === 0
      ? allowedNames(stage)
      : words.length === 1
        ? (findCommand(stage, name)?.choices?.(stage) ?? [])
        : [];
  const kept = text.slice(0, text.length - typed.length);
  return choices
    .filter((choice) => choice.startsWith(typed.toLowerCase()))
    .sort()
    .map((choice) => kept + choice);
}
