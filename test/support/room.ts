// A server and its clients in one process, joined by wires whose delay is counted in ticks, so a run always goes the same way.

import { mixBits } from '../../src/core/hash.ts';
import { Button, createCommand, createSimulation, openWorld } from '../../src/engine/index.ts';
import { openSavedWorld } from '../../src/engine/open-world.ts';
import { describeWorld } from '../../src/engine/recordings.ts';
import { Guest } from '../../src/net/guest/guest.ts';
import { Host } from '../../src/net/host/host.ts';
import { HOST_DEFAULTS } from '../../src/net/host/settings.ts';
import { Down } from '../../src/net/protocol.ts';

export const FLOOR = { kind: 'blocks', boxes: [{ min: [-60, -1, -60], max: [60, 0, 60] }] };
export const flatWorld = (more = {}) => ({ version: 1, spawn: { at: [0, 0, 0] }, layers: [FLOOR], ...more });
export const held = (...names) => names.reduce((bits, name) => bits | Button[name], 0);

const settle = () => new Promise((resolve) => setImmediate(resolve));

export async function openRoom(world, { hooks, prepare, files, ...settings } = {}) {
  const sim = await createSimulation(await openWorld(world, { files }));
  const faults = [];
  const host = new Host(
    sim,
    { ...HOST_DEFAULTS, ...settings },
    {
      async packWelcome(state) {
        const text = JSON.stringify({ ...state, world: await describeWorld(sim) });
        return new TextEncoder().encode(String.fromCharCode(Down.welcome) + text);
      },
      isAdminToken: (token) => token === 'sesame',
      onFault: (error) => faults.push(error),
      ...hooks,
    },
  );
  await prepare?.(host);
  host.open();
  const clients = [];
  let now = 0;

  /** Messages stay in order, and each takes `delay` ticks and up to `jitter` more. */
  function wire(client, deliver) {
    const waiting = [];
    let sent = clients.length * 1e6;
    return {
      waiting,
      send: (bytes) => waiting.push({ due: now + client.delay + (mixBits(sent++) % (client.jitter + 1)), bytes }),
      pump() {
        while (waiting[0]?.due <= now) deliver(waiting.shift().bytes);
      },
    };
  }

  function tick() {
    now++;
    for (const client of clients) client.up.pump();
    host.tick();
    for (const client of clients) {
      if (client.isDeaf) continue;
      client.down.pump();
      if (!client.id || client.closed) continue;
      const { yaw, pitch } = client.me;
      const fields = typeof client.input === 'function' ? client.input(client) : client.input;
      client.sim.step([createCommand(client.id, { yaw, pitch, run: client.lines.splice(0), ...fields })]);
      client.events.push(...client.sim.events);
      client.guest.flush();
    }
    if (faults.length > 0) throw faults[0];
  }

  const room = {
    sim,
    host,
    clients,
    run(ticks, each) {
      for (let n = 0; n < ticks; n++) {
        tick();
        each?.(n);
      }
    },
    /** The same, with time between ticks for files and code to load. */
    async until(isDone, most = 3000) {
      for (let n = 0; !isDone(); n++) {
        if (n === most) throw new Error(`It did not come to pass in ${most} ticks.`);
        tick();
        await (n < 40 ? settle() : new Promise((resolve) => setTimeout(resolve, 5)));
      }
    },
    async join({ nick = 'Ann', key = `key-${clients.length}`, isAdmin = false, delay = 4, jitter = 0 } = {}) {
      const client = {
        ...{ delay, jitter, input: {}, lines: [], events: [], chat: [], welcomes: 0, bytes: 0 },
        get me() {
          return client.sim.player(client.id);
        },
        /** The same player on the server. */
        get real() {
          return sim.player(client.id);
        },
        answers: () => client.events.filter(({ type }) => type === 'console').map(({ text }) => text),
        cut() {
          client.up.waiting.length = client.down.waiting.length = 0;
          host.drop(client.seat);
        },
        mend() {
          client.up.waiting.length = 0;
          host.restore(client.seat, link);
          client.guest.resume();
        },
      };
      let welcome;
      client.up = wire(client, (bytes) => host.receive(client.seat, bytes));
      client.down = wire(client, (bytes) => {
        client.bytes += bytes.length;
        if (bytes[0] === Down.snapshot) return client.guest.receive(bytes);
        client.welcomes++;
        welcome = JSON.parse(new TextDecoder().decode(bytes.subarray(1)));
      });
      const link = { send: client.down.send, close: (reason) => (client.closed = reason) };
      client.seat = host.admit({ key, nick, isAdmin }, link);
      clients.push(client);
      await room.until(() => welcome);
      const copy = await openSavedWorld(welcome.world, async (path) => files?.open(path), 'room', {});
      client.guest = new Guest(copy, welcome, client.up.send);
      client.guest.mirror.onChat = (line) => client.chat.push(line);
      client.sim = client.guest.simulation;
      client.stats = client.guest.stats;
      client.guest.entered.then((id) => (client.id = id));
      client.guest.resume();
      await room.until(() => client.id);
      return client;
    },
    /** Puts a player somewhere, as the rules might, and waits for their client to hear of it. */
    place(client, [x, y, z], yaw = 0) {
      const command = createCommand(client.id, { yaw, run: [`teleport ${x} ${y} ${z}`] });
      host.referee.perform({ do: 'apply', command });
      client.input = { yaw, pitch: 0 };
      room.run(4 * client.delay + 20);
    },
  };
  return room;
}
