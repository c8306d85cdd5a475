import { inflateRawSync } from 'node:zlib';
import { bytesSource } from '../../../src/core/files.ts';
import {
  createCommand,
  createSimulation,
  InputError,
  loadScript,
  openWorld,
  recordGame,
  rerunRecording,
  runScript,
} from '../../../src/engine/index.ts';
import { openSavedWorld } from '../../../src/engine/open-world.ts';
import { openPlayback } from '../../../src/engine/recordings.ts';
import { FeedReader } from '../../../src/net/guest/feed-reader.ts';
import { Guest } from '../../../src/net/guest/guest.ts';
import { readWelcome } from '../../../src/net/guest/read-welcome.ts';
import { writeInput } from '../../../src/net/input.ts';
import { PlayerTracks } from '../../../src/net/player-tracks.ts';
import { Down, Up } from '../../../src/net/protocol.ts';
import { packChunk } from '../../../src/net/replay/format.ts';
import { BitWriter } from '../../../src/net/wire/bits.ts';
import { ByteReader, ByteWriter } from '../../../src/net/wire/bytes.ts';
import { writeValue } from '../../../src/net/wire/values.ts';
import { Words } from '../../../src/net/wire/words.ts';
import { held, openRoom } from '../../support/room.ts';
import { below, mutateBytes, mutateText } from '../mutate-bytes.ts';
import { mutateData } from '../mutate-data.ts';
import { damage, dataFile, sample } from './sample.ts';
import { LINES, WORLD } from './worlds.ts';

function messageOf(kind, write) {
  const out = new ByteWriter();
  out.byte(kind);
  write(out);
  return out.take();
}

/** From a client to the server. Whatever it sends, the room must play on. */
export function upstream() {
  const lines = [...LINES, 'say hello; players; proplimit 5; kick #2; net_hitboxes on; cheats on'];
  const mutate = (dice) => {
    const messages = lines.flatMap((line, n) => {
      const fields = { buttons: held('forward', 'fire'), yaw: 1, pitch: -0.3, moveRight: 0.5, wheel: 1, turnYaw: 1 };
      const run = [dice?.chance(0.3) ? mutateText(dice, line) : line];
      const command = { ...createCommand(1, { ...fields, run }), seen: { from: 5, to: 6, share: 9 } };
      return [writeInput({ received: 6, sequence: 1000 + 2 * n, commands: [command, { ...command, run: [] }] })];
    });
    messages.push(
      messageOf(Up.chat, (out) => out.text('Hello')),
      Uint8Array.of(Up.resume, 1, 1),
    );
    const chosen = dice && below(dice, messages.length);
    return Object.fromEntries(messages.map((bytes, n) => [n, n === chosen ? mutateBytes(dice, bytes) : bytes]));
  };
  const use = (isAdmin) => async (messages) => {
    const room = await openRoom({ ...WORLD, tool: isAdmin ? 'physgun' : 'rifle' });
    try {
      const ann = await room.join({ isAdmin, delay: 0 });
      ann.isDeaf = true;
      for (const bytes of Object.values(messages)) {
        ann.up.send(bytes);
        let ticks = 0;
        await room.until(() => ticks++ > 2);
      }
    } catch (cause) {
      throw cause instanceof InputError ? new Error(`The room stopped. ${cause.stack}`) : cause;
    } finally {
      room.sim.dispose();
    }
  };
  return [true, false].map((isAdmin) => ({ mutate, use: use(isAdmin) }));
}

/** A welcome and the snapshots after it, from a room in which much happens. */
async function overhear() {
  const room = await openRoom(WORLD, { cheats: true });
  const ann = await room.join({ isAdmin: true, delay: 0 });
  const steps = [...LINES, 'clay add 0 0 -3 0.5; give rocket; say hello'];
  await loadScript(room.sim.world, { version: 1, steps: steps.map((run) => ({ run })) });
  const heard = [];
  const seat = room.host.admit(
    { key: 'other', nick: 'Bob' },
    { send: (bytes) => heard.push(bytes.slice()), close() {} },
  );
  await room.until(() => heard.length > 0);
  const welcome = JSON.parse(new TextDecoder().decode(heard.shift().subarray(1)));
  room.host.receive(
    seat,
    messageOf(Up.resume, (out) => [welcome.id, welcome.snapshot].map((value) => out.count(value))),
  );
  ann.input = { buttons: held('fire') };
  for (const line of steps) {
    ann.lines.push(line);
    let ticks = 0;
    await room.until(() => ticks++ > 6);
  }
  return { welcome, snapshots: heard };
}

/** A snapshot that says everything anew, so that any data can be put in it. */
function spellSnapshot(welcome, players, { tree, changes, own, events }) {
  const [body, words] = [new ByteWriter(), new Words()];
  body.count(1);
  writeValue(body, words, tree);
  writeValue(body, words, changes);
  new PlayerTracks(welcome.tracks).write(body, players, welcome.snapshot + 1);
  body.raw(Uint8Array.of(0, 0));
  writeValue(body, words, own);
  body.count([events].flat().length);
  for (const event of [events].flat()) writeValue(body, words, event);
  const bits = new BitWriter(body);
  bits.golomb(1, 0);
  bits.finish();
  body.count(0);
  return messageOf(Down.snapshot, (out) => {
    out.count((welcome.snapshot + 1) * 2 + 1);
    words.teach(out, 0);
    out.absorb(body);
  });
}

/** From the server to a client. */
export async function downstream() {
  const { welcome, snapshots } = await overhear();
  const reader = new FeedReader(structuredClone(welcome));
  const read = snapshots.map((bytes) => reader.read(new ByteReader(bytes.subarray(1))));
  const { tree, own, players } = read.at(-1);
  const whole = {
    tree,
    own,
    changes: read.flatMap(({ changes }) => changes),
    events: read.flatMap(({ events }) => events),
  };
  const use = async ({ welcome: text, ...messages }) => {
    const given = readWelcome(new Uint8Array(Buffer.from(text)));
    const world = await openSavedWorld(given.world, async () => undefined, 'room', {});
    const guest = new Guest(world, given, () => {});
    for (const bytes of Object.values(messages)) {
      await guest.receive(bytes);
      for (let tick = 0; tick < 4; tick++)
        guest.simulation.step([createCommand(0, { buttons: held('forward', 'fire') })]);
      guest.flush();
    }
  };
  const plain = { welcome: JSON.stringify(welcome) };
  const spelt = (dice) => spellSnapshot(welcome, players, dice ? mutateData(dice, whole) : whole);
  return [
    sample({ ...snapshots }, use, plain),
    sample({ 0: spelt }, use, plain),
    sample({ 0: spelt }, use, plain),
    sample({ welcome: dataFile(welcome) }, use, { ...snapshots }),
  ];
}

export async function replay() {
  const sim = await createSimulation(await openWorld(WORLD));
  const pieces = [];
  const { simulation, finish } = await recordGame(sim, { write: (bytes) => pieces.push(Buffer.from(bytes)) });
  const script = { version: 1, steps: LINES.slice(0, 4).map((run) => ({ run, hold: 'fire', ticks: 4 })) };
  await loadScript(sim.world, script);
  runScript(simulation, script);
  await finish();
  const start = pieces[0].subarray(0, pieces[0].indexOf('\n') + 2);
  const [header, body] = [pieces[0].subarray(start.length), pieces[1]].map((chunk) => {
    const from = new ByteReader(chunk);
    from.count();
    return inflateRawSync(from.block());
  });
  const headerFile = dataFile(JSON.parse(header));
  const file = (dice) => {
    const roll = dice?.between(0, 1);
    const parts = [Buffer.from(headerFile(roll < 0.3 ? dice : undefined)), damage(roll > 0.4 ? dice : undefined, body)];
    return damage(roll >= 0.3 && roll <= 0.4 ? dice : undefined, Buffer.concat([start, ...parts.map(packChunk)]));
  };
  const watch = async (files) => {
    const playback = await openPlayback(bytesSource('a.replay', files['a.replay']));
    playback.advance(playback.duration);
    playback.seek(0);
  };
  return [watch, (files) => rerunRecording(bytesSource('a.replay', files['a.replay']))].map((use) =>
    sample({ 'a.replay': file }, use),
  );
}
