import { distance, type Vec3 } from '../../core/vec3.ts';
import type { SimulationEvent } from '../../sim/events.ts';
import { isPredicted } from '../predicted-events.ts';
import type { Happening, Ledger } from './ledger.ts';

type Type = SimulationEvent['type'];

/** For their own player alone. */
const PRIVATE: ReadonlySet<Type> = new Set(['console', 'notice', 'turn', 'empty', 'sound']);
/** A client finds these out for itself, or has no use for them. */
const UNSENT: ReadonlySet<Type> = new Set(['spawn', 'remove', 'warning', 'reseed']);
/** Only seen or heard, and within this many metres. The nearest are sent, while there is room. */
const REACH: Partial<Record<Type, number>> = {
  footstep: 25,
  jump: 25,
  land: 25,
  impact: 30,
  splash: 40,
  bounce: 40,
  draw: 15,
  reload: 25,
  damage: 60,
  strike: 80,
  pierce: 60,
  shot: Infinity,
  clay: 40,
};
/** A falling pile makes hundreds a second, and a few sound the same. */
const MOST_IMPACTS = 1;

function concerns(event: SimulationEvent, player: number): boolean {
  const { player: whose, attacker, victim } = event as { player?: number; attacker?: number; victim?: number };
  return player !== 0 && (whose === player || attacker === player || victim === player);
}

/** The events that a player at `eye` must get, then those that they may, best first. Player 0 is a recording. */
export function chooseEvents({ happenings, referee }: Ledger, player: number, eye: Readonly<Vec3> | undefined) {
  const needed: Happening[] = [];
  const wanted: { happening: Happening; far: number }[] = [];
  let impacts = 0;
  for (const happening of happenings) {
    const { event } = happening;
    if (UNSENT.has(event.type)) continue;
    const whose = 'player' in event ? event.player : 0;
    if (PRIVATE.has(event.type) && whose !== player && whose !== 0) continue;
    if (whose === player && player !== 0 && isPredicted(event, referee.sim)) continue;
    const reach = REACH[event.type];
    if (reach === undefined || !eye || concerns(event, player) || !('position' in event)) needed.push(happening);
    else {
      const far = distance(eye, event.position);
      if (far > reach || (event.type === 'impact' && impacts++ >= MOST_IMPACTS)) continue;
      wanted.push({ happening, far: event.type === 'shot' ? far / 4 : far });
    }
  }
  return { needed, wanted: wanted.sort((a, b) => a.far - b.far).map(({ happening }) => happening) };
}
