import type { Level } from '../../../generate/level.ts';
import { SIDES } from '../fittings.ts';
import { formAt, placeOf, type Space } from '../space.ts';
import type { Placement } from './pieces.ts';

/** A cell in the crook of a road's bend is half road, which smooths its steps. Corner n lies between sides n and n + 1. */
export function cutCorner(level: Level, x: number, y: number): { corner: number; tile: number } | undefined {
  if (level.art || level.view !== 'top' || formAt(level, x, y) !== 'floor') return undefined;
  const roads = SIDES.map(({ dx, dy }) => formAt(level, x + dx, y + dy) === 'road');
  const corner = roads.findIndex((isRoad, side) => isRoad && roads[(side + 1) % 4]);
  if (corner < 0 || roads.filter(Boolean).length !== 2) return undefined;
  return { corner, tile: level.cells[(y + SIDES[corner].dy) * level.width + x + SIDES[corner].dx] };
}

/** Kerbs along the sides of a cell that meet a road. */
export function kerbsAt(space: Space, x: number, y: number): Placement[] {
  const { level } = space;
  if (formAt(level, x, y) !== 'floor') return [];
  const [atX, atY, atZ] = placeOf(space, x, y);
  const cut = cutCorner(level, x, y);
  if (cut) return [{ piece: 'longKerb', at: [atX, atY, atZ], yaw: SIDES[cut.corner].yaw + Math.PI / 4 }];
  return SIDES.filter(({ dx, dy }) => formAt(level, x + dx, y + dy) === 'road').map(({ dx, dy, yaw }) => ({
    piece: 'kerb',
    at: [atX + (dx * level.cell) / 2, atY, atZ + (dy * level.cell) / 2],
    yaw,
  }));
}
