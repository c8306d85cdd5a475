import type { Level } from './level.ts';

export type Ground = Pick<Level, 'width' | 'height' | 'view' | 'moves' | 'types' | 'cells' | 'walkable'>;

/** Whether a player can stay in the cell. From the side, that takes a floor or a ladder. */
export function canStand({ width, view, types, cells, walkable }: Ground, cell: number): boolean {
  if (!walkable[cell] || view === 'top') return walkable[cell] === 1;
  const below = types[cells[cell + width]];
  if (types[cells[cell]].form === 'ladder' || below?.form === 'ladder') return true;
  return below !== undefined && !walkable[cell + width] && below.form !== 'pit' && below.form !== 'lava';
}

/** The walkable cells on the four sides of one. */
export function stepsFrom({ width, walkable }: Pick<Ground, 'width' | 'walkable'>, cell: number): number[] {
  const x = cell % width;
  return [x + 1 < width ? cell + 1 : -1, x > 0 ? cell - 1 : -1, cell + width, cell - width].filter(
    (other) => walkable[other] === 1,
  );
}

/** Walking, climbing, dropping straight down, jumping onto a ledge, and jumping a gap with headroom all the way. */
function sideMovesFrom(ground: Ground, cell: number): number[] {
  const { width, walkable, moves, types, cells } = ground;
  const found: number[] = [];
  const land = (from: number) => {
    for (let at = from, drop = 0; walkable[at] && drop <= moves.fall; at += width, drop++)
      if (canStand(ground, at)) return void found.push(at);
  };
  const isOnLadder = types[cells[cell]].form === 'ladder';
  if (isOnLadder && walkable[cell - width]) found.push(cell - width);
  land(cell + width);
  const hasFooting = !isOnLadder || !walkable[cell + width];
  for (const way of [1, -1]) {
    const isOpen = (across: number, up: number) => {
      const x = (cell % width) + across * way;
      return x >= 0 && x < width && walkable[cell + across * way - up * width] === 1;
    };
    if (isOpen(1, 0)) land(cell + way);
    for (let up = 1; hasFooting && up <= moves.jump && isOpen(0, up); up++) {
      if (isOpen(1, up) && !isOpen(1, up - 1) && canStand(ground, cell + way - up * width))
        found.push(cell + way - up * width);
    }
    for (
      let across = 1;
      hasFooting && isOpen(0, 1) && across <= moves.gap + 1 && isOpen(across, 0) && isOpen(across, 1);
      across++
    ) {
      if (!canStand(ground, cell + across * way)) continue;
      if (across > 1) found.push(cell + across * way);
      break;
    }
  }
  return found;
}

/** The cells where one move can end. */
export function movesFrom(ground: Ground, cell: number): number[] {
  return ground.view === 'top' ? stepsFrom(ground, cell) : sideMovesFrom(ground, cell);
}

export interface Flood {
  /** Moves from the start, or −1. */
  distances: Int32Array;
  /** The cells from the start to one that was reached. */
  wayTo(cell: number): number[];
}

/** Breadth first. */
export function flood(cells: number, start: number, next: (cell: number) => number[]): Flood {
  const distances = new Int32Array(cells).fill(-1);
  const before = new Int32Array(cells);
  const queue = [start];
  distances[start] = 0;
  for (const cell of queue) {
    for (const other of next(cell)) {
      if (distances[other] >= 0) continue;
      distances[other] = distances[cell] + 1;
      before[other] = cell;
      queue.push(other);
    }
  }
  return {
    distances,
    wayTo(cell) {
      const way = [cell];
      while (way.at(-1) !== start) way.push(before[way.at(-1)!]);
      return way.reverse();
    },
  };
}

/** A way from the entry to the exit that fetches keys as it needs them and passes the checkpoints. Undefined if none. */
export function findRoute(level: Ground & Pick<Level, 'markers'>): number[] | undefined {
  const { width, cells, markers } = level;
  const cellOf = ({ x, y }: { x: number; y: number }) => y * width + x;
  const ofKind = (wanted: string) => markers.filter(({ kind }) => kind === wanted);
  const [[entry], [exit]] = [ofKind('entry'), ofKind('exit')];
  if (!entry || !exit || !canStand(level, cellOf(entry))) return undefined;
  const locks = new Map(
    ofKind('door').flatMap((door) => (door.lock === undefined ? [] : [[cellOf(door), door.lock] as const])),
  );
  const held = new Set<string | undefined>([undefined]);
  const goals = [...ofKind('checkpoint').sort((a, b) => (a.order ?? 0) - (b.order ?? 0)), exit];
  let route = [cellOf(entry)];
  while (goals.length > 0) {
    const { distances, wayTo } = flood(cells.length, route.at(-1)!, (cell) =>
      movesFrom(level, cell).filter((other) => held.has(locks.get(other))),
    );
    const keys = ofKind('key').filter((key) => !held.has(key.lock) && distances[cellOf(key)] >= 0);
    const target =
      distances[cellOf(goals[0])] >= 0
        ? goals.shift()
        : keys.sort((a, b) => distances[cellOf(a)] - distances[cellOf(b)])[0];
    if (!target) return undefined;
    if (target.kind === 'key') held.add(target.lock);
    route = route.concat(wayTo(cellOf(target)).slice(1));
  }
  return route;
}

/** 1 for each cell where a player can stand, get to from `entry`, and go on from to `exit`. `traps` counts the rest of the second. */
export function findSafeCells(ground: Ground, entry: number, exit: number): { safe: Uint8Array; traps: number } {
  const comesFrom = new Map<number, number[]>();
  const { distances } = flood(ground.cells.length, entry, (cell) => {
    const next = movesFrom(ground, cell);
    for (const other of ground.view === 'side' ? next : [])
      if (!comesFrom.get(other)?.push(cell)) comesFrom.set(other, [cell]);
    return next;
  });
  const back =
    ground.view === 'side'
      ? flood(ground.cells.length, exit, (cell) => comesFrom.get(cell) ?? []).distances
      : distances;
  const safe = Uint8Array.from(distances, (distance, cell) => Number(distance >= 0 && back[cell] >= 0));
  return { safe, traps: distances.filter((distance, cell) => distance >= 0 && !safe[cell]).length };
}
