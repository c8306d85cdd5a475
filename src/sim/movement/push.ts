import type { Move } from './move.ts';

/** Records the prop that the last sweep met, if the player ran into its side. */
export function notePush({ trace, push, player, space }: Move): void {
  const { x, y, z } = trace.normal;
  if (push.prop !== '' || Math.abs(y) >= space.settings.standableNormal || trace.prop === player.groundProp) return;
  const level = Math.sqrt(x * x + z * z);
  push.direction.x = -x / level;
  push.direction.z = -z / level;
  push.speed = player.velocity.x * push.direction.x + player.velocity.z * push.direction.z;
  if (push.speed > 0) push.prop = trace.prop;
}

/** Gives back as much of the lost speed as the prop is yielding. Without it a player would stop and start behind it. */
export function keepUpWithPushedProp({ push, player: { velocity }, space }: Move): void {
  const prop = push.prop === '' ? undefined : space.props.find(push.prop);
  if (!prop) return;
  const { x, z } = push.direction;
  const yielding = Math.min(push.speed, prop.velocity.x * x + prop.velocity.z * z);
  const gain = Math.max(0, yielding - (velocity.x * x + velocity.z * z));
  velocity.x += x * gain;
  velocity.z += z * gain;
}
