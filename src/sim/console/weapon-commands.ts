import { parseYaml } from '../../core/document.ts';
import { InputError } from '../../core/errors.ts';
import { sameWord } from '../../core/schema.ts';
import { addScaled, vec3 } from '../../core/vec3.ts';
import { WEAPON_KEYS, WIDEST_BLAST, WIDEST_CRATER, weaponToYaml } from '../../world/weapon-definition.ts';
import { aimOf } from '../tools/aim.ts';
import { takeInHand } from '../tools/tools.ts';
import { getWeapon, tuneWeapon, weaponNames } from '../weapons/armory.ts';
import { blast } from '../weapons/blast.ts';
import { nickOf, setIdentity } from '../weapons/identity.ts';
import { ownedBy, weaponBeside, weaponInSlot } from '../weapons/inventory.ts';
import { type ConsoleCall, type ConsoleCommand, parseNumber } from './console-command.ts';
import { choose } from './sandbox-commands.ts';

function chooseOwned({ stage, player, words: [word] }: ConsoleCall): string | undefined {
  if (/^\d$/.test(word)) return weaponInSlot(stage, player, Number(word));
  if (sameWord(word, 'next') || sameWord(word, 'previous'))
    return weaponBeside(player, sameWord(word, 'next') ? 1 : -1);
  if (sameWord(word, 'last')) return ownedBy(player, player.arms.last)?.name;
  const { name } = getWeapon(stage, word);
  if (!ownedBy(player, name)) throw new InputError(`You have no ${name}.`);
  return name;
}

/** A value is written as in a weapon's file. */
function parseValue(word: string): unknown {
  if (word.trim() !== '' && !Number.isNaN(Number(word))) return Number(word);
  return word.startsWith('[')
    ? parseYaml(word, 'the table').data
    : /^(true|false)$/i.test(word)
      ? sameWord(word, 'true')
      : word;
}

function toggle(key: 'friendlyFire' | 'solidPlayers' | 'craters', help: string): ConsoleCommand {
  return {
    usage: '[on|off]',
    help,
    choices: () => ['on', 'off'],
    run({ stage: { state }, words: [word] }) {
      if (word !== undefined) state.combat[key] = ['on', '1'].includes(choose('value', word, ['on', 'off', '1', '0']));
      return `${key.toLowerCase()} is ${state.combat[key] ? 'on' : 'off'}`;
    },
  };
}

/** Commands for weapons and fighting. */
export const WEAPON_COMMANDS: Record<string, ConsoleCommand> = {
  equip: {
    usage: 'WEAPON',
    help: 'takes in hand one that you own: a name, a slot, next, previous or last',
    needs: 'nothing',
    choices: weaponNames,
    run(call) {
      const name = chooseOwned(call);
      if (name !== undefined) takeInHand(call.stage, call.player, name);
      return undefined;
    },
  },
  weapon: {
    usage: '[NAME] [KEY VALUE]…',
    help: 'shows a weapon as YAML, or changes it; "weapon NAME reset" puts it back',
    choices: weaponNames,
    run({ stage, words: [name, ...rest] }) {
      if (name === undefined) return weaponNames(stage).join(', ');
      const weapon = getWeapon(stage, name);
      if (rest.length === 0) return weaponToYaml(weapon).trimEnd();
      if (rest.length === 1 && sameWord(rest[0], 'reset')) return void tuneWeapon(stage, name, null);
      const changes: Record<string, unknown> = {};
      for (let i = 0; i < rest.length; i += 2) {
        const key = choose('key', rest[i], WEAPON_KEYS) as (typeof WEAPON_KEYS)[number];
        if (rest.length === 1) return `${weapon.name} ${key} is ${JSON.stringify(weapon[key])}`;
        if (i + 1 === rest.length) throw new InputError(`Give "${key}" a value.`);
        changes[key] = parseValue(rest[i + 1]);
      }
      return void tuneWeapon(stage, name, changes);
    },
  },
  blast: {
    usage: '[RADIUS] [DAMAGE]',
    help: 'sets off an explosion where you aim',
    needs: 'tools',
    run({ stage, player, words }) {
      const radius = words.length > 0 ? parseNumber(words[0], 0.1, WIDEST_BLAST) : 4;
      const damage = words.length > 1 ? parseNumber(words[1], 0, 1e6) : 100;
      const hit = aimOf(stage, player)?.hit;
      if (!hit) throw new InputError('Aim at something first.');
      const center = addScaled(vec3(), hit.position, hit.normal, 0.1);
      const crater = Math.min(radius / 2, WIDEST_CRATER);
      return void blast(stage, { center, radius, damage, push: 12, crater, attacker: player.id });
    },
  },
  team: {
    usage: '[NAME]',
    help: 'joins a team, such as red or blue, or "none"',
    choices: () => ['red', 'blue', 'green', 'yellow', 'none'],
    run({ stage, player, words: [team] }) {
      if (team !== undefined) setIdentity(stage, player, { team: sameWord(team, 'none') ? '' : team });
      return player.team ? `You are on team ${player.team}.` : 'You are on no team.';
    },
  },
  nick: {
    usage: '[NAME…]',
    help: 'sets what others call you',
    needs: 'nothing',
    run({ stage, player, words }) {
      if (words.length > 0) setIdentity(stage, player, { nick: words.join(' ') });
      return `You are ${nickOf(player)}.`;
    },
  },
  playermodel: {
    usage: 'MODEL',
    help: 'wears a mounted player model, or "none"',
    choices: ({ world }) =>
      world.catalog.entries().flatMap(({ name }) => (name.startsWith('models/player/') ? name : [])),
    run: ({ stage, player, words: [model] }) =>
      void setIdentity(stage, player, { model: sameWord(model, 'none') ? '' : model }),
  },
  friendlyfire: toggle('friendlyFire', 'lets team-mates hurt each other'),
  solidplayers: toggle('solidPlayers', "makes players block each other's way"),
  craters: toggle('craters', 'lets explosions dig voxels and clay'),
};
