import { exp } from '../../core/math.ts';
import { hasInput } from './input.ts';
import type { Move } from './move.ts';

/** `exp` hands back a double, which would be an allocation in every tick. */
const _decay = { exponent: 0.5, kept: 0.5 };

/** Eases the level velocity towards the wish, the same at any tick length. With no keys down it brakes to a dead stop. */
export function steerArcade(move: Move): void {
  const { velocity } = move.player;
  const { settings, tick } = move.space;
  if (hasInput(move)) {
    if (_decay.exponent !== -settings.friction * tick) {
      _decay.exponent = -settings.friction * tick;
      _decay.kept = exp(_decay.exponent);
    }
    velocity.x = move.wish.x + (velocity.x - move.wish.x) * _decay.kept;
    velocity.z = move.wish.z + (velocity.z - move.wish.z) * _decay.kept;
    return;
  }
  const speed = Math.sqrt(velocity.x * velocity.x + velocity.z * velocity.z);
  const kept = speed === 0 ? 0 : Math.max(0, 1 - (settings.brake * tick) / speed);
  velocity.x *= kept;
  velocity.z *= kept;
}
