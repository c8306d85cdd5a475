import { Box3, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { AVATAR_BONES, avatarMeshes, createAvatarPose, HAND_BONE, poseAvatar } from '../../src/assets/avatar/index.ts';
import { createRandom, randomBetween } from '../../src/core/random.ts';
import { pointsOf } from './shape-distance.ts';

const STILL = { x: 0, y: 0, z: 0 };
const STANDING = {
  position: STILL,
  velocity: STILL,
  yaw: 0,
  pitch: 0,
  mode: 'walk',
  grounded: true,
  crouched: false,
  eyeHeight: 1.63,
  stride: 0,
  health: 100,
  tool: 'hands',
};
const CROUCHED = { crouched: true, eyeHeight: 0.71 };
const skin = avatarMeshes().map((meshes) => meshes.flatMap((mesh) => pointsOf(mesh.positions)));

const pose = (fields = {}, time = 0) => poseAvatar(createAvatarPose(), { ...STANDING, ...fields }, time);
const boneAt = ({ positions }, name) =>
  new Vector3().copy(positions[AVATAR_BONES.findIndex((bone) => bone.name === name)]);
const boundsOf = ({ positions, rotations }) =>
  new Box3().setFromPoints(
    skin.flatMap((points, bone) =>
      points.map((point) => point.clone().applyQuaternion(rotations[bone]).add(positions[bone])),
    ),
  );

function randomPlayers(seed, count) {
  const random = createRandom(seed);
  const within = (limit) => randomBetween(random, -limit, limit);
  return Array.from({ length: count }, (_, n) => ({
    ...STANDING,
    position: { x: within(50), y: within(50), z: within(50) },
    velocity: { x: within(8), y: within(20), z: within(8) },
    yaw: within(7),
    pitch: within(1.55),
    mode: ['walk', 'walk', 'ladder', 'swim', 'noclip', 'seated', 'walk'][n % 7],
    grounded: n % 3 > 0,
    eyeHeight: 1.17 + within(0.46),
    stride: 500 + within(500),
    health: n % 11 ? 100 : 0,
    tool: n % 2 ? 'physgun' : 'hands',
  }));
}

test('it stands 1.8 m tall on the ground, and crouches to about half', () => {
  const { min, max } = boundsOf(pose());
  expect([min.y, max.y]).toEqual([expect.closeTo(0, 2), expect.closeTo(1.8, 1)]);
  const low = boundsOf(pose(CROUCHED));
  expect(low.min.y).toBeCloseTo(0, 2);
  expect(low.max.y).toBeLessThan(1.02);
});

test('bones keep their lengths, and a pose owes nothing to the one before (seed 3)', () => {
  const reused = createAvatarPose();
  const players = randomPlayers(3, 300);
  const backwards = players
    .toReversed()
    .map((player) => pose(player, player.stride))
    .reverse();
  players.forEach((player, n) => {
    expect(poseAvatar(reused, player, player.stride)).toEqual(backwards[n]);
    for (const { name, parent, rest } of AVATAR_BONES.slice(1)) {
      const length = new Vector3(...rest).distanceTo(new Vector3(...AVATAR_BONES[parent].rest));
      expect(boneAt(reused, name).distanceTo(reused.positions[parent])).toBeCloseTo(length, 9);
    }
  });
});

describe.each([
  ['forward', 0, -1],
  ['backward', 0, 1],
  ['right', 1, 0],
  ['left and forward', -0.7, -0.7],
])('going %s', (_name, x, z) => {
  const way = new Vector3(x, 0, z);

  test.each([2, 5, 10])('at %d m/s, the planted foot pushes back and the other swings through', (speed) => {
    const at = (stride, foot) => boneAt(pose({ velocity: way.clone().multiplyScalar(speed), stride }), foot);
    for (const [landing, planted, swinging] of [
      [0, 'left-foot', 'right-foot'],
      [1, 'right-foot', 'left-foot'],
    ]) {
      expect(
        at(landing + 0.8, planted)
          .sub(at(landing + 0.2, planted))
          .dot(way),
      ).toBeLessThan(-0.3);
      expect(
        at(landing + 0.8, swinging)
          .sub(at(landing + 0.2, swinging))
          .dot(way),
      ).toBeGreaterThan(0.3);
      expect(at(landing + 0.5, planted).y).toBeCloseTo(0.1, 2);
      expect(at(landing + 0.5, swinging).y).toBeGreaterThan(0.18);
    }
  });

  test('no bone jumps from one moment to the next', () => {
    const at = (step) => pose({ velocity: way.clone().multiplyScalar(step / 50), stride: step / 100 }, step / 100);
    for (let step = 0; step < 400; step++) {
      const [before, after] = [at(step), at(step + 1)];
      expect(
        Math.max(...AVATAR_BONES.map(({ name }) => boneAt(before, name).distanceTo(boneAt(after, name)))),
      ).toBeLessThan(0.04);
    }
  });
});

test('a held tool points along the line of sight (seed 4)', () => {
  for (const player of randomPlayers(4, 100)) {
    if (player.tool === 'hands' || player.health === 0 || ['ladder', 'seated'].includes(player.mode)) continue;
    const { yaw, pitch } = player;
    const sight = new Vector3(-Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), -Math.cos(yaw) * Math.cos(pitch));
    expect(new Vector3(0, 0, -1).applyQuaternion(pose(player).rotations[HAND_BONE]).dot(sight)).toBeCloseTo(1, 9);
  }
});

test('it breathes', () => {
  expect(boneAt(pose({}, 0), 'head').distanceTo(boneAt(pose({}, 0.8), 'head'))).toBeGreaterThan(0.003);
});

test('it sits with its hips 0.45 m up and its knees in front', () => {
  const seated = pose({ mode: 'seated' });
  expect(boneAt(seated, 'hips').y).toBeCloseTo(0.45, 9);
  expect(boneAt(seated, 'left-shin').z).toBeLessThan(-0.35);
});

test('it lies on the ground when dead', () => {
  const { min, max } = boundsOf(pose({ health: 0 }));
  expect(min.y).toBeGreaterThan(-0.05);
  expect(max.y).toBeLessThan(0.6);
});
