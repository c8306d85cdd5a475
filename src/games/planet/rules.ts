import { cos, sin, TWO_PI } from '../../core/math.ts';
import { rotate } from '../../core/quat.ts';
import { addScaled, cross, length, scale, subtract, type Vec3, vec3 } from '../../core/vec3.ts';
import type { Game, Rules } from '../../sim/rules/rules.ts';
import type { PropState } from '../../sim/state.ts';

/** A creature thinks this often, in ticks, and then hops by this chance. */
const THOUGHT = 30;
const HOP_CHANCE = 0.35;
/** In metres: nearer than this it flees a player, and with none within that it sleeps. */
const SHY = 4;
const AWAKE = 45;
/** In m/s. Enough to get up a block. */
const HOP = { up: 4.9, ahead: 2.2 };

const UP = vec3(0, 1, 0);
const AHEAD = vec3(0, 0, -1);

/** Two opposite pushes, a metre from its middle, give it this much spin about each axis, in rad/s. */
function spin(game: Game<unknown>, { id, mass, size, position }: Readonly<PropState>, wanted: Vec3): void {
  const inertia = (mass * (size.y * size.y + size.z * size.z)) / 22;
  for (const arm of [vec3(1, 0, 0), UP, vec3(0, 0, 1)]) {
    const push = scale(vec3(), cross(vec3(), wanted, arm), inertia / 4);
    for (const side of [1, -1])
      game.applyImpulse(id, scale(vec3(), push, side), addScaled(vec3(), position, arm, side));
  }
}

function think(game: Game<unknown>, creature: Readonly<PropState>): void {
  const { id, position, rotation, velocity, mass } = creature;
  const [away] = game.players
    .map((player) => subtract(vec3(), position, player.position))
    .sort((a, b) => length(a) - length(b));
  const isBusy = creature.frozen || length(velocity) > 0.5 || game.players.some(({ grip }) => grip?.prop === id);
  if (!away || length(away) > AWAKE || isBusy || (length(away) > SHY && game.random() > HOP_CHANCE)) return;

  const nose = rotate(vec3(), AHEAD, rotation);
  const whim = game.random() * TWO_PI;
  const wish = length(away) < SHY ? scale(away, away, 1 / (length(away) || 1)) : vec3(sin(whim), 0, cos(whim));
  spin(game, creature, vec3(0, cross(vec3(), nose, wish).y * 1.3, 0));
  game.applyImpulse(id, vec3(nose.x * HOP.ahead * mass, HOP.up * mass, nose.z * HOP.ahead * mass));
}

/** Like a cat, it twists upright while it is moving. One that lies still is left asleep until its next hop. */
function balance(game: Game<unknown>, creature: Readonly<PropState>): void {
  const { id, rotation, velocity, spin: turning, frozen } = creature;
  if (frozen || length(velocity) < 0.3 || game.players.some(({ grip }) => grip?.prop === id)) return;
  const top = rotate(vec3(), UP, rotation);
  const lean = top.y < -0.7 ? rotate(vec3(), AHEAD, rotation) : cross(vec3(), top, UP);
  spin(game, creature, vec3(lean.x * 1.5 - turning.x * 0.3, 0, lean.z * 1.5 - turning.z * 0.3));
}

/** Props whose id starts with `creature-` hop about, shy of players, and get up when they fall. */
export const planetRules: Rules = {
  tick(game) {
    for (const [index, prop] of game.props.entries()) {
      if (!prop.id.startsWith('creature-')) continue;
      if ((game.tick + index) % THOUGHT === 0) think(game, prop);
      else if ((game.tick + index) % 2 === 1) balance(game, prop);
    }
  },
};
