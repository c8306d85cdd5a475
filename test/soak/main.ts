// A real server, ticked as fast as it will go, with 32 clients that join, build, fight and leave. docs/hosting.md has the method.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { median } from '../../bench/measure.ts';
import { vec3 } from '../../src/core/vec3.ts';
import { createSimulation, openWorld } from '../../src/engine/index.ts';
import { hostWorld, openLocalWorld } from '../../src/server/index.ts';
import { WorldRoom } from '../../src/server/rooms/world-room.ts';
import { seeded } from '../support/seeded.ts';
import { joinAndPlay } from './client.ts';

const CLIENTS = 32;
/** The last third against the second. The first is for warming up. */
const MOST_GROWTH = { memory: 1.15, tick: 1.25 };
/** Seconds between two changes of client, two saves, and two sweeps of what has been left lying. */
const EVERY = { change: 6, save: 30, cleanup: 120 };

const { values } = parseArgs({
  options: { minutes: { type: 'string', default: '60' }, world: { type: 'string', default: 'yard' } },
});
const minutes = Number(values.minutes);
if (!Number.isInteger(minutes) || minutes < 3) throw new Error('--minutes takes a whole number, 3 or more.');

const problems = [];
const saves = mkdtempSync(join(tmpdir(), 'propyard-soak-'));
const onLog = (line) => /fault|stopped,|put out|could not/i.test(line) && problems.push(line);
const server = await hostWorld(values.world, { port: 0, saves, maxPlayers: CLIENTS + 2, autosaveSeconds: 1e6, onLog });
const [room] = WorldRoom.hosting.rooms;
room.ticker.start = () => {};
const { host } = room.game;
const { sim } = host.referee;
const perSecond = Math.round(1 / sim.world.tick);

const random = seeded(1);
let joins = 0;
const admit = (adminToken) =>
  joinAndPlay(server.url, sim, random, { number: ++joins, adminToken, onProblem: (text) => problems.push(text) });
const clients = [];
while (clients.length < CLIENTS) clients.push(await admit(clients.length === 0 ? server.adminToken : undefined));

/** Time on a processor, which leaves out any that other programs took. */
function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

// A shared machine's speed drifts over half an hour, so tick time is judged against work that never changes.
const still = await createSimulation(await openWorld('jelly'));
function timeYardstick() {
  const start = performance.now();
  for (let ray = 0; ray < 20; ray++) still.castRay({ from: vec3(0, 20, 0), direction: vec3(ray / 40, -1, -ray / 20) });
  return performance.now() - start;
}

const counts = { shot: 0, death: 0, spawn: 0, edit: 0 };
const rows = [];
console.log('minute  memory MB  tick ms  yardsticks  props  joins  shots  deaths  spawns  edits');
for (let minute = 1; minute <= minutes && problems.length === 0; minute++) {
  const [times, yardsticks] = [[], []];
  for (let second = (minute - 1) * 60 + 1; second <= minute * 60; second++) {
    for (let pair = 0; pair < perSecond / 2; pair++) {
      // In pairs, since every other tick has a snapshot.
      let spent = 0;
      for (let tick = 0; tick < 2; tick++) {
        for (const client of clients) client.tick();
        const start = cpuMs();
        host.tick();
        spent += cpuMs() - start;
        for (const { type } of sim.events) if (type in counts) counts[type]++;
      }
      times.push(spent / 2);
      yardsticks.push(timeYardstick());
      await new Promise(setImmediate);
    }
    if (second % EVERY.cleanup === 0) clients[0].lines.push('cleanup');
    if (second % EVERY.save === 0) await room.save();
    if (second % EVERY.change !== 0) continue;
    // The oldest leaves. The admin's place is always the first.
    const index = (second / EVERY.change) % CLIENTS;
    await clients[index].leave();
    clients[index] = await admit(index === 0 ? server.adminToken : undefined);
  }
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  const row = { memory: (heapUsed + external) / 1e6, ms: median(times), tick: median(times) / median(yardsticks) };
  rows.push(row);
  const cells = [
    minute,
    row.memory.toFixed(1),
    row.ms.toFixed(2),
    row.tick.toFixed(1),
    sim.state.props.length,
    joins,
    ...Object.values(counts),
  ];
  console.log(cells.map((cell, index) => String(cell).padStart([6, 11, 9, 12, 7, 7, 7, 8, 8, 7][index])).join(''));
}

await Promise.all(clients.map((client) => client.leave()));
if (!(await server.close())) problems.push('The last save failed.');
(await openLocalWorld(WorldRoom.hosting.store.fileOf('main'))).dispose();
rmSync(saves, { recursive: true });

const third = Math.floor(rows.length / 3);
const [middle, last] = [rows.slice(-2 * third, -third), rows.slice(-third)];
const growthOf = (key) => median(last.map((row) => row[key])) / median(middle.map((row) => row[key]));
for (const [key, most] of Object.entries(MOST_GROWTH)) {
  console.log(`${key}Growth ${growthOf(key).toFixed(3)}`);
  if (!(growthOf(key) <= most)) problems.push(`${key}Growth is over ${most}.`);
}
for (const [type, count] of Object.entries(counts)) if (count === 0) problems.push(`There was no ${type}.`);
for (const problem of problems) console.error(problem);
process.exit(problems.length > 0 ? 1 : 0);
