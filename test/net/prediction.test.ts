import { describe, expect, test } from 'vitest';
import { distance } from '../../src/core/vec3.ts';
import { FLOOR, flatWorld, held, openRoom } from '../support/room.ts';

const crate = (id, at, more) => ({ id, model: 'cube', size: [1, 1, 1], preset: 'crate', at, ...more });
const gridOf = (sim) => sim.world.layers.find(({ layer }) => layer.grid).layer.grid;

/** Runs, jumps, crouches and turns. */
function roam() {
  let tick = 0;
  return () => {
    tick++;
    const keys = ['forward', ...(tick % 50 < 3 ? ['jump'] : []), ...(tick % 170 > 140 ? ['crouch'] : [])];
    return { buttons: held(...keys, tick % 90 < 45 ? 'left' : 'sprint'), yaw: tick * 0.021, moveRight: 0.3 };
  };
}

describe('movement', () => {
  test.each(['yard', 'hills'])('alone in %s needs no corrections at 150 ms with jitter', async (world) => {
    const room = await openRoom(world);
    // The yard's props are out of the way, so the world is still.
    const ann = await room.join({ delay: 4, jitter: 2, isAdmin: true });
    ann.lines.push('cleanup');
    room.run(60);
    const start = { ...ann.me.position };
    const before = ann.stats.corrections;
    let furthest = 0;
    ann.input = roam();
    room.run(600, () => (furthest = Math.max(furthest, distance(start, ann.me.position))));
    expect(furthest).toBeGreaterThan(3);
    expect(ann.stats.corrections - before).toBe(0);
    ann.input = {};
    room.run(120);
    expect(ann.me.position).toEqual(ann.real.position);
  });

  test('answers in the tick of the key, long before the server has heard of it', async () => {
    const room = await openRoom(flatWorld());
    const ann = await room.join({ delay: 6 });
    room.run(30);
    ann.input = { buttons: held('forward') };
    room.run(3);
    expect(ann.me.position.z).toBeLessThan(-0.01);
    expect(ann.real.position.z).toBe(0);
  });

  test('pushes, launches and teleports are predicted, and the view turns once', async () => {
    const trigger = (z, more) => ({ type: 'trigger', min: [-20, 0, z - 0.5], max: [20, 2, z + 0.5], ...more });
    const entities = [
      trigger(-3, { push: [3, 0, 0] }),
      trigger(-6, { launch: [0, 5, -4] }),
      trigger(-16, { teleport: { at: [30, 0, 30], yaw: 90 } }),
    ];
    const room = await openRoom(flatWorld({ entities }));
    const ann = await room.join({ delay: 5, jitter: 1 });
    room.run(30);
    ann.events.length = 0;
    let [highest, wasAhead] = [0, false];
    ann.input = { buttons: held('forward') };
    room.run(300, () => {
      highest = Math.max(highest, ann.me.position.y);
      wasAhead ||= ann.me.position.z > 25 && ann.real.position.z < 0;
    });
    expect(highest).toBeGreaterThan(0.5);
    expect(wasAhead).toBe(true);
    expect(ann.events.filter(({ type }) => type === 'teleport')).toHaveLength(1);
    expect(ann.real.yaw).toBeCloseTo(Math.PI / 2);
    expect(ann.stats.corrections).toBe(0);
  });

  test('standing on a crate that has come to rest needs no corrections', async () => {
    const room = await openRoom(
      flatWorld({ props: [crate('box', [5.123, 2, 0.321], { size: [4, 1, 4], mass: 500 })] }),
    );
    const ann = await room.join();
    room.run(300);
    expect(ann.sim.prop('box').position).toEqual(room.sim.prop('box').position);
    room.place(ann, [5, 1.1, 0]);
    room.run(60);
    const before = ann.stats.corrections;
    ann.input = { buttons: held('forward', 'walk') };
    room.run(20);
    expect(ann.me.groundProp).toBe('box');
    expect(ann.stats.corrections).toBe(before);
  });

  test('a rider stays on a moving platform on their own screen', async () => {
    const lift = { type: 'platform', id: 'lift', at: [0, 0.1, 0], size: [3, 0.2, 3], path: [[20, 6, 0]], speed: 3 };
    const room = await openRoom(flatWorld({ spawn: { at: [0, 0.25, 0] }, entities: [lift] }));
    const ann = await room.join({ delay: 5, jitter: 2 });
    room.run(120);
    const offset = () => ann.me.position.x - ann.sim.prop('lift').position.x;
    const first = offset();
    room.run(200, () => {
      expect(Math.abs(offset() - first)).toBeLessThan(0.02);
      expect(ann.me.position.y - ann.sim.prop('lift').position.y).toBeCloseTo(0.1, 1);
    });
    expect(ann.me.position.y).toBeGreaterThan(2);
  });

  test('a correction is eased in, not jumped', async () => {
    const room = await openRoom(flatWorld());
    const ann = await room.join();
    room.run(30);
    ann.real.position.x += 1;
    let [last, largest] = [0, 0];
    room.run(90, () => {
      largest = Math.max(largest, Math.abs(ann.me.position.x - last));
      last = ann.me.position.x;
    });
    expect(ann.stats.corrections).toBe(1);
    expect(last).toBeCloseTo(1, 3);
    expect(largest).toBeLessThan(0.2);
  });

  test('others move smoothly, a little behind', async () => {
    const room = await openRoom(flatWorld());
    const [ann, bob] = [await room.join({ jitter: 2 }), await room.join({ nick: 'Bob', jitter: 2 })];
    room.place(bob, [5, 0, 50]);
    bob.input = { buttons: held('forward') };
    room.run(200);
    const steps = [];
    let last = ann.sim.player(bob.id).position.z;
    room.run(200, () => {
      steps.push(last - ann.sim.player(bob.id).position.z);
      last = ann.sim.player(bob.id).position.z;
    });
    const pace = -bob.real.velocity.z / 60;
    expect(steps.filter((step) => Math.abs(step - pace) > 0.15 * pace).length).toBeLessThan(20);
    expect((last - bob.real.position.z) / pace).toBeLessThan(12);
    expect(ann.sim.player(bob.id).nick).toBe('Bob');
  });
});

describe('tools', () => {
  test('a held prop follows the mouse at once, and ends where the server has it', async () => {
    const room = await openRoom(flatWorld({ props: [crate('box', [0, 0.5, -4])] }));
    const [ann, bob] = [await room.join({ delay: 6 }), await room.join()];
    room.place(bob, [10, 0, 10]);
    ann.input = { buttons: held('fire'), pitch: -0.25 };
    room.run(1);
    expect(ann.me.grip.prop).toBe('box');
    room.run(40);
    ann.input = { buttons: held('fire'), pitch: 0.3 };
    room.run(5);
    expect(ann.sim.prop('box').position.y).toBeGreaterThan(1.5);
    expect(room.sim.prop('box').position.y).toBeLessThan(0.7);
    room.run(40);
    expect(distance(ann.sim.prop('box').position, room.sim.prop('box').position)).toBeLessThan(0.02);
    expect(bob.sim.player(ann.id).grip.prop).toBe('box');
    ann.input = {};
    let last = { ...ann.sim.prop('box').position };
    room.run(300, () => {
      expect(distance(last, ann.sim.prop('box').position)).toBeLessThan(0.2);
      last = { ...ann.sim.prop('box').position };
    });
    for (const { sim } of [ann, bob]) expect(sim.prop('box').position).toEqual(room.sim.prop('box').position);
    expect(ann.events.filter(({ type }) => type === 'grab')).toHaveLength(1);
  });

  test('a block appears at once, reaches everyone, and is taken back if the server refuses it', async () => {
    const room = await openRoom(flatWorld());
    const [ann, bob] = [await room.join({ delay: 6 }), await room.join()];
    room.place(bob, [10, 0, 10]);
    ann.lines.push('give blocks');
    await room.until(() => ann.me.tool === 'blocks' && bob.sim.world.blocks.grid && bob.sim.world.layers.length === 2);
    const click = (fields) => {
      ann.input = { ...fields, buttons: held('altfire') };
      room.run(1);
      ann.input = fields;
      return ann.events.findLast(({ type }) => type === 'block').position;
    };
    const nameAt = (sim, { x, y, z }) => gridOf(sim).get(Math.floor(x), Math.floor(y), Math.floor(z)).name;
    room.run(5);
    const first = click({ yaw: 0.1, pitch: -0.5 });
    expect(nameAt(room.sim, first)).toBe('air');
    room.run(40, () => expect(nameAt(ann.sim, first)).not.toBe('air'));
    expect([room.sim, bob.sim].map((sim) => nameAt(sim, first))).toEqual(Array(2).fill(nameAt(ann.sim, first)));

    const second = click({ yaw: 3, pitch: -0.5 });
    expect(nameAt(ann.sim, second)).not.toBe('air');
    Object.assign(bob.real.position, { ...second, y: 0.001 });
    room.run(40);
    expect([room.sim, ann.sim].map((sim) => nameAt(sim, second))).toEqual(['air', 'air']);
  });

  test('a shot shows in its own tick, once, and the ammunition agrees', async () => {
    const room = await openRoom(flatWorld({ layers: [FLOOR] }));
    const ann = await room.join({ delay: 6, jitter: 1 });
    ann.lines.push('give rifle');
    room.run(40);
    ann.input = { buttons: held('fire'), pitch: -0.5 };
    room.run(1);
    expect(ann.sim.events.map(({ type }) => type)).toEqual(expect.arrayContaining(['shot', 'strike']));
    room.run(59);
    ann.input = {};
    room.run(60);
    const count = (wanted) => ann.events.filter(({ type }) => type === wanted).length;
    expect([count('shot'), count('strike'), count('draw')]).toEqual([10, 10, 1]);
    expect(ann.me.arms).toEqual(ann.real.arms);
  });
});
