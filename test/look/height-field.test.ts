import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { Button, createCommand, createMeshLayer, createSimulation, openWorld } from '../../src/engine/index.ts';
import { loadGame } from '../../src/server/games/load-game.ts';
import { held, openRoom } from '../support/room.ts';

const folder = fileURLToPath(new URL('../../examples/height-field/', import.meta.url));
const { world: meadow } = await loadGame(`${folder}game.ts`);
const bare = { ...meadow, rules: undefined };

/** Metres above the smooth hills, which the triangles only follow closely. */
const above = ({ world }, { position: { x, y, z } }) => y - world.layers[0].layer.heightAt(x, z);

test('the example imports only public entry points', () => {
  const imports = readdirSync(folder).flatMap((name) => [
    ...readFileSync(folder + name, 'utf8').matchAll(/^import .*'(.*)';/gm),
  ]);
  const outside = new Set(imports.flatMap(([, path]) => (path.startsWith('./') ? [] : path)));
  expect([...outside].sort()).toEqual(['propyard', 'propyard/three', 'zod']);
});

test('a player walks over its hills, and its cliffs stop them', async () => {
  const sim = await createSimulation(await openWorld(bare));
  const id = sim.addPlayer();
  const heights = [];
  for (let tick = 0; tick < 1200; tick++) {
    sim.step([createCommand(id, { buttons: Button.forward, yaw: 0.3 })]);
    if (tick < 60 || tick > 600) continue;
    expect(above(sim, sim.player(id))).toBeGreaterThan(-0.05);
    expect(above(sim, sim.player(id))).toBeLessThan(0.5);
    heights.push(sim.player(id).position.y);
  }
  expect(Math.max(...heights) - Math.min(...heights)).toBeGreaterThan(1.5);
  expect(sim.player(id).position.z).toBeLessThan(-50);
  expect(sim.player(id).position.z).toBeGreaterThan(-58);
  expect(sim.castRay({ from: { x: 3, y: 50, z: 3 }, direction: { x: 0, y: -1, z: 0 } }).material).toBe('grass');
  sim.dispose();
});

test('props land on it, and bots cross it and fight', async () => {
  const sim = await createSimulation(await openWorld(meadow));
  const bots = sim.state.players.map(({ position }) => ({ ...position }));
  let [hits, travel] = [0, 0];
  for (let tick = 0; tick < 3600 && (tick < 400 || hits === 0 || travel < 8); tick++) {
    sim.step();
    hits += sim.events.filter(({ type, attacker }) => type === 'damage' && attacker).length;
    const { position, health } = sim.state.players[0];
    if (hits < 2 || health === 100)
      travel = Math.max(travel, Math.hypot(position.x - bots[0].x, position.z - bots[0].z));
  }
  expect(hits).toBeGreaterThan(0);
  expect(travel).toBeGreaterThanOrEqual(8);
  expect(sim.state.props).toHaveLength(8);
  for (const prop of sim.state.props) expect(Math.abs(above(sim, prop) - prop.size.y / 2)).toBeLessThan(0.3);
  sim.dispose();
});

test('guests predict their moves on it exactly, and see each other', async () => {
  const room = await openRoom(bare);
  const [ann, bob] = [await room.join(), await room.join({ nick: 'Bob' })];
  const start = { ...ann.real.position };
  ann.input = { yaw: 2.5, buttons: held('forward', 'jump') };
  room.run(240);
  ann.input = {};
  room.run(120);
  expect(Math.hypot(ann.real.position.x - start.x, ann.real.position.z - start.z)).toBeGreaterThan(10);
  expect(ann.me.position).toEqual(ann.real.position);
  expect(ann.stats.corrections).toBe(0);
  expect(bob.sim.player(ann.id).position.y).toBeCloseTo(ann.real.position.y, 1);
});

test.each([
  [{ positions: [0, 0, 0, 1, 0, 0, 0, 0, Number.NaN] }, /positions/],
  [{ positions: [0, 0, 0, 1, 0, 0, 0, 0, 1], indices: [0, 1, 3] }, /indices/],
  [{ positions: [0, 0, 0, 1, 0, 0, 0, 0, 1], colors: [1, 1, 1] }, /colors/],
])('a bad mesh is refused in words', (mesh, message) => {
  expect(() => createMeshLayer([mesh])).toThrow(message);
});
