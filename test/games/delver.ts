import { Button, createCommand } from '../../src/engine/index.ts';
import { levelOf } from '../../src/layers/level/index.ts';
import { seeded } from '../support/seeded.ts';

const apart = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);
const placeOf = ({ at: [x, y, z] }) => ({ x, y, z });
const REACTION_TICKS = 24;
/** The most that its aim is off, each way, in radians. */
const SHAKE = 0.05;

/** The middle of the next cell on the shortest way. */
function nextStop({ width, cell, walkable }, from, to) {
  const cellOf = ({ x, z }) => Math.floor(z / cell) * width + Math.floor(x / cell);
  const towards = new Map([[cellOf(to), -1]]);
  for (const at of towards.keys())
    for (const next of [at - 1, at + 1, at - width, at + width])
      if (walkable[next] && !towards.has(next)) towards.set(next, at);
  const next = towards.get(cellOf(from)) ?? -1;
  return next < 0 ? to : { x: ((next % width) + 0.5) * cell, z: (Math.floor(next / width) + 0.5) * cell };
}

/**
 * Plays the crypt with a player's commands alone, until there is a result. It takes 0.4 s to react and its aim shakes.
 * With `shoots` false it only walks; with `dodges` false it stands its ground.
 */
export function delve(sim, { shoots = true, dodges = true, seconds = 420, until = () => false } = {}) {
  const level = levelOf(sim.world.layers[0].layer);
  const id = sim.addPlayer();
  const me = sim.player(id);
  const random = seeded(1);
  const exit = sim.world.entities.find(({ id }) => id.includes('-exit-'));
  const way = { x: (exit.min[0] + exit.max[0]) / 2, z: (exit.min[2] + exit.max[2]) / 2 };
  const throne = sim.state.game.lairs[0].at;
  let [seenFor, stop, harm, sought] = [0, way, 0, undefined];

  for (let tick = 0; tick < seconds * 60 && !sim.hud(id).result && !until(); tick++) {
    const { goo, players, game, pickups } = sim.state;
    const eye = { ...me.position, y: me.position.y + me.eyeHeight };
    const from = (at) => ({ x: at.x - eye.x, y: at.y - eye.y, z: at.z - eye.z });
    const sees = (at) =>
      apart(at, eye) < 18 && !sim.castRay({ from: eye, direction: from(at), maxDistance: apart(at, eye) });
    const guards = players
      .filter(({ isBot, health }) => isBot && health > 0)
      .map(({ position }) => ({ ...position, y: position.y + 1.2 }));
    const [foe] = [...goo.slimes.map(({ position }) => position), ...guards]
      .filter(sees)
      .sort((a, b) => apart(a, eye) - apart(b, eye));
    seenFor = foe && shoots ? seenFor + 1 : 0;

    if (tick % 6 === 0) {
      const isWanted = ({ item, backIn }) =>
        backIn === 0 &&
        (item === 'health' ? me.health < 80 : item !== 'ammo' && !me.arms.owned.some(({ name }) => name === item));
      // It keeps to one once it has seen it, though the way there leads out of sight.
      sought = pickups.filter(isWanted).find((one) => one === sought || sees(placeOf(one)));
      const gift = sought && placeOf(sought);
      const king =
        game.lairs[0].phase === 'dead' ? way : (goo.slimes.find(({ name }) => name === 'king')?.position ?? throne);
      stop = nextStop(level, me.position, gift ?? king);
    }
    const fights = seenFor > REACTION_TICKS;
    const look = from(fights ? foe : { ...stop, y: eye.y });
    const shake = () => (fights ? random.between(-SHAKE, SHAKE) : 0);
    const best = ['rifle', 'shotgun', 'pistol', 'crowbar'].find((name) =>
      me.arms.owned.some((owned) => owned.name === name && (name === 'crowbar' || owned.loaded + owned.reserve > 0)),
    );
    const range = best === 'crowbar' ? 1.5 : 5;
    sim.step([
      createCommand(id, {
        yaw: Math.atan2(-look.x, -look.z) + shake(),
        pitch: Math.atan2(look.y, Math.hypot(look.x, look.z)) + shake() - (fights ? me.arms.kickPitch / 2 : 0),
        moveForward: !fights || apart(foe, eye) > 2 * range ? 1 : dodges && apart(foe, eye) < range ? -1 : 0,
        moveRight: fights && dodges ? (tick % 240 < 120 ? 0.8 : -0.8) : 0,
        buttons: fights && (best === 'rifle' ? tick % 50 < 30 : tick % 16 < 8) ? Button.fire : 0,
        run: best && best !== me.tool ? [`equip ${best}`] : [],
      }),
    ]);
    for (const event of sim.events) if (event.type === 'damage' && event.player === id) harm += event.amount;
  }
  return { id, harm, result: sim.hud(id).result };
}
