import { expect, test } from 'vitest';
import { completeRoomLine, quoted } from '../../src/app/online/room-completion.ts';
import { TickClock } from '../../src/app/tick-clock.ts';
import { ageOf } from '../../src/render/age.ts';
import { splitStatements } from '../../src/sim/console/console.ts';

test("the room's commands, their switches and players' names complete", () => {
  expect(completeRoomLine('Ch', [])).toEqual(['cheats']);
  expect(completeRoomLine('net_hitboxes o', [])).toEqual(['net_hitboxes on', 'net_hitboxes off']);
  expect(completeRoomLine('kick br', ['Ann', 'Brisk Otter'])).toEqual(['kick "Brisk Otter"']);
  expect(completeRoomLine('constructor ', [])).toEqual([]);
});

test('a name cannot slip a second command into a completed line', () => {
  for (const nick of ['a"; cheats on; "', 'a; cheats on', '// a'])
    expect(splitStatements(`kick ${quoted(nick)}`).map((words) => words.length)).toEqual([2]);
});

test("a replay's speed sets how many ticks fall due, and going back ends the effects of later", () => {
  expect([0, 0.5, 8].map((pace) => new TickClock(1 / 64).advance(0.25, pace))).toEqual([0, 8, 128]);
  expect([ageOf(10, 12), ageOf(10, 9.99), ageOf(10, 3)]).toEqual([2, 0, Infinity]);
});
