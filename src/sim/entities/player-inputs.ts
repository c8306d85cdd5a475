import { clamp } from '../../core/math.ts';
import { add, fromTriple, type Triple } from '../../core/vec3.ts';
import type { PLAYER_INPUTS } from '../../world/entity-wiring.ts';
import { damagePlayer, FULL_HEALTH, killPlayer } from '../health.ts';
import { leaveGround } from '../movement/move.ts';
import { respawn } from '../players.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState, Signal } from '../state.ts';
import { placeOf } from './carriers.ts';
import { numberIn, textIn } from './entity.ts';
import { addWire, fireWires } from './signals.ts';
import { sendPlayer } from './teleports.ts';

type PlayerInput = (stage: Stage, player: PlayerState, signal: Signal) => unknown;

const vectorIn = ({ value }: Signal) => (Array.isArray(value) ? fromTriple(value as Triple) : undefined);

const user: PlayerInput = (stage, player, { input, activator }) =>
  fireWires(stage, player, input, { caller: player.id, activator, value: null });

const INPUTS: Record<(typeof PLAYER_INPUTS)[number], PlayerInput> = {
  hurt: (stage, player, signal) => damagePlayer(stage, player, numberIn(signal, player.health)),
  heal: (stage, player, signal) => damagePlayer(stage, player, -numberIn(signal, FULL_HEALTH)),
  sethealth(stage, player, signal) {
    const health = numberIn(signal, FULL_HEALTH);
    if (health <= 0) killPlayer(stage, player);
    else if (player.respawnIn === 0) player.health = health;
  },
  respawn: (stage, player) => respawn(stage, player),
  say: ({ events }, { id }, signal) => events.push({ type: 'notice', player: id, text: textIn(signal) }),
  teleport(stage, player, signal) {
    const position = vectorIn(signal);
    const arrival = position ? { position } : placeOf(stage, stage.entities.first(textIn(signal)));
    if (arrival) sendPlayer(stage, player, arrival, true);
  },
  boost(_stage, player, signal) {
    const gain = vectorIn(signal);
    if (!gain || player.mode === 'seated') return;
    add(player.velocity, player.velocity, gain);
    if (gain.y > 0) leaveGround(player);
  },
  setgravity: (_stage, player, signal) =>
    Object.assign(player, { gravityScale: clamp(numberIn(signal, 1), -100, 100) }),
  setkind: (_stage, player, signal) => Object.assign(player, { kind: textIn(signal) }),
  checkpoint: (_stage, player, signal) => Object.assign(player, { checkpoint: textIn(signal) }),
  rename: (_stage, player, signal) => Object.assign(player, { name: textIn(signal) }),
  connect: (_stage, player, { value }) => addWire(player, value),
  user1: user,
  user2: user,
  user3: user,
  user4: user,
};

/** False if players take no such input. */
export function deliverToPlayer(stage: Stage, player: PlayerState, signal: Signal): boolean {
  if (!Object.hasOwn(INPUTS, signal.input)) return false;
  INPUTS[signal.input as keyof typeof INPUTS](stage, player, signal);
  return true;
}
