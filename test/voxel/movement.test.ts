import { expect, test } from 'vitest';
import { MOVEMENT_PROFILES } from '../../src/world/movement-profiles.ts';
import { GROUND, play, playLawn } from './playing.ts';

test('the box is 0.6 by 1.8, and slides along a wall at the speed that it has that way', async () => {
  const { player, run, hold, look } = await playLawn();
  run('fill -40 8 -2 40 10 -2 brick; fill 0 10 0 0 10 0 brick');
  let highest = 0;
  hold('jump', 10, () => (highest = Math.max(highest, player.position.y)));
  expect(highest).toBeCloseTo(10 - 1.8, 2);
  look(-45);
  hold('forward', 120);
  expect(player.position.z).toBeCloseTo(-1 + 0.3, 2);
  expect([player.velocity.x, player.velocity.z]).toEqual([expect.closeTo(4.4 / Math.SQRT2, 3), 0]);
});

test('no speed skips a block, or squeezes between two that share an edge', async () => {
  const { player, run, hold } = await playLawn({ movement: { base: 'voxel', maxVelocity: 20_000, brake: 0 } });
  run('fill -3 8 -100 3 12 -100 glass');
  for (const speed of [70, 333, 4000, 19_000]) {
    run('teleport 0.5 8 0.5');
    player.velocity.z = -speed;
    hold('', 100);
    expect(player.position.z).toBeCloseTo(-99 + 0.3, 2);
  }
  run('fill 5 8 4 5 10 4 stone; fill 4 8 5 4 10 5 stone; teleport 4.5 8 4.5');
  Object.assign(player.velocity, { x: 60, z: 60 });
  hold('', 3);
  expect(Math.max(player.position.x, player.position.z)).toBeLessThan(4.71);
});

test.each([
  [1, true],
  [2, false],
])('a wall of %i is climbed by jumping: %s', async (height, isClimbed) => {
  const { player, run, hold } = await playLawn();
  run(`fill -2 8 -2 2 ${7 + height} -30 stone`);
  hold('forward', 60);
  expect(player.position.y).toBeCloseTo(GROUND, 2);
  for (let jumps = 0; jumps < 3; jumps++) {
    hold('forward jump', 2);
    hold('forward crouch', 40);
  }
  expect(player.position.y).toBeCloseTo(isClimbed ? GROUND + height : GROUND, 2);
});

test('slabs and stairs are walked up, and a crouching player keeps to the ledge', async () => {
  const { player, run, hold } = await playLawn();
  run('setblock 0 8 -1 stone_slab; fill 0 8 -2 0 8 -6 stone; setblock 0 9 -3 stone_stairs');
  run('fill 0 9 -4 0 9 -6 stone; setblock 0 10 -4 stone_stairs; fill 0 10 -5 0 10 -6 stone');
  hold('forward', 75, () => expect(player.grounded).toBe(true));
  hold('forward crouch', 120);
  expect(player.position.y).toBeCloseTo(11, 2);
  expect(player.position.z).toBeCloseTo(-6.3, 1);
});

test.each([0, 1])('a swimmer rises, and hops onto a bank %i above the water', async (bank) => {
  const { player, run, hold } = await playLawn();
  run(`fill -4 8 -4 4 ${11 + bank} 4 stone; fill -3 8 -3 3 13 3 air; fill -3 8 -3 3 11 3 water; teleport 0.5 8 0.5`);
  hold('', 5);
  expect([player.mode, player.waterLevel]).toEqual(['swim', 3]);
  let stood = 0;
  hold('jump', 100);
  hold('jump forward', 150, () => (stood ||= player.grounded ? player.position.y : 0));
  expect(stood).toBeCloseTo(12 + bank, 2);
});

test.each(MOVEMENT_PROFILES)('%s never snags on the seams of a floor or a wall', async (movement) => {
  const { player, run, hold, look } = await playLawn({ movement });
  run('fill -5 8 -1 80 11 -1 stone');
  look(-80);
  hold('forward', 90);
  const speed = player.velocity.x;
  expect(speed).toBeGreaterThan(4);
  hold('forward', 200, () => expect(player.velocity.x).toBeGreaterThan(speed - 1e-3));
});

test('the voxel profile walks up the ramps of other layers', async () => {
  const boxes = [{ min: [-9, -1, -30], max: [9, 0, 9] }];
  const ramps = [{ min: [-2, 0, -12], max: [2, 4, -2], rises: '-z' }];
  const { player, hold } = await play({
    version: 1,
    movement: 'voxel',
    spawn: { at: [0, 0, 0] },
    layers: [{ kind: 'blocks', boxes, ramps }],
  });
  hold('forward', 150);
  expect(player.position.y).toBeGreaterThan(3);
});

test('a spawn that is built over, or dug away to nothing, still works', async () => {
  const { player, run } = await playLawn();
  run('teleport 20 8 0; fill -5 8 -5 5 19 5 stone; respawn');
  expect([player.position.y, player.grounded]).toEqual([expect.closeTo(20, 2), true]);

  const bare = await play({ version: 1, movement: 'voxel', spawn: { at: [0.5, 5, 0.5] }, layers: [{ kind: 'voxel' }] });
  expect(bare.record('', 600).filter(({ type }) => type === 'death')).toHaveLength(1);
  expect(bare.player.grounded).toBe(true);
});

test('standing on blocks far below the first bounds is not falling out, also after a save', async () => {
  const game = await play({ version: 1, layers: [{ kind: 'blocks', boxes: [{ min: [-9, -1, -9], max: [9, 0, 9] }] }] });
  game.run('setblock 900 -301 0 stone; teleport 900.5 -300 0.5');
  for (const { hold, player } of [game, await game.reopen()]) {
    hold('', 5);
    expect(player.position.y).toBeCloseTo(-300, 2);
  }
});
