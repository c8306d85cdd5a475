import { describe, expect, test } from 'vitest';
import { unpackLight } from '../../src/assets/lightmap.ts';
import {
  Button,
  bytesSource,
  Contents,
  createCommand,
  createSimulation,
  inspectFile,
  memoryFiles,
  openWorld,
  saveGame,
} from '../../src/engine/index.ts';
import { createLightProbe } from '../../src/world/environment.ts';
import { createScene, pngOf } from './levels.ts';

const open = async (scene, packing) =>
  openWorld('Level.GLB', { files: memoryFiles({ 'level.glb': await scene.write(packing) }) });
const heightAt = (sim, x, z, mask) =>
  sim.castRay({ from: { x, y: 20, z }, direction: { x: 0, y: -1, z: 0 }, mask })?.position.y;
const triangles = (meshes) => meshes.reduce((sum, { indices }) => sum + indices.length / 3, 0);
const CUBE = { size: [2, 2, 2] };

function play(sim, ticks, fields) {
  const id = sim.state.players[0]?.id ?? sim.addPlayer();
  for (let tick = 0; tick < ticks; tick++) sim.step([createCommand(id, fields)]);
  return sim.player(id);
}

function lightOn(world, x, z, y = 0.5) {
  const probe = createLightProbe();
  world.lightAt(probe, { x, y, z });
  return [...probe.cube.subarray(6, 9)];
}

describe('a glTF scene as a world', () => {
  test('what is solid and what is drawn follow names and extras', async () => {
    const scene = createScene();
    const cases = [
      ['Wall', {}, true, true],
      ['Wall-colonly', {}, true, false],
      ['wall_ColOnly.002', {}, true, false],
      ['Bush-nocol.001', {}, false, true],
      ['Old-noimp', {}, false, false],
      ['Door', {}, true, true],
      ['Old_ladder', {}, true, true],
      ['A', { collision: false }, false, true],
      ['B', { Collision: 'only' }, true, false],
      ['C', { propyard: 'nocol', type: 'from another add-on' }, false, true],
    ];
    for (const [index, [name, extras]] of cases.entries()) scene.add(name, [index * 3 - 15, 1, 5], { ...CUBE, extras });
    scene.add('Child', [0, 0, 0], { ...CUBE, parent: scene.add('Group-nocol', [0, 1, -5]) });
    scene.add('Fence-clip', [5, 1, -5], CUBE);
    scene.add('Pool-water', [10, 1, -5], CUBE);
    const sim = await createSimulation(await open(scene));
    const { meshes } = await sim.world.layers[0].layer.geometry();
    const isDrawn = (x) =>
      meshes.some(({ positions }) =>
        positions.some((part, at) => at % 3 === 0 && part === x + 1 && positions[at + 2] === 6),
      );
    cases.forEach(([name, , solid, drawn], index) => {
      expect([heightAt(sim, index * 3 - 15, 5) > 1, isDrawn(index * 3 - 15)], name).toEqual([solid, drawn]);
    });
    expect(
      [heightAt(sim, 0, -5), heightAt(sim, 5, -5), heightAt(sim, 5, -5, Contents.BlocksPlayers)].map(Math.round),
    ).toEqual([0, 0, 2]);
    expect(sim.world.contentsAt({ x: 10, y: 1, z: -5 })).toBe(Contents.Water);
  });

  test('spawns, props, triggers, pickups and doors come from nodes, and a save keeps them', async () => {
    const scene = createScene();
    scene.add('Spawn.001', [0, 0.1, 10], { turn: [0, 0, 0] });
    scene.add('Anything', [9, 0.1, 0], { turn: [0, 90, 0], extras: { type: 'spawn' } });
    scene.add('Crate-prop', [5, 3, 5], { size: [1, 2, 1], turn: [0, 30, 0], extras: { mass: 25, blenderkit: 'x' } });
    scene.add('Crate-prop.001', [8, 3, 5], { size: [1, 2, 1] });
    scene.add('Empty', [-5, 1, 5], { extras: { prop: 'barrel' } });
    scene.add('opener-trigger', [0, 1, 7], { extras: { on: '{"enter":[{"to":"gate","input":"open"}]}' } });
    scene.add('gate-door', [0, 1.5, 2], { size: [3, 3, 0.2], extras: { move: [0, 3, 0], time: 0.2 } });
    scene.add('pickup', [0, 0.5, 0], { extras: { item: 'rifle' } });
    const files = memoryFiles({ 'level.glb': await scene.write() });
    const sim = await createSimulation(await openWorld('level.glb', { files }));
    expect(sim.world.spawns.map(({ yaw }) => Math.round(yaw * 100))).toEqual([0, 157]);
    const player = play(sim, 150, { buttons: Button.forward });
    expect(player.position.z).toBeLessThan(-0.5);
    expect(player.arms.owned.map(({ name }) => name)).toEqual(['rifle']);
    expect(sim.prop('gate').position.y).toBeCloseTo(4.5);
    expect(sim.prop('Crate')).toMatchObject({
      mass: 25,
      position: { y: expect.closeTo(1, 1) },
      size: { x: expect.closeTo(1, 4), y: 2 },
    });
    expect([sim.prop('Empty').model, sim.prop('Crate.001').role]).toEqual(['barrel', 'prop']);
    const model = sim.model(sim.prop('Crate').model);
    await model.prepare();
    expect(triangles(model.meshes())).toBe(12);
    const saved = memoryFiles({ 'level.glb': await scene.write(), 'save.json': await saveGame(sim) });
    expect((await createSimulation(await openWorld('save.json', { files: saved }))).hash()).toBe(sim.hash());
  });

  test('with no spawn, the player starts on the floor under a roof, and not on the roof', async () => {
    const scene = createScene();
    scene.add('Roof', [0, 4, 0], { size: [40, 0.2, 40] });
    expect(play(await createSimulation(await open(scene)), 30).position.y).toBeCloseTo(0, 2);
  });

  test.each(['draco', 'meshopt'])('meshes compressed with %s are the same level', async (packing) => {
    const scene = createScene();
    scene.add('Block', [3, 1, 0], CUBE);
    const sim = await createSimulation(await open(scene, packing));
    expect(heightAt(sim, 3, 0)).toBeCloseTo(2, 2);
    expect(triangles((await sim.world.layers[0].layer.geometry()).meshes)).toBe(24);
  });

  test('a .gltf finds its other files, and does without a lost picture', async () => {
    const scene = createScene();
    const material = scene.document.createMaterial('Brick').setBaseColorTexture(scene.texture(pngOf([200, 0, 0])));
    scene.add('Block', [3, 1, 0], { ...CUBE, material });
    const { json, resources } = await scene.writeText();
    const inFolder = (kept) =>
      Object.entries({ 'a.gltf': `\ufeff${JSON.stringify(json)}`, ...resources }).flatMap(([name, data]) =>
        kept.test(name) ? [[`maps/${decodeURI(name)}`, data]] : [],
      );
    const look = async (kept) =>
      (
        await openWorld('maps/a.gltf', { files: memoryFiles(Object.fromEntries(inFolder(kept))) })
      ).layers[0].layer.geometry();
    expect((await look(/./)).meshes[1].material.texture.levels[0].data[0]).toBe(200);
    expect((await look(/gltf|bin/)).missing).toEqual([{ kind: 'texture', path: 'Brick' }]);
    await expect(look(/gltf/)).rejects.toThrow(/a\.gltf: The model keeps its data in another file, "my.*level\.bin"/);
  });

  test('a mistake in a node is named', async () => {
    const withNode = (extras) => {
      const scene = createScene();
      scene.add('Box-prop', [0, 1, 0], { ...CUBE, extras });
      return open(scene);
    };
    await expect(withNode({ mass: 'heavy' })).rejects.toThrow('level.glb: node "Box", mass: Expected a number');
    await expect(withNode({ propyard: 'triger' })).rejects.toThrow(/node "Box-prop".*Did you mean "trigger"/);
  });
});

describe('its light', () => {
  test('baked light on the second UV set lights the level, and what stands in it', async () => {
    const scene = createScene();
    const material = scene.document
      .createMaterial()
      .setOcclusionTexture(scene.texture(pngOf([255, 0, 0], [0, 0, 188])));
    material.getOcclusionTextureInfo().setTexCoord(1);
    scene.add('Lit floor', [0, 5, 0], { size: [20, 0.2, 20], material });
    const world = await open(scene);
    const { meshes } = await world.layers[0].layer.geometry();
    expect(meshes.map(({ material }) => material.shading)).toEqual(['baked', 'baked']);
    const baked = meshes[1];
    expect([...baked.lightmap.data].map(unpackLight)).toEqual([
      [1, 0, 0],
      [0, 0, expect.closeTo(0.5, 1)],
    ]);
    expect([lightOn(world, -5, 0, 5.5), lightOn(world, 5, 0, 5.5)]).toEqual([
      [1, 0, 0],
      [0, 0, expect.closeTo(0.5, 1)],
    ]);
  });

  test("the sun is the scene's, and a lamp lights what it can see, by the square of the distance", async () => {
    const scene = createScene();
    scene.add('Roof', [0, 6, 0], { size: [400, 0.2, 400] });
    scene.add('Wall', [2, 3, 0], { size: [0.2, 6, 40] });
    scene.light('directional', [0, 9, 0], 683, { turn: [-90, 0, 0] });
    scene.light('point', [-6, 3, 0], 683 * Math.PI * 18, { color: [1, 0, 0] });
    const world = await open(scene);
    expect(world.environment.sun).toMatchObject({ direction: { y: expect.closeTo(1) }, color: [1, 1, 1] });
    await world.layers[0].layer.geometry();
    const redOver = (x) => lightOn(world, x, 0)[0] - lightOn(world, 15, 0)[0];
    expect(redOver(-6)).toBeGreaterThan(1.5);
    expect(redOver(-6)).toBeLessThan(2.4);
    expect(redOver(-12) / redOver(-6)).toBeLessThan(0.2);
    expect(redOver(6)).toBeCloseTo(0, 2);
  });
});

test('inspect takes a .glb with a spawn for a level, and one without for a model', async () => {
  const scene = createScene();
  scene.add('Crate-prop', [0, 1, 0], CUBE);
  const facts = async () => inspectFile(bytesSource('a.glb', await scene.write()));
  expect(await facts()).toMatchObject({ type: 'model' });
  scene.add('Spawn', [3, 0, 0]);
  expect(await facts()).toMatchObject({ type: 'scene', spawns: 1, props: ['Crate'] });
});
