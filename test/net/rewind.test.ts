import { describe, expect, test } from 'vitest';
import { eyePosition } from '../../src/engine/index.ts';
import { writeInput } from '../../src/net/input.ts';
import { flatWorld, held, openRoom } from '../support/room.ts';

const DART = {
  name: 'dart',
  base: 'rifle',
  damage: 0.01,
  spread: 0,
  spreadPerShot: 0,
  spreadMoving: 0,
  recoilScale: 0,
  magazine: 0,
  penetration: 0,
};

function aimAt(client, { x, y, z }) {
  const eye = eyePosition({}, client.me);
  return { yaw: Math.atan2(eye.x - x, eye.z - z), pitch: Math.atan2(y - eye.y, Math.hypot(x - eye.x, z - eye.z)) };
}

/** Bob runs to and fro 12 m from Ann, who fires at the edge of what she sees of him. */
async function duel(settings, link = { delay: 4, jitter: 1 }, more = {}) {
  const room = await openRoom(flatWorld({ weapons: [DART], tool: 'dart', ...more }), settings);
  const [ann, bob] = [await room.join(link), await room.join({ nick: 'Bob' })];
  room.place(bob, [0, 0, -12]);
  room.run(120);
  let tick = 0;
  bob.input = () => ({ buttons: held(tick++ % 120 < 60 ? 'left' : 'right', ...(tick % 97 === 0 ? ['jump'] : [])) });
  ann.input = () => {
    const { x, y, z } = ann.sim.player(bob.id).position;
    return { ...aimAt(ann, { x: x + 0.25 * Math.sin(tick), y: y + 1.1, z }), buttons: held('fire') };
  };
  return { room, ann, bob };
}

describe('lag compensation', () => {
  test('at 150 ms the server finds just what the shooter saw, hits and misses alike', async () => {
    const { room, ann } = await duel();
    ann.lines.push('net_hitboxes on');
    const judged = new Set();
    room.run(900, () => judged.add(ann.stats.lastShot));
    const shots = [...judged].filter((shot) => shot?.poses);
    expect(shots.length).toBeGreaterThan(130);
    for (const { seen, confirmed, poses } of shots) {
      expect(confirmed).toEqual(seen);
      expect(poses.rewound.position).toEqual(poses.seen.position);
    }
    expect(ann.stats.hits).toBeGreaterThan(50);
    expect(ann.stats.hits).toBeLessThan(ann.stats.shots);
    expect(
      Math.max(...shots.map(({ poses }) => Math.abs(poses.present.position.x - poses.seen.position.x))),
    ).toBeGreaterThan(0.5);
  });

  test('a shooter who is shoved, and has not heard of it, still hits what they saw', async () => {
    const { room, ann } = await duel();
    room.run(900, (n) => {
      if (n % 20 === 0) ann.real.position.x += n % 40 === 0 ? 0.6 : -0.6;
    });
    expect(ann.stats.corrections).toBeGreaterThan(40);
    expect(ann.stats.hits).toBeGreaterThan(20);
    expect(ann.stats.confirmed / ann.stats.hits).toBeGreaterThan(0.95);
  });

  test('a false eye shoots round no corner', async () => {
    const wall = { model: 'cube', at: [0, 1.5, -2], size: [1, 3, 0.2], frozen: true };
    const { room, ann, bob } = await duel({}, { delay: 1, jitter: 0 }, { props: [wall] });
    ann.input = bob.input = {};
    room.place(ann, [0, 0, 0]);
    room.run(60);
    const fire = (sequence, x) => {
      const { newest: received } = ann.guest.mirror;
      const focus = { eye: { ...eyePosition({}, ann.real), x }, range: Math.hypot(x, 12) };
      const command = { ...ann.me, yaw: Math.atan2(x, 12), pitch: -0.03, buttons: held('fire'), run: [], focus };
      ann.up.send(writeInput({ received, sequence, commands: Array(8).fill(command) }));
      room.run(10);
      return bob.real.health;
    };
    expect(fire(1e6, 1.5)).toBe(100);
    room.place(ann, [1, 0, 0]);
    expect(fire(2e6, 1.5)).toBeLessThan(100);
  });

  test('a frame drawn between two ticks is what is judged', async () => {
    const { room, ann } = await duel();
    room.run(600, (n) => (ann.guest.alpha = (n % 7) / 7));
    expect(ann.stats.hits).toBeGreaterThan(20);
    expect(ann.stats.confirmed).toBe(ann.stats.hits);
  });

  test.each([
    ['with rewind off', { rewindMs: 0 }, { delay: 4, jitter: 1 }],
    ['past the cap', {}, { delay: 16, jitter: 0 }],
  ])('agreement collapses %s', async (_, settings, link) => {
    const { room, ann } = await duel(settings, link);
    room.run(900);
    expect(ann.stats.hits).toBeGreaterThan(50);
    expect(ann.stats.confirmed / ann.stats.hits).toBeLessThan(0.4);
  });

  test('a mover in the line of fire shields, and uncovers, as it did on screen', async () => {
    const shutter = {
      type: 'platform',
      id: 'shutter',
      at: [-3, 1.5, -6],
      size: [1.5, 3, 0.2],
      path: [[3, 1.5, -6]],
      speed: 6,
      wait: 0,
    };
    const { room, ann, bob } = await duel({}, undefined, { entities: [shutter] });
    bob.input = {};
    ann.input = { ...aimAt(ann, { x: 0, y: 1.2, z: -12 }), buttons: held('fire') };
    const judged = new Set();
    room.run(900, () => judged.add(ann.stats.lastShot));
    const shots = [...judged].filter(Boolean);
    expect(shots.filter(({ seen }) => seen.length === 0).length).toBeGreaterThan(15);
    expect(shots.filter(({ seen, confirmed }) => seen.length !== confirmed.length)).toEqual([]);
  });

  test('nobody is hit where they were before a teleport', async () => {
    const { room, ann, bob } = await duel();
    bob.input = {};
    ann.input = { ...aimAt(ann, { x: 0, y: 1.2, z: -12 }), buttons: held('fire') };
    room.run(30);
    const { health } = bob.real;
    expect(health).toBeLessThan(100);
    room.place(bob, [30, 0, 0]);
    expect(bob.real.health).toBe(health);
  });

  test('a claim to have seen the distant past, or the future, is not believed', async () => {
    const { room, ann, bob } = await duel({ rewindMs: 1000 }, { delay: 1, jitter: 0 });
    ann.input = {};
    bob.input = {};
    room.run(60);
    const aim = aimAt(ann, { ...bob.real.position, y: 1.2 });
    const then = room.host.ledger.newest;
    bob.input = { buttons: held('left') };
    room.run(45);
    const { newest } = ann.guest.mirror;
    for (const [index, from] of [then, newest + 1000].entries()) {
      const command = { ...ann.me, ...aim, buttons: held('fire'), run: [], seen: { from, to: from, share: 0 } };
      const shots = ann.real.arms.shots;
      ann.up.send(writeInput({ received: newest, sequence: 1e6 * (index + 1), commands: Array(8).fill(command) }));
      room.run(10);
      expect(ann.real.arms.shots).toBeGreaterThan(shots);
    }
    expect(bob.real.health).toBe(100);
  });
});
