// Where doors, ladders and gates go. Collision, entities and looks all follow this, so they agree.

import type { Triple } from '../../core/vec3.ts';
import type { Level, Marker } from '../../generate/level.ts';
import { type Box, formAt, formOf, placeOf, SLAB, type Space, visitCells } from './space.ts';

/** A cell's four sides. `yaw` turns something whose back is to −Z so that its back is to that side. */
export const SIDES = [
  { dx: 0, dy: -1, yaw: 0 },
  { dx: -1, dy: 0, yaw: Math.PI / 2 },
  { dx: 0, dy: 1, yaw: Math.PI },
  { dx: 1, dy: 0, yaw: -Math.PI / 2 },
] as const;

/** A door's frame takes this share of the cell on each side. */
export const JAMB = 0.125;
export const DECK_THICKNESS = 0.12;
/** A ladder goes on this far above its last cell, so that the feet clear the ledge. */
const OVERRUN = 0.3;
const WIDEST_GATE = 40;

export interface Doorway {
  /** The middle of its sill. */
  at: Triple;
  /** The axis that it spans. */
  across: 0 | 2;
  lock?: string;
}

export function findDoorways(space: Space): Doorway[] {
  const { level } = space;
  const marked = new Map(
    level.markers.filter(({ kind }) => kind === 'door').map((door) => [door.y * level.width + door.x, door]),
  );
  const doorways: Doorway[] = [];
  visitCells(level, (type, x, y, storey) => {
    const marker = storey === 0 ? marked.get(y * level.width + x) : undefined;
    if (!type.walkable || (formOf(type) !== 'door' && !marker)) return;
    const holds = (dx: number, dy: number) =>
      ({ wall: 2, door: 1 })[formAt(level, x + dx, y + dy, storey) as string] ?? 0;
    const spansX = level.view === 'top' && holds(-1, 0) + holds(1, 0) >= holds(0, -1) + holds(0, 1);
    doorways.push({ at: placeOf(space, x, y, storey), across: spansX ? 0 : 2, lock: marker?.lock });
  });
  return doorways;
}

/** From the side: the metres between the back wall and a deck, which a player climbs through. */
export const hatchOf = ({ cell }: Level) => Math.min(1.15, cell * 0.6 + 0.25);

export interface Ladder {
  /** The middle of its foot, on the wall. */
  at: Triple;
  yaw: number;
  height: number;
  /** What a player holds on to. It lies within the wall, unless it stands free. */
  hold: Box;
  standsFree: boolean;
  /** From the side: boards across the shaft, where a floor meets it or it ends. */
  deck?: Box;
}

export function findLadders(space: Space): Ladder[] {
  const { level, depth } = space;
  const half = level.cell / 2;
  const ladders: Ladder[] = [];
  visitCells(level, (type, x, y, storey) => {
    if (formOf(type) !== 'ladder' || (level.view === 'side' && storey > 0)) return;
    const [px, py, pz] = placeOf(space, x, y, storey);
    if (level.view === 'side') {
      const isOpen = (dx: number, dy: number) => !['wall', 'pillar'].includes(formAt(level, x + dx, y + dy));
      const meetsFloor = [-1, 1].some((dx) => !isOpen(dx, 0) && isOpen(dx, -1));
      const hasDeck = isOpen(0, -1) && (meetsFloor || formAt(level, x, y - 1) !== 'ladder');
      const [back, top] = [-depth / 2, py + level.cell];
      ladders.push({
        at: [px, py, back],
        yaw: 0,
        height: level.cell,
        // As wide as the cell, so that a player can climb off sideways.
        hold: { min: [px - half, py, back - 0.1], max: [px + half, top + OVERRUN, back] },
        standsFree: false,
        deck: hasDeck
          ? { min: [px - half, top - DECK_THICKNESS, back + hatchOf(level)], max: [px + half, top, -back] }
          : undefined,
      });
      return;
    }
    const walls = SIDES.filter(({ dx, dy }) => formAt(level, x + dx, y + dy, storey) === 'wall');
    const wall = walls.find(({ dx, dy }) => formAt(level, x + dx, y + dy, storey + 1) === 'floor') ?? walls.at(0);
    const { dx, dy, yaw } = wall ?? SIDES[0];
    const [atX, atZ, height] = [px + dx * half, pz + dy * half, space.height + SLAB];
    const wide = wall ? half : Math.min(half, 0.45);
    const [fromX, toX] = dx === 0 ? [atX - wide, atX + wide] : [atX, atX + dx * 0.1].sort((a, b) => a - b);
    const [fromZ, toZ] = dy === 0 ? [atZ - wide, atZ + wide] : [atZ, atZ + dy * 0.1].sort((a, b) => a - b);
    const hold: Box = { min: [fromX, py, fromZ], max: [toX, py + height + OVERRUN, toZ] };
    ladders.push({ at: [atX, py, atZ], yaw, height, hold, standsFree: !wall });
  });
  return ladders;
}

/** Whether checkpoints and the exit are gates across the way, as on a track. */
export function hasGates({ view, markers }: Level): boolean {
  return view === 'top' && markers.some(({ kind }) => kind === 'checkpoint');
}

/** The shorter of the two runs of walkable cells through a marker, from end to end. */
export function gateCells(
  { width, height, walkable }: Level,
  { x, y }: Marker,
): { cells: [number, number][]; across: 0 | 2 } {
  const isOpen = (atX: number, atY: number) =>
    atX >= 0 && atX < width && atY >= 0 && atY < height && walkable[atY * width + atX];
  const [row, column] = [0, 1].map((dy) => {
    const cells: [number, number][] = [[x, y]];
    const at = (n: number): [number, number] => [x + n * (1 - dy), y + n * dy];
    for (let n = 1; n <= WIDEST_GATE && isOpen(...at(n)); n++) cells.push(at(n));
    for (let n = 1; n <= WIDEST_GATE && isOpen(...at(-n)); n++) cells.unshift(at(-n));
    return cells;
  });
  return row.length <= column.length ? { cells: row, across: 0 } : { cells: column, across: 2 };
}
