import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { Contents, createSimulation } from '../../src/engine/index.ts';
import { boxCorners, bruteOverlap, bruteSweep, solidsOf } from '../support/brute-force.ts';
import { expectedSource, hasCorpus } from '../support/corpus.ts';
import { openCorpusMap, restlessCommands } from '../support/corpus-map.ts';
import { drive } from '../support/play.ts';
import { seeded } from '../support/seeded.ts';
import { isThorough } from '../support/thorough.ts';

const KEYS = { forward: 0.8, left: 0.25, right: 0.25, jump: 0.4, crouch: 0.25, sprint: 0.5 };
/** Each lasts 20 seconds. */
const WALKS = isThorough ? 12 : 3;
const TICKS = 1334;
/** Brute force is only this exact, in metres. It is less than the gap that a player keeps. */
const SLACK = 0.0003;

function hullOf({ position, crouched }, { hullWidth, standHeight, crouchHeight }) {
  const half = new Vector3(hullWidth, crouched ? crouchHeight : standHeight, hullWidth).multiplyScalar(0.5);
  return { center: new Vector3(position.x, position.y + half.y, position.z), half: half.subScalar(SLACK) };
}

describe.skipIf(!hasCorpus).each(hasCorpus ? Object.keys(expectedSource.maps) : ['every map'])('%s', (path) => {
  test('seeded play never enters a solid or passes through one', async () => {
    const { world, data } = await openCorpusMap(path);
    const solids = solidsOf(data, Contents.BlocksPlayers);
    const game = drive(await createSimulation(world));
    const { sim, player } = game;
    let travelled = 0;
    for (let seed = 0; seed < WALKS; seed++) {
      const random = seeded(seed);
      const { x, y, z } = random.pick(world.spawns).position;
      game.run(`movement ${random.pick(['gmod', 'css', 'bhop', 'quake3'])}; teleport ${x} ${y} ${z}`);
      expect(player.mode, 'the spawn has room').not.toBe('noclip');
      const commands = restlessCommands(random, player.id, KEYS);
      let before = hullOf(player, sim.state.movement);
      for (let tick = 0; tick < TICKS; tick++) {
        // Now and then a launch, to reach roofs and to meet walls and floors at speed.
        if (tick % 200 === 100) {
          player.grounded = false;
          Object.assign(player.velocity, random.vector(-40, 40));
        }
        sim.step([commands.next().value]);
        const now = hullOf(player, sim.state.movement);
        const where = () => `seed ${seed}, tick ${tick}: ${game.run('getpos').text}`;
        if (bruteOverlap(solids, now.center, now.half)) expect.fail(`Inside a solid, ${where()}`);

        const direction = now.center.clone().sub(before.center);
        const range = direction.length();
        if (range > 0.3 && !sim.events.some(({ type }) => type === 'teleport')) {
          if (bruteSweep(solids, { from: before.center, direction, range }) < Infinity)
            expect.fail(`Through a solid, ${where()}`);
        }
        travelled += Math.min(range, 1);
        before = now;
      }
    }
    sim.dispose();
    expect(travelled).toBeGreaterThan(25 * WALKS);
  });

  test('rays and hull sweeps from the spawns agree with brute force, seed 1', async () => {
    const { world, data } = await openCorpusMap(path);
    const solids = solidsOf(data, Contents.BlocksPlayers);
    const sim = await createSimulation(world);
    const random = seeded(1);
    let hits = 0;
    for (let i = 0; i < 150; i++) {
      const from = random.vector(-6, 6).add(random.pick(world.spawns).position);
      const cast = {
        from,
        direction: random.direction(),
        maxDistance: random.pick([1.4, 15, 60]),
        mask: Contents.BlocksPlayers,
        props: false,
      };
      const halfExtents = new Vector3(0.4064, 0.9144, 0.4064);
      for (const [hit, corners] of [
        [sim.castRay(cast)],
        [sim.castBox({ ...cast, halfExtents }), boxCorners(halfExtents)],
      ]) {
        const expected = bruteSweep(solids, { ...cast, range: cast.maxDistance, corners });
        if (expected === Infinity) expect(hit, `cast ${i}`).toBeUndefined();
        else expect(hit?.distance, `cast ${i}`).toBeCloseTo(expected, 2);
        if (expected > 0 && expected < Infinity) hits++;
      }
    }
    sim.dispose();
    expect(hits).toBeGreaterThan(15);
  });

  test('a spawned crate comes to rest on the map', async () => {
    const game = drive(await createSimulation((await openCorpusMap(path)).world));
    game.hold('', 200);
    game.look((game.player.yaw * 180) / Math.PI, -50);
    game.run('spawn cube');
    game.hold('', 400);
    const { position, velocity } = game.sim.state.props.findLast(({ model }) => model === 'cube');
    expect(Math.hypot(velocity.x, velocity.y, velocity.z)).toBeLessThan(0.01);
    const below = game.sim.castBox({
      from: position,
      direction: { x: 0, y: -1, z: 0 },
      halfExtents: { x: 0.3, y: 0.01, z: 0.3 },
      props: false,
      mask: Contents.BlocksProps,
    });
    expect(below.distance).toBeLessThan(0.6);
    expect(below.startedInside).toBe(false);
    game.sim.dispose();
  });
});
