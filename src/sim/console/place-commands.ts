import { InputError } from '../../core/errors.ts';
import { clamp, DEGREE, wrapAngle } from '../../core/math.ts';
import { fromSourcePoint, fromSourceYaw, toSourcePoint, toSourceYaw } from '../../core/units.ts';
import { setVec3, toTriple, type Vec3, vec3 } from '../../core/vec3.ts';
import { leaveGround } from '../movement/move.ts';
import { announceTeleport, freePlayer, respawn, teleport } from '../players.ts';
import { leaveSeat } from '../seats.ts';
import { MAX_PITCH } from '../view.ts';
import { type ConsoleCall, type ConsoleCommand, formatNumber, parseNumber } from './console-command.ts';

function goTo({ stage, player }: ConsoleCall, position: Vec3): string | undefined {
  if (teleport(stage, player, position) || stage.rules.allow?.noclip === false) return undefined;
  player.mode = 'noclip';
  return 'That place is inside a solid, so noclip is on.';
}

const setpos: ConsoleCommand = {
  usage: 'X Y [Z]',
  help: "moves your feet, in Source's units and axes",
  run(call) {
    const [x, y, z = toSourcePoint(call.player.position)[2]] = call.words.map((word) => parseNumber(word));
    return goTo(call, fromSourcePoint(vec3(), x, y, z));
  },
};

const setang: ConsoleCommand = {
  usage: 'PITCH YAW [ROLL]',
  help: "turns your view, in Source's angles",
  run({ stage, player, words }) {
    const [pitch, yaw] = words.map((word) => parseNumber(word));
    player.pitch = clamp(wrapAngle(-pitch * DEGREE), -MAX_PITCH, MAX_PITCH);
    player.yaw = fromSourceYaw(yaw);
    announceTeleport(stage, player);
    return undefined;
  },
};

/** Commands that say or change where a player is. */
export const PLACE_COMMANDS: Record<string, ConsoleCommand> = {
  noclip: {
    usage: '',
    help: 'flies through walls, or stops',
    needs: 'noclip',
    run({ stage, player }) {
      leaveSeat(stage, player);
      if (player.mode === 'noclip' && !freePlayer(stage, player)) {
        throw new InputError('There is no room to stand here. Fly out of the solid first.');
      }
      player.mode = player.mode === 'noclip' ? 'walk' : 'noclip';
      player.waterHop = 0;
      leaveGround(player);
      if (player.mode === 'noclip') setVec3(player.velocity, 0, 0, 0);
      return player.mode === 'noclip' ? 'noclip on' : 'noclip off';
    },
  },
  teleport: {
    usage: 'X Y Z',
    help: 'moves your feet, in metres with Y up',
    run: (call) => goTo(call, vec3(...call.words.map((word) => parseNumber(word)))),
  },
  where: {
    usage: '',
    help: 'prints your place as a teleport line',
    run: ({ player }) => `teleport ${toTriple(player.position).map(formatNumber).join(' ')}`,
  },
  getpos: {
    usage: '',
    help: 'prints your place and view as a setpos line',
    run({ player }) {
      const angles = [-player.pitch / DEGREE, toSourceYaw(player.yaw), 0];
      return `setpos ${toSourcePoint(player.position).map(formatNumber).join(' ')};setang ${angles.map(formatNumber).join(' ')}`;
    },
  },
  setpos,
  setang,
  setpos_exact: { ...setpos, help: 'the same as setpos' },
  setang_exact: { ...setang, help: 'the same as setang' },
  respawn: {
    usage: '',
    help: 'returns to the spawn',
    run: ({ stage, player }) => void respawn(stage, player),
  },
};
