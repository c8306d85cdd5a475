import { InputError } from '../../core/errors.ts';
import { sameWord } from '../../core/schema.ts';
import { describeUnknown } from '../../core/suggest.ts';
import { type ConsoleCall, type ConsoleCommand, parseNumber } from '../console/console-command.ts';
import { choose } from '../console/sandbox-commands.ts';
import { removePlayer } from '../players.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';
import { nickOf } from '../weapons/identity.ts';
import { MOST_BOTS } from './bot-state.ts';
import { addBot, checkRoomForBots, mindOf } from './roster.ts';
import { readSkill, SKILLS } from './skill.ts';

const list = (bots: readonly PlayerState[]) => bots.map(nickOf).join(', ');

/** All of them, or the one with that name. */
function botsCalled({ state }: Stage, name: string): PlayerState[] {
  const bots = state.players.filter(({ isBot }) => isBot);
  if (bots.length === 0) throw new InputError('There are no bots. "bot add" adds one.');
  const named = name === '' || sameWord(name, 'all') ? bots : bots.filter((bot) => sameWord(nickOf(bot), name));
  if (named.length === 0) throw new InputError(describeUnknown('bot', name, bots.map(nickOf)));
  return named;
}

function describe(stage: Stage, bot: PlayerState): string {
  const { skill } = mindOf(stage, bot.id);
  const name = Object.entries(SKILLS).find(([, value]) => value === skill)?.[0] ?? skill;
  return `${nickOf(bot)}: ${name}${bot.team && `, team ${bot.team}`}`;
}

const ACTIONS: Record<string, (call: ConsoleCall) => string> = {
  add({ stage, words }) {
    const rest = [...words];
    const isNumber = () => rest.length > 0 && !Number.isNaN(Number(rest[0]));
    const count = isNumber() ? parseNumber(rest.shift()!, 1, MOST_BOTS) : 1;
    const hasSkill = isNumber() || rest.length > 1 || Object.hasOwn(SKILLS, rest[0]?.toLowerCase());
    const skill = readSkill(hasSkill ? rest.shift()! : 'normal');
    if (rest.length > 1 || !Number.isInteger(count)) throw new InputError('Usage: bot add [COUNT] [SKILL] [TEAM]');
    checkRoomForBots(stage, count);
    const team = rest.length === 0 || sameWord(rest[0], 'none') ? undefined : rest[0];
    return `Added ${list(Array.from({ length: count }, () => addBot(stage, { skill, team })))}.`;
  },
  kick({ stage, player, words }) {
    const named = botsCalled(stage, words.join(' ')).filter((bot) => bot !== player);
    const bots = words.length > 0 ? named : named.slice(-1);
    for (const bot of bots) removePlayer(stage, bot);
    return `Kicked ${list(bots)}.`;
  },
  skill({ stage, words: [skill, ...name] }) {
    const bots = botsCalled(stage, name.join(' '));
    if (skill !== undefined) for (const { id } of bots) mindOf(stage, id).skill = readSkill(skill);
    return bots.map((bot) => describe(stage, bot)).join('\n');
  },
};

export const bot: ConsoleCommand = {
  usage: 'add|kick|skill […]',
  help: 'add [COUNT] [SKILL] [TEAM], kick [NAME|all], or skill [SKILL] [NAME]: easy, normal, hard or expert',
  choices: () => Object.keys(ACTIONS),
  run: ({ words: [action, ...words], ...call }) =>
    ACTIONS[choose('action', action, Object.keys(ACTIONS))]({ ...call, words }),
};
