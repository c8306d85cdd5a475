import { readFileSync } from 'node:fs';
import { createCommand, createSimulation, memoryFiles, openWorld } from '../../src/engine/index.ts';
import { sourcePath } from '../support/corpus.ts';

/** A bot is stuck for as long as it lives and keeps within this many metres of one place. */
const STUCK_WITHIN = 1;

/** A built-in world or a corpus map, with bots and nobody else in it. */
export async function startMatch(name, bots) {
  const files = name.endsWith('.bsp') ? memoryFiles({ [name]: readFileSync(sourcePath('maps', name)) }) : undefined;
  const sim = await createSimulation(await openWorld(name, { files }));
  const host = sim.addPlayer();
  sim.apply(createCommand(host, { run: [`bot add ${bots}`] }));
  sim.removePlayer(host);
  return sim;
}

/** Plays on, and judges each bot by its positions and by the events alone. */
export function watchMatch(sim, seconds) {
  const { tick } = sim.world;
  const records = new Map();
  for (const { id, position } of sim.state.players)
    records.set(id, { id, kills: 0, deaths: 0, falls: 0, stuck: 0, stuckAt: undefined, trail: [{ ...position }] });
  for (let step = 0; step < seconds / tick; step++) {
    sim.step();
    for (const { type, player, attacker } of sim.events) {
      if (type !== 'death' || !records.has(player)) continue;
      const isKill = attacker !== 0 && attacker !== player;
      records.get(player)[isKill ? 'deaths' : 'falls']++;
      if (isKill && records.has(attacker)) records.get(attacker).kills++;
    }
    if (step % 6 !== 0) continue;
    for (const record of records.values()) {
      const { position, respawnIn } = sim.state.players.find(({ id }) => id === record.id) ?? { respawnIn: 1 };
      record.trail.push(respawnIn > 0 ? undefined : { ...position });
    }
  }
  for (const record of records.values()) {
    const { trail } = record;
    for (const [start, from] of trail.entries()) {
      const isNear = (to) => from && to && Math.hypot(to.x - from.x, to.y - from.y, to.z - from.z) < STUCK_WITHIN;
      let end = start;
      while (isNear(trail[end])) end++;
      if ((end - start) * 6 * tick <= record.stuck) continue;
      record.stuck = (end - start) * 6 * tick;
      record.stuckAt = { ...from, second: start * 6 * tick };
    }
  }
  return [...records.values()].map(({ trail, ...record }) => record);
}
