import { InputError } from '../../core/errors.ts';
import { sameWord } from '../../core/schema.ts';
import { describeUnknown } from '../../core/suggest.ts';
import { parseNumber } from '../../sim/console/console-command.ts';
import { nickOf } from '../../sim/weapons/identity.ts';
import type { Host } from './host.ts';
import type { Seat } from './seat.ts';

interface RoomCommand {
  usage: string;
  help: string;
  forAdmins?: boolean;
  /** Gives the answer. Throws `InputError` to refuse. */
  run(host: Host, seat: Seat, words: readonly string[]): string | undefined | Promise<string>;
}

function isOn(word: string): boolean {
  if (!/^(on|off|1|0)$/i.test(word)) throw new InputError('Say on or off.');
  return /^(on|1)$/i.test(word);
}

function toggle(rule: 'cheats' | 'ownership', help: string): RoomCommand {
  return {
    usage: 'on|off',
    help,
    forAdmins: true,
    run(host, _seat, [word = '']) {
      host.referee.perform({ do: 'rules', rules: { [rule]: isOn(word) } });
      return void host.announce(`An admin turned ${rule} ${isOn(word) ? 'on' : 'off'}.`);
    },
  };
}

function findSeat(host: Host, written: string): Seat {
  const seats = [...host.seats];
  const found =
    seats.find(({ player }) => `#${player}` === written) ??
    seats.find(({ visitor }) => sameWord(visitor.nick, written));
  if (found) return found;
  throw new InputError(
    describeUnknown(
      'player',
      written,
      seats.map(({ visitor }) => visitor.nick),
    ),
  );
}

/** Commands that are about the room, and never reach the simulation. */
export const ROOM_COMMANDS: Readonly<Record<string, RoomCommand>> = {
  say: { usage: 'TEXT', help: 'chats', run: (host, seat, words) => void host.chat(seat, words.join(' ')) },
  nick: {
    usage: 'NAME',
    help: 'sets what others call you',
    run: (host, seat, words) => `You are ${words.length > 0 ? host.rename(seat, words.join(' ')) : seat.visitor.nick}.`,
  },
  players: {
    usage: '',
    help: 'lists who is here',
    run({ referee: { sim }, seats }) {
      const pings = new Map(
        [...seats].map(({ player, ping, link }) => [player, link ? `${Math.round(ping * 1000)} ms` : 'away']),
      );
      return sim.state.players
        .map((player) => `#${player.id}  ${nickOf(player)}  ${pings.get(player.id) ?? 'bot'}`)
        .join('\n');
    },
  },
  net_hitboxes: {
    usage: 'on|off',
    help: 'shows where you and the server each had the target of your last shot',
    run(_host, seat, [word = '']) {
      seat.wantsPoses = isOn(word);
      return undefined;
    },
  },
  admin: {
    usage: 'TOKEN',
    help: 'makes you an admin',
    run(host, seat, [token = '']) {
      if (!host.hooks.isAdminToken?.(token)) throw new InputError('That is not the admin token.');
      seat.visitor.isAdmin = true;
      host.referee.perform({ do: 'admin', player: seat.player });
      return 'You are an admin.';
    },
  },
  kick: {
    usage: 'NAME|#ID',
    help: 'puts a player out of the room',
    forAdmins: true,
    run(host, _seat, words) {
      const seat = findSeat(host, words.join(' '));
      host.kick(seat, 'An admin put you out of the room.');
      return `Kicked ${seat.visitor.nick}.`;
    },
  },
  cheats: toggle('cheats', 'lets everyone run every command of the simulation'),
  ownership: toggle('ownership', "keeps players' hands off each other's props"),
  proplimit: {
    usage: 'COUNT',
    help: 'sets how many props each player may have',
    forAdmins: true,
    run(host, _seat, [word = '']) {
      const propLimit = Math.floor(parseNumber(word, 0, 10_000));
      host.referee.perform({ do: 'rules', rules: { propLimit } });
      return `Each player may have ${propLimit} props.`;
    },
  },
  world: {
    usage: 'WORLD',
    help: 'takes everyone to another world',
    forAdmins: true,
    async run({ hooks }, _seat, words) {
      if (words.length === 0) throw new InputError('Usage: world WORLD');
      if (!hooks.changeWorld) throw new InputError('This room cannot change its world.');
      await hooks.changeWorld(words.join(' '));
      return 'The world has been changed.';
    },
  },
  save: {
    usage: '',
    help: 'saves the room now',
    forAdmins: true,
    async run({ hooks }) {
      if (!hooks.save) throw new InputError('This room is not saved.');
      await hooks.save();
      return 'Saved.';
    },
  },
  room: {
    usage: '',
    help: 'lists the commands for the room',
    run: () =>
      Object.entries(ROOM_COMMANDS)
        .map(
          ([name, { usage, help, forAdmins }]) => `${name} ${usage}`.padEnd(22) + help + (forAdmins ? ' (admins)' : ''),
        )
        .join('\n'),
  },
};
