import { readFileSync } from 'node:fs';
import { bytesSource, memoryFiles } from '../../../src/core/files.ts';
import {
  Button,
  createCommand,
  createSimulation,
  inspectFile,
  openWorld,
  prepareModel,
  saveGame,
} from '../../../src/engine/index.ts';
import { readSave } from '../../../src/engine/save-file.ts';
import { mutateBytes, mutateText } from '../mutate-bytes.ts';
import { grammarOf, mutateData } from '../mutate-data.ts';

export const FLOOR = { kind: 'blocks', boxes: [{ min: [-20, -1, -20], max: [20, 0, 20] }] };

export const schemaGrammar = (name) =>
  grammarOf(JSON.parse(readFileSync(new URL(`../../../schemas/${name}.json`, import.meta.url), 'utf8')));

/** A file that is damaged as data, and now and then as text or bytes. `write` spells the data. */
export const dataFile =
  (data, grammar, write = JSON.stringify) =>
  (dice) => {
    if (!dice) return write(data);
    const text = dice.chance(0.15) && write(data);
    if (typeof text !== 'string') return write(mutateData(dice, data, grammar));
    return dice.chance(0.8) ? mutateText(dice, text) : mutateBytes(dice, text);
  };

/** Any file, damaged if there are dice. It is text, bytes, or a function that does so itself. */
export function damage(dice, file, options) {
  if (typeof file === 'function') return file(dice);
  if (!dice) return file;
  return typeof file === 'string' && dice.chance(0.9)
    ? mutateText(dice, file, options?.words)
    : mutateBytes(dice, file, options);
}

/** One of `files` is damaged at a time. `others` are given as they are. */
export function sample(files, use, others = {}) {
  return {
    mutate(dice) {
      const chosen = dice?.pick(Object.keys(files));
      const each = ([path, file]) => [path, damage(path === chosen ? dice : undefined, file)];
      return Object.fromEntries(Object.entries({ ...others, ...files }).map(each));
    },
    use,
  };
}

export const sourceOf = (files, path) => memoryFiles(files).open(path);
export const inspect = async (files, path) => inspectFile(await sourceOf(files, path), { files: memoryFiles(files) });

/** Opens a world, builds what a page would draw, plays a few ticks and saves. Bad values often fail only that late. */
export async function play(files, path, { ticks = 6, draws = true, reopens = true, each = (_sim) => {} } = {}) {
  const world = await openWorld(path, { files: memoryFiles(files), mounts: [memoryFiles(files)] });
  let sim;
  try {
    for (const { layer } of draws ? world.layers : []) await layer.geometry();
    sim = await createSimulation(world);
    for (const name of new Set(sim.state.props.map(({ model }) => model))) {
      await prepareModel(world.catalog, name);
      if (/\./.test(name)) world.catalog.model(name).meshes();
    }
    const player = sim.state.players[0]?.id ?? sim.addPlayer();
    await each(sim);
    for (let tick = 0; tick < ticks; tick++) {
      const buttons = Button.forward | (tick % 2 ? Button.fire | Button.use : Button.jump);
      sim.step([createCommand(player, { buttons, pitch: -0.3 })]);
    }
    sim.hash();
    const save = await saveGame(sim);
    // A value that was let in must not spoil the state, with NaN for instance.
    if (reopens)
      await readSave(bytesSource('its save', Buffer.from(save))).catch(({ message }) =>
        Promise.reject(new Error(message)),
      );
    return save;
  } finally {
    sim?.dispose();
    world.dispose();
  }
}

export const worldWithModel = (model) =>
  JSON.stringify({ version: 1, layers: [FLOOR], props: [{ model, at: [0, 1, -2] }] });
