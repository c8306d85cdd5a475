import { hashCell } from '../../../core/hash.ts';
import { DEGREE, HALF_PI, TWO_PI } from '../../../core/math.ts';
import type { Triple } from '../../../core/vec3.ts';
import { findDoorways, findLadders, gateCells, hasGates, SIDES } from '../fittings.ts';
import { formAt, formOf, placeOf, SLAB, type Space, showsArt, visitCells } from '../space.ts';
import type { PieceName, Placement } from './pieces.ts';
import { kerbsAt } from './roads.ts';
import { findSurface } from './surfaces.ts';

type Put = (piece: Placement['piece'], at: Triple, yaw?: number, scale?: number) => void;

/** Cells from one pilaster, beam or pit prop to the next. */
const BAY = 3;
/** Below this many metres across a cell, there is no room for clutter. */
const ROOMY = 1.5;
const MARKS: Record<string, PieceName | undefined> = {
  entry: 'wayIn',
  exit: 'wayOut',
  enemy: 'bones',
  boss: 'bones',
  story: 'scroll',
};

function dressRoom(
  space: Space,
  x: number,
  y: number,
  storey: number,
  isFree: (at: Triple) => boolean,
  put: Put,
): void {
  const { level } = space;
  const [atX, atY, atZ] = placeOf(space, x, y, storey);
  const half = level.cell / 2;
  const isWall = (dx: number, dy: number) => formAt(level, x + dx, y + dy, storey) === 'wall';
  if (y % BAY === 0) put('beam', [atX, atY, atZ]);
  if (formAt(level, x, y, storey) === 'water') return;
  for (const [side, { dx, dy, yaw }] of SIDES.entries()) {
    const at: Triple = [atX + dx * half, atY, atZ + dy * half];
    if (!isWall(dx, dy) || !isFree(at)) continue;
    const luck = hashCell(x, y, storey, 10 + side);
    const isWide = !isWall(-dx, -dy);
    if ((dx === 0 ? x : y) % BAY === 0) put('pilaster', at, yaw);
    else if (luck < 0.13 && isWide && space.height > 3) put('banner', at, yaw);
    else if (luck < 0.2 && isWide) put('urns', at, yaw);
    else if (luck > 0.85) put('rubble', [at[0] - dx * 0.2, atY, at[2] - dy * 0.2], yaw, 0.6 + (1 - luck) * 4);
  }
}

function dressCave(space: Space, x: number, y: number, isFree: (at: Triple) => boolean, put: Put): void {
  const { level, depth } = space;
  const { cell } = level;
  const [atX, atY] = placeOf(space, x, y);
  const isRock = (dx: number, dy: number) => formAt(level, x + dx, y + dy) === 'wall';
  const luck = (channel: number) => hashCell(x, y, 0, 20 + channel);
  for (const [n, { dy, yaw }] of [SIDES[0], SIDES[2]].entries()) {
    if (isRock(0, 1) && luck(n) < 0.55)
      put('boulders', [atX, atY, (dy * depth) / 2], yaw + (luck(n + 2) < 0.5 ? Math.PI : 0), 0.6 + luck(n + 4) * 0.7);
    if (isRock(0, -1) && luck(n + 6) < 0.6)
      put('stalactites', [atX, atY + cell, dy * (depth / 2 - 0.3)], luck(n + 8) * TWO_PI, isRock(0, 1) ? 0.5 : 1.1);
    if (!isRock(0, 1) && luck(n + 10) < 0.3)
      put('boulders', [atX, atY + luck(n + 12) * cell, dy * (depth / 2 + 0.1)], yaw, 0.7 + luck(n + 14) * 0.5);
  }
  if (!isRock(0, 1)) return;
  if ([-1, 1].some((dx) => isRock(dx, 1) && !isRock(dx, 0)) && hashCell(x >> 3, y, 0, 40) < 0.6)
    put('rails', [atX, atY, 0]);
  const headroom = [1, 2, 3, 4, 5, 6].find((up) => formAt(level, x, y - up) !== 'floor');
  if (
    x % BAY !== 0 ||
    !headroom ||
    !isRock(0, -headroom) ||
    ![-1, 1].every((side) => isFree([atX, atY, (side * depth) / 2]))
  )
    return;
  put('lintel', [atX, atY + headroom * cell, 0]);
  for (let up = 0; up < headroom; up++)
    for (const { dy, yaw } of [SIDES[0], SIDES[2]]) put('post', [atX, atY + up * cell, (dy * depth) / 2], yaw);
}

function plantTree(space: Space, x: number, y: number, put: Put): void {
  const [atX, , atZ] = placeOf(space, x, y);
  const luck = (channel: number) => hashCell(x, y, 0, 50 + channel);
  const room = SIDES.filter(({ dx, dy }) => formAt(space.level, x + dx, y + dy) === 'wall').length;
  if (luck(0) < [0, 0, 0.04, 0.1, 0.22][room] * Math.min(1, space.level.cell / 2))
    put(
      luck(1) < 0.5 ? 'tree' : 'fir',
      [atX + luck(2) - 0.5, 0.5, atZ + luck(3) - 0.5],
      luck(4) * TWO_PI,
      0.85 + luck(5) * 0.6,
    );
}

function markMarkers(space: Space, put: Put): void {
  const { level } = space;
  const gates = hasGates(level);
  for (const marker of level.markers) {
    const { kind, x, y } = marker;
    if (gates && (kind === 'exit' || kind === 'checkpoint')) {
      const { cells, across } = gateCells(level, marker);
      const places = cells.map((cell) => placeOf(space, ...cell));
      for (const at of places) put(kind === 'exit' ? 'finish' : 'checkpoint', at, across === 0 ? 0 : HALF_PI);
      for (const side of [-1, 1]) {
        const [atX, atY, atZ] = places.at(side < 0 ? 0 : -1)!;
        const out = side * (level.cell / 2 + 0.1);
        put('gatePost', across === 0 ? [atX + out, atY, atZ] : [atX, atY, atZ + out]);
      }
    } else if (Object.hasOwn(MARKS, kind) && !(gates && kind === 'entry') && formAt(level, x, y) !== 'water') {
      put(MARKS[kind]!, placeOf(space, x, y), hashCell(x, y, 0, 60) * TWO_PI, kind === 'boss' ? 2 : 1);
    }
  }
}

/** Where each piece stands. None is in a player's way, and only what `createCollision` also adds is solid. */
export function furnish(space: Space, lamps: readonly Placement[]): Placement[] {
  const { level, isRoofed, depth } = space;
  const placements = [...lamps];
  const put: Put = (piece, at, yaw = 0, scale = 1) => placements.push({ piece, at, yaw, scale });
  const spotOf = ([x, y, z]: Triple) => `${x.toFixed(1)} ${z.toFixed(1)} ${Math.floor(y / (space.height + SLAB) / 4)}`;
  const taken = new Set(lamps.map(({ at }) => spotOf(at)));
  const isFree = (at: Triple) => !taken.has(spotOf(at));
  const isSide = level.view === 'side';
  // A designer's own art or pieces are left to speak for themselves.
  const isPlain = !showsArt(level) && !level.types.some(({ form, model }) => form === 'wall' && model !== undefined);
  const places = new Map(level.types.map((type, tile) => [type, tile]));

  visitCells(level, (type, x, y, storey) => {
    if (isSide && storey > 0) return;
    const form = formOf(type);
    const at = placeOf(space, x, y, storey);
    if (type.model !== undefined) put(places.get(type)!, at, (type.turn ?? 0) * DEGREE);
    else if (form === 'pillar' && !isSide) put('pillar', at);
    else if (form === 'pit' && isSide) for (const side of [-1, 1]) put('spikes', [at[0], at[1], (side * depth) / 4]);
    else if (form === 'pit' && storey === 0) put('spikes', [at[0], space.edges[1][1], at[2]]);
    if (!isPlain || level.cell < ROOMY) return;
    if (isSide) {
      if (isRoofed && form === 'floor') dressCave(space, x, y, isFree, put);
    } else if (isRoofed) {
      if (form === 'floor' || form === 'water' || form === 'pillar') dressRoom(space, x, y, storey, isFree, put);
    } else if (storey === 0) {
      if (form === 'wall' && findSurface(type.material) === 'leaves') plantTree(space, x, y, put);
      placements.push(...kerbsAt(space, x, y));
    }
  });
  for (const { at, across } of isSide ? [] : findDoorways(space)) put('frame', at, across === 0 ? 0 : HALF_PI);
  for (const { at, yaw, deck } of findLadders(space)) {
    put('ladder', at, yaw);
    if (deck) put('deck', [at[0], deck.max[1], at[2]]);
  }
  markMarkers(space, put);
  return placements;
}
