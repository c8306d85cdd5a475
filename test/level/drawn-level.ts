import { onTestFinished } from 'vitest';
import { createSimulation, openWorld } from '../../src/engine/index.ts';
import { findRoute } from '../../src/generate/reach.ts';
import { toTileType } from '../../src/generate/rules/rules-schema.ts';
import { drive } from '../support/play.ts';

const FORMS = { '.': 'floor', '#': 'wall', H: 'ladder', '~': 'water', '!': 'lava', O: 'pit', P: 'pillar', D: 'door' };
const MARKERS = {
  S: { kind: 'entry' },
  X: { kind: 'exit' },
  $: { kind: 'loot' },
  e: { kind: 'enemy' },
  k: { kind: 'key', lock: 'iron' },
  D: { kind: 'door', lock: 'iron' },
  '?': { kind: 'story', text: 'Mind the step.' },
  1: { kind: 'checkpoint', order: 0 },
  2: { kind: 'checkpoint', order: 1 },
};

/** A level from rows with spaces between them. `above` holds more floors, and `tiles` more keys by form. */
export function drawnLevel(drawing, { above = [], tiles = {}, ...rest } = {}) {
  const rows = drawing.trim().split(/\s+/);
  const types = Object.values(FORMS).map((form) => toTileType(form, { form, ...tiles[form] }));
  const cellsOf = (text) =>
    Uint16Array.from(text.replace(/\s/g, ''), (char) => Math.max(0, Object.keys(FORMS).indexOf(char)));
  const cells = cellsOf(drawing);
  const level = {
    name: 'drawn',
    seed: 0,
    width: rows[0].length,
    height: rows.length,
    view: 'top',
    cell: 2,
    moves: { jump: 1, gap: 1, fall: 8 },
    types,
    cells,
    floors: above.map(cellsOf),
    walkable: Uint8Array.from(cells, (type) => Number(types[type].walkable)),
    markers: rows.flatMap((row, y) => [...row].flatMap((char, x) => (MARKERS[char] ? { ...MARKERS[char], x, y } : []))),
    rejected: {},
    ...rest,
  };
  return { ...level, route: findRoute(level) ?? [] };
}

export const openLevel = (level, options = {}) =>
  openWorld({ version: 1, layers: [{ kind: 'level', level }] }, options);

export async function enter(world) {
  const sim = await createSimulation(await world);
  onTestFinished(() => sim.dispose());
  return drive(sim);
}
