// 32 players who run about among 200 props that never come to rest.
import { hashCell } from '../../src/core/hash.ts';
import { Button, createCommand } from '../../src/engine/index.ts';

export const [PLAYERS, PROPS] = [32, 200];
const HALF = 20;
/** Each prop is kicked once in this many ticks. */
const KICK_TICKS = 100;

const wall = (min, max) => ({ min, max, material: 'concrete' });
const noise = (a, b, channel) => hashCell(a, b, 0, channel) * 2 - 1;

/** Beyond the usual number, props start in layers above those. */
export const crowdWorld = (props) => ({
  version: 1,
  spawn: { at: [0, 0, 0] },
  layers: [
    {
      kind: 'blocks',
      boxes: [
        wall([-HALF - 1, -1, -HALF - 1], [HALF + 1, 0, HALF + 1]),
        ...[-HALF - 1, HALF].flatMap((at) => [
          wall([at, 0, -HALF], [at + 1, 12, HALF]),
          wall([-HALF, 0, at], [HALF, 12, at + 1]),
        ]),
      ],
    },
  ],
  props: Array.from({ length: props }, (_, n) => ({
    id: `p${n}`,
    size: [0.6, 0.6, 0.6],
    mass: 5,
    at: [
      ((n % PROPS) % 15) * 2.4 - 17,
      1 + ((n % PROPS) % 3) + 0.8 * Math.floor(n / PROPS),
      Math.floor((n % PROPS) / 15) * 2.4 - 16,
    ],
  })),
});

export const placeOf = (index) => [(index % 8) * 4.5 - 16.3, 0.01, Math.floor(index / 8) * 9 - 14.8];

/** Throws the props whose turn it is up, and a little off centre. */
export function kick(sim) {
  const { tick } = sim.state;
  for (let n = tick % KICK_TICKS; n < sim.world.props.length; n += KICK_TICKS) {
    const prop = sim.prop(`p${n}`);
    if (!prop) continue;
    const { x, y, z } = prop.position;
    const impulse = { x: 8 * noise(n, tick, 1), y: 25 + 5 * noise(n, tick, 2), z: 8 * noise(n, tick, 3) };
    sim.applyImpulse(`p${n}`, impulse, { x: x + 0.08 * noise(n, tick, 4), y, z: z + 0.08 * noise(n, tick, 5) });
  }
}

export function commandOf(player, tick) {
  const leg = Math.floor((tick + player * 7) / 45);
  const sideways = noise(player, leg, 6) > 0 ? Button.left : Button.right;
  return createCommand(player, {
    buttons:
      Button.forward |
      (noise(player, leg, 7) > 0 ? sideways : 0) |
      ((tick + player * 11) % 150 === 0 ? Button.jump : 0),
    yaw: Math.fround(3 * Math.sin(player + tick * 0.011) + 0.1 * Math.sin(tick * 0.13 + player)),
    pitch: Math.fround(0.2 * Math.sin(tick * 0.03 + player)),
  });
}
