import { InputError } from '../../core/errors.ts';
import { cloneVec3 } from '../../core/vec3.ts';
import { respawn, teleport } from '../players.ts';
import { PLACE_SLOTS, type PlayerState, type SimulationState } from '../state.ts';
import { type ConsoleCall, type ConsoleCommand, parseNumber } from './console-command.ts';

/** Only the profiles made for surfing and bunny-hopping steer this hard in the air. */
const RACING_AIR_ACCELERATE = 100;

export function showsSpeed({ movement }: Readonly<SimulationState>, player: Readonly<PlayerState>): boolean {
  return player.speedometer ?? (movement.airAccelerate >= RACING_AIR_ACCELERATE && movement.arcade === 0);
}

function slotOf({ player, words: [word] }: ConsoleCall): number {
  return word === undefined ? player.slot : Math.floor(parseNumber(word, 1, PLACE_SLOTS));
}

function tell({ stage, player }: ConsoleCall, text: string): undefined {
  stage.events.push({ type: 'notice', player: player.id, text });
}

/** Commands for practising a run. */
export const PRACTICE_COMMANDS: Record<string, ConsoleCommand> = {
  restart: {
    usage: '',
    help: 'starts the run again, from the spawn',
    run({ stage, player }) {
      // What the last run set going must not catch up with this one.
      stage.state.signals = stage.state.signals.filter(
        ({ to, activator }) => to !== '!activator' || activator !== player.id,
      );
      respawn(stage, player);
      return undefined;
    },
  },
  savepos: {
    usage: '[SLOT]',
    help: `keeps your place, view and velocity, in one of ${PLACE_SLOTS} slots`,
    run(call) {
      const { player } = call;
      if (player.respawnIn > 0) throw new InputError('You are dead.');
      const { yaw, pitch, crouched, eyeHeight, gravityScale, name, kind, checkpoint } = player;
      const slot = slotOf(call);
      const [position, velocity] = [player.position, player.velocity].map(cloneVec3);
      const place = { slot, position, velocity, yaw, pitch, crouched, eyeHeight, gravityScale, name, kind, checkpoint };
      player.places = [...player.places.filter((other) => other.slot !== slot), place];
      player.slot = slot;
      return tell(call, `Position ${slot} saved`);
    },
  },
  loadpos: {
    usage: '[SLOT]',
    help: 'returns to a saved position',
    run(call) {
      const { stage, player } = call;
      const wanted = slotOf(call);
      const place = player.places.find(({ slot }) => slot === wanted);
      if (!place) throw new InputError(`Position ${wanted} is empty. Save one first, with "savepos".`);
      if (player.respawnIn > 0) respawn(stage, player);
      const { position, velocity, ...rest } = place;
      Object.assign(player, rest);
      // The triggers that were left behind have no say: one might undo what has just been restored.
      player.inside = [];
      teleport(stage, player, position, velocity);
      return undefined;
    },
  },
  posslot: {
    usage: '[SLOT]',
    help: 'chooses the slot for savepos and loadpos, or the next one',
    run(call) {
      const { player, words } = call;
      const last = Math.min(PLACE_SLOTS, Math.max(0, ...player.places.map(({ slot }) => slot)) + 1);
      player.slot = words.length > 0 ? slotOf(call) : player.slot >= last ? 1 : player.slot + 1;
      const isUsed = player.places.some(({ slot }) => slot === player.slot);
      return tell(call, `Position ${player.slot}${isUsed ? '' : ' (empty)'}`);
    },
  },
  speedometer: {
    usage: '[on|off|auto]',
    help: 'shows or hides your speed',
    choices: () => ['on', 'off', 'auto'],
    run({ stage, player, words: [word = showsSpeed(stage.state, player) ? 'off' : 'on'] }) {
      const choice = ['off', 'on', '0', '1', 'auto'].indexOf(word.toLowerCase());
      if (choice < 0) throw new InputError('Usage: speedometer [on|off|auto]');
      player.speedometer = choice === 4 ? null : choice % 2 === 1;
      return undefined;
    },
  },
};
