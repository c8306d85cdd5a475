import { findSurfaceKind, type LoopName, type SoundName } from '../assets/sounds/index.ts';
import { clamp } from '../core/math.ts';
import { length, type Vec3 } from '../core/vec3.ts';
import type { SimulationEvent } from '../sim/events.ts';
import type { Simulation } from '../sim/simulation.ts';
import { isSolidEntity } from '../world/entity-definition.ts';
import type { World } from '../world/world.ts';
import { combatCues } from './combat-cues.ts';

/** A sound to play. */
export interface Cue<Name = SoundName> {
  sound: Name;
  /** From 0 to 1, close by. */
  gain: number;
  /** A multiple of its speed and pitch; 1 by default. */
  rate?: number;
  /** In the world. Without one, it is the listener's own sound. */
  position?: Readonly<Vec3>;
  /** Metres at which it has died away, if not the usual. */
  range?: number;
  /** What makes it. One source is heard once at a time. */
  source?: string;
  /** A game's own recording, in place of the sound that is made here. */
  buffer?: AudioBuffer;
}

/** In metres a second: a blow, a fall and a dive that are as loud as they get. */
const HARD_BLOW = 9;
const HARD_FALL = 12;
const HARD_DIVE = 10;
/** Kilograms that ring at a material's own pitch. */
const USUAL_MASS = 12;

const PHYSGUN_SOUNDS = { grab: 0.3, release: 0.2, freeze: 0.35, unfreeze: 0.25 };

const noisyByWorld = new WeakMap<World, Set<string>>();

/** The ids of the entities that make the built-in noises as they move. */
export function noisyMovers(world: World): ReadonlySet<string> {
  if (!noisyByWorld.has(world)) {
    const noisy = world.entities.filter(
      (entity) => isSolidEntity(entity) && entity.type !== 'fixture' && !entity.quiet,
    );
    noisyByWorld.set(world, new Set(noisy.map(({ id }) => id)));
  }
  return noisyByWorld.get(world)!;
}

const surfaceOf = (material: string) => findSurfaceKind(material) ?? 'stone';

function playerAt(sim: Simulation, listener: number, player: number): Vec3 | undefined {
  return player === listener ? undefined : sim.state.players.find(({ id }) => id === player)?.position;
}

function atProp(sim: Simulation, id: string, cue: Cue): Cue[] {
  const position = sim.prop(id)?.position;
  return position ? [{ ...cue, position }] : [];
}

/** What an event sounds like to the player `listener`. */
export function cuesOf(event: SimulationEvent, sim: Simulation, listener: number): Cue[] {
  return [...sandboxCues(event, sim, listener), ...combatCues(event, sim, listener)];
}

function sandboxCues(event: SimulationEvent, sim: Simulation, listener: number): Cue[] {
  const isOwn = 'player' in event && event.player === listener;
  const position = 'position' in event && !isOwn ? event.position : undefined;
  switch (event.type) {
    case 'impact': {
      const bulk = event.mass / USUAL_MASS;
      const force = clamp(event.speed / HARD_BLOW, 0, 1);
      const gain = force * Math.min(0.75 * bulk ** 0.2, 1) * Math.min(event.mass / 0.02, 1);
      // Heavy things ring lower, and a harder blow is a little brighter.
      const rate = clamp(bulk ** -0.13, 0.6, 1.6) * (0.92 + 0.12 * force);
      return [{ sound: `impact/${surfaceOf(event.material)}`, gain, rate, position, source: event.prop }];
    }
    case 'break':
      return [{ sound: `break/${surfaceOf(event.material)}`, gain: 0.9, position }];
    case 'block': {
      if (event.material === 'water') return [{ sound: 'splash', gain: 0.25, rate: 1.3, position }];
      const surface = surfaceOf(event.material);
      return event.action === 'break'
        ? [{ sound: `break/${surface}`, gain: 0.3, rate: 1.15, position }]
        : [{ sound: `impact/${surface}`, gain: 0.4, rate: 0.85, position }];
    }
    case 'slime': {
      const rate = clamp(0.9 / Math.sqrt(event.radius), 0.5, 1.8);
      const isHurt = event.action === 'wound' || event.action === 'split' || event.action === 'die';
      return [
        { sound: isHurt ? 'break/flesh' : 'footstep/flesh', gain: isHurt ? 0.5 : 0.25, rate, position: event.position },
      ];
    }
    case 'clay':
      return [
        { sound: 'footstep/dirt', gain: 0.25, rate: event.action === 'add' ? 0.7 : 0.95, position, source: 'clay' },
      ];
    case 'edit':
      return isOwn && event.cells > 1 ? [{ sound: 'clunk', gain: 0.3 }] : [];
    case 'splash': {
      const force = clamp(event.speed / HARD_DIVE, 0.15, 1);
      return [{ sound: 'splash', gain: 0.8 * force, rate: 1.25 - 0.4 * force, position }];
    }
    case 'footstep':
      return [{ sound: `footstep/${surfaceOf(event.material)}`, gain: clamp(event.speed * 0.04, 0.04, 0.3), position }];
    case 'jump':
      return [
        { sound: `footstep/${surfaceOf(event.material)}`, gain: 0.18, rate: 1.1, position },
        { sound: 'jump', gain: 0.1, position },
      ];
    case 'land': {
      const force = clamp(event.speed / HARD_FALL, 0, 1);
      return [
        { sound: `footstep/${surfaceOf(event.material)}`, gain: 0.2 + 0.3 * force, rate: 0.88, position },
        { sound: 'land', gain: 0.6 * force, position },
      ];
    }
    case 'grab':
    case 'release':
    case 'freeze':
    case 'unfreeze':
      return [{ sound: event.type, gain: PHYSGUN_SOUNDS[event.type], position: playerAt(sim, listener, event.player) }];
    case 'tool':
      return event.worked ? [{ sound: 'zap', gain: 0.28, position }] : isOwn ? [{ sound: 'refusal', gain: 0.22 }] : [];
    case 'pickup':
      return [{ sound: 'pickup', gain: 0.35, position }];
    case 'damage':
      return [
        {
          sound: 'damage',
          gain: clamp(0.25 + event.amount / 100, 0.25, 0.65),
          position: playerAt(sim, listener, event.player),
        },
      ];
    case 'death':
      return [{ sound: 'death', gain: 0.35, position: playerAt(sim, listener, event.player) }];
    case 'spawn':
      return sim.prop(event.prop)?.role === 'mover' ? [] : atProp(sim, event.prop, { sound: 'spawn', gain: 0.45 });
    case 'output':
      if (!noisyMovers(sim.world).has(event.entity)) return [];
      if (event.output === 'pressed') return atProp(sim, event.entity, { sound: 'click', gain: 0.4 });
      if (event.output === 'opened') return atProp(sim, event.entity, { sound: 'clunk', gain: 0.3, rate: 1.2 });
      return event.output === 'closed' ? atProp(sim, event.entity, { sound: 'clunk', gain: 0.55 }) : [];
    default:
      return [];
  }
}

/** What goes on sounding for as long as the state stays as it is. `movers` are the props that entities move. */
export function loopsOf(sim: Simulation, listener: number, movers: readonly string[]): Cue<LoopName>[] {
  const { players, thrusters, constraints } = sim.state;
  const loops: Cue<LoopName>[] = [];
  for (const { id, grip, waterLevel } of players) {
    if (id === listener && waterLevel === 3) loops.push({ sound: 'depths', source: '', gain: 0.25 });
    const held = grip && sim.prop(grip.prop);
    if (!held) continue;
    const strain = Math.min(length(held.velocity) / 20, 1);
    loops.push({
      sound: 'hum',
      source: `${id}`,
      gain: 0.1 + 0.1 * strain,
      rate: 1 + 0.6 * strain,
      position: playerAt(sim, listener, id),
    });
  }
  for (const { id, prop, firing } of thrusters) {
    const carrier = firing && sim.prop(prop);
    if (carrier) loops.push({ sound: 'thruster', source: id, gain: 0.4, position: carrier.position });
  }
  for (const { id, a, motor } of constraints) {
    const wheel = motor?.throttle && sim.prop(a);
    if (!wheel) continue;
    const rate = 0.6 + Math.min(length(wheel.spin) / 20, 1.6);
    loops.push({ sound: 'motor', source: id, gain: 0.09 * Math.abs(motor.throttle), rate, position: wheel.position });
  }
  for (const id of movers) {
    const mover = sim.prop(id);
    const pace = mover ? Math.min(length(mover.velocity) / 2 + length(mover.spin) / 2, 1) : 0;
    if (pace > 0.01)
      loops.push({
        sound: 'slide',
        source: id,
        gain: 0.04 + 0.1 * pace,
        rate: 0.8 + 0.4 * pace,
        position: mover?.position,
      });
  }
  return loops;
}
