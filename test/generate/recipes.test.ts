import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createSimulation, memoryFiles, openWorld, saveGame } from '../../src/engine/index.ts';
import {
  drawLSystem,
  expandLSystem,
  generateRecipe,
  readRecipeRules,
  recipeJsonSchema,
} from '../../src/generate/recipes/index.ts';
import { openLocalWorld } from '../../src/server/index.ts';
import { folderWith, runCli } from '../support/cli.ts';
import { drive } from '../support/play.ts';

test('an L-system rewrites in parallel, and is refused before it grows too long', () => {
  const algae = (rounds) => expandLSystem({ axiom: 'A', rules: { A: 'AB', B: 'A' }, rounds });
  expect([algae(4), algae(20).length]).toEqual(['ABAABABA', 17_711]);
  expect(() => algae(500)).toThrow(/After 26 rounds it has 317811 symbols/);
});

test('the turtle closes a square, comes back from a branch, and rolls about its heading', () => {
  const ends = (text) =>
    drawLSystem(text, 90, 0.5).stems.map(({ to }) => to.map((part) => Math.round(part * 10) / 10 + 0));
  expect(ends('F+F+F+F').at(-1)).toEqual([0, 0, 0]);
  expect(ends('F[+F]F\\+F')).toEqual([
    [0, 1, 0],
    [0.5, 1, 0],
    [0, 2, 0],
    [0, 2, 1],
  ]);
});

test('every bit of the seed counts, and a seed always gives the same planet', async () => {
  const rules = await readRecipeRules();
  const recipes = Array.from({ length: 64 }, (_, bit) => generateRecipe(rules, 1n << BigInt(bit)));
  expect(new Set(recipes.map(({ palette, terrain }) => `${palette.turf} ${terrain.seed}`)).size).toBe(64);
  expect(generateRecipe(rules, '9223372036854775808')).toEqual(recipes[63]);
  for (const { wood, foliage } of recipes.flatMap(({ plants }) => plants)) {
    const left = new Set(wood.map(String));
    const joined = [[0, 0, 0]];
    for (const cell of joined)
      for (const step of [0, 1, 2].flatMap((axis) => [1, -1].map((way) => cell.with(axis, cell[axis] + way))))
        if (left.delete(String(step))) joined.push(step);
    expect([left.size, foliage.length > 0]).toEqual([0, true]);
  }
});

test('rules that would grow without end are refused where they stand, and the schema is published', async () => {
  await expect(
    readRecipeRules({
      version: 1,
      generator: 'recipe',
      plants: { weed: { axiom: 'F', rules: { F: 'FFFF' }, rounds: [1, 20] } },
    }),
  ).rejects.toThrow(/weed.*limit/);
  await expect(`${JSON.stringify(recipeJsonSchema(), null, 2)}\n`).toMatchFileSnapshot(
    '../../schemas/recipe-rules.json',
  );
});

test('the planet grows its plants, and its creatures roam, mostly upright, and are saved', async () => {
  const play = drive(await createSimulation(await openWorld('planet')));
  const { props } = play.sim.state;
  const starts = props.map(({ position }) => ({ ...position }));
  play.hold('', 900);
  const roamed = props.filter(
    ({ position }, index) => Math.hypot(position.x - starts[index].x, position.z - starts[index].z) > 2,
  );
  const upright = props.filter(({ rotation: { x, z } }) => 1 - 2 * (x * x + z * z) > 0.6);
  expect(roamed.length).toBeGreaterThan(props.length / 2);
  expect(upright.length).toBeGreaterThan(props.length * 0.7);

  const { grid } = play.sim.world.layers[0].layer;
  const names = new Set();
  for (let at = 0; at < 400_000; at++)
    names.add(grid.get(at % 100, 60 + Math.floor(at / 10_000), Math.floor(at / 100) % 100).name);
  expect([...names]).toEqual(expect.arrayContaining(['bark_0', 'leaf_0', 'leaf_1']));
  const loaded = await createSimulation(
    await openWorld('a.json', { files: memoryFiles({ 'a.json': await saveGame(play.sim) }) }),
  );
  expect(loaded.state.props.map(({ position }) => position.x)).toEqual(props.map(({ position }) => position.x));
  for (const sim of [play.sim, loaded]) sim.dispose();
});

test('the command writes a world for any seed', async () => {
  const cwd = folderWith({ 'bare.rules.yaml': 'version: 1\nGenerator: Recipe\ncreatures: { species: 1 }' });
  const { stdout } = await runCli(
    ['generate', 'bare.rules.yaml', '--seed', '18446744073709551615', '--json', '--out', 'p.json'],
    { cwd },
  );
  const { seed, name } = JSON.parse(stdout);
  const world = await openLocalWorld(join(cwd, 'p.json'));
  expect([seed, world.name, world.props.length]).toEqual(['18446744073709551615', `Planet ${name}`, 3]);
});
