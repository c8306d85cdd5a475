// The same entities as Colyseus would send them by itself, and its own lag compensation over them.
import { Rewind } from '@colyseus/core';
import { Decoder, Encoder, schema, t } from '@colyseus/schema';

const floats = (names) => Object.fromEntries(names.map((name) => [name, t.float32()]));
const PLAYER_FIELDS = ['x', 'y', 'z', 'vx', 'vy', 'vz', 'yaw', 'pitch', 'stride', 'eye'];
const PROP_FIELDS = ['x', 'y', 'z', 'qx', 'qy', 'qz', 'qw'];
const Player = schema(floats(PLAYER_FIELDS), 'Player');
const Prop = schema(floats(PROP_FIELDS), 'Prop');
const State = schema({ players: t.map(Player), props: t.map(Prop) }, 'State');

export function createSchemaSync(sim) {
  Encoder.BUFFER_SIZE = 1 << 17;
  const state = new State();
  const [encoder, decoder] = [new Encoder(state), new Decoder(new State())];
  for (const { id } of sim.state.players) state.players.set(String(id), new Player());
  for (const { id } of sim.state.props) state.props.set(id, new Prop());
  const rewind = Rewind.get({}, { maxRewindMs: 300 });
  rewind.attachAll(state.players, { fields: PLAYER_FIELDS });
  rewind.attachAll(state.props, { fields: PROP_FIELDS });
  const single = Math.fround;

  return {
    received: decoder.state,
    /** All that its rewind needs at each snapshot. */
    remember(time) {
      for (const { id, position, velocity, yaw, pitch, stride, eyeHeight } of sim.state.players) {
        const to = state.players.get(String(id));
        [to.x, to.y, to.z] = [single(position.x), single(position.y), single(position.z)];
        [to.vx, to.vy, to.vz] = [single(velocity.x), single(velocity.y), single(velocity.z)];
        [to.yaw, to.pitch, to.stride, to.eye] = [single(yaw), single(pitch), single(stride), single(eyeHeight)];
      }
      for (const { id, position, rotation } of sim.state.props) {
        const to = state.props.get(id);
        [to.x, to.y, to.z] = [single(position.x), single(position.y), single(position.z)];
        [to.qx, to.qy, to.qz, to.qw] = [single(rotation.x), single(rotation.y), single(rotation.z), single(rotation.w)];
      }
      rewind.record(time, 1000 / 30);
    },
    rewound(id, time) {
      const [x, y, z] = ['x', 'y', 'z'].map((axis) => rewind.valueAt(state.players.get(String(id)), time, axis));
      return { x, y, z };
    },
    /** Gives the size of the patch. */
    send() {
      const patch = encoder.encode();
      decoder.decode(patch);
      encoder.discardChanges();
      return patch.length;
    },
  };
}
