import type { Rgb } from '../../../core/color.ts';
import { hashCell } from '../../../core/hash.ts';
import type { Triple } from '../../../core/vec3.ts';
import { canStand } from '../../../generate/reach.ts';
import { SIDES } from '../fittings.ts';
import { formAt, formOf, placeOf, type Space, visitCells } from '../space.ts';
import { Lighting } from './lighting.ts';
import type { Placement } from './pieces.ts';

const FIRE: Rgb = [3.1, 1.75, 0.72];
const CANDLES: Rgb = [2.2, 1.5, 0.8];
const CRYSTAL: Rgb = [0.35, 1.3, 1.9];
const WAY_OUT: Rgb = [0.7, 2.2, 3.4];
const LAVA: Rgb = [2.6, 0.8, 0.18];
/** As shares of a light's reach: how near another keeps a torch away, and how near one must be to count as lit. */
const [SPACING, COVER] = [0.66, 0.62];

/** Torches along the walls, then something that shines wherever they leave it dark. */
export function placeLamps(space: Space): { lighting: Lighting; lamps: Placement[] } {
  const { level, height, depth } = space;
  const { cell, view } = level;
  const lighting = new Lighting(space);
  const lamps: Placement[] = [];
  const spots: { x: number; y: number; storey: number; order: number; isPlain: boolean }[] = [];
  const above = ([x, y, z]: Triple, by: number): Triple => [x, y + by, z];

  for (const { kind, x, y } of level.markers)
    if (kind === 'exit') lighting.add({ at: above(placeOf(space, x, y), Math.min(1.5, height / 2)), color: WAY_OUT });
  visitCells(level, (type, x, y, storey) => {
    const form = formOf(type);
    const at = above(placeOf(space, x, y, storey), Math.min(1, height / 2));
    if (form === 'lava' && !lighting.isLit(at, 0.35)) lighting.add({ at, color: LAVA });
    const isPlain = form !== 'door' && form !== 'ladder';
    if (type.walkable) spots.push({ x, y, storey, order: hashCell(x, y, storey, 1), isPlain });
  });
  spots.sort((a, b) => a.order - b.order);

  for (const { x, y, storey, order, isPlain } of spots) {
    const feet = placeOf(space, x, y, storey);
    if (!isPlain || (view === 'side' && !canStand(level, y * level.width + x))) continue;
    const side =
      view === 'side'
        ? SIDES[hashCell(x, y, 0, 2) < 0.6 ? 0 : 2]
        : SIDES.find(({ dx, dy }) => formAt(level, x + dx, y + dy, storey) === 'wall');
    const isTall = view === 'side' && formAt(level, x, y - 1) !== 'wall';
    const lift = Math.min(2.3, (isTall ? 2 * height : height) * 0.7);
    if (!side || lighting.isLit(above(feet, lift), SPACING)) continue;
    const toWall = view === 'side' ? depth / 2 : cell / 2;
    const out = (metres: number): Triple => [feet[0] + side.dx * metres, feet[1] + lift, feet[2] + side.dy * metres];
    const warmth = 0.9 + ((order * 997) % 1) * 0.2;
    lighting.add({
      at: above(out(Math.max(toWall - 0.55, 0)), lift * 0.1),
      color: [FIRE[0], FIRE[1] * warmth, FIRE[2] * warmth * warmth],
    });
    lamps.push({ piece: 'torch', at: out(toWall), yaw: side.yaw });
  }
  for (const { x, y, storey, order, isPlain } of spots) {
    const feet = placeOf(space, x, y, storey);
    if ((view === 'top' && !isPlain) || lighting.isLit(above(feet, Math.min(1.5, height / 2)), COVER)) continue;
    if (view === 'top') {
      lighting.add({ at: above(feet, Math.max(height - 1.1, 2.1)), color: CANDLES });
      lamps.push({ piece: 'chandelier', at: above(feet, height), yaw: order * 600 });
    } else {
      const [atX, atY] = above(feet, cell / 2);
      lighting.add({ at: [atX, atY, depth / 2 - 0.8], color: CRYSTAL });
      lamps.push({ piece: 'crystals', at: [atX, atY, depth / 2], yaw: Math.PI });
    }
  }
  return { lighting, lamps };
}
