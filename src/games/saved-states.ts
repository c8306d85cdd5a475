// What each built-in game's state must look like in a save, for its handlers not to fail.
import * as z from 'zod';
import { FIRST_FAULT } from '../core/schema.ts';

const [number, text, flag] = [z.number(), z.string(), z.boolean()];
const time = number.nullable();
const vector = z.object({ x: number, y: number, z: number });
const by = (value: z.ZodType) => z.record(text, value);

/** `perPlayer` is the key of a record that has something for every player. */
function stateCheck(shape: z.ZodRawShape, perPlayer?: string) {
  const schema = z.object(shape);
  return (saved: unknown, players: readonly number[]): boolean => {
    const { data } = schema.safeParse(saved, FIRST_FAULT);
    return data !== undefined && (!perPlayer || players.every((id) => id in (data[perPlayer] as object)));
  };
}

export const isJellyState = stateCheck(
  {
    runs: by(
      z.object({
        coins: number,
        falls: number,
        checkpoint: z.object({ id: text, position: vector }).nullable(),
        started: time,
        finished: time,
      }),
    ),
    coins: z.array(text),
    best: time,
  },
  'runs',
);

export const isRunState = stateCheck({
  runs: by(
    z.object({
      loot: number,
      keys: z.array(text),
      passed: number,
      place: vector.nullable(),
      started: number,
      finished: time,
    }),
  ),
  totals: z.object({ loot: number, exits: number }),
  checkpoints: z.array(text),
  best: time,
});

export const isDelve = stateCheck({
  settings: z.object({ lives: number, skill: z.enum(['easy', 'normal', 'hard']) }),
  outcome: z.object({ isWin: flag, time: number }).nullable(),
  ...{ started: number, lives: number, loot: number, broodAt: number, barsAt: number, best: time },
  safeUntil: by(number),
  lairs: z.array(
    z.object({
      at: vector,
      kind: z.enum(['slime', 'guard', 'king']),
      phase: z.enum(['asleep', 'awake', 'dead']),
      guard: number,
    }),
  ),
  bars: z.array(number),
  drops: z.array(text),
});

export const isRangeState = stateCheck(
  {
    cards: by(
      z.object({
        lane: text,
        points: z.array(z.tuple([number, number])),
        shots: number,
        hits: number,
        damage: number,
        isOpen: flag,
      }),
    ),
  },
  'cards',
);

export const matchCheck = (settings: z.ZodType) =>
  stateCheck(
    {
      ...{ settings, round: number, until: time, teamScores: by(number), wins: by(number) },
      result: z.object({ winner: text, name: text, isFinal: flag }).nullable(),
      tallies: by(z.object({ score: number, kills: number, deaths: number, safeUntil: number })),
      fillers: z.array(number),
      places: z.array(vector),
      items: z.array(z.object({ item: text, at: vector, id: text })),
    },
    'tallies',
  );
