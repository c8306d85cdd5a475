import { expect, test } from 'vitest';
import { LABS } from '../../src/app/labs/lab-list.ts';

/** Draws nothing, and refuses a place that is not a number. */
const pen = new Proxy(
  {},
  {
    get:
      () =>
      (...given) => {
        if (JSON.stringify(given.filter((part) => typeof part !== 'function')).includes('null'))
          throw new Error('Not a number.');
      },
  },
);

async function figuresOf(scene, changes = {}) {
  const values = {
    ...Object.fromEntries(Object.entries(scene.controls).map(([key, { value }]) => [key, value])),
    ...changes,
  };
  return scene.draw(pen, values, await scene.measure?.(values));
}

const run = async (name, index, changes) => figuresOf((await LABS[name].load()).lab.scenes[index], changes);

test.each(Object.keys(LABS))('%s works at the ends of every control', async (name) => {
  const { lab } = await LABS[name].load();
  for (const scene of lab.scenes)
    for (const [key, { choices, min, max }] of Object.entries(scene.controls))
      for (const value of choices ?? [min, max])
        expect(Object.values(await figuresOf(scene, { [key]: value })).join(), `${scene.title}: ${key}`).not.toMatch(
          /NaN|undefined|Infinity/,
        );
  for (const { answers, right } of lab.quiz) expect(answers[right]).toBeDefined();
});

test('what the labs say is what the engine does', async () => {
  const buckle = async (twist, loop) =>
    (await run('rotations', 3, { twist, loop }))["Buckle's q"].trim().split(/ +/).map(Number);
  expect(await buckle(360, 0)).toEqual([0, 0, 0, -1]);
  expect(await buckle(720, 0.4)).toEqual([0, 0, 0, 1]);
  const locked = async (yaw, roll) => (await run('rotations', 1, { yaw, pitch: 90, roll })).Matrix;
  expect(await locked(40, 10)).toBe(await locked(30, 0));
  for (const rate of [15, 144]) expect((await run('steps', 1, { rate }))['Top speed, real']).toBe('6.67 m/s');
  expect(await run('far', 1, { power: 6, speed: 0.1 })).toMatchObject({
    'In 32 bits': '0.000 m',
    'The real prop': expect.stringMatching(/^0\.(400|399) m/),
  });
  expect((await run('casts', 1, { method: 'the whole way', speed: 200 }))['Passed through']).toBe('0 of 8');
  expect((await run('lag', 0, { method: 'all' })).Result).toBe('head');
  expect((await run('lag', 0, { method: 'the ping' })).Result).toBe('miss');
  for (const angle of [11, -9]) expect((await run('fields', 1, { angle })).Result).toBe('out of steps');
  expect((await run('radars', 0, { slack: 0 }))['Good, and lost']).toBe('0');
  expect((await run('radars', 0, { radars: 'with tooNear' }))['Good, and lost']).not.toBe('0');
});
