import { check, documentOf } from '../../core/document.ts';
import { InputError } from '../../core/errors.ts';
import { wrapAngle } from '../../core/math.ts';
import { nextRandom } from '../../core/random.ts';
import { add, isFiniteVec3, type Vec3 } from '../../core/vec3.ts';
import { checkProp, propSchema } from '../../world/prop-definition.ts';
import { createBotGame } from '../bots/bot-game.ts';
import { createCasts } from '../casts.ts';
import { removePickup, spawnPickup } from '../entities/loose-pickups.ts';
import { sendSignal } from '../entities/signals.ts';
import { createGooGame } from '../goo/goo-game.ts';
import { damagePlayer, damageProp } from '../health.ts';
import { leaveGround } from '../movement/move.ts';
import { findPlayer, respawn, teleport } from '../players.ts';
import { applyImpulse } from '../props/impulses.ts';
import { addDefinedProp } from '../props/spawn.ts';
import { leaveSeat } from '../seats.ts';
import type { Stage } from '../stage.ts';
import { giveTool } from '../tools/tools.ts';
import { getWeapon } from '../weapons/armory.ts';
import { createCombatGame } from '../weapons/combat-game.ts';
import { NO_HARM } from '../weapons/combat-types.ts';
import { addWeapon } from '../weapons/inventory.ts';
import { createBlockGame } from './block-game.ts';
import { playSound } from './play-sound.ts';
import type { Game } from './rules.ts';

function finite(vector: Readonly<Vec3>): Readonly<Vec3> {
  if (!isFiniteVec3(vector)) throw new InputError('Expected { x, y, z }, with finite numbers.');
  return vector;
}

/** The rules' only way into a simulation. */
export function createGame(stage: Stage): Game<unknown> {
  const { state, world } = stage;
  return {
    ...createCasts(stage),
    ...createBlockGame(stage),
    ...createBotGame(stage),
    ...createCombatGame(stage),
    ...createGooGame(stage),
    get state() {
      return state.game;
    },
    set state(value) {
      state.game = value;
    },
    get tick() {
      return state.tick;
    },
    get time() {
      return state.tick * world.tick;
    },
    players: state.players,
    props: state.props,
    entities: world.entities,
    spawns: world.spawns,
    prop: (id) => stage.props.find(id),
    random: () => nextRandom(state.random),
    teleport({ id }, position, yaw) {
      const player = findPlayer(stage, id);
      if (yaw !== undefined && Number.isFinite(yaw)) player.yaw = wrapAngle(yaw);
      teleport(stage, player, finite(position));
    },
    respawn: ({ id }) => respawn(stage, findPlayer(stage, id)),
    launch({ id }, velocity) {
      const player = findPlayer(stage, id);
      leaveSeat(stage, player);
      add(player.velocity, player.velocity, finite(velocity));
      if (velocity.y > 0) leaveGround(player);
    },
    give({ id }, tool, { hold = true } = {}) {
      if (hold) giveTool(stage, findPlayer(stage, id), tool);
      else addWeapon(stage, findPlayer(stage, id), getWeapon(stage, tool));
    },
    damage({ id }, amount, { attacker = NO_HARM.attacker, weapon = NO_HARM.weapon, zone = NO_HARM.zone } = {}) {
      const harm = { attacker, weapon, zone };
      const prop = typeof id === 'string' ? stage.props.find(id) : undefined;
      if (typeof id === 'number') damagePlayer(stage, findPlayer(stage, id), amount, harm);
      else if (prop) damageProp(stage, prop, amount, attacker, harm);
    },
    spawnProp(written) {
      const definition = check(documentOf(written, 'spawnProp'), propSchema);
      checkProp(world.catalog, definition);
      return addDefinedProp(stage, definition);
    },
    spawnPickup: (written) => spawnPickup(stage, written),
    removePickup: (id) => removePickup(stage, id),
    reseed: (seed) => void stage.events.push({ type: 'reseed', seed: seed >>> 0 }),
    removeProp(id) {
      if (stage.props.find(id)?.role === 'mover') stage.warn(`"${id}" was not removed: it belongs to an entity.`);
      else stage.remove([id]);
    },
    applyImpulse: (id, impulse, point) => applyImpulse(stage, id, impulse, point),
    send: (to, input, { value, delay = 0, activator } = {}) =>
      sendSignal(
        stage,
        { to, only: '', input, value: value ?? null, activator: activator?.id ?? 0, caller: '' },
        delay,
      ),
    playSound: (name, options) => playSound(stage, name, options),
    say: (text, player) => void stage.events.push({ type: 'notice', player: player?.id ?? 0, text }),
  };
}
