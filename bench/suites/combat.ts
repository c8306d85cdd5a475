// How a tick's time grows with the number of bots that fight, on a real map with no awake props.
import { MOST_BOTS } from '../../src/sim/bots/bot-state.ts';
import { stageOf } from '../../src/sim/create-simulation.ts';
import { startMatch } from '../../test/bots/match.ts';
import { check, timeGrowth, timeInterleaved } from '../measure.ts';

export const needsCorpus = true;

const TICKS = 400;
const ROUNDS = { warmup: 3, rounds: 11 };

async function fight(bots) {
  const sim = await startMatch('hns_floppytown_css.bsp', bots);
  const { game } = stageOf(sim);
  for (const { id } of sim.state.props.filter(({ role, frozen }) => role === 'prop' && !frozen)) game.removeProp(id);
  // The dead cost nothing, so they come straight back: otherwise a crowd would look cheaper than it is.
  const tally = { shots: 0, deaths: 0, shooters: new Set() };
  const play = () => {
    for (let tick = 0; tick < TICKS; tick++) {
      sim.step();
      for (const { type, player } of sim.events) {
        if (type === 'shot') tally.shooters.add(player);
        tally.shots += Number(type === 'shot');
        tally.deaths += Number(type === 'death');
      }
      for (const player of sim.state.players) if (player.respawnIn > 0) game.respawn(player);
    }
  };
  return { sim, tally, play, bots };
}

export async function run() {
  const [few, many] = [await fight(8), await fight(32)];
  const times = await timeInterleaved({ few: few.play, many: many.play }, ROUNDS);
  for (const { sim, tally, bots } of [few, many]) {
    check(tally.shooters.size === bots && tally.deaths > bots, `The ${bots} bots did not all fight.`);
    sim.dispose();
  }
  return {
    growth: times.many / times.few,
    tickMs8: times.few / TICKS,
    tickMs32: times.many / TICKS,
    shots8: few.tally.shots,
    shots32: many.tally.shots,
  };
}

/** `scale` times 8 bots, or as many as a world holds. */
export async function runScaled(scale) {
  const [few, many] = [await fight(8), await fight(Math.min(8 * scale, MOST_BOTS))];
  const { growth, largeMs } = await timeGrowth(few.play, many.play, { warmup: 2, rounds: 7 });
  return { growth, bots: many.bots, tickMs: largeMs / TICKS };
}
