import { expect, test } from 'vitest';
import { LimpBody } from '../../src/assets/avatar/limp.ts';
import { createAvatarPose, memoryFiles, poseAvatar, poseHitboxes, SOURCE_UNIT } from '../../src/engine/index.ts';
import { ballAround } from '../../src/sim/weapons/hitboxes.ts';
import { writeModel } from '../support/mdl-writer.ts';
import { arena, at, ofType, wall } from './arena.ts';

const PATH = 'models/player/giant.mdl';
const cube = (half) => [Array(3).fill(-half), Array(3).fill(half)];

/** 100 units to the middle of its head, with its arms straight out, and modelled facing Source's −Y. */
function giant(size = 1) {
  const bones = [
    ['Pelvis', -1, 0, 52],
    ['Spine', 0, 0, 60],
    ['Head1', 1, 0, 100],
  ];
  for (const [side, x] of [
    ['L', 1],
    ['R', -1],
  ]) {
    const first = bones.length;
    bones.push(
      [`${side}_Thigh`, 0, 6 * x, 52],
      [`${side}_Calf`, first, 6 * x, 28],
      [`${side}_Foot`, first + 1, 6 * x, 6],
      [`${side}_UpperArm`, 1, 12 * x, 88],
      [`${side}_Forearm`, first + 3, 30 * x, 88],
      [`${side}_Hand`, first + 4, 48 * x, 88],
    );
  }
  return bones.map(([name, parent, x, z]) => ({
    name: `ValveBiped.Bip01_${name}`,
    parent,
    at: [x * size, 0, z * size],
  }));
}

async function wearing(options) {
  const me = await arena('railgun', { mounts: [memoryFiles(writeModel(PATH, options))], models: [PATH] });
  me.run('weapon railgun interval 0.01 magazine 0 damage 1 recoilScale 0');
  const other = me.dummy(0, -6);
  other.run('give hands; playermodel Models\\Player\\Giant.mdl');
  const zoneAt = (x, y) => ofType(me.click([x, y, -6]), 'damage')[0]?.zone;
  return { me, other, zoneAt };
}

test("a worn model's own hitboxes are posed on its own bones", async () => {
  const hitboxes = [
    { bone: 2, group: 1, box: cube(7) },
    {
      bone: 8,
      group: 4,
      box: [
        [0, 0, 0],
        [4, 0, 0],
      ],
      radius: 5,
    },
  ];
  const { me, other, zoneAt } = await wearing({ version: 49, bones: giant(), hitboxes });
  const hand = () => poseHitboxes(me.sim.world.catalog, other.player)[1];
  expect([zoneAt(0, 100 * SOURCE_UNIT), zoneAt(0, 1.6)]).toEqual(['head', undefined]);
  // The left arm hangs from the shoulder, on our right as we face it.
  expect(hand()).toMatchObject({
    a: { x: expect.closeTo(0.42, 1), y: expect.closeTo(1.35, 1) },
    radius: 5 * SOURCE_UNIT,
  });
  expect(zoneAt(hand().a.x, hand().a.y)).toBe('arms');
  other.hold('crouch', 40);
  expect(zoneAt(0, 100 * SOURCE_UNIT)).toBeUndefined();
  other.hold('', 40);
  other.run('playermodel none');
  expect([zoneAt(0, 100 * SOURCE_UNIT), zoneAt(0, 1.6)]).toEqual([undefined, 'head']);
  expect(other.run('playermodel cube').text).toMatch(/no bones to wear/);
});

test('a model with no hitboxes, or with all its bones in one place, can still be hit', async () => {
  const bare = await wearing({ bones: giant() });
  expect([bare.zoneAt(0, 1.8), bare.zoneAt(0.17, 0.4)]).toEqual(['stomach', 'legs']);
  const flat = await wearing({ bones: giant(0), hitboxes: [{ bone: 2, group: 1, box: cube(0.2) }] });
  expect([flat.zoneAt(0, 0.5), flat.zoneAt(0, 1.6)]).toEqual(['chest', undefined]);
});

test('no pose reaches out of the ball that shots are first tried against', async () => {
  const { me, other } = await wearing({ bones: giant() });
  const { catalog } = me.sim.world;
  for (let n = 0; n < 1200; n++) {
    const wave = (rate) => Math.sin(n * rate);
    const pose = {
      ...other.player,
      model: n % 2 ? PATH : '',
      mode: ['walk', 'ladder', 'swim', 'noclip', 'seated'][n % 5],
      tool: n % 7 < 3 ? 'hands' : 'rifle',
      grounded: n % 3 > 0,
      velocity: at(15 * wave(1.1), 20 * wave(2.3), 15 * wave(3.7)),
      pitch: 1.57 * wave(0.9),
      eyeHeight: 1.17 + 0.46 * wave(1.7),
      stride: n * 0.37,
    };
    const { height, radius: most } = ballAround(catalog, pose);
    const ends = poseHitboxes(catalog, pose).flatMap(({ a, b, radius }) =>
      [a, b].map(({ x, y, z }) => Math.hypot(x, y - height, z + 6) + radius),
    );
    expect(Math.max(...ends), `pose ${n}`).toBeLessThan(most);
  }
});

test.each([0, 2, 12])('a body pushed at %i m/s falls, stays this side of a thin wall, and lies still', async (push) => {
  const { sim, player } = await arena('rifle', { boxes: [wall(2, 0.01)] });
  const body = new LimpBody(poseAvatar(createAvatarPose(), player, 0), at(0, 0, 0), at(0, 0, -push));
  let ticks = 0;
  for (; body.awake > 0; ticks++) body.step(1 / 60, sim.castSphere);
  expect(ticks).toBeLessThan(280);
  for (const { y, z } of body.pose.positions) expect([y > 0, y < 0.8, z > -2]).toEqual([true, true, true]);
  body.blow(at(0, 0, -1), 4, 7);
  for (let tick = 0; tick < 15; tick++) body.step(1 / 60, sim.castSphere);
  expect(body.pose.positions[0].y).toBeGreaterThan(0.4);
});
