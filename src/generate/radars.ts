import type { Marker } from './level.ts';
import { stepsFrom } from './reach.ts';

/** A level that has yet to be searched, with the counts that its generator kept. */
export interface Candidate {
  width: number;
  height: number;
  walkable: Uint8Array;
  walkableCount: number;
  /** Cells. */
  entry: number;
  exit: number;
  markers: readonly Marker[];
  /** Every move is one step along an axis, and the way is the shortest: no jumps, keys or checkpoints. */
  isPlain: boolean;
  length: { min?: number; max?: number };
  /** Sections that must all be reachable, and the doorways between them. */
  rooms?: { count: number; links: number };
  /** A flat track that never crosses itself: its quarter turns to the left less those to the right, and where it ends. */
  track?: { turns: number; dx: number; dy: number };
}

/** A quick test that runs before the full search. It may reject only what is certainly bad. */
export interface Radar {
  name: string;
  /** The cheapest run first. The built-in ones have 0 to 2. */
  cost: number;
  rejects(candidate: Candidate): boolean;
}

function manhattan({ width, entry, exit }: Candidate): number {
  return Math.abs((entry % width) - (exit % width)) + Math.abs(Math.floor(entry / width) - Math.floor(exit / width));
}

export const BUILT_IN_RADARS: readonly Radar[] = [
  // A distance is a lower bound on the way, so it says nothing against a minimum.
  { name: 'distance', cost: 0, rejects: (level) => level.isPlain && manhattan(level) > (level.length.max ?? Infinity) },
  {
    name: 'floorCount',
    cost: 0,
    rejects: ({ isPlain, walkableCount, length }) => isPlain && walkableCount - 1 < (length.min ?? 0),
  },
  {
    name: 'parity',
    cost: 0,
    rejects: (level) =>
      level.isPlain &&
      level.length.min !== undefined &&
      level.length.min === level.length.max &&
      (level.length.min - manhattan(level)) % 2 !== 0,
  },
  { name: 'doors', cost: 0, rejects: ({ rooms }) => rooms !== undefined && rooms.links < rooms.count - 1 },
  { name: 'trackTurns', cost: 0, rejects: ({ track }) => track !== undefined && Math.abs(track.turns) !== 4 },
  { name: 'trackClosure', cost: 1, rejects: ({ track }) => track !== undefined && (track.dx !== 0 || track.dy !== 0) },
  {
    name: 'sealedEnd',
    cost: 2,
    rejects: (level) =>
      level.entry !== level.exit && [level.entry, level.exit].some((cell) => stepsFrom(level, cell).length === 0),
  },
];

/** The first of the radars, cheapest first, that rejects the candidate. */
export function firstRejection(radars: readonly Radar[], candidate: Candidate): Radar | undefined {
  return radars.toSorted((a, b) => a.cost - b.cost).find((radar) => radar.rejects(candidate));
}
