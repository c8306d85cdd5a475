import { ROOM_COMMANDS } from '../../net/host/room-commands.ts';

/** Whole lines for the room's own commands that the text could become. */
export function completeRoomLine(text: string, nicks: readonly string[]): string[] {
  const typed = text.trimStart().toLowerCase();
  const [name, word] = typed.split(/\s+/);
  if (word === undefined) return Object.keys(ROOM_COMMANDS).filter((known) => known.startsWith(name));
  const usage = Object.hasOwn(ROOM_COMMANDS, name) ? ROOM_COMMANDS[name].usage : '';
  const words = name === 'kick' ? nicks.map(quoted) : usage === 'on|off' ? ['on', 'off'] : [];
  const bare = (line: string) => line.replaceAll('"', '').toLowerCase();
  return words.map((each) => `${name} ${each}`).filter((line) => bare(line).startsWith(bare(typed)));
}

/** A name as one word of a console line, so that a stranger's cannot hold a second command. */
export function quoted(nick: string): string {
  return /^\w+$/.test(nick) ? nick : `"${nick.replace(/["\\]/g, "'")}"`;
}
