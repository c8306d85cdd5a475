import { expect, test } from 'vitest';
import { createSimulation, findWeapon, memoryFiles, openWorld, saveGame, weaponNames } from '../../src/engine/index.ts';
import { drive } from '../support/play.ts';
import { arena, GROUND } from './arena.ts';

test('weapons come from rules, the world file and files of their own, each on a base', async () => {
  const files = memoryFiles({ 'guns/Marksman.weapon.yaml': '\ufeffVersion: 1\r\nBase: Carbine\r\nDAMAGE: 60\r\n' });
  const me = await arena('marksman', {
    files,
    rules: { weapons: [{ name: 'carbine', base: 'rifle', magazine: 10 }] },
    weapons: ['guns\\Marksman.weapon.yaml', { name: 'pistol', damage: 1 }],
  });
  expect(findWeapon(me.sim, 'marksman')).toMatchObject({ label: 'Marksman', damage: 60, magazine: 10, look: 'rifle' });
  expect(findWeapon(me.sim, 'pistol')).toMatchObject({ label: 'Pistol', damage: 1, magazine: 12 });
  expect(me.player.arms.owned).toEqual([{ name: 'marksman', loaded: 10, reserve: 90 }]);
});

test('every weapon, tuned at the console, exports as YAML that gives it again', async () => {
  const me = await arena('');
  for (const name of weaponNames(me.sim)) {
    expect(me.run(`weapon ${name} damage 31.5 spreadshape DISC automatic true recoil [[0,0],[1,-2]]`)).toBeUndefined();
    const files = memoryFiles({ 'it.weapon.yaml': me.run(`weapon ${name}`).text });
    const again = await arena('', { files, weapons: ['it.weapon.yaml'] });
    expect(findWeapon(again.sim, name)).toEqual(findWeapon(me.sim, name));
    expect(findWeapon(again.sim, name)).toMatchObject({
      damage: 31.5,
      spreadShape: 'disc',
      recoil: [
        [0, 0],
        [1, -2],
      ],
    });
  }
  me.run('weapon rifle reset');
  expect(me.run('weapon rifle damage').text).toBe('rifle damage is 26');
  expect(me.run('weapon rifle damage -1').text).toBe('damage: Expected at least 0.');
  expect(me.run('weapon rifle damge 1').text).toMatch(/"damage"/);
});

test.each([
  ['version: 1\nbase: rifel\n', /it\.weapon\.yaml:2:1.*"rifle"/],
  ['version: 1\n\ninterval: 0\n', /it\.weapon\.yaml:3:1.*at least 0\.01/],
  ['version: 1\nbase: it\n', /listed before/],
  ['version: 1\nname: physgun\n', /is taken/],
  ['version: 1\nrecoil: [1, 2]\n', /degrees up and right/],
])('a bad weapon file is refused with its place: %j', async (text, message) => {
  const files = memoryFiles({ 'it.weapon.yaml': text });
  await expect(openWorld({ version: 1, weapons: ['it.weapon.yaml'] }, { files })).rejects.toThrow(message);
});

test('a fight goes on from a save exactly as it would have', async () => {
  const weapon = { 'lob.weapon.yaml': 'version: 1\nbase: grenade\npellets: 3\nspread: 4\n' };
  const file = { version: 1, layers: [{ kind: 'blocks', boxes: [GROUND] }], weapons: ['lob.weapon.yaml'], tool: 'lob' };
  const me = drive(await createSimulation(await openWorld(file, { files: memoryFiles(weapon) })));
  me.run('weapon lob bounce 0.7; nick Ada L; team blue');
  me.hold('fire', 50);
  expect(me.sim.state.projectiles).toHaveLength(3);
  const files = memoryFiles({ ...weapon, 'fight.json': await saveGame(me.sim) });
  const again = drive(await createSimulation(await openWorld('fight.json', { files })));
  for (const each of [me, again]) for (const keys of ['', 'fire', '']) each.hold(keys, 45);
  expect(again.sim.hash()).toBe(me.sim.hash());
  expect(again.player).toMatchObject({ nick: 'Ada L', team: 'blue', arms: { shots: 2 } });
  for (const { sim } of [me, again]) sim.dispose();
});
