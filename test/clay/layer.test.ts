import { describe, expect, it } from 'vitest';
import { bytesSource } from '../../src/core/files.ts';
import { createRandom, randomBetween } from '../../src/core/random.ts';
import { loadDrawnSpace } from '../../src/engine/audit/drawn-space.ts';
import { inspectFile, openWorld } from '../../src/engine/index.ts';
import { loadBlocksFor } from '../../src/sim/console/load-blocks.ts';
import { FLOOR, heightAt, play, reload, SLAB } from './support.ts';

const NOTCH = `version: 1
shape:
  subtract:
    - box: { size: [2, 2, 2] }
    - { sphere: { radius: 1 }, at: [1, 1, 1] }
`;
const source = (name, text) => bytesSource(name, new TextEncoder().encode(text));
const ALL = { min: { x: -99, y: -99, z: -99 }, max: { x: 99, y: 99, z: 99 } };
const shapesOf = ({ sim }) => sim.world.colliders(ALL).map(({ collider }) => collider.shape);

describe('a shape', () => {
  it('bears a player and a crate, and stops casts where its closed form says', async () => {
    const game = await play({
      spawn: { at: [10, 6, 0] },
      layers: [
        { kind: 'sdf', shape: { sphere: { radius: 3 } }, at: [10, 1, 0] },
        { kind: 'sdf', shape: { box: { size: [2, 2, 2] } } },
      ],
      props: [{ id: 'box', model: 'cube', size: [1, 1, 1], at: [0, 3, 0] }],
    });
    game.hold('', 90);
    expect(game.player.grounded).toBe(true);
    expect(game.player.position.y).toBeCloseTo(4, 1);
    expect(game.sim.prop('box').position.y).toBeCloseTo(1.5, 1);
    for (const off of [0, 1, 2.2]) expect(heightAt(game, 10 + off, 0)).toBeCloseTo(1 + Math.sqrt(9 - off * off), 1);
    expect(heightAt(game, 0.99, 0.99)).toBeCloseTo(1, 3);
    expect(heightAt(game, 1.02, 0)).toBeUndefined();
    const from = { x: 10, y: 1, z: 0 };
    expect(game.sim.castRay({ from, direction: { x: 1, y: 0, z: 0 } })).toMatchObject({ startedInside: true });
  });

  it('can be walked across, from chunk to chunk, at full speed', async () => {
    const [onClay, onBlocks] = [await play({ layers: [SLAB] }), await play({ layers: [FLOOR] })];
    for (const game of [onClay, onBlocks]) {
      game.look(37);
      game.hold('forward', 70);
    }
    expect(onClay.player.position.z).toBeLessThan(-3);
    expect(onClay.player.position.z).toBeCloseTo(onBlocks.player.position.z, 2);
  });

  it('takes its parameters, ends a plane, and need not be solid or carvable', async () => {
    const shape = { parameters: { r: { value: 1, min: 0, max: 4 } }, shape: { sphere: { radius: 'r' } } };
    const game = await play({
      layers: [
        { kind: 'sdf', shape: { plane: {} }, extent: 6, carvable: false },
        { kind: 'sdf', shape, parameters: { r: 2 }, at: [20, 0, 0] },
        { kind: 'sdf', shape, solid: false, at: [30, 0, 0] },
      ],
    });
    expect(game.run('clay carve 3 0 0 1').text).toBe('There is no clay there.');
    expect([3, 7, 20, 30].map((x) => heightAt(game, x, 0)?.toFixed(1))).toEqual(['0.0', undefined, '2.0', undefined]);
  });

  it('is refused with the place of its fault', async () => {
    const open = (layer) =>
      play('a.world.yaml', { 'a.world.yaml': `version: 1\nlayers:\n  - { kind: sdf, ${layer} }` });
    await expect(open('shape: { sphere: { radios: 1 } }')).rejects.toThrow(/a.world.yaml.*3.*radios.*radius/s);
    await expect(open('shape: gone.shape.yaml')).rejects.toThrow(/no file "gone.shape.yaml"/);
    await expect(open('shape: { sphere: 1 }, animate: { size: {} }')).rejects.toThrow(/parameter "size"/);
    await expect(open('shape: { sphere: 100 }, cell: 0.01')).rejects.toThrow(/"cell" of 0.4 or more/);
  });
});

describe('a shape file', () => {
  it.each(['notch.shape.yaml', 'notch.yaml'])('is a world with a floor, and is inspected, as %s', async (name) => {
    const game = await play(name, { [name]: NOTCH });
    game.hold('forward', 120);
    expect(game.player.grounded).toBe(true);
    expect(game.player.position.y).toBeCloseTo(-1, 1);
    expect(game.player.position.z).toBeCloseTo(1.4, 1);
    expect(await inspectFile(source(name, NOTCH))).toMatchObject({ type: 'shape', bounds: { max: [1, 1, 1] } });
  });

  it('is a prop, in a world file or dropped, and comes back from a save', async () => {
    const files = { 'notch.shape.yaml': NOTCH, 'ball.shape.json': '{ "version": 1, "shape": { "sphere": 0.4 } }' };
    const game = await play({ layers: [FLOOR], props: [{ id: 'n', model: 'notch.shape.yaml', at: [5, 2, 0] }] }, files);
    game.run(`spawn ${await game.sim.world.addModel(source('ball.shape.json', files['ball.shape.json']))}`);
    game.hold('', 90);
    const { sim } = await reload(game, files);
    expect(sim.state.props.map(({ position }) => position.y.toFixed(1))).toEqual(['1.0', '0.4']);
    expect(sim.model('ball.shape.json').shapes).toMatchObject([{ type: 'sphere' }]);
  });
});

describe('clay', () => {
  it('lets a crate fall into a freshly carved hole, and undo lifts it out', async () => {
    const game = await play({ layers: [SLAB], props: [{ id: 'box', model: 'cube', at: [4, 0.4, 0] }] });
    game.hold('', 150);
    expect(game.sim.prop('box').position.y).toBeCloseTo(0.4, 1);
    game.run('clay carve 4 0 0 2');
    game.hold('', 90);
    expect(game.sim.prop('box').position.y).toBeLessThan(-1.2);
    expect(game.sim.prop('box').position.y).toBeGreaterThan(-2);
    game.run('undo');
    game.hold('', 90);
    expect(game.sim.prop('box').position.y).toBeCloseTo(0.4, 1);
  });

  it('is carved by fire and added by altfire, a held stroke being one step of undo', async () => {
    const game = await play({ layers: [SLAB], tool: 'clay' });
    game.hold('', 5);
    game.aimAt(0, 0, -3);
    game.hold('fire', 20);
    expect(heightAt(game, 0, -3.8)).toBeLessThan(-1);
    game.hold('');
    game.click([3, 0, 0], 'altfire');
    expect(heightAt(game, 3, 0)).toBeCloseTo(0.5, 1);
    game.click([0, 0, 0.3], 'altfire');
    expect(game.player.undo).toHaveLength(2);
    game.run('undo; undo');
    expect([heightAt(game, 0, -3.8), heightAt(game, 3, 0)].map((y) => Math.abs(y) < 1e-4)).toEqual([true, true]);
    game.run('redo');
    expect(heightAt(game, 0, -3.8)).toBeLessThan(-1);
  });

  it('comes to a world that has none, and is saved, hashed and undone after loading', async () => {
    const game = await play({ layers: [FLOOR] });
    await loadBlocksFor(game.sim.world, 'give clay');
    game.run('give clay');
    game.hold('', 5);
    game.click([0, 0, -3], 'altfire');
    const loaded = await reload(game);
    expect(loaded.sim.hash()).toBe(game.sim.hash());
    expect(heightAt(loaded, 0, -3)).toBeGreaterThan(0.4);
    expect(shapesOf(loaded)).toEqual(shapesOf(game));
    loaded.sim.world.layers[1].layer.blast({ x: 0, y: 0.5, z: -3 }, 0.3);
    expect(loaded.sim.hash()).not.toBe(game.sim.hash());
    loaded.run('undo');
    expect(heightAt(loaded, 0, -3)).toBe(0);
  });

  it('takes a crater from a blast, and frees a player whom it closes over', async () => {
    const game = await play({ layers: [SLAB] });
    game.run('teleport 4 0.1 4');
    game.aimAt(-2, 0, -2);
    game.run('blast');
    expect(heightAt(game, -2, -2)).toBeLessThan(-0.3);
    game.run('undo');
    expect(heightAt(game, -2, -2)).toBeCloseTo(0, 3);
    game.run('clay add 4 1 4 4');
    game.hold('', 40);
    expect(game.player.position.y).toBeCloseTo(5, 0);
  });

  it('stays closed under random strokes (seed 5), which another copy repeats bit for bit', async () => {
    const [game, copy] = [await play({ layers: [SLAB] }), await play({ layers: [SLAB] })];
    const [{ layer }] = game.sim.world.layers;
    layer.watchEdits((edit) => copy.sim.world.layers[0].layer.applyEdit(JSON.parse(JSON.stringify(edit))));
    const random = createRandom(5);
    const between = (low, high) => randomBetween(random, low, high);
    const undoing = [];
    for (let n = 0; n < 30; n++) {
      const center = { x: between(2, 8), y: between(-2, 1), z: between(2, 8) };
      undoing.push(layer.clay.sculpt({ center, radius: between(0.4, 1.5), adds: n % 3 === 0 }));
      // The original bakes as it goes, and the copy all at once.
      if (n % 10 === 0) shapesOf(game);
    }
    layer.applyEdit(layer.applyEdit(undoing[3]));
    layer.applyEdit(undoing[6]);
    const bytes = (of) => shapesOf(of).map(({ positions }) => Buffer.from(positions.slice().buffer).toString('hex'));
    expect(bytes(copy)).toEqual(bytes(game));

    const edges = new Map();
    for (const { positions, indices } of shapesOf(game)) {
      const name = (n) => `${positions[3 * n]} ${positions[3 * n + 1]} ${positions[3 * n + 2]}`;
      const names = Array.from({ length: positions.length / 3 }, (_, n) => name(n));
      indices.forEach((index, n) => {
        const [a, b] = [names[index], names[indices[n - (n % 3) + ((n + 1) % 3)]]];
        const key = a < b ? `${a}|${b}` : `${b}|${a}`;
        if (a !== b) edges.set(key, (edges.get(key) ?? 0) + (a < b ? 1 : -1));
      });
    }
    expect([...edges.values()].filter(Boolean)).toHaveLength(0);
  });

  it('refuses damaged strokes', async () => {
    const [{ layer }] = (await openWorld({ version: 1, layers: [{ kind: 'sdf' }] })).layers;
    expect(() => layer.applyEdit({ put: [[1, 0, 0, 0, 1e6, 0]] })).toThrow(/put.0.4/);
    expect(() => layer.loadState({ version: 2, nextId: 1, strokes: [] })).toThrow(/newer/);
  });
});

it('a shape is no invisible wall to the audit', async () => {
  const layers = [{ kind: 'sdf', shape: { box: { size: [4, 2, 4] } } }];
  const isDrawn = await loadDrawnSpace(await openWorld({ version: 1, layers }));
  const around = (x) => ({ min: { x: x - 0.1, y: 0, z: 0 }, max: { x: x + 0.1, y: 0.2, z: 0.2 } });
  expect([2, 3].map((x) => isDrawn(around(x)))).toEqual([true, false]);
});
