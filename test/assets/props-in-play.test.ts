import { BoxGeometry } from 'three';
import { expect, onTestFinished, test } from 'vitest';
import { BUILT_IN_MODELS } from '../../src/assets/built-in-models.ts';
import { distance, length } from '../../src/core/vec3.ts';
import { createSimulation, memoryFiles, openWorld } from '../../src/engine/index.ts';
import { drive, FLOOR, playBlocks } from '../support/play.ts';
import { writeGlb } from './glb-writer.ts';

const LISTED = Object.entries(BUILT_IN_MODELS).filter(([, { listing }]) => listing);
const place = (n, y) => [5 + (n % 6) * 4, y, Math.floor(n / 6) * 4];
const tiltOf = ({ rotation: { x, z } }) => 2 * Math.asin(Math.hypot(x, z));

test('every prop stands as it is spawned', async () => {
  const props = LISTED.map(([model, { size }], n) => ({ id: model, model, at: place(n, size.y / 2 + 0.02) }));
  const game = await playBlocks({}, { props });
  game.hold('', 240);
  const unsteady = props.filter(({ id, at }) => {
    const prop = game.sim.prop(id);
    return Math.abs(prop.position.y - at[1] + 0.02) > 0.01 || length(prop.velocity) > 0.01 || tiltOf(prop) > 0.1;
  });
  // These two roll onto a flat side.
  expect(unsteady.map(({ id }) => id).filter((id) => id !== 'boulder' && id !== 'melon')).toEqual([]);
});

test('boats float the right way up, and stone and steel sink', async () => {
  const names = ['raft', 'dinghy', 'duck', 'pallet', 'boulder', 'beam', 'brick'];
  const props = names.map((model, n) => ({ id: model, model, at: place(n, 4.5), rotate: [10, 0, 10] }));
  const game = await playBlocks({ water: [{ min: [2, 0, -5], max: [40, 4, 20] }] }, { props });
  game.hold('', 480);
  for (const id of names.slice(0, 4)) {
    expect(game.sim.prop(id).position.y, id).toBeGreaterThan(3.9);
    expect(tiltOf(game.sim.prop(id)), id).toBeLessThan(0.35);
  }
  for (const id of names.slice(4)) expect(game.sim.prop(id).position.y, id).toBeLessThan(0.8);
});

test('a dropped ragdoll falls in a heap, holds together and comes to rest', async () => {
  const game = await playBlocks({}, { props: [{ model: 'ragdoll', at: [0, 3, -5], rotate: [20, 0, 30] }] });
  game.hold('', 480);
  const { props } = game.sim.state;
  expect(props).toHaveLength(11);
  for (const { position, velocity } of props) {
    expect(position.y).toBeLessThan(0.7);
    expect(distance(position, props[0].position)).toBeLessThan(0.85);
    expect(length(velocity)).toBeLessThan(0.05);
  }
});

test('the cart drives the way it faces, and turns', async () => {
  const game = await playBlocks();
  game.look(0, -20);
  game.run('spawn cart');
  game.hold('', 40);
  const [chassis] = game.sim.state.props;
  const start = { ...chassis.position };
  const yaw = () => 2 * Math.atan2(chassis.rotation.y, chassis.rotation.w);
  const facing = yaw();
  game.hold('driveForward', 120);
  expect(
    -Math.sin(facing) * (chassis.position.x - start.x) - Math.cos(facing) * (chassis.position.z - start.z),
  ).toBeGreaterThan(6);
  game.hold('driveForward driveLeft', 60);
  expect(Math.sin(yaw() - facing)).toBeGreaterThan(0.3);
  expect(tiltOf(chassis)).toBeLessThan(0.2);
});

test('a ball rolls under a table read from a .glb', async () => {
  const legs = [-0.9, 0.9].flatMap((x) => [-0.4, 0.4].map((z) => new BoxGeometry(0.1, 0.9, 0.1).translate(x, -0.5, z)));
  const files = memoryFiles({ 'table.glb': await writeGlb([new BoxGeometry(2, 0.1, 1), ...legs]) });
  const props = [
    { id: 'table', model: 'table.glb', at: [5, 0.5, 0] },
    { id: 'ball', model: 'ball', at: [5, 0.3, 2], velocity: [0, 0, -5] },
  ];
  const sim = await createSimulation(
    await openWorld(
      { version: 1, spawn: { at: [0, 0, 0] }, layers: [{ kind: 'blocks', boxes: [FLOOR] }], props },
      { files },
    ),
  );
  onTestFinished(() => sim.dispose());
  drive(sim).hold('', 120);
  expect(sim.prop('ball').position.z).toBeLessThan(-1.5);
  expect(distance(sim.prop('table').position, { x: 5, y: 0.5, z: 0 })).toBeLessThan(0.01);
});
