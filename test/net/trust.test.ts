import { describe, expect, test } from 'vitest';
import { createCommand } from '../../src/engine/index.ts';
import { writeInput } from '../../src/net/input.ts';
import { flatWorld, held, openRoom } from '../support/room.ts';

async function twoPlayers(settings, more) {
  const room = await openRoom(flatWorld(more), settings);
  const [ann, bob] = [await room.join(), await room.join({ nick: 'Bob' })];
  room.place(bob, [3, 0, 0]);
  return { room, ann, bob };
}

function run(room, client, line) {
  client.events.length = 0;
  client.lines.push(line);
  room.run(20);
  return client.answers().join('\n');
}

describe('commands', () => {
  test('ten times as many move and fire no faster', async () => {
    const { room, ann, bob } = await twoPlayers({}, { tool: 'rifle' });
    room.run(60);
    const buttons = held('forward', 'fire');
    bob.input = { buttons };
    ann.isDeaf = true;
    let sequence = 1000;
    room.run(150, () => {
      const commands = Array(10).fill(createCommand(ann.id, { buttons }));
      ann.up.send(writeInput({ received: 0, sequence, commands }));
      // And each again, as a repeat.
      ann.up.send(writeInput({ received: 0, sequence, commands }));
      sequence += 10;
    });
    const pace = -bob.real.velocity.z / 60;
    expect((bob.real.position.z - ann.real.position.z) / pace).toBeLessThan(26);
    expect(ann.real.arms.shots - bob.real.arms.shots).toBeLessThanOrEqual(4);
    expect(ann.seat.inbox.waiting).toBeLessThanOrEqual(64);
  });

  test('none at all does not keep a player in the air', async () => {
    const { room, ann } = await twoPlayers();
    ann.isDeaf = true;
    ann.real.position.y = 5;
    ann.real.grounded = false;
    room.run(120);
    expect(ann.real.position.y).toBeLessThan(0.01);
  });

  const withNaN = writeInput({ received: 0, sequence: 1e6, commands: [createCommand(1, { yaw: Number.NaN })] });
  test.each([
    ['NaN', withNaN],
    ['a message cut short', withNaN.subarray(0, 8)],
    ['an empty message', new Uint8Array(0)],
    ['an unknown message', Uint8Array.of(99, 1, 2)],
    ['a million commands', Uint8Array.of(2, 0, 0, 192, 132, 61)],
    ['an oversized message', Uint8Array.of(3, ...new Uint8Array(20_000))],
  ])('%s puts the sender out, and the room plays on', async (_, bytes) => {
    const { room, ann, bob } = await twoPlayers();
    ann.up.send(bytes);
    bob.input = { buttons: held('forward') };
    room.run(60);
    expect(ann.closed).toMatch(/could not read a message/);
    expect(bob.sim.state.players.map(({ id }) => id)).toEqual([bob.id]);
    expect(bob.real.position.z).toBeLessThan(-1);
  });
});

describe('the console', () => {
  test('cheats and far edits are for admins, however they are spelt', async () => {
    const { room, ann } = await twoPlayers();
    const lines = [
      'noclip',
      'NoClip',
      'give hands;teleport 9 9 9',
      '"setblock" 40 0 40 stone',
      'fill 0 0 0 9 9 9 stone',
      'sv_gravity 1',
      'weapon rifle damage 999',
      'blast',
      'cleanup',
      'loadpos',
      'select 1 1 1 2 2 2',
      'clay 9 0 9 2',
      'kick Bob',
      'cheats on',
      'world hills',
    ];
    for (const line of lines) expect(run(room, ann, line), line).toMatch(/for admins/);
    expect(run(room, ann, 'spawn secret.glb')).toMatch(/Only an admin/);
    expect(run(room, ann, 'admin sesam')).toMatch(/not the admin token/);
    expect([ann.real.mode, ann.me.mode, ann.real.position.x, room.sim.world.layers.length]).toEqual([
      'walk',
      'walk',
      0,
      1,
    ]);
  });

  test('the token gives cheats, kicking, and cheats for all', async () => {
    const { room, ann, bob } = await twoPlayers();
    run(room, ann, 'admin sesame; noclip; cheats on');
    run(room, bob, 'noclip');
    expect([ann.me.mode, bob.me.mode]).toEqual(['noclip', 'noclip']);
    expect(run(room, bob, 'kick Ann')).toMatch(/for admins/);
    expect(run(room, ann, 'kick bob')).toBe('Kicked Bob.');
    expect(bob.closed).toMatch(/admin put you out/);
    expect(room.sim.state.players).toHaveLength(1);
  });

  test('a flood of lines or chat is cut off', async () => {
    const { room, ann, bob } = await twoPlayers();
    expect(run(room, ann, 'spawn ball;'.repeat(300))).toMatch(/Too many commands/);
    expect(room.sim.state.props.length).toBeLessThanOrEqual(30);
    for (let n = 0; n < 50; n++) ann.guest.chat(`line ${n}`);
    room.run(30);
    expect(bob.chat.filter(({ player }) => player === ann.id)).toHaveLength(5);
  });

  test('names and chat stay one line of text, and no two names are alike', async () => {
    const { room, ann, bob } = await twoPlayers();
    const eve = await room.join({ nick: 'bob' });
    const mal = await room.join({ nick: '"; noclip\n<i>' });
    ann.guest.chat('see http://a.example/b; noclip "x"\u202e\n');
    run(room, eve, 'nick ANN');
    expect(bob.sim.state.players.map(({ nick }) => nick)).toEqual(['Ann', 'Bob', 'ANN 2', "'; noclip <i>"]);
    expect(bob.chat.at(-1)).toEqual({ player: ann.id, nick: 'Ann', text: 'see http://a.example/b; noclip "x"' });
    expect([ann.real.mode, mal.real.mode]).toEqual(['walk', 'walk']);
  });
});

describe('props', () => {
  test('each player has a limit, which undo makes room under', async () => {
    const { room, ann, bob } = await twoPlayers({ propLimit: 2 });
    expect(run(room, ann, 'spawn ball; spawn ball; spawn ball')).toMatch(/may have 2 props/);
    expect(run(room, bob, 'spawn ball')).toBe('');
    expect(run(room, ann, 'undo; spawn ball')).toBe('Undid the ball.');
    expect(room.sim.state.props.map(({ owner }) => owner)).toEqual([ann.id, bob.id, ann.id]);
  });

  test('with ownership, only the owner handles a prop, even after leaving and coming back', async () => {
    const { room, ann, bob } = await twoPlayers({ ownership: true });
    ann.input = { yaw: 0, pitch: -0.3 };
    run(room, ann, 'spawn cube');
    room.run(60);
    const [prop] = room.sim.state.props;
    const press = (client, line) => {
      const [x, z] = [client.me.position.x - prop.position.x, client.me.position.z - prop.position.z];
      const view = {
        yaw: Math.atan2(x, z),
        pitch: Math.atan2(prop.position.y - client.me.eyeHeight, Math.hypot(x, z)),
      };
      client.input = view;
      run(room, client, line);
      client.input = { ...view, buttons: held('fire') };
      room.run(20);
    };
    press(bob, 'give physgun');
    expect([bob.real.grip, bob.me.grip]).toEqual([null, null]);
    press(bob, 'tool remove');
    expect(bob.events.find(({ type }) => type === 'notice').text).toMatch(/belongs to another/);
    room.host.leave(ann.seat);
    ann.isDeaf = true;
    const again = await room.join({ key: ann.seat.visitor.key });
    expect(again.id).toBe(ann.id);
    press(again, 'give physgun');
    expect(again.real.grip.prop).toBe(prop.id);
  });
});

test('a secret seed, clipboards and histories are never sent', async () => {
  const room = await openRoom(flatWorld(), { secretSpread: true });
  room.sim.state.combat.seed = 12345;
  const [ann, bob] = [await room.join(), await room.join()];
  run(room, bob, 'give rifle; spawn ball');
  expect(ann.sim.state.combat.seed).toBe(0);
  expect(ann.sim.player(bob.id)).toMatchObject({ tool: 'rifle', undo: [], arms: { owned: [] } });
});
