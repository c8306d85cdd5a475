import type { Command } from '../command.ts';
import type { MoveState } from '../state.ts';
import { updateCrouch } from './crouch.ts';
import { readInput } from './input.ts';
import { climb, findLadder } from './ladder.ts';
import type { Move } from './move.ts';
import { fly } from './noclip.ts';
import { keepUpWithPushedProp } from './push.ts';
import { hopOutOfWater, measureWater, swim, tryWaterHop } from './swim.ts';
import { unstick } from './unstick.ts';
import { walk } from './walk.ts';

/** A player's velocity is relative to the prop underfoot, so stepping on or off one trades it. */
function changeCarrier({ player, space: { props } }: Move, left: string): void {
  const { velocity, groundProp, grounded } = player;
  const from = left === '' ? undefined : props.find(left)?.velocity;
  const to = groundProp === '' ? undefined : props.find(groundProp)?.velocity;
  if (from) {
    velocity.x += from.x;
    velocity.z += from.z;
    if (!grounded) velocity.y += Math.max(0, from.y);
  }
  if (to) {
    velocity.x -= to.x;
    velocity.z -= to.z;
  }
}

function moveSolidPlayer(move: Move): void {
  const { player } = move;
  updateCrouch(move);
  if (player.waterHop === 0 && findLadder(move)) {
    player.mode = 'ladder';
    climb(move);
    return;
  }
  if (player.waterHop === 0) tryWaterHop(move);
  player.mode = player.waterLevel >= 2 && player.waterHop === 0 ? 'swim' : 'walk';
  if (player.waterHop > 0) hopOutOfWater(move);
  else if (player.mode === 'swim') swim(move);
  else walk(move);
  keepUpWithPushedProp(move);
}

/**
 * Moves a player by one tick, facing as their state says. It depends on nothing but its arguments, changes nothing
 * but `player`, and leaves any push on a prop in `move.push`.
 */
export function movePlayer(move: Move, player: MoveState, command: Readonly<Command>): void {
  move.player = player;
  move.command = command;
  move.push.prop = '';
  move.overlapped = false;
  const { groundProp } = player;
  readInput(move);
  if (player.mode === 'noclip') fly(move);
  else moveSolidPlayer(move);
  if (player.groundProp !== groundProp) changeCarrier(move, groundProp);
  if (move.overlapped) unstick(move);
  measureWater(move);
  player.buttons = command.buttons;
}
