import { vec3 } from '../../core/vec3.ts';
import { Button } from '../command.ts';
import { isHeld } from './input.ts';
import type { Move } from './move.ts';

const _growth = vec3();

/** On the ground the head moves. In the air the feet do, which is what lets a crouch-jump reach higher. */
export function updateCrouch(move: Move): void {
  const { player } = move;
  const { settings, tick } = move.space;
  const held = isHeld(move, Button.crouch);
  const difference = settings.standHeight - settings.crouchHeight;

  if (held && !player.crouched && !player.grounded && difference > 0) {
    player.crouched = true;
    player.position.y += difference;
    player.eyeHeight -= difference;
  } else if (!held && player.crouched) {
    _growth.y = player.grounded ? difference : -difference;
    if (!move.sweep(player.position, _growth).hit) {
      player.crouched = false;
      if (!player.grounded) {
        player.position.y -= difference;
        player.eyeHeight += difference;
      }
    }
  }

  const goal = held || player.crouched ? settings.crouchEyeHeight : settings.standEyeHeight;
  const gap = goal - player.eyeHeight;
  const seconds = Math.max(gap < 0 ? settings.crouchTime : settings.standTime, tick);
  const pace = (Math.max(Math.abs(settings.standEyeHeight - settings.crouchEyeHeight), 0.1) * tick) / seconds;
  player.eyeHeight = Math.abs(gap) <= pace + 1e-9 ? goal : player.eyeHeight + Math.sign(gap) * pace;
  // The hull shrinks only once the eye is down, so the view never enters a low ceiling.
  if (held && player.eyeHeight === goal && difference > 0) player.crouched = true;
}
