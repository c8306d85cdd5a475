import { type MovementChoice, movementProfile } from '../../world/movement-profiles.ts';
import type { Space } from './space.ts';

/** For a level seen from the side, in metres and seconds. */
const GRAVITY = 22;
const SLOWEST = 5.5;
/** A jump rises this share of a cell above the highest ledge that `moves` allows. */
const CLEARANCE = 0.22;

/** A body that fits the level's cells and, from the side, makes the jumps that its route relies on. */
export function movementFor({ level: { view, cell, moves } }: Space): MovementChoice | undefined {
  const usual = movementProfile('gmod');
  const hullWidth = Math.min(usual.hullWidth, cell * 0.6);
  if (view === 'top') return hullWidth < usual.hullWidth ? { base: 'gmod', hullWidth } : undefined;

  const shrink = Math.min(1, (cell * 0.92) / usual.standHeight);
  const standHeight = usual.standHeight * shrink;
  const rise = Math.max((moves.jump + CLEARANCE) * cell, 0.5);
  const jumpSpeed = Math.sqrt(2 * GRAVITY * rise);
  // A gap is promised only one cell of headroom, so the head may end the rise early.
  const top = Math.min(rise, 2 * cell - standHeight);
  const flight = (jumpSpeed - Math.sqrt(2 * GRAVITY * (rise - top))) / GRAVITY + Math.sqrt((2 * top) / GRAVITY);
  const runSpeed = Math.max(SLOWEST * shrink, ((moves.gap + 0.25) * cell) / flight);
  return {
    base: 'arcade',
    gravity: GRAVITY,
    jumpSpeed,
    runSpeed,
    walkSpeed: runSpeed / 2,
    sprintSpeed: runSpeed * 1.4,
    ladderSpeed: 4 * shrink,
    stepHeight: usual.stepHeight * shrink,
    hullWidth,
    standHeight,
    crouchHeight: usual.crouchHeight * shrink,
    standEyeHeight: usual.standEyeHeight * shrink,
    crouchEyeHeight: usual.crouchEyeHeight * shrink,
  };
}
