import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { validateBytes } from 'gltf-validator';
import { describe, expect, test } from 'vitest';
import { exportWorld } from '../../src/engine/export-world.ts';
import { createSimulation, memoryFiles, openWorld } from '../../src/engine/index.ts';
import { openLocalWorld } from '../../src/server/index.ts';
import { folderWith, runCli } from '../support/cli.ts';
import { hasCorpus, sourcePath } from '../support/corpus.ts';

async function reopen(bytes) {
  const { issues } = await validateBytes(new Uint8Array(bytes), { maxIssues: 1000 });
  expect(issues.messages.filter(({ severity }) => severity === 0).slice(0, 3)).toEqual([]);
  expect(issues.numErrors).toBe(0);
  return createSimulation(await openWorld('x.glb', { files: memoryFiles({ 'x.glb': bytes }) }));
}

/** The share of rays from above the spawn that go as far in both. */
async function agreement(world, copy) {
  const sim = await createSimulation(world);
  const { position } = world.spawns[0];
  const from = { ...position, y: position.y + 1.5 };
  const rays = Array.from({ length: 60 }, (_, n) => ({
    from,
    direction: { x: Math.cos(n), y: -0.3 - (n % 5) / 4, z: Math.sin(n) },
    props: false,
  }));
  return (
    rays.filter((ray) => Math.abs(sim.castRay(ray)?.distance - copy.castRay(ray)?.distance) < 0.05).length / rays.length
  );
}

const materialsOf = async (sim) => (await sim.world.layers[0].layer.geometry()).meshes.map(({ material }) => material);

describe('export', () => {
  const boxes = [{ min: [-20, -1, -20], max: [20, 0, 20], material: 'grass' }];
  const MIXED = {
    version: 1,
    spawn: { at: [1, 0, 4], yaw: 45 },
    layers: [
      { kind: 'blocks', boxes },
      { kind: 'sdf', at: [0, 0, 2], shape: { sphere: { radius: 1 } } },
    ],
    props: [{ id: 'drum', model: 'barrel', at: [4, 1, 0], color: '#ff0000' }],
  };

  test('blocks, shapes, props and the spawn pass the validator, and open again', async () => {
    const world = await openWorld(MIXED);
    const copy = await reopen(await exportWorld(world));
    expect(await agreement(world, copy)).toBe(1);
    expect(copy.world.spawns).toMatchObject([{ position: { x: 1, z: 4 }, yaw: expect.closeTo(Math.PI / 4) }]);
    expect(copy.prop('drum')).toMatchObject({ role: 'prop', position: { x: expect.closeTo(4, 1) } });
    expect((await materialsOf(copy)).some(({ texture }) => texture)).toBe(true);
  });

  test('an endless world needs a region, from the command line too', async () => {
    const cwd = folderWith();
    expect(await runCli(['export', 'hills', '--out', 'x.glb'], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('endless'),
    });
    const world = await openWorld('hills');
    const { x, y, z } = world.spawns[0].position;
    const corner = (side) => [x + side, y + side, z + side].join();
    expect(
      (await runCli(['export', 'hills', '--out', 'x.glb', `--from=${corner(-12)}`, `--to=${corner(12)}`], { cwd }))
        .status,
    ).toBe(0);
    expect(await agreement(world, await reopen(readFileSync(join(cwd, 'x.glb'))))).toBeGreaterThan(0.8);
  });

  test.skipIf(!hasCorpus)('a real map keeps its textures and its baked light', async () => {
    const world = await openLocalWorld(sourcePath('maps/fy_simpsons_h.bsp'));
    const copy = await reopen(await exportWorld(world));
    expect(await agreement(world, copy)).toBeGreaterThan(0.9);
    expect((await materialsOf(copy)).some(({ shading, texture }) => shading === 'baked' && texture)).toBe(true);
  });
});
