import { paletteColor } from '../../assets/palette.ts';
import { atan2 } from '../../core/math.ts';
import { fromTriple, type Triple } from '../../core/vec3.ts';
import type { Marker } from '../../generate/level.ts';
import { canStand } from '../../generate/reach.ts';
import type { EntityFile } from '../../world/entity-definition.ts';
import type { Spawn } from '../../world/layer.ts';
import { type Doorway, findDoorways, gateCells, hasGates, JAMB } from './fittings.ts';
import { Fill, mergeBoxes, placeOf, type Space } from './space.ts';

/** What an entity can say, in characters. A map's text may be longer. */
const LONGEST_TEXT = 1000;
const DOOR_THICKNESS = 0.14;
/** Damage in a second. */
const HURTS: Record<number, number> = { [Fill.Lava]: 120, [Fill.Pit]: 400 };
const METALS: Record<string, string> = { iron: '#c3ccd6', silver: '#eef3f8', gold: '#ffc83d', bronze: '#d98a45' };
const LOCK_COLORS = (['red', 'teal', 'yellow', 'blue', 'orange', 'leaf'] as const).map(paletteColor);

type Point = [number, number, number];

const raised = ([x, y, z]: Triple, by: number): Point => [x, y + by, z];

/** The entry or, in a map that has none to stand in, the nearest place that will do. It faces along the route. */
export function findSpawn(space: Space): Spawn {
  const { level } = space;
  const { width, height, markers, route, view } = level;
  const entry = markers.find(({ kind }) => kind === 'entry');
  const wanted = entry ?? { x: width >> 1, y: height >> 1 };
  let { x, y } = wanted;
  for (
    let cell = 0, least = entry && level.walkable[y * width + x] ? 0 : Infinity;
    least > 0 && cell < width * height;
    cell++
  ) {
    const away = Math.abs((cell % width) - wanted.x) + Math.abs(Math.floor(cell / width) - wanted.y);
    if (away < least && canStand(level, cell)) [x, y, least] = [cell % width, Math.floor(cell / width), away];
  }
  const at = placeOf(space, x, y);
  // The middle of the cell may be a ladder's hatch.
  const position = fromTriple([at[0], at[1] + 0.02, view === 'side' ? space.depth / 8 : at[2]]);
  const ahead = route[Math.min(4, route.length - 1)];
  if (view === 'side') return { position, yaw: (ahead % width < x ? 1 : -1) * (Math.PI / 2) };
  if (ahead === undefined) return { position, yaw: 0 };
  if (hasGates(level)) return { position, yaw: atan2(x - (route[1] % width), y - Math.floor(route[1] / width)) };
  return { position, yaw: atan2(x - (ahead % width), y - Math.floor(ahead / width)) };
}

function doorAt({ level: { view, cell }, doorHeight, depth }: Space, { at, across }: Doorway) {
  const width = view === 'side' ? depth : cell * (1 - 2 * JAMB);
  const middle = raised(at, doorHeight / 2);
  const [x, y, z] = middle;
  const pivot: Point = across === 0 ? [x - width / 2, y, z] : [x, y, z - width / 2];
  const stroke = view === 'side' ? { path: [raised(middle, doorHeight * 0.98)] } : { turn: 90, pivot, twoWay: true };
  const size: Point = [width, doorHeight, DOOR_THICKNESS];
  return { at: middle, size, yaw: across === 0 ? 0 : 90, time: 0.45, touchable: true, ...stroke };
}

/** A box that reaches `cells` from a marker's middle, or all across a gate. */
function volumeAt(space: Space, marker: Marker, cells: number, isGate = false): { min: Point; max: Point } {
  const { level, height, depth } = space;
  const span = isGate ? gateCells(level, marker).cells : [[marker.x, marker.y] as const];
  const [from, to] = [span[0], span.at(-1)!].map(([x, y]) => placeOf(space, x, y));
  const reach = cells * level.cell;
  const deep = level.view === 'side' ? depth / 2 : reach;
  return {
    min: [from[0] - reach, from[1] + 0.1, from[2] - deep],
    max: [to[0] + reach, to[1] + height - 0.1, to[2] + deep],
  };
}

/** Each id is the layer's, a role and a number, such as `crypt-loot-3`. The `level` game goes by those roles. */
export function listEntities(space: Space, layerId: string): EntityFile[] {
  const { level, fills } = space;
  const counts = new Map<string, number>();
  const idFor = (role: string) => `${layerId}-${role}-${counts.set(role, (counts.get(role) ?? -1) + 1).get(role)}`;
  const locks = [...new Set(level.markers.flatMap(({ kind, lock }) => (kind === 'key' ? (lock ?? []) : [])))];
  const lockName = (lock: string) => `${layerId}-lock-${locks.indexOf(lock)}`;
  const colorOf = (lock = '') =>
    Object.hasOwn(METALS, lock) ? METALS[lock] : LOCK_COLORS.at(locks.indexOf(lock) % LOCK_COLORS.length);
  const say = (value: string) => ({ to: '!activator', input: 'say', value: value.slice(0, LONGEST_TEXT) });
  const entities: EntityFile[] = [];

  for (const doorway of findDoorways(space)) {
    const { lock } = doorway;
    const door = { type: 'door', id: idFor('door'), ...doorAt(space, doorway) } as const;
    if (lock === undefined || !locks.includes(lock)) entities.push({ ...door, model: 'level door' });
    else {
      const on = { refused: [say(`Locked. It takes the ${lock} key.`)] };
      entities.push({ ...door, model: 'level gate', name: lockName(lock), locked: true, color: colorOf(lock), on });
    }
  }
  const gates = hasGates(level);
  for (const marker of level.markers.toSorted((a, b) => (a.order ?? 0) - (b.order ?? 0))) {
    const { kind, text, lock } = marker;
    const feet = placeOf(space, marker.x, marker.y);
    const at = raised(feet, Math.min(0.9, space.height / 2));
    if (kind === 'loot') {
      entities.push({ type: 'pickup', id: idFor(kind), at, item: 'loot', model: 'level gem' });
    } else if (kind === 'key') {
      const taken =
        lock === undefined ? [] : [{ to: lockName(lock), input: 'unlock' }, say(`You have the ${lock} key.`)];
      entities.push({
        type: 'pickup',
        id: idFor(kind),
        at,
        item: `${lock ?? 'a'} key`,
        model: 'level key',
        color: colorOf(lock),
        on: { taken },
      });
    } else if (kind === 'story' && text) {
      entities.push({
        type: 'trigger',
        id: idFor(kind),
        ...volumeAt(space, marker, 1),
        once: true,
        on: { enter: [say(text)] },
      });
    } else if (kind === 'exit' || kind === 'checkpoint') {
      entities.push({ type: 'trigger', id: idFor(kind), ...volumeAt(space, marker, gates ? 0.5 : 0.25, gates) });
    } else if (kind !== 'door') {
      entities.push({ type: 'marker', id: idFor('marker'), name: kind, at: [...feet] });
    }
  }
  for (const { min, max, key } of mergeBoxes(space, (box) => (fills[box] in HURTS ? fills[box] : 0))) {
    // Less than the whole, so that a player at the brink is safe.
    const top: Point = [max[0], max[1] - (max[1] - min[1]) * (key === Fill.Pit ? 0.7 : 0.3), max[2]];
    entities.push({ type: 'trigger', id: idFor('hazard'), min: [...min], max: top, hurt: HURTS[key] });
  }
  return entities;
}
