// A client that plays through a real socket, but keeps no world: it sees through the server's. One in four decodes
// every snapshot, and the rest only answer them. That is cheap enough for an hour of 32.
import { gunzipSync } from 'node:zlib';
import { RoomSocket } from '../../src/client/socket.ts';
import { SwarmPlayer } from '../../src/client/swarm-player.ts';
import { FeedReader } from '../../src/net/guest/feed-reader.ts';
import { writeInput } from '../../src/net/input.ts';
import { Down, PROTOCOL, Up } from '../../src/net/protocol.ts';
import { ByteReader, ByteWriter } from '../../src/net/wire/bytes.ts';
import { Button } from '../../src/sim/command.ts';

const TICKS_IN_MESSAGE = 4;
const MODELS = ['crate', 'barrel', 'ball', 'plank', 'cone'];
const WEAPONS = ['rifle', 'shotgun', 'rocket', 'grenade', 'railgun'];
const TOOLS = ['physgun', 'toolgun', 'blocks', 'clay'];

export async function joinAndPlay(url, sim, random, { number, adminToken, onProblem }) {
  let reader;
  let brain;
  let received;
  let commands = [];
  let [sequence, age, toolTicks] = [1, 0, 0];
  const request = { protocol: PROTOCOL, room: 'main', key: `soak client number ${number}`, nick: `C${number}` };
  const socket = new RoomSocket(
    new URL(url),
    { ...request, adminToken },
    {
      onMessage(bytes) {
        if (bytes[0] === Down.snapshot) {
          received = new ByteReader(bytes.subarray(1)).count() >> 1;
          if (brain && number % 4 !== 0) return;
          const { own } = reader.read(new ByteReader(bytes.subarray(1)));
          brain ??= new SwarmPlayer(sim, own.player.id);
          return;
        }
        const welcome = JSON.parse(gunzipSync(bytes.subarray(1)));
        reader = new FeedReader(welcome);
        const out = new ByteWriter();
        for (const count of [Up.resume, welcome.id, welcome.snapshot]) out.count(count);
        socket.send(out.take());
      },
      onDrop: () => onProblem(`Client ${number} was dropped.`),
      onBack() {},
      onEnd: (reason) => onProblem(`Client ${number} was put out: ${reason}`),
    },
  );
  await socket.join();

  /** About every five seconds it builds, takes something back, or changes what it holds. */
  function act() {
    const choice = random.between(0, 1);
    if (choice < 0.25) return `spawn ${random.pick(MODELS)}`;
    // The admin's would bring back all that it has swept away.
    if (choice < 0.6) return adminToken ? 'where' : 'undo';
    if (choice < 0.62) return 'say Hello';
    toolTicks = 90;
    return `give ${random.pick(choice < 0.8 ? WEAPONS : TOOLS)}`;
  }

  const lines = [];
  return {
    lines,
    tick() {
      if (!brain) return;
      const command = brain.command();
      if (random.chance(1 / 300)) lines.push(act());
      if (toolTicks > 0) {
        command.run = [];
        command.pitch = -0.6;
        command.buttons = --toolTicks % 15 === 5 ? random.pick([Button.fire, Button.altfire]) : 0;
      }
      command.run = [...command.run, ...lines.splice(0)];
      commands.push(command);
      if (++age % TICKS_IN_MESSAGE !== 0) return;
      socket.send(writeInput({ received: received, sequence, commands }));
      sequence += commands.length;
      commands = [];
    },
    leave: () => socket.leave(),
  };
}
