import { InputError } from '../../core/errors.ts';
import { DEGREE } from '../../core/math.ts';
import { colorSchema, sameWord } from '../../core/schema.ts';
import { describeUnknown } from '../../core/suggest.ts';
import { catalogName } from '../../world/catalog.ts';
import { killPlayer } from '../health.ts';
import { createBlueprint } from '../props/blueprint.ts';
import { spawnBlueprint } from '../props/spawn.ts';
import { recordEdit, stepHistory } from '../tools/history.ts';
import { TOOLGUN_MODES, type ToolSetting } from '../tools/toolgun-modes.ts';
import { giveTool, holdModel, toolNames } from '../tools/tools.ts';
import { findWeapon, weaponNames } from '../weapons/armory.ts';
import { addWeapon } from '../weapons/inventory.ts';
import { type ConsoleCommand, parseNumber } from './console-command.ts';

export function choose(what: string, word: string, choices: readonly string[]): string {
  const choice = choices.find((name) => sameWord(name, word));
  if (choice === undefined) throw new InputError(describeUnknown(what, word, choices));
  return choice;
}

function parseSetting(
  name: string,
  { default: usual, min, max, choices }: ToolSetting,
  word: string | undefined,
): number | string {
  if (word === undefined) throw new InputError(`Give "${name}" a value.`);
  if (typeof usual === 'number') return parseNumber(word, min, max);
  if (choices) return choose(name, word, choices);
  if (!colorSchema.safeParse(word).success)
    throw new InputError(`Expected a colour such as ${usual}, but found ${JSON.stringify(word)}.`);
  return `#${word.replace('#', '').toLowerCase()}`;
}

/** Commands for tools and props. */
export const SANDBOX_COMMANDS: Record<string, ConsoleCommand> = {
  give: {
    usage: 'TOOL',
    help: 'takes a tool or a weapon in hand; "all" is every weapon',
    needs: 'tools',
    choices: toolNames,
    run({ stage, player, words: [name] }) {
      if (!sameWord(name, 'all')) return void giveTool(stage, player, name);
      for (const each of weaponNames(stage)) addWeapon(stage, player, findWeapon(stage, each)!);
      return void giveTool(stage, player, findWeapon(stage, player.tool)?.name ?? 'rifle');
    },
  },
  tool: {
    usage: 'MODE [SETTING VALUE]…',
    help: 'takes the tool gun, in that mode',
    needs: 'tools',
    choices: () => Object.keys(TOOLGUN_MODES),
    run({ stage, player, words: [written, ...rest] }) {
      const mode = choose('mode', written.replace(/^colour$/i, 'color'), Object.keys(TOOLGUN_MODES));
      const { settings } = TOOLGUN_MODES[mode];
      const changes: Record<string, number | string> = {};
      for (let i = 0; i < rest.length; i += 2) {
        const name = choose(`${mode} setting`, rest[i], Object.keys(settings));
        changes[name] = parseSetting(name, settings[name], rest[i + 1]);
      }
      giveTool(stage, player, 'toolgun');
      if (mode !== player.toolgun.mode) player.toolgun.pick = null;
      player.toolgun.mode = mode;
      Object.assign(player.toolgun.settings, changes);
      return undefined;
    },
  },
  spawn: {
    usage: 'MODEL',
    help: 'makes a prop where you aim',
    needs: 'spawn',
    choices: ({ world }) => world.catalog.entries().map(({ name }) => name),
    run({ stage, player, words: [model] }) {
      const { catalog } = stage.world;
      // A model that says where its front is turns that to the player.
      const turn = (catalog.assembly(model) ?? catalog.model(model)).listing?.turn;
      const rotate: [number, number, number] | undefined = turn === undefined ? undefined : [0, turn / DEGREE - 180, 0];
      const blueprint = createBlueprint(catalog, { model, at: [0, 0, 0], rotate, frozen: false });
      spawnBlueprint(stage, player, blueprint, catalogName(model));
      return undefined;
    },
  },
  viewmodel: {
    usage: 'MODEL',
    help: 'holds a model before your eyes; "give" puts it away',
    needs: 'tools',
    choices: ({ world }) => world.catalog.entries().flatMap(({ name, listing }) => (listing.isHeld ? name : [])),
    run: ({ stage, player, words: [model] }) => void holdModel(stage, player, model),
  },
  undo: {
    usage: '',
    help: 'takes back your last change',
    run({ stage, player }) {
      const label = stepHistory(stage, player, player.undo, player.redo);
      return label === undefined ? 'Nothing to undo.' : `Undid the ${label}.`;
    },
  },
  redo: {
    usage: '',
    help: 'makes the change again',
    run({ stage, player }) {
      const label = stepHistory(stage, player, player.redo, player.undo);
      return label === undefined ? 'Nothing to redo.' : `Redid the ${label}.`;
    },
  },
  cleanup: {
    usage: '',
    help: 'removes every loose prop; undo brings them back',
    needs: 'spawn',
    run({ stage, player }) {
      const restore = stage.remove(stage.state.props.filter(({ role }) => role === 'prop').map(({ id }) => id));
      recordEdit(player, { label: 'cleanup', restore });
      return `Removed ${restore.props.length} ${restore.props.length === 1 ? 'prop' : 'props'}.`;
    },
  },
  kill: { usage: '', help: 'dies, and respawns', run: ({ stage, player }) => void killPlayer(stage, player) },
  message: {
    usage: 'TEXT…',
    help: "sends words to the game's rules",
    needs: 'nothing',
    run: ({ stage, player, words }) => void stage.rules.message?.(stage.game, player, words.join(' ')),
  },
};
