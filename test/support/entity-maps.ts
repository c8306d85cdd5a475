import { readFileSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { createSimulation, memoryFiles, openWorld, SOURCE_UNIT } from '../../src/engine/index.ts';
import { box, shell, trigger, writeBsp } from './bsp-writer.ts';
import { sourcePath } from './corpus.ts';
import { drive } from './play.ts';

/** In Source's units and axes, to a tenth. */
export const inSource = ({ x, y, z }) => [x, -z, y].map((part) => Math.round((part / SOURCE_UNIT) * 10) / 10 + 0);

/** Keys may repeat in a map but not in an object, so the writer is given each further one in another letter case. */
function withOutputs({ outputs = [], ...keys }) {
  outputs.forEach((line, index) => {
    const [, name, rest] = /^(\S+) (.*)$/.exec(line);
    keys[[...name].map((letter, at) => ((index >> at) & 1 ? letter.toUpperCase() : letter.toLowerCase())).join('')] =
      rest;
  });
  return keys;
}

/** An unlit hall, with a spawn at the origin that faces +X. An entity's `outputs` are lines of `Name target,input,…`. */
export function hallMap(entities, { brushes = [], ...options } = {}) {
  return writeBsp({
    brushes: [...shell([-1024, -1024, 0], [1024, 1024, 1024]), ...brushes],
    entities: [{ classname: 'info_player_start', origin: [0, 0, 0] }, ...entities.map(withOutputs)],
    light: null,
    ...options,
  });
}

/** A brush entity: a box of that half size around `origin`. */
export function block(classname, origin, half, keys = {}) {
  const isTrigger = classname.startsWith('trigger');
  const brushes = [
    (isTrigger ? trigger : box)(
      half.map((part) => -part),
      half,
    ),
  ];
  return { classname, origin, brushes, ...(isTrigger && { spawnflags: 1 }), ...keys };
}

export async function playWorld(world) {
  const sim = await createSimulation(world);
  onTestFinished(() => sim.dispose());
  const game = drive(sim);
  const idOf = (name) => world.entities.find((entity) => entity.name === name).id;
  return {
    ...game,
    world,
    feet: () => inSource(game.player.position),
    velocity: () => inSource(game.player.velocity),
    prop: (name) => sim.prop(idOf(name)),
    centre: (name) => inSource(sim.prop(idOf(name)).position),
    state: (name) => sim.state.entities.find(({ id }) => id === idOf(name)),
  };
}

export const playMap = async (bytes, name = 'de_test.bsp') =>
  playWorld(await openWorld(name, { files: memoryFiles({ [name]: bytes }) }));

export const playHall = (entities, options) => playMap(hallMap(entities, options));

export const playCorpus = (name) => playMap(readFileSync(sourcePath(`maps/${name}.bsp`)), `${name}.bsp`);
