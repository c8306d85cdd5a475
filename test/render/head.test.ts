import { expect, test } from 'vitest';
import { Button, createCommand, createSimulation, openWorld } from '../../src/engine/index.ts';
import { createHeadPose, Head } from '../../src/render/head.ts';

test('the eye glides up a step that the feet take at once, and catches up', async () => {
  const boxes = [
    { min: [-5, -1, -50], max: [5, 0, 5] },
    { min: [-5, 0, -50], max: [5, 0.4, -2] },
  ];
  const sim = await createSimulation(await openWorld({ version: 1, layers: [{ kind: 'blocks', boxes }] }));
  const player = sim.player(sim.addPlayer());
  const head = new Head(player);
  const pose = createHeadPose();
  const heights = Array.from({ length: 120 }, () => {
    sim.step([createCommand(player.id, { buttons: Button.forward })]);
    head.advance(player, sim.world.tick, false);
    head.blend(pose, 1);
    return { feet: player.position.y, eye: pose.eye.y };
  });
  const greatestRise = (key) => Math.max(...heights.slice(1).map((height, n) => height[key] - heights[n][key]));
  expect(greatestRise('feet')).toBeCloseTo(0.4, 2);
  expect(greatestRise('eye')).toBeLessThan(0.1);
  expect(pose.eye.y).toBeCloseTo(0.4 + player.eyeHeight, 2);
  sim.dispose();
});
