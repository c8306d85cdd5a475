import { describe, expect, test } from 'vitest';
import { distance } from '../../src/core/vec3.ts';
import { layerStates } from '../../src/sim/world-origin.ts';
import { flatWorld, held, openRoom } from '../support/room.ts';

const crates = (count, z, y = 0.5) =>
  Array.from({ length: count }, (_, n) => ({
    id: `c${z}-${n}`,
    at: [(n % 10) * 2 - 9, y, z - Math.floor(n / 10) * 2],
  }));
const still = ({ velocity, spin, ...prop }) => prop;
const byId = (a, b) => (a.id < b.id ? -1 : 1);

function expectSameWorld(copy, sim) {
  const shown = ({ state }) =>
    JSON.parse(
      JSON.stringify([state.props.map(still).sort(byId), state.entities, state.constraints.map(({ id }) => id)]),
    );
  expect(shown(copy)).toEqual(shown(sim));
  // What is yet to fall or flow is the server's business.
  const edits = ({ world }) => Object.values(layerStates(world)).map(({ falling, flowing, ...made }) => made);
  expect(edits(copy)).toEqual(edits(sim));
}

function bytesIn(room, client, ticks) {
  const before = client.bytes;
  room.run(ticks);
  return client.bytes - before;
}

describe('snapshots', () => {
  test('sleeping props cost nothing', async () => {
    const sizes = [];
    for (const count of [0, 100]) {
      const room = await openRoom(flatWorld({ props: crates(count, -5) }));
      const ann = await room.join();
      room.run(300);
      sizes.push(bytesIn(room, ann, 100));
    }
    expect(sizes[1]).toBe(sizes[0]);
    expect(sizes[0] / 50).toBeLessThan(25);
  });

  test('keep to the budget, favour what is near, and end exact', async () => {
    const world = flatWorld({
      gravity: 0.5,
      props: [...crates(10, -3, 6), ...crates(60, -45, 6)].map((prop) => ({ ...prop, spin: [99, 50, 20] })),
    });
    const room = await openRoom(world, { bytesPerSecond: 3000 });
    const ann = await room.join();
    const heard = new Map();
    const { props } = ann.guest.mirror;
    const note = props.note.bind(props);
    props.note = (samples, time) => {
      for (const { slot } of samples) heard.set(slot, (heard.get(slot) ?? 0) + 1);
      note(samples, time);
    };
    expect(bytesIn(room, ann, 180)).toBeLessThan(3 * 3000);
    expect(heard.get(5)).toBeGreaterThan(2 * heard.get(50));
    expect(heard.get(50)).toBeGreaterThan(2);
    expect(distance(ann.sim.prop('c-3-5').position, room.sim.prop('c-3-5').position)).toBeLessThan(0.5);
    room.run(1200);
    expectSameWorld(ann.sim, room.sim);
  });

  test('take turns among near props when the budget is far too small for them', async () => {
    const props = Array.from({ length: 150 }, (_, n) => ({
      at: [(n % 15) * 2 - 15, 8, Math.floor(n / 15) * 2 - 10],
      spin: [99, 50, 20],
      angularDrag: 0,
    }));
    const room = await openRoom(flatWorld({ gravity: 0, props }), { bytesPerSecond: 2000 });
    const ann = await room.join();
    room.run(200);
    const heard = new Set();
    ann.guest.mirror.props.note = (samples) => samples.map(({ slot }) => heard.add(slot));
    room.run(200);
    expect(heard.size).toBe(150);
  });

  test('everything that is built reaches those who watch, and those who come late', async () => {
    const door = {
      type: 'door',
      id: 'gate',
      at: [0, 1.5, 2],
      size: [3, 3, 0.2],
      path: [[3, 1.5, 2]],
      wait: 0.5,
      usable: true,
    };
    const room = await openRoom(flatWorld({ entities: [door] }), { cheats: true });
    const [ann, bob] = [await room.join(), await room.join()];
    room.place(bob, [20, 0, 20]);
    const act = async (line, fields, ticks = 30) => {
      ann.lines.push(line);
      await room.until(() => ann.lines.length === 0 && !ann.seat.admitting);
      room.run(12);
      await room.until(() => !ann.seat.admitting);
      room.run(12);
      ann.input = fields;
      room.run(ticks);
      ann.input = {};
    };
    await act('give hands', { yaw: Math.PI, buttons: held('use') });
    // A client that waits for a new layer's code skips the events of the wait, so the door goes first.
    await room.until(() => bob.events.some(({ output }) => output === 'opened'), 600);
    await act('fill 5 0 5 9 3 9 stone; setblock 7 6 7 sand', { yaw: 0, pitch: -0.3 });
    await act('spawn cart', { yaw: 1, pitch: -0.3 });
    await act('spawn cube; tool color color #ff0000', { buttons: held('fire') });
    await act('give clay', { yaw: -1, pitch: -0.4, buttons: held('altfire') });
    await act('spawn ball; undo; spawn slime', {});
    await room.until(() => bob.sim.world.layers.length === 3);
    room.run(600);
    const late = await room.join();
    room.run(60);
    expect(room.sim.state.constraints.length).toBeGreaterThan(3);
    expect(room.sim.state.props.some(({ color }) => color[1] === 0)).toBe(true);
    for (const { sim } of [ann, bob, late]) expectSameWorld(sim, room.sim);
  });

  test('rockets and slimes move between snapshots', async () => {
    const room = await openRoom(flatWorld());
    const [ann, bob] = [await room.join(), await room.join()];
    room.place(bob, [20, 0, 20]);
    ann.lines.push('give rocket');
    room.run(90);
    ann.input = { pitch: 0.2, buttons: held('fire') };
    const places = [];
    room.run(45, () => places.push(bob.sim.state.projectiles[0]?.position.z));
    const flown = places.filter((z) => z !== undefined);
    expect(flown.length).toBeGreaterThan(20);
    for (let n = 2; n < flown.length; n++) expect(flown[n]).toBeLessThan(flown[n - 1]);
  });

  test('a client that stops reading is sent next to nothing, and then catches up', async () => {
    const room = await openRoom(flatWorld(), { cheats: true });
    const [ann, bob] = [await room.join(), await room.join()];
    bob.isDeaf = true;
    ann.input = { buttons: held('forward'), yaw: 1 };
    room.run(200);
    const queued = bob.down.waiting.length;
    ann.lines.push('spawn cube', 'say still there?');
    room.run(1000);
    expect(bob.down.waiting.length).toBe(queued);
    expect(queued).toBeLessThanOrEqual(45);
    ann.input = {};
    bob.isDeaf = false;
    room.run(200);
    expectSameWorld(bob.sim, room.sim);
    expect(bob.chat.at(-1).text).toBe('still there?');
    expect(bob.welcomes).toBe(1);
  });

  test('one that is away for longer than the ledger goes back is welcomed anew', async () => {
    const room = await openRoom(flatWorld({ tick: 0.05 }));
    const ann = await room.join();
    ann.cut();
    ann.isDeaf = true;
    room.run(2500);
    ann.isDeaf = false;
    ann.mend();
    await room.until(() => ann.welcomes === 2, 100);
    expect(room.sim.state.players).toHaveLength(1);
  });

  test('after a lost connection the player has their things, and the world what they missed', async () => {
    const room = await openRoom(flatWorld({ props: crates(3, -5, 4) }));
    const [ann, bob] = [await room.join(), await room.join()];
    ann.lines.push('give shotgun', 'spawn barrel');
    room.run(20);
    ann.cut();
    bob.lines.push('spawn ball', 'undo', 'spawn cube');
    room.run(400);
    ann.mend();
    ann.input = { buttons: held('back') };
    room.run(30);
    ann.input = {};
    room.run(300);
    expect(ann.me.tool).toBe('shotgun');
    expect(ann.me.position).toEqual(ann.real.position);
    expectSameWorld(ann.sim, room.sim);
    ann.lines.push('undo');
    room.run(30);
    expect(ann.answers().at(-1)).toBe('Undid the barrel.');
  });
});
