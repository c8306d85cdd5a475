import { createSimulation, memoryFiles, openWorld, saveGame } from '../../src/engine/index.ts';
import { arena, at } from '../weapons/arena.ts';

export const box = (min, max) => ({ min, max });
export const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

/** A field with nobody on it but one bot, which stands at the origin and faces −Z. */
export async function loneBot(world = {}, options = {}) {
  const { sim, game, player } = await arena(undefined, world);
  sim.removePlayer(player.id);
  const bot = game.addBot({ at: at(0, 0, 0), ...options });
  return {
    sim,
    game,
    bot,
    /** Sends it to a place, and gives where it was in each tick until it came within 1.6 m. */
    send(to, seconds = 15) {
      const trail = [];
      game.orderBot(bot, { goTo: to });
      while (gap(bot.position, to) > 1.6 && trail.length < seconds * 60) {
        sim.step();
        trail.push({ ...bot.position, mode: bot.mode, crouched: bot.crouched });
      }
      return { trail, arrived: gap(bot.position, to) <= 1.6 };
    },
  };
}

export async function reload(sim) {
  const files = memoryFiles({ 'game.sav': await saveGame(sim) });
  return createSimulation(await openWorld('game.sav', { files }));
}
