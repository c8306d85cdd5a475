import type { Level } from '../../generate/level.ts';
import { type Paint, stretchPaint } from '../../generate/paint.ts';
import type { LevelRules } from '../../generate/rules/read-rules.ts';

export interface TilePin {
  at: readonly [number, number];
  tile: string;
}

/** All that a designer has decided. It is never changed in place, so that an earlier one is an undo step. */
export interface Design {
  /** The rules, as YAML. */
  text: string;
  seed: string;
  /** By layer. Each replaces the rules' own. */
  paint: Readonly<Record<string, Paint>>;
  pins: readonly TilePin[];
  /** What the rules may name, by file name. */
  files: Readonly<Record<string, Blob>>;
}

/** What the page needs of rules that the worker has read. */
export interface RulesFacts extends Pick<LevelRules, 'name' | 'types' | 'layers' | 'paint' | 'art'> {
  generator: LevelRules['definition']['generator'];
  view: Level['view'];
  cell: number;
  moves: Level['moves'];
  /** Of rules that refuse a pin outside it. */
  size?: readonly number[];
}

/** A level without what its rules say. */
export type Snapshot = Omit<Level, 'name' | 'view' | 'cell' | 'moves' | 'types' | 'art'>;

/** A design, with the level that it gave if it has given one. */
export interface Work {
  design: Design;
  snapshot?: Snapshot;
}

/** Cells around a change that are decided again too, so that the new can join the old. */
const SEAM = 1;
/** A pin is seldom what its neighbours expected. */
const PIN_SEAM = 2;
const NO_TILE = 0xffff;

export function blankDesign(text: string, files: Design['files'] = {}): Design {
  return { text, seed: '1', paint: {}, pins: [], files };
}

export function snapshotOf({ seed, width, height, cells, floors, walkable, markers, route, rejected, memory }: Level) {
  return { seed, width, height, cells, floors, walkable, markers, route, rejected, memory } satisfies Snapshot;
}

export function levelOf({ name, view, cell, moves, types, art }: RulesFacts, snapshot: Snapshot): Level {
  return { name, view, cell, moves, types, art, ...snapshot };
}

export function hasSameRules(a: Design, b: Design): boolean {
  return a.text === b.text && a.files === b.files;
}

/** Paint and pins that the rules have no place for are only set aside: the next keystroke may bring it back. */
export function usable(design: Design, { layers, types, size = [Infinity, Infinity] }: RulesFacts): Design {
  const names = new Set(types.map(({ name }) => name));
  return {
    ...design,
    paint: Object.fromEntries(Object.entries(design.paint).filter(([layer]) => layers.includes(layer))),
    pins: design.pins.filter(({ at: [x, y], tile }) => names.has(tile) && x < size[0] && y < size[1]),
  };
}

/** 1 for each cell of a level of that size that is at or beside a change of paint or pins. */
export function changedCells(before: Design, after: Design, facts: RulesFacts, width: number, height: number) {
  const redo = new Uint8Array(width * height);
  const mark = (x: number, y: number, reach: number) => {
    for (let row = Math.max(y - reach, 0); row <= Math.min(y + reach, height - 1); row++)
      redo.fill(1, row * width + Math.max(x - reach, 0), row * width + Math.min(x + reach + 1, width));
  };
  for (const layer of facts.layers) {
    const paints = [before, after].map(({ paint }): Paint | undefined => paint[layer] ?? facts.paint[layer]);
    if (paints[0] === paints[1]) continue;
    const [was, is] = paints.map((paint) => paint && stretchPaint(paint, width, height));
    for (let cell = 0; cell < redo.length; cell++)
      if ((was?.[cell] ?? 0) !== (is?.[cell] ?? 0)) mark(cell % width, Math.floor(cell / width), SEAM);
  }
  const keyOf = ({ at, tile }: TilePin) => `${at} ${tile}`;
  for (const [some, others] of [
    [before.pins, after.pins],
    [after.pins, before.pins],
  ]) {
    const known = new Set(others.map(keyOf));
    for (const pin of some) if (!known.has(keyOf(pin))) mark(...pin.at, PIN_SEAM);
  }
  return redo;
}

/**
 * The cells of a level to keep, with no tile named wherever a repainted layer has paint. Walls there stay, since they are
 * kept by the level's `memory`, but markers are dealt again: or the first dab would hold all twenty enemies for good.
 */
export function loosenedCells(before: Design, after: Design, { types }: RulesFacts, kept: Snapshot): Uint16Array {
  const cells = kept.cells.slice();
  for (const [layer, paint] of Object.entries(after.paint)) {
    if (paint === before.paint[layer] || !types.some((type) => type.like !== undefined && type.paint[layer])) continue;
    stretchPaint(paint, kept.width, kept.height).forEach((value, cell) => {
      const type = types[kept.cells[cell]];
      if (value > 0 && (type.like === undefined || type.paint[layer])) cells[cell] = NO_TILE;
    });
  }
  return cells;
}
