import { expect, test } from 'vitest';
import { Button, findWeapon, poseHitboxes, spreadOf } from '../../src/engine/index.ts';
import { stageOf } from '../../src/sim/create-simulation.ts';
import { copyHitPose } from '../../src/sim/weapons/hitboxes.ts';
import { arena, at, ofType, wall } from './arena.ts';

const EXACT = 'spread 0 spreadPerShot 0';
const degrees = (radians) => (radians * 180) / Math.PI;

/** Degrees up and right of straight ahead. */
function anglesOf({ position, paths: [[end]] }) {
  const [x, y, z] = [end.x - position.x, end.y - position.y, position.z - end.z];
  return [degrees(Math.atan2(y, Math.hypot(x, z))), degrees(Math.atan2(x, z))];
}

test('a bullet lands in the firing tick, with the damage of its zone, and the rules hear who sent it', async () => {
  const heard = [];
  const me = await arena('rifle', {
    rules: {
      hit: (_game, _target, _amount, harm) => void heard.push(harm),
      death: (_game, player, { attacker }) => void heard.push([player.id, attacker]),
      respawnDelay: () => 1,
      spawnPoint: (game) => (game.tick > 100 ? { position: at(7, 0, 7), yaw: 1 } : undefined),
    },
  });
  const { player } = me.dummy(0, -6);
  const shoot = (x, y) => {
    me.hold('', 40);
    me.game.damage(player, -100);
    return me.click([x, y, -6]);
  };
  expect(ofType(shoot(0.6, 1.2), 'shot')[0].hit).toEqual([]);
  expect(ofType(shoot(0, 0.4), 'damage'), 'between the legs').toEqual([]);
  for (const [x, y, zone, amount] of [
    [0.12, 0.4, 'legs', 19.5],
    [0, 0.95, 'stomach', 32.5],
    [0, 1.28, 'chest', 26],
    [0.3, 1.15, 'arms', 26],
    [0, 1.6, 'head', 100],
  ]) {
    const events = shoot(x, y);
    expect(ofType(events, 'damage')).toMatchObject([{ player: 2, attacker: 1, weapon: 'rifle', zone, amount }]);
    expect(ofType(events, 'shot')[0].hit).toEqual([2]);
  }
  expect(heard.slice(-2)).toEqual([{ attacker: 1, weapon: 'rifle', zone: 'head' }, [2, 1]]);
  me.hold('', 57);
  expect(player.health).toBe(0);
  me.hold('', 2);
  expect(player).toMatchObject({ health: 100, position: { x: 7, z: 7 }, yaw: 1 });
});

test('hitboxes follow the pose, and a shot meets the players of `sight`', async () => {
  const me = await arena('railgun');
  const other = me.dummy(0, -6);
  const standing = copyHitPose(other.player);
  other.hold('crouch', 40);
  const top = Math.max(...poseHitboxes(me.sim.world.catalog, other.player).map(({ a, radius }) => a.y + radius));
  expect(top).toBeLessThan(1.1);
  expect(ofType(me.click([0, 1.6, -6]), 'shot')[0].hit).toEqual([]);
  me.hold('', 90);
  const stage = stageOf(me.sim);
  stage.sight = { ...stage.sight, players: [standing] };
  stage.isAuthority = false;
  expect(ofType(me.click([0, 1.6, -6]), 'shot')[0].hit).toEqual([2]);
  expect(other.player.health).toBe(100);
});

test.each([1 / 60, 0.015])('the rifle follows its table, reloads and recovers, at a tick of %f', async (tick) => {
  const me = await arena('rifle', { tick });
  me.run(`weapon rifle ${EXACT}`);
  const { recoil } = findWeapon(me.sim, 'rifle');
  const shots = ofType(me.record('fire', Math.round(2.92 / tick)), 'shot');
  expect(recoil).toHaveLength(30);
  expect(shots.map(anglesOf)).toEqual(recoil.map((row) => row.map((angle) => expect.closeTo(angle, 6))));
  expect(ofType(me.record('fire', Math.round(2.1 / tick)), 'shot')).toEqual([]);
  expect(anglesOf(ofType(me.record('fire', 10), 'shot')[0])).toEqual([expect.closeTo(0), expect.closeTo(0)]);
  expect(me.player.arms.owned[0].reserve).toBe(60);
});

test('spread starts small, grows with fire and movement, and is the same for the same seed', async () => {
  const spray = async (seed) => {
    const me = await arena('rifle', { combat: { seed } });
    me.run('weapon rifle recoilScale 0');
    const cone = () => degrees(spreadOf(findWeapon(me.sim, 'rifle'), me.player, me.sim.state.movement));
    const first = cone();
    const shots = ofType(me.record('fire', 150), 'shot').map(anglesOf);
    const last = cone();
    me.hold('forward', 60);
    return { first, last, running: cone(), shots };
  };
  const { first, last, running, shots } = await spray(7);
  expect([first, last, running]).toEqual([0.05, 1.35, 2.45].map((angle) => expect.closeTo(angle)));
  expect(Math.hypot(...shots[0])).toBeLessThan(first);
  const widest = Math.max(...shots.map((shot) => Math.hypot(...shot)));
  expect(widest > 0.5 && widest < last).toBe(true);
  expect((await spray(7)).shots).toEqual(shots);
  expect((await spray(8)).shots).not.toEqual(shots);
});

test.each([
  ['wood', 0.1, 0.8],
  ['wood', 0.25, 0.5],
  ['wood', 0.55, 0],
  ['concrete', 0.1, 0.2],
  ['concrete', 0.15, 0],
  ['metal', 0.01, 0.84],
  ['metal', 0.1, 0],
])('%s, %f m thick, lets through %f of a rifle bullet', async (material, thickness, share) => {
  const me = await arena('rifle', { boxes: [wall(3, thickness, material)] });
  const { player } = me.dummy(0, -8);
  me.click([0, 1.28, -8]);
  expect((100 - player.health) / 26).toBeCloseTo(share, 2);
});

test('damage falls off, and a grazing bullet glances off stone but not wood', async () => {
  const me = await arena('pistol', {
    boxes: [
      { min: [1, 0, -30], max: [2, 3, 0], material: 'concrete' },
      { min: [-2, 0, -30], max: [-1, 3, 0], material: 'wood' },
    ],
  });
  me.run(`weapon pistol ${EXACT}`);
  const { player } = me.dummy(0, -37.65);
  me.click([0, 1.28, -37.65]);
  expect(100 - player.health).toBeCloseTo(22 * (1 - 0.45 / 2), 1);
  me.game.teleport(player, at(0, 0, -14));
  const fire = (x, z) => {
    me.hold('', 40);
    return me.click([x, 1.45, z]);
  };
  expect(ofType(fire(1, -7), 'damage')).toMatchObject([{ amount: 11 }]);
  expect(ofType(fire(-1, -7), 'strike')).toHaveLength(1);
  expect(ofType(fire(1, -2), 'strike')).toHaveLength(1);
});

test('bullets push props, break breakables and split slimes; a crowbar reaches only so far', async () => {
  const props = [
    { id: 'loose', model: 'cube', at: [0, 0.5, -5] },
    { id: 'weak', model: 'cube', at: [5, 0.5, 0], health: 60 },
  ];
  const me = await arena('shotgun', { props });
  me.click([0, 0.4, -5]);
  expect(me.sim.prop('loose').velocity.z).toBeLessThan(-1);
  me.game.spawnSlime({ at: [-4, 0.8, 0], radius: 0.8 });
  me.run('give railgun');
  me.hold('', 60);
  const { x, y, z } = me.game.slimes[0].position;
  me.click([x, y, z]);
  expect(me.game.slimes.length).toBeGreaterThan(1);
  me.run('give crowbar');
  me.hold('', 90);
  expect(ofType(me.click([5, 0.5, 0]), 'strike')).toEqual([]);
  me.game.teleport(me.player, at(3.6, 0, 0));
  me.aimAt(5, 0.6, 0);
  expect(ofType(me.record('fire', 70), 'break')).toMatchObject([{ prop: 'weak' }]);
});

test('team-mates are spared unless friendly fire is on', async () => {
  const me = await arena('pistol');
  const other = me.dummy(0, -4);
  me.run('team Red');
  other.run('team red');
  me.click([0, 1.28, -4]);
  me.run('blast 5 20');
  expect(other.player.health).toBe(100);
  me.run('friendlyfire on');
  me.hold('', 40);
  me.click([0, 1.28, -4]);
  expect(other.player.health).toBe(78);
});

test('the wheel, slots and pickups work on what is owned', async () => {
  const pickup = (item, z, rest = {}) => ({ type: 'pickup', item, at: [0, 0.5, z], ...rest });
  const entities = [
    pickup('rifle-ammo', -2),
    pickup('rifle', -4, { id: 'gun', respawn: 3 }),
    pickup('ammo', -6, { amount: 2 }),
  ];
  const me = await arena('', {
    entities,
    tool: 'pistol',
    loadout: ['crowbar'],
    rules: { allow: { tools: false, console: false } },
  });
  expect(me.run('give rocket').failed).toBe(true);
  expect(me.run('equip rocket').text).toBe('You have no rocket.');
  expect(me.sim.prop('gun').model).toBe('weapon-rifle');
  expect(ofType(me.record('forward', 100), 'pickup').map(({ item }) => item)).toEqual(['rifle', 'ammo']);
  expect(me.player.arms.owned.slice(1)).toEqual([
    { name: 'pistol', loaded: 12, reserve: 72 },
    { name: 'rifle', loaded: 30, reserve: 150 },
  ]);
  const held = [me.player.tool];
  for (const fields of [
    { wheel: -1 },
    { wheel: 2 },
    { run: ['equip 3'] },
    { run: ['equip 6'] },
    { run: ['equip last'] },
  ]) {
    me.step(fields);
    held.push(me.player.tool);
  }
  expect(held).toEqual(['rifle', 'crowbar', 'pistol', 'rifle', 'rifle', 'pistol']);
  expect(ofType(me.record('fire', 200), 'shot'), 'one shot for each pull').toHaveLength(1);
  expect(me.sim.prop('gun')).toBeDefined();
  me.step({ buttons: Button.reload });
  me.hold('', 80);
  expect(me.game.giveAmmo(me.player, 'pistol', 500)).toBe(49);
  me.game.take(me.player);
  expect(me.player).toMatchObject({ tool: 'hands', arms: { owned: [] } });
});

test('players block each other, can part if they start as one, and pass when that is switched off', async () => {
  const me = await arena('');
  const other = me.dummy(0, 0);
  other.hold('forward', 40);
  const { z } = other.player.position;
  expect(z).toBeLessThan(-2);
  me.hold('forward', 120);
  expect(me.player.position.z - z).toBeCloseTo(me.sim.state.movement.hullWidth, 2);
  me.game.teleport(me.player, at(0, 3, z));
  me.hold('', 60);
  expect(me.player).toMatchObject({
    grounded: true,
    position: { y: expect.closeTo(me.sim.state.movement.standHeight, 2) },
  });
  me.run('solidplayers off');
  me.hold('', 60);
  expect(me.player.position.y).toBeCloseTo(0, 2);
});
