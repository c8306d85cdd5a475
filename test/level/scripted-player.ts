import { Button, createCommand, createSimulation } from '../../src/engine/index.ts';
import { levelOf } from '../../src/layers/level/index.ts';

/** Metres from the middle, front to back: where the decks are, and where a ladder is within reach. */
const [DECK_LANE, LADDER_LANE] = [0.7, -1.7];

/** Steers towards a point, easing off near it. */
function toward({ position }, x, z, ease = 0.5) {
  const [dx, dz] = [x - position.x, z - position.z];
  const push = Math.max(ease, Math.hypot(dx, dz));
  return { yaw: 0, moveRight: dx / push, moveForward: -dz / push };
}

/** From above: through the middle of each cell of the route. Doors open at a touch. */
function followRoute({ route, width, cell }, player) {
  let next = 0;
  return () => {
    const middle = () => [((route[next] % width) + 0.5) * cell, (Math.floor(route[next] / width) + 0.5) * cell];
    const [x, z] = middle();
    if (next < route.length - 1 && Math.hypot(x - player.position.x, z - player.position.z) < 0.3) next++;
    return { ...toward(player, ...middle(), 0.2), buttons: Button.sprint };
  };
}

/** From the side: makes each of the route's moves. It has no way to make good a slip. */
function climbRoute(level, player) {
  const { width, height, cell, types, cells } = level;
  const feetOf = (at) => [((at % width) + 0.5) * cell, (height - 1 - Math.floor(at / width)) * cell];
  const isLadder = (at) => types[cells[at]]?.form === 'ladder';
  let route = level.route.slice();
  let jumped = false;
  return () => {
    const { position, grounded, mode } = player;
    const isAt = (at, slack) =>
      Math.abs(feetOf(at)[0] - position.x) < 0.2 * cell && Math.abs(feetOf(at)[1] + 0.05 - position.y) < slack;
    if (route.length > 2 && isAt(route[1], 0.15) && (grounded || mode === 'ladder'))
      [route, jumped] = [route.slice(1), false];
    // A deck may be in the way of a jump from a ladder's foot, so it climbs instead.
    if (isLadder(route[0]) && feetOf(route[1])[1] > feetOf(route[0])[1] && route[1] !== route[0] - width)
      route.splice(1, 0, route[0] - width);

    const [from, to] = route;
    const [[fromX, fromY], [x, y]] = [feetOf(from), feetOf(to)];
    const rise = y + 0.05 - position.y;
    const endsOnLadder = isLadder(to) && (level.walkable[to + width] || rise > 0.2);
    const needsLadder = endsOnLadder || (x === fromX && (isLadder(from) || isLadder(to) || isLadder(from + width)));
    if (mode === 'ladder') {
      // Facing a ladder, forward climbs and back descends.
      const climb = (by) => Math.max(-1, Math.min(1, by * 4));
      if (needsLadder) return { yaw: 0, moveForward: climb(rise), moveRight: climb(x - position.x) };
      const lift = fromY + 0.12 - position.y;
      if (grounded || !level.walkable[from + width])
        return { yaw: 0, buttons: player.buttons & Button.jump ? 0 : Button.jump };
      if (lift > 0.05 || isLadder(from) || (y === fromY && !level.walkable[from + width + Math.sign(x - fromX)]))
        return { yaw: 0, moveForward: climb(lift), moveRight: lift > 0.05 ? 0 : Math.sign(x - fromX) };
      return { yaw: 0, buttons: player.buttons & Button.jump ? 0 : Button.jump };
    }
    if (needsLadder && (x === fromX || Math.abs(x - position.x) < 0.4 * cell))
      return toward(player, x, LADDER_LANE - 1);
    // Off a ledge and onto a ladder, along the back wall.
    if (needsLadder) return toward(player, position.z > LADDER_LANE + 0.2 ? fromX : x, LADDER_LANE - 0.1);
    if (isLadder(from + width) && position.z < -0.2 && position.y > fromY - 0.5)
      return toward(player, position.x, DECK_LANE);

    const isLeap = y > fromY || Math.abs(x - fromX) > 1.5 * cell;
    const takeOff = y > fromY ? 0 : 0.45 * cell;
    const jumps = isLeap && grounded && !jumped && (position.x - fromX) * Math.sign(x - fromX) >= takeOff - 0.2 * cell;
    jumped = jumps || (jumped && !grounded);
    return { ...toward(player, x, DECK_LANE), buttons: jumps ? Button.jump : 0 };
  };
}

/** Plays a world's level with movement commands alone, until its game shows a result or the time is up. */
export async function playLevel(world, { each = (_sim, _player) => {} } = {}) {
  const level = world.layers.map(({ layer }) => levelOf(layer)).find(Boolean);
  const sim = await createSimulation(world);
  const id = sim.addPlayer();
  const player = sim.player(id);
  const decide = level.view === 'side' ? climbRoute(level, player) : followRoute(level, player);
  const said = [];
  for (let tick = 0; tick < 300 + level.route.length * 100 && !sim.hud(id).banner; tick++) {
    sim.step([createCommand(id, decide())]);
    for (const event of sim.events) if (event.type === 'notice') said.push(event.text);
    each(sim, player);
  }
  const result = { hud: sim.hud(id), said, position: { ...player.position }, ticks: sim.state.tick };
  sim.dispose();
  return result;
}
