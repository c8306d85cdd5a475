import { describe, expect, test } from 'vitest';
import { distance } from '../../src/core/vec3.ts';
import {
  bytesSource,
  createSimulation,
  loadScript,
  memoryFiles,
  openWorld,
  recordGame,
  rerunRecording,
  runScript,
  saveGame,
} from '../../src/engine/index.ts';
import { openPlayback, startRecorder } from '../../src/engine/recordings.ts';
import { readRecording } from '../../src/net/replay/format.ts';
import { rerun } from '../../src/net/replay/rerun.ts';
import { flatWorld, held, openRoom } from '../support/room.ts';

const WORLD = flatWorld({ props: [0, 1, 2].map((n) => ({ id: `box${n}`, at: [0.2 * n, 0.5 + 1.1 * n, -5] })) });
const SCRIPT = {
  version: 1,
  steps: [
    { run: 'give rocket', look: [0, -10], ticks: 60 },
    { hold: ['fire', 'left'], ticks: 120 },
    { run: 'fill 5 0 5 6 1 6 stone', ticks: 120 },
    { run: 'setblock 5 0 5 air', hold: 'back', ticks: 101 },
  ],
};

function tape() {
  const pieces = [];
  return {
    write: (bytes) => pieces.push(bytes),
    source: (cut = 0) => bytesSource('game.replay', Buffer.concat(pieces).subarray(0, -cut || undefined)),
  };
}

async function recordScript(world = WORLD, options = {}) {
  const sim = await createSimulation(await openWorld(world, options));
  const target = tape();
  const { simulation, finish } = await recordGame(sim, target);
  await loadScript(sim.world, SCRIPT);
  const report = runScript(simulation, SCRIPT);
  await finish();
  return { sim, report, ...target };
}

describe('a game for one', () => {
  test('is not changed by being recorded, and reruns to the same hash', async () => {
    const { report, source } = await recordScript();
    const plain = await createSimulation(await openWorld(WORLD));
    await loadScript(plain.world, SCRIPT);
    expect(runScript(plain, SCRIPT).hash).toBe(report.hash);
    const { hash } = report;
    expect(await rerunRecording(source())).toEqual({
      hash,
      recordedHash: hash,
      ticks: 401,
      firstDifference: null,
      isCut: false,
    });
  });

  test('can start from a save, but not from the middle of play', async () => {
    const { sim } = await recordScript();
    await expect(recordGame(sim, tape())).rejects.toThrow(/starts with its game/);
    const { report, source } = await recordScript('old.json', {
      files: memoryFiles({ 'old.json': await saveGame(sim) }),
    });
    expect(await rerunRecording(source())).toMatchObject({ hash: report.hash, firstDifference: null });
  });

  test('the first tick that differs is named', async () => {
    const { source } = await recordScript();
    const sim = await createSimulation(await openWorld(WORLD));
    // Physics that has changed since, and shows it in one tick.
    const { step } = sim.world.layers[0].layer;
    sim.world.layers[0].layer.step = (around) => {
      step?.(around);
      if (around.tick === 136) sim.state.players[0].velocity.x += 1e-9;
    };
    expect(await rerun(await readRecording(source()), sim)).toMatchObject({ firstDifference: 137, ticks: 401 });
  });

  test('plays from its stream, and seeks both ways, blocks and all', async () => {
    const { report, source } = await recordScript();
    const playback = await openPlayback(source());
    const { state, world } = playback.mirror.stage;
    const block = () => world.layers[1]?.layer.grid.get(5, 0, 5).name ?? 'air';
    expect(playback.duration).toBeCloseTo(398 / 60);
    for (const [step, name] of [
      [2, 'stone'],
      [0, 'air'],
      [1, 'air'],
      [2, 'stone'],
    ]) {
      const { tick, player, props } = report.steps[step];
      playback.seek((tick - 2) / 60);
      const away = (position, [x, y, z]) => distance(position, { x, y, z });
      expect(away(state.players[0].position, player.position)).toBeLessThan(0.002);
      for (const prop of state.props) expect(away(prop.position, props[prop.id].position)).toBeLessThan(0.002);
      expect([state.props.length, block()]).toEqual([3, name]);
    }
    playback.seek(0);
    const types = [];
    while (playback.time < playback.duration - 1e-9) {
      playback.advance(0.1);
      types.push(...playback.mirror.stage.events.map(({ type }) => type));
    }
    expect(types).toEqual(expect.arrayContaining(['shot', 'blast', 'footstep']));
    expect(block()).toBe('air');
  });

  test('one that a crash cut short still runs, and other files are refused by name', async () => {
    const { source } = await recordScript();
    expect(await rerunRecording(source(10))).toMatchObject({ ticks: 300, firstDifference: null, isCut: true });
    const bytes = await source().read(0, 1e9);
    const changed = (at, value) => bytesSource('game.replay', Uint8Array.from(bytes).fill(value, at, at + 1));
    await expect(rerunRecording(changed(0, 0))).rejects.toThrow('game.replay: This is not a recording');
    await expect(openPlayback(changed(16, 2))).rejects.toThrow(
      'game.replay: This recording has version 2, from a newer',
    );
    await expect(openPlayback(changed(30, 255))).rejects.toThrow('game.replay: The data is damaged');
  });
});

test("a room's recording reruns exactly, rewound shots, joins and leaves included", async () => {
  const target = tape();
  let recorder;
  const prepare = async (host) => {
    recorder = await startRecorder(host.ledger, target);
    host.onSnapshot = () => recorder.noteSnapshot();
  };
  const room = await openRoom({ ...WORLD, tool: 'rifle' }, { prepare, propLimit: 1 });
  const [ann, bob] = [await room.join({ jitter: 2 }), await room.join({ nick: 'Bob' })];
  room.place(bob, [0, 0, -3]);
  let tick = 0;
  bob.input = () => ({ buttons: held(tick++ % 40 < 20 ? 'left' : 'right') });
  ann.input = { buttons: held('fire'), yaw: 0, pitch: -0.2 };
  ann.lines.push('spawn ball; spawn ball', 'say gg');
  room.run(200);
  expect(ann.stats.confirmed).toBeGreaterThan(1);
  room.host.leave(bob.seat);
  bob.isDeaf = true;
  room.run(50);
  await recorder.finish();
  expect(await rerunRecording(target.source())).toMatchObject({ hash: room.sim.hash(), firstDifference: null });

  const playback = await openPlayback(target.source());
  const chat = [];
  playback.mirror.onChat = ({ text }) => chat.push(text);
  playback.advance(100);
  expect(chat).toEqual(['Ann joined.', 'Bob joined.', 'gg', 'Bob left.']);
});
