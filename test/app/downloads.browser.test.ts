import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createSimulation, openWorld } from '../../src/engine/index.ts';
import { useApp } from '../support/browser-app.ts';

const openApp = useApp();

const world = {
  version: 1,
  layers: [{ kind: 'voxel', boxes: [{ min: [-6, -1, -6], max: [6, -1, 6], block: 'grass' }] }],
  props: ['cart', 'ragdoll', 'barrel', 'cube'].map((model, n) => ({
    model,
    at: [3, 1 + n * 1.5, -3],
    spin: [40, 0, 90],
  })),
};

test('a voxel world downloads no Source reader, and its lighter Rapier gives the same results as Node', async () => {
  const paths = new Set();
  const { page } = await openApp({
    args: ['voxels.json'],
    files: { 'voxels.json': JSON.stringify(world) },
    prepare: (page) => page.context().on('request', (request) => paths.add(new URL(request.url()).pathname)),
  });
  const scripts = [...paths].filter((path) => path.endsWith('.js'));
  const code = scripts.map((path) => readFileSync(new URL(`../../dist/web${path}`, import.meta.url), 'utf8')).join();
  // Words that only the voxel layer, and only the readers of maps, textures and models, have in them.
  expect(['snowy_grass', 'VBSP', '$basetexture', 'IDST'].filter((word) => code.includes(word))).toEqual([
    'snowy_grass',
  ]);
  expect([...paths].filter((path) => path.endsWith('.wasm'))).toHaveLength(1);

  const inPage = await page.evaluate(() => {
    propyard.step(120);
    return propyard.simulation.state;
  });
  const sim = await createSimulation(await openWorld(world));
  sim.addPlayer();
  while (sim.state.tick < inPage.tick) sim.step([]);
  expect(inPage.props.map(({ position }) => position)).toEqual(sim.state.props.map(({ position }) => position));
  sim.dispose();
});
