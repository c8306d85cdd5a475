// A room of 32 players and 200 tumbling props: what it sends, against Colyseus's schema sync, and what it costs,
// against the same simulation alone. Snapshots go over real loopback sockets, and sending them is timed.
import { once } from 'node:events';
import { WebSocket, WebSocketServer } from 'ws';
import { distance } from '../../src/core/vec3.ts';
import { createCommand, createSimulation, openWorld } from '../../src/engine/index.ts';
import { FeedReader } from '../../src/net/guest/feed-reader.ts';
import { History } from '../../src/net/host/history.ts';
import { Host } from '../../src/net/host/host.ts';
import { HOST_DEFAULTS } from '../../src/net/host/settings.ts';
import { writeInput } from '../../src/net/input.ts';
import { blendPlayer } from '../../src/net/player-pose.ts';
import { Up } from '../../src/net/protocol.ts';
import { ByteReader, ByteWriter } from '../../src/net/wire/bytes.ts';
import { stageOf } from '../../src/sim/create-simulation.ts';
import { check, median } from '../measure.ts';
import { commandOf, crowdWorld, kick, PLAYERS, PROPS, placeOf } from '../scenes/crowd.ts';
import { createSchemaSync } from '../scenes/schema-sync.ts';

const [WARM_UP, MEASURED] = [600, 1800];
/** Around each message: a WebSocket frame's head, and Colyseus's two bytes. A schema patch has one fewer. */
const FRAMING = 6;
const NEAR = 30;

const teleport = (id, index) => createCommand(id, { run: [`teleport ${placeOf(index).join(' ')}`] });

async function openSockets() {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0, perMessageDeflate: false });
  await once(server, 'listening');
  const pairs = [];
  for (let n = 0; n < PLAYERS; n++) {
    const far = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
    const [[near]] = await Promise.all([once(server, 'connection'), once(far, 'open')]);
    pairs.push([near, far]);
  }
  const close = () => {
    for (const socket of pairs.flat()) socket.terminate();
    server.close();
  };
  return { sockets: pairs.map(([near]) => near), close };
}

async function openHosted(settings, sockets, props = PROPS) {
  const sim = await createSimulation(await openWorld(crowdWorld(props)));
  let welcome;
  const packWelcome = (state) => new Promise(() => (welcome = state));
  const host = new Host(sim, { ...HOST_DEFAULTS, ...settings }, { packWelcome });
  host.open();
  const clients = Array.from({ length: PLAYERS }, (_, index) => {
    const client = { inbox: [], bytes: 0, heardAt: new Map() };
    const send = (bytes) => {
      sockets?.[index].send(bytes);
      client.inbox.push(bytes);
    };
    client.seat = host.admit({ key: `key ${index}`, nick: `Player ${index}`, isAdmin: false }, { send });
    return client;
  });
  while (!welcome) host.tick();
  for (const [index, client] of clients.entries()) {
    const out = new ByteWriter();
    for (const number of [Up.resume, welcome.id, welcome.snapshot]) out.count(number);
    host.receive(client.seat, out.take());
    host.referee.perform({ do: 'apply', command: teleport(client.seat.player, index) });
    client.reader = new FeedReader(welcome);
  }

  /** Gives the milliseconds that the server spent. */
  function tick() {
    const now = sim.state.tick;
    const inputs = clients.map(({ seat, reader }) =>
      writeInput({ received: reader.newest, sequence: now, commands: [commandOf(seat.player, now)] }),
    );
    kick(sim);
    const start = performance.now();
    for (let n = 0; n < PLAYERS; n++) host.receive(clients[n].seat, inputs[n]);
    host.tick();
    return performance.now() - start;
  }

  /** Reads what has come, and checks it. Gives the most snapshots for which a near, moving prop has gone untold. */
  function read() {
    let stalest = 0;
    for (const client of clients) {
      for (const bytes of client.inbox.splice(0)) {
        client.bytes += bytes.length + FRAMING;
        client.last = client.reader.read(new ByteReader(bytes.subarray(1)));
        const { number, samples, players, own } = client.last;
        check(players.length === PLAYERS, 'A player is missing from a snapshot.');
        check(distance(own.player.position, sim.player(own.player.id).position) === 0, 'Own state is not exact.');
        for (const { prop, slot, movedAt } of host.referee.history.props.all) {
          const isOwed = movedAt === number && distance(prop.position, own.player.position) < NEAR;
          if (isOwed) stalest = Math.max(stalest, number - (client.heardAt.get(slot) ?? number));
          else client.heardAt.set(slot, number);
        }
        for (const { slot, pose } of samples) {
          const { prop } = host.referee.history.props.bySlot[slot];
          check(distance({ x: pose[0], y: pose[1], z: pose[2] }, prop.position) < 0.002, `${prop.id} was misread.`);
          client.heardAt.set(slot, number);
        }
      }
    }
    return stalest;
  }
  const sent = () => clients.reduce((sum, { bytes }) => sum + bytes, 0) / PLAYERS;
  return { sim, host, clients, tick, read, sent };
}

async function openAlone(ticksSoFar, props) {
  const sim = await createSimulation(await openWorld(crowdWorld(props)));
  while (sim.state.tick < ticksSoFar) sim.step();
  const ids = Array.from({ length: PLAYERS }, (_, index) => {
    const id = sim.addPlayer();
    sim.apply(teleport(id, index));
    return id;
  });
  function tick() {
    const commands = ids.map((id) => commandOf(id, sim.state.tick));
    kick(sim);
    const start = performance.now();
    sim.step(commands);
    return performance.now() - start;
  }
  return { sim, tick };
}

async function measureBudgeted(snapshotRate, { props = PROPS, warmup = WARM_UP, ticks = MEASURED } = {}) {
  const { sockets, close } = await openSockets();
  const hosted = await openHosted({ snapshotRate }, sockets, props);
  const alone = await openAlone(hosted.sim.state.tick, props);
  const times = { hosted: [], alone: [] };
  let [stalest, before, awake] = [0, 0, 0];
  // In runs of 30 ticks, so that each has as many snapshots as the next.
  for (let tick = -warmup; tick < ticks; tick += 30) {
    if (tick === 0) [stalest, before, awake] = [0, hosted.sent(), 0];
    const spent = { hosted: 0, alone: 0 };
    for (let n = 0; n < 30; n++) {
      spent.alone += alone.tick();
      spent.hosted += hosted.tick();
      stalest = Math.max(stalest, hosted.read());
      awake += hosted.host.referee.history.props.moving.length / ticks;
    }
    if (tick >= 0) for (const side of ['hosted', 'alone']) times[side].push(spent[side] / 30);
    await new Promise(setImmediate);
  }
  close();
  const poses = ({ sim }) => JSON.stringify([...sim.state.props, ...sim.state.players].map(({ position }) => position));
  check(poses(hosted) === poses(alone), 'The two simulations went different ways.');
  check(awake > 0.95 * props, `Only ${awake} props were moving.`);
  const { tick } = hosted.sim.world;
  const period = hosted.host.referee.settings.snapshotTicks * tick;
  return {
    bytesPerSecond: Math.round((hosted.sent() - before) / (ticks * tick)),
    maxStaleMs: stalest * period * 1000,
    tickCost: median(times.hosted.map((time, index) => time / times.alone[index])),
    snapshotsPerSecond: 1 / period,
    tickMs: median(times.hosted),
    aloneTickMs: median(times.alone),
  };
}

async function measureAgainstSchema(snapshotRate) {
  const hosted = await openHosted({ snapshotRate, bytesPerSecond: Infinity });
  const { sim, host, clients } = hosted;
  const peer = createSchemaSync(sim);
  const { snapshotTicks, rewindTicks } = host.referee.settings;
  const periodMs = snapshotTicks * sim.world.tick * 1000;
  const history = new History(stageOf(sim), snapshotTicks, rewindTicks);
  const times = { ours: [], peer: [] };
  let [peerBytes, before, peerError] = [0, 0, 0];
  for (let tick = -WARM_UP / 2; tick < MEASURED / 3; tick++) {
    if (tick === 0) [peerBytes, before] = [0, hosted.sent()];
    const earlier = clients[0].last;
    hosted.tick();
    hosted.read();
    if (sim.state.tick % snapshotTicks !== 0) continue;
    const start = performance.now();
    history.capture();
    const middle = performance.now();
    peer.remember(host.ledger.newest * periodMs);
    times.peer.push(performance.now() - middle);
    times.ours.push(middle - start);
    peerBytes += peer.send() + FRAMING - 1;
    if (!earlier || tick < 0) continue;
    const { id, position } = blendPlayer(earlier.players[1], clients[0].last.players[1], 0.5);
    peerError = Math.max(peerError, distance(position, peer.rewound(id, (host.ledger.newest - 0.5) * periodMs)));
  }
  check(Math.abs(peer.received.props.get('p7').x - sim.prop('p7').position.x) < 1e-4, 'The schema was misread.');
  const seconds = (MEASURED / 3) * sim.world.tick;
  return {
    sizeRatio: peerBytes / (hosted.sent() - before),
    unbudgetedBytesPerSecond: Math.round((hosted.sent() - before) / seconds),
    schemaBytesPerSecond: Math.round(peerBytes / seconds),
    rewindSpeedup: median(times.peer) / median(times.ours),
    schemaRewindErrorMm: peerError * 1000,
  };
}

export async function run() {
  return { ...(await measureBudgeted(20)), ...(await measureAgainstSchema(20)) };
}

export const runScaled = (scale) => measureBudgeted(20, { props: PROPS * scale, warmup: 300, ticks: 300 });
