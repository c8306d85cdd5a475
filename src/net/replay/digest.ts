import { hashData, mixBits } from '../../core/hash.ts';
import type { Vec3 } from '../../core/vec3.ts';
import type { Simulation } from '../../sim/simulation.ts';

const _double = new Float64Array(1);
const _words = new Uint32Array(_double.buffer);

/** 32 bits over all that moves, cheap enough for every tick. The whole hash is for now and then. */
export function digestOf({ state, events }: Simulation): number {
  let digest = 0;
  const feed = (value: number) => {
    _double[0] = value + 0;
    digest = mixBits(digest + _words[0]) ^ _words[1];
  };
  const feedVector = ({ x, y, z }: Readonly<Vec3>) => {
    feed(x);
    feed(y);
    feed(z);
  };
  for (const { position, velocity, yaw, pitch, health, buttons, arms } of state.players) {
    feedVector(position);
    feedVector(velocity);
    for (const value of [yaw, pitch, health, buttons, arms.shots]) feed(value);
  }
  for (const { position, rotation } of state.props) {
    feedVector(position);
    feedVector(rotation);
  }
  for (const { position } of [...state.projectiles, ...state.goo.slimes]) feedVector(position);
  for (const value of [state.nextId, state.signals.length, events.length]) feed(value);
  feed(Number.parseInt(hashData([state.random, state.game]).slice(4), 16));
  return digest >>> 0;
}
