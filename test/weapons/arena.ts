import { onTestFinished } from 'vitest';
import { createSimulation, type Game, openWorld, registerRules } from '../../src/engine/index.ts';
import { drive } from '../support/play.ts';

export const GROUND = { min: [-100, -1, -100], max: [100, 0, 100] };

/** Across the way, with its near face `near` metres ahead. */
export const wall = (near, thickness, material = 'concrete') => ({
  min: [-20, 0, -near - thickness],
  max: [20, 20, -near],
  material,
});

export const at = (x, y, z) => ({ x, y, z });
export const ofType = (events, type) => events.filter((event) => event.type === type);

let arenas = 0;

/** A player at the origin, facing −Z, with a weapon drawn; and the rules' `game`, to arrange things with. */
export async function arena(weapon, { boxes = [], rules = {}, files = undefined, mounts = [], ...world } = {}) {
  let game: Game<unknown>;
  const name = `arena-${arenas++}`;
  registerRules(name, {
    ...rules,
    start(given) {
      game = given;
    },
  });
  const layers = [{ kind: 'blocks', boxes: [GROUND, ...boxes] }];
  const file = { version: 1, spawn: { at: [0, 0, 0] }, layers, rules: name, ...world };
  const sim = await createSimulation(await openWorld(file, { files, mounts }));
  onTestFinished(() => sim.dispose());
  const me = drive(sim);
  if (weapon) me.run(`give ${weapon}`);
  me.hold('', 35);
  /** Another player, who stands there and faces the origin. */
  const dummy = (x, z) => {
    const other = drive(sim);
    game.teleport(other.player, at(x, 0, z), Math.atan2(x, z));
    return other;
  };
  return { ...me, game, dummy };
}
