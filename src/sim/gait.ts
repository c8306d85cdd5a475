import { cloneVec3, vec3 } from '../core/vec3.ts';
import { Button } from './command.ts';
import { SPLASH_SPEED } from './props/water.ts';
import type { Stage } from './stage.ts';
import type { PlayerState } from './state.ts';

/** A step is this many metres long, plus what is covered in `STEP_SECONDS`: running takes longer steps, and more. */
const STEP_LENGTH = 0.55;
const STEP_SECONDS = 0.22;
/** Landing slower than this, in m/s, is only a step. */
const LANDING_SPEED = 1.5;
const UNDERFOOT = vec3(0, -0.3, 0);

/** What a move began with. */
export interface Footing {
  grounded: boolean;
  waterLevel: number;
  rise: number;
}

function report(stage: Stage, player: PlayerState, type: 'footstep' | 'jump' | 'land', speed: number): void {
  const { position, waterLevel, mode } = player;
  const material =
    waterLevel > 0 ? 'water' : mode === 'ladder' ? 'metal' : stage.move.sweep(position, UNDERFOOT).material;
  stage.events.push({ type, player: player.id, position: cloneVec3(position), material, speed });
}

/** Advances the legs after a move, and tells of steps, jumps, landings and splashes. */
export function updateGait(stage: Stage, player: PlayerState, before: Readonly<Footing>): void {
  const { grounded, mode, velocity } = player;
  if (mode === 'noclip') return;
  if (before.waterLevel === 0 && player.waterLevel > 0 && before.rise < -SPLASH_SPEED) {
    stage.events.push({ type: 'splash', position: cloneVec3(player.position), speed: -before.rise });
  }
  if (mode === 'walk' && grounded !== before.grounded) {
    if (grounded && before.rise < -LANDING_SPEED) report(stage, player, 'land', -before.rise);
    if (!grounded && velocity.y > 0 && player.buttons & Button.jump) report(stage, player, 'jump', velocity.y);
  }
  if (mode === 'walk' && !grounded) return;

  const speed = Math.sqrt(velocity.x * velocity.x + velocity.y * velocity.y + velocity.z * velocity.z);
  const steps = Math.floor(player.stride);
  player.stride += (speed * stage.world.tick) / (STEP_LENGTH + speed * STEP_SECONDS);
  if (Math.floor(player.stride) > steps && player.waterLevel < 3) report(stage, player, 'footstep', speed);
}
