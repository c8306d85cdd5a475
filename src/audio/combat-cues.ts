import { findSurfaceKind } from '../assets/sounds/index.ts';
import { clamp } from '../core/math.ts';
import type { SimulationEvent } from '../sim/events.ts';
import type { Simulation } from '../sim/simulation.ts';
import { findWeapon } from '../sim/weapons/armory.ts';
import type { Cue } from './cues.ts';

/** Metres at which each has died away. */
const RANGES = { shot: 160, blast: 250, handling: 15 };

/** What a fight sounds like to the player `listener`, who hears their own hits wherever they land. */
export function combatCues(event: SimulationEvent, sim: Simulation, listener: number): Cue[] {
  if (!('weapon' in event)) return [];
  const weapon = findWeapon(sim, event.weapon);
  const held = event.player === listener ? undefined : event.position;
  const { position } = event;
  switch (event.type) {
    case 'shot': {
      const sound = weapon?.look ?? 'rifle';
      const isQuiet = sound === 'crowbar' || sound === 'grenade';
      const glance = event.paths.find((path) => path.length > 1)?.[0];
      return [
        { sound, gain: isQuiet ? 0.25 : 0.55, position: held, range: isQuiet ? RANGES.handling : RANGES.shot },
        ...(glance ? [{ sound: 'ricochet', gain: 0.2, position: glance } as const] : []),
      ];
    }
    case 'strike':
    case 'bounce': {
      const gain = event.type === 'bounce' ? clamp(event.speed / 20, 0.1, 0.5) : weapon?.kind === 'melee' ? 0.6 : 0.35;
      const sound = `impact/${findSurfaceKind(event.material) ?? 'stone'}` as const;
      return [{ sound, gain, rate: 1.35, position, source: `${event.type} ${event.player}` }];
    }
    case 'blast':
      return [
        {
          sound: 'explosion',
          gain: 1,
          rate: clamp(1.25 - event.radius / 16, 0.6, 1.25),
          position,
          range: RANGES.blast,
        },
      ];
    case 'draw':
    case 'empty':
      return [{ sound: event.type, gain: 0.2, position: held, range: RANGES.handling }];
    case 'reload': {
      const rate = clamp(1.3 / (weapon?.reloadTime ?? 1), 0.6, 1.6);
      return [{ sound: 'reload', gain: 0.28, rate, position: held, range: RANGES.handling }];
    }
    default:
      if (event.attacker !== listener || event.player === listener) return [];
      return event.type === 'death'
        ? [{ sound: 'kill', gain: 0.3 }]
        : [{ sound: 'hit', gain: 0.25, rate: event.zone === 'head' ? 1.5 : 1, source: 'hit' }];
  }
}
