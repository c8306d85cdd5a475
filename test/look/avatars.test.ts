import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect, test } from 'vitest';
import { createAffine } from '../../src/assets/affine.ts';
import { readPuppet } from '../../src/assets/gltf/read-puppet.ts';
import { AVATAR_CLIPS, matchClips, zoneOfBone } from '../../src/assets/puppet/names.ts';
import { Puppet } from '../../src/assets/puppet/puppet.ts';
import { nearestOnAxis } from '../../src/collision/capsule.ts';
import { distance, readVec3, vec3 } from '../../src/core/vec3.ts';
import {
  Button,
  createCommand,
  createSimulation,
  defineGame,
  memoryFiles,
  openWorld,
  poseHitboxes,
} from '../../src/engine/index.ts';
import { ballAround } from '../../src/sim/weapons/hitboxes.ts';
import { writeFigure } from '../support/figure-writer.ts';
import { held, openRoom } from '../support/room.ts';
import { ASSETS, FLOOR } from './game.ts';

const WORLD = { layers: [FLOOR], spawn: { at: [0, 0, 0] }, tool: 'hands' };

async function wear(avatar = {}, bytes = ASSETS['art/hero.glb']) {
  const game = defineGame({ world: WORLD, avatars: { hero: { file: 'hero.glb', ...avatar } } });
  const sim = await createSimulation(await openWorld(game, { files: memoryFiles({ 'hero.glb': bytes }) }));
  const id = sim.addPlayer();
  const { catalog } = sim.world;
  return {
    catalog,
    player: sim.player(id),
    avatar: catalog.avatar('hero'),
    boxes: () => poseHitboxes(catalog, sim.player(id)),
    run(ticks, fields) {
      for (let tick = 0; tick < ticks; tick++) sim.step([createCommand(id, fields)]);
    },
  };
}

const topOf = (boxes, wanted) =>
  Math.max(...boxes.flatMap(({ zone, a, b, radius }) => (zone === wanted ? Math.max(a.y, b.y) + radius : [])));

test("every clip bends the skin as three.js's own loader and mixer do", async () => {
  const bytes = ASSETS['art/hero.glb'];
  const puppet = new Puppet(await readPuppet('hero.glb', bytes));
  const { scene, animations } = await new GLTFLoader().parseAsync(bytes.slice().buffer, '');
  const meshes = scene.getObjectsByProperty('isSkinnedMesh', true);
  for (const [index, clip] of animations.entries()) {
    const mixer = new THREE.AnimationMixer(scene);
    mixer.clipAction(clip).play();
    mixer.update(0.3 * clip.duration);
    scene.updateMatrixWorld(true);
    const theirs = meshes.flatMap((mesh) =>
      Array.from({ length: mesh.geometry.attributes.position.count }, (_, n) =>
        mesh.localToWorld(mesh.getVertexPosition(n, new THREE.Vector3())),
      ),
    );
    mixer.stopAllAction();
    puppet.reset();
    puppet.play(puppet.data.clips[index], 0.3);
    puppet.solve(createAffine());
    for (const positions of puppet.vertices()) {
      for (let at = 0; at < positions.length; at += 3 * 37) {
        const ours = readVec3(vec3(), positions, at);
        expect(Math.min(...theirs.map((point) => point.distanceTo(ours))), clip.name).toBeLessThan(0.001);
      }
    }
  }
});

test('hitboxes hug the skin, and stay within the ball that shots look for, however the player moves', async () => {
  const { avatar, boxes, run, player, catalog } = await wear();
  expect(topOf(boxes(), 'head')).toBeCloseTo(1.83, 1);
  const moves = [
    {},
    { buttons: Button.forward, yaw: 1 },
    { buttons: Button.left, pitch: 1.4 },
    { buttons: Button.back },
    { buttons: Button.jump },
    { buttons: Button.crouch, pitch: -1.4 },
  ];
  const seen = new Set();
  for (const move of moves) {
    run(26, move);
    const capsules = boxes();
    const gaps = avatar.puppet.vertices().flatMap((positions) =>
      Array.from({ length: positions.length / 15 }, (_, n) => {
        const point = new THREE.Vector3().fromArray(positions, 15 * n).add(player.position);
        return Math.min(
          ...capsules.map((capsule) => distance(nearestOnAxis(vec3(), capsule, point), point) - capsule.radius),
        );
      }),
    );
    expect(Math.max(...gaps)).toBeLessThan(0.06);
    expect(Math.max(...capsules.map(({ radius }) => radius))).toBeLessThan(0.19);
    const farthest = Math.max(
      ...capsules.map(
        ({ a, b, radius }) => Math.max(distance(a, player.position), distance(b, player.position)) + radius,
      ),
    );
    expect(farthest).toBeLessThan(ballAround(catalog, player).radius);
    // The walk was exported with its travel, and the jump with its rise.
    const head = capsules.find(({ zone }) => zone === 'head');
    expect(Math.hypot(head.a.x - player.position.x, head.a.z - player.position.z)).toBeLessThan(0.55);
    expect(head.a.y - player.position.y).toBeLessThan(1.8);
    seen.add(capsules.flatMap(({ zone, a }) => (zone === 'legs' ? (a.y - player.position.y).toFixed(2) : [])).join());
  }
  expect(seen.size).toBe(moves.length);
  expect(topOf(boxes(), 'head') - player.position.y).toBeLessThan(1.4);
});

const RIGIFY = {
  Hips: 'spine',
  Spine: 'spine.001',
  Spine2: 'spine.003',
  Head: 'spine.006',
  Arm: 'upper_arm',
  ForeArm: 'forearm',
  Hand: 'hand',
  UpLeg: 'thigh',
  Leg: 'shin',
  Foot: 'foot',
};

test.each([
  ['Mixamo', undefined],
  [
    'Rigify',
    (name) =>
      `DEF-${name.replace(/^(?:(L)eft|(R)ight)?(.*)/, (_, left, right, part) => RIGIFY[part] + (left || right ? `.${left ?? right}` : ''))}`,
  ],
])('%s names give each bone its zone', async (_, boneName) => {
  const { boxes, avatar } = await wear({}, await writeFigure({ boneName }));
  const zones = boxes().map(({ zone }) => zone);
  const count = (wanted) => zones.filter((zone) => zone === wanted).length;
  expect(['head', 'chest', 'stomach', 'arms', 'legs'].map(count)).toEqual([1, 1, 2, 6, 6]);
  expect(avatar.puppet.data.nodes[avatar.grip.node].name).toMatch(/RightHand|hand\.R/);
});

test('other names: Unreal bones, unknown bones by height, and overrides', async () => {
  expect(
    ['Armature', 'upperarm_l', 'calf_r', 'neck_01', 'index_01_l', 'ik_foot_l', 'Bip01 L Thigh'].map(zoneOfBone),
  ).toEqual([undefined, 'arms', 'legs', 'chest', undefined, undefined, 'legs']);
  const clips = ['Crouch_Walk', 'Jump_Start', 'Walking_A', 'Run_Fast', 'Run', 'Idle_Talking', 'Idle'].map((name) => ({
    name,
  }));
  const { idle, walk, run, crouchWalk, jump } = matchClips(clips, AVATAR_CLIPS, { jump: false });
  expect([idle, walk, run, crouchWalk, jump].map((clip) => clip?.name)).toEqual([
    'Idle',
    'Walking_A',
    'Run',
    'Crouch_Walk',
    undefined,
  ]);

  let [bones, takes] = [0, 0];
  const bytes = await writeFigure({
    boneName: () => `b${bones++}`,
    clipName: (name) => `take ${name.length} ${takes++ >> 1}`,
  });
  const plain = await wear({}, bytes);
  expect(topOf(plain.boxes(), 'head')).toBeGreaterThan(1.7);
  expect(topOf(plain.boxes(), 'legs')).toBeLessThan(1.1);
  plain.run(40, { buttons: Button.crouch });
  expect(topOf(plain.boxes(), 'head'), 'with no clip, it is squashed').toBeLessThan(1.2);

  const mapped = await wear({ clips: { idle: 'take 11 4' }, zones: { b3: 'none' }, height: 1 }, bytes);
  expect(mapped.avatar.clips.idle.name).toBe('take 11 4');
  expect(mapped.avatar.hitboxes.map(({ bone }) => mapped.avatar.puppet.data.nodes[bone].name)).not.toContain('b3');
});

test.each([
  [{ clips: { walk: 'Armature|Wakling' } }, /avatars\.hero.*Armature\|Walking/],
  [{ clips: { wlak: 'Walking' } }, /avatars\.hero\.clips/],
  [{ zones: { Tail: 'legs' } }, /bone "Tail"/],
  [{ file: 'gone.glb' }, /avatars\.hero.*no file "gone\.glb"/],
])('%j is refused in words', async (avatar, message) => {
  await expect(wear(avatar)).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(message) });
});

test('a guest with lag hits the head of a runner where it is drawn', async () => {
  const game = defineGame({
    world: { ...WORLD, tool: 'railgun' },
    weapons: [{ name: 'railgun', damage: 1 }],
    avatars: { imp: { file: 'art/hero.glb', height: 1 } },
  });
  const room = await openRoom(game, { files: memoryFiles(ASSETS) });
  const [ann, bob] = [await room.join({ delay: 5 }), await room.join({ nick: 'Bob' })];
  room.place(ann, [0, 0, 0]);
  room.place(bob, [-8, 0, -8], -Math.PI / 2);
  bob.input = { yaw: -Math.PI / 2, buttons: held('forward') };
  let ticks = 0;
  ann.input = ({ sim, me }) => {
    const { a, b } = poseHitboxes(sim.world.catalog, sim.player(bob.id)).find(({ zone }) => zone === 'head');
    const to = new THREE.Vector3().lerpVectors(a, b, 0.5).sub(me.position);
    const pitch = Math.atan2(to.y - me.eyeHeight, Math.hypot(to.x, to.z));
    return { yaw: Math.atan2(-to.x, -to.z), pitch, buttons: ++ticks === 80 ? Button.fire : 0 };
  };
  room.run(120);
  expect(bob.events.filter(({ type }) => type === 'damage')).toMatchObject([{ zone: 'head', attacker: ann.id }]);
});
