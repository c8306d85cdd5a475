import { onTestFinished } from 'vitest';
import { Button, createCommand, createSimulation, openWorld, SOURCE_UNIT } from '../../src/engine/index.ts';

/** Source units to metres, for a number or a list. */
export const units = (value) => (Array.isArray(value) ? value.map(units) : value * SOURCE_UNIT);

/** A box with its corners in Source units, on our axes. */
export const box = (min, max, rest = {}) => ({ min: units(min), max: units(max), ...rest });

export const FLOOR = box([-8000, -64, -8000], [8000, 0, 8000]);

/** One player in a simulation, driven by key names. */
export function drive(sim) {
  const id = sim.addPlayer();
  const player = sim.player(id);
  const command = (fields = {}) => createCommand(id, { yaw: player.yaw, pitch: player.pitch, ...fields });
  return {
    sim,
    player,
    /** Holds space-separated keys, calling `each` after every tick. */
    hold(keys, ticks = 1, each = (_tick) => {}) {
      const buttons = keys.split(' ').reduce((bits, key) => (key ? bits | Button[key] : bits), 0);
      for (let tick = 0; tick < ticks; tick++) {
        sim.step([command({ buttons })]);
        each(tick);
      }
    },
    step: (fields) => sim.step([command(fields)]),
    look: (yaw, pitch = 0) => sim.apply(command({ yaw: (yaw * Math.PI) / 180, pitch: (pitch * Math.PI) / 180 })),
    aimAt(x, y, z) {
      const [dx, dy, dz] = [x - player.position.x, y - player.position.y - player.eyeHeight, z - player.position.z];
      sim.apply(command({ yaw: Math.atan2(-dx, -dz), pitch: Math.atan2(dy, Math.hypot(dx, dz)) }));
    },
    /** Presses and releases a button at a point, and gives the events of the press. */
    click(point, key = 'fire') {
      this.aimAt(...point);
      this.hold(key);
      const { events } = sim;
      this.hold('');
      return events;
    },
    /** All events while holding keys. */
    record(keys, ticks) {
      const events = [];
      this.hold(keys, ticks, () => events.push(...sim.events));
      return events;
    },
    /** Gives the last answer. */
    run(line) {
      sim.apply(command({ run: [line] }));
      return sim.events.findLast(({ type }) => type === 'console');
    },
    /** The feet and the level speed, in Source units on our axes. */
    at: () => ({
      x: player.position.x / SOURCE_UNIT,
      y: player.position.y / SOURCE_UNIT,
      z: player.position.z / SOURCE_UNIT,
    }),
    speed: () => Math.hypot(player.velocity.x, player.velocity.z) / SOURCE_UNIT,
  };
}

/** A player at the origin of a world of blocks, facing −Z. */
export async function playBlocks(blocks = {}, world = {}) {
  const layers = [{ kind: 'blocks', boxes: [FLOOR], ...blocks }];
  const sim = await createSimulation(await openWorld({ version: 1, spawn: { at: [0, 0, 0] }, layers, ...world }));
  onTestFinished(() => sim.dispose());
  return drive(sim);
}
