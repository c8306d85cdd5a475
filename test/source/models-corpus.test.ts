import { basename, dirname } from 'node:path';
import { expect, test } from 'vitest';
import { createPose, skinningOf, skinVertices } from '../../src/assets/rig.ts';
import { createSimulation, inspectFile, loadScript, openWorld } from '../../src/engine/index.ts';
import { ModelFiles } from '../../src/layers/source/models/model-files.ts';
import { meshShapes } from '../../src/layers/source/models/model-meshes.ts';
import { openModel } from '../../src/layers/source/models/open-model.ts';
import { folderFiles } from '../../src/server/folder-files.ts';
import { expectedSource, hasCorpus, sourcePath } from '../support/corpus.ts';
import { drive, FLOOR } from '../support/play.ts';
import { largestGap, toSource } from './open.ts';

const models = Object.entries(expectedSource.mdl);
const corpusTest = test.skipIf(!hasCorpus);

corpusTest("every real model's facts are the expected ones", async () => {
  for (const [path, expected] of models) {
    const files = await folderFiles(sourcePath(dirname(path)));
    const facts = await inspectFile(await files.open(basename(path)), { files });
    const { version, bones, sequences, vertices, triangles, skins, phy } = expected;
    expect(facts, path).toMatchObject({
      ...{ version, bones, sequences, vertices, triangles, skins },
      trianglesDefaultBody: expected.triangles_default_body,
      phy: phy ? { solids: phy.solids, convexPieces: phy.convex_pieces, surfaceprop: phy.surfaceprop } : null,
    });
    expect(largestGap(facts.vertexBounds.flat(), expected.vertex_bounds.flat()), path).toBeLessThan(0.011);
    if (phy) expect(facts.phy.mass, path).toBeCloseTo(phy.mass, 2);
    if (phy?.bounds) expect(largestGap(facts.phy.bounds.flat(), phy.bounds.flat()), path).toBeLessThan(0.011);
  }
});

corpusTest('every real model is posed to the expected bounds', async () => {
  const reader = new ModelFiles(await folderFiles(sourcePath()), []);
  for (const [path, { posed = [] }] of models) {
    const { file, bones, sequences } = await openModel(reader, path);
    const geometry = await reader.geometry(file);
    const bodies = file.mdl.bodyParts.reduce((count, { models }) => count * models.length, 1);
    const shapes = Array.from({ length: bodies }, (_, body) => meshShapes(file.mdl, geometry, { body })).flat();
    for (const { sequence: name, frame, bounds } of posed) {
      const pose = createPose(bones);
      const { fps } = file.mdl.sequences.find((sequence) => sequence.name === name).animation;
      sequences.find((sequence) => sequence.name === name).pose(pose, frame / fps);
      const found = [Array(3).fill(Infinity), Array(3).fill(-Infinity)];
      for (const shape of shapes) {
        const { positions } = skinVertices(shape, skinningOf(bones, pose));
        for (let at = 0; at < positions.length; at += 3) {
          for (const [axis, value] of toSource(positions.subarray(at, at + 3)).entries()) {
            found[0][axis] = Math.min(found[0][axis], value);
            found[1][axis] = Math.max(found[1][axis], value);
          }
        }
      }
      expect(largestGap(found.flat(), bounds.flat()), `${path} ${name} ${frame}`).toBeLessThan(0.1);
    }
  }
});

corpusTest('every real model is listed and can be spawned, and a ragdoll falls in a heap', async () => {
  const layers = [{ kind: 'blocks', boxes: [FLOOR] }];
  const world = await openWorld(
    { version: 1, spawn: { at: [0, 0, 0] }, layers },
    { mounts: [await folderFiles(sourcePath())] },
  );
  await world.catalog.listMounted();
  const names = world.catalog.entries().map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(models.map(([path]) => path)));
  await loadScript(world, { version: 1, steps: models.map(([path]) => ({ run: `spawn ${path}` })) });
  const game = drive(await createSimulation(world));
  game.look(0, -10);
  for (const [path] of models) expect(game.run(`cleanup; spawn ${path}`).failed, path).toBe(false);

  game.run('cleanup; spawn models/tutorial/dummy_large.mdl');
  game.hold('', 400);
  const { props, constraints } = game.sim.state;
  expect([props.length, constraints.length]).toEqual([15, 14]);
  for (const { position, velocity } of props) {
    expect(position.y).toBeGreaterThan(0);
    expect(position.y).toBeLessThan(0.8);
    expect(Math.hypot(velocity.x, velocity.y, velocity.z)).toBeLessThan(0.2);
  }
  game.sim.dispose();
});

corpusTest("a player stands on rc_deathmatch1's static props, and real baked light fits its models", async () => {
  const mounts = [await folderFiles(sourcePath())];
  const game = drive(await createSimulation(await openWorld('maps/rc_deathmatch1.bsp', { mounts })));
  const start = game.at().y;
  game.hold('', 100);
  expect([game.player.grounded, game.player.groundProp]).toEqual([true, '']);
  expect(start - game.at().y).toBeLessThan(100);
  game.sim.dispose();

  const [{ layer }] = (await openWorld('maps/awp_lego_2_csgo.bsp', { mounts })).layers;
  const [{ meshes, copies }] = (await layer.geometry()).scatters;
  expect(copies.map(({ vertexLight }) => vertexLight.length / 4)).toEqual(
    Array(4).fill(meshes[0].positions.length / 3),
  );
});

corpusTest('the two encodings of one real animation agree', async () => {
  const reader = new ModelFiles(await folderFiles(sourcePath()), []);
  const [byRuns, byFrames] = await Promise.all(
    ['animated_monkey', 'frame_animated_monkey'].map(async (name) => {
      const { file, bones, sequences } = await openModel(reader, `models/v49/${name}.mdl`);
      await reader.loadAni(file);
      // One is compiled a quarter turn from the other, so this takes only where each is and which way is up.
      return [0, 7, 15, 29].flatMap((frame) => {
        const pose = createPose(bones);
        sequences[0].pose(pose, (frame / 29) * sequences[0].seconds);
        const skin = skinningOf(bones, pose).at(-1);
        return [skin[1], skin[5], skin[9], ...toSource([skin[3], skin[7], skin[11]])];
      });
    }),
  );
  expect(largestGap(byRuns, byFrames)).toBeLessThan(0.02);
  expect(largestGap(byFrames.slice(0, 6), byFrames.slice(-6))).toBeGreaterThan(0.9);
});
