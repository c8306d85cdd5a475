import { expect, onTestFinished, test } from 'vitest';
import { DIAL_GROUPS } from '../../src/app/ui/weapon-numbers.ts';
import { createSimulation, openWorld } from '../../src/engine/index.ts';
import { LANES } from '../../src/games/range/plan.ts';
import { weaponSchema } from '../../src/world/weapon-definition.ts';
import { drive } from '../support/play.ts';

async function onTheLine() {
  const sim = await createSimulation(await openWorld('range'));
  onTestFinished(() => sim.dispose());
  const me = drive(sim);
  me.run('weapon rifle spread 0');
  const shoot = (id, right = 0, up = 0) => {
    me.hold('', 60);
    const { x, y, z } = sim.prop(id).position;
    me.click([x + right, y + up, z + 0.05]);
    return sim.hud(me.player.id);
  };
  return { ...me, shoot };
}

test('every target in the open can be hit from the spawn, at its marked distance', async () => {
  const { shoot, sim } = await onTheLine();
  for (const { id, label, metres } of LANES.filter(({ wall }) => !wall)) {
    const before = sim.prop(id).position.x;
    const { plot } = shoot(id, 0.3, -0.2);
    expect(plot.title).toBe(label);
    expect(plot.points).toEqual([[expect.closeTo(0.3, 1), expect.closeTo(-0.2, 1)]]);
    expect(sim.prop(id).position.z + 0.05).toBeCloseTo(-metres);
    expect(sim.prop(id).position.x !== before).toBe(id.startsWith('runner'));
  }
});

test('a near miss is plotted and counted, and the group is measured', async () => {
  const { shoot, run, sim, player } = await onTheLine();
  shoot('target-10');
  const { plot, stats } = shoot('target-10', 0.6);
  expect([stats[0].value, ...plot.notes]).toEqual([
    '1 / 2',
    'Group of 2: 60 cm across',
    expect.stringMatching(/^30 cm right/),
  ]);
  run('clearplot');
  expect(sim.hud(player.id).plot.points).toEqual([]);
});

test('walls take damage by their material and thickness', async () => {
  const { shoot, run } = await onTheLine();
  const through = (id) => {
    const { plot, stats } = shoot(`behind-${id}`);
    return plot.title.includes(`${id.split('-')[1]} cm of ${id.split('-')[0]}`) ? Number(stats[1].value) : 0;
  };
  const [glass, thin, thick, stone] = ['glass-5', 'wood-10', 'wood-40', 'stone-30'].map(through);
  expect([26 > glass, glass > thin, thin > thick, stone]).toEqual([true, true, true, 0]);
  run('weapon rifle penetration 3');
  expect(through('stone-30')).toBeGreaterThan(0);
});

test('both ends of every slider are numbers that a weapon takes', () => {
  for (const [key, , min, max] of DIAL_GROUPS.flatMap(({ dials }) => dials))
    for (const value of [min, max]) expect(weaponSchema.shape[key].safeParse(value).success, key).toBe(true);
});
