import type { SimulationEvent } from '../sim/events.ts';
import { type Armed, findWeapon } from '../sim/weapons/armory.ts';

type Type = SimulationEvent['type'];

const ALWAYS: ReadonlySet<Type> = new Set([
  'footstep',
  'jump',
  'land',
  'shot',
  'pierce',
  'reload',
  'empty',
  'block',
  'turn',
]);

/** A client may or may not have made these itself, so the server sends them, and the client drops those that it has. */
export const SOMETIMES_PREDICTED: ReadonlySet<Type> = new Set(['teleport', 'draw', 'grab', 'release', 'freeze']);

/** Whether a player's own client makes this event of theirs at once, so that the server's would be an echo. */
export function isPredicted(event: SimulationEvent, armed: Armed): boolean {
  if (event.type !== 'strike') return ALWAYS.has(event.type);
  const kind = findWeapon(armed, event.weapon)?.kind;
  return kind !== undefined && kind !== 'projectile';
}
