import * as z from 'zod';
import { createRandom, type Random } from '../../core/random.ts';
import { type Vec3, vec3 } from '../../core/vec3.ts';
import type { Waypoint } from '../../nav/path-search.ts';
import type { Spawn } from '../../world/layer.ts';

export const MOST_BOTS = 128;
/** Places that one search may look at, and that one route keeps. */
export const LONGEST_SEARCH = 12_000;
export const LONGEST_ROUTE = 400;
export const MOST_AVOIDED = 8;

const ERRANDS = ['none', 'hunt', 'fetch', 'roam', 'return'] as const;

/** A search in progress. Its open list is not kept: running the same query for `done` places makes it again. */
export interface SearchState {
  from: Vec3;
  near: number;
  done: number;
  /** Places that it may still look at. An edit sends `done` back to 0, but not this. */
  left: number;
  /** Around what it has looked at. */
  min: Vec3;
  max: Vec3;
}

/** One bot's mind. Times are ticks. */
export interface BotState {
  player: number;
  /** From 0 to 1. */
  skill: number;
  /** What it has after each respawn. */
  health: number;
  /** Where it spawns, if not where other players do. */
  start: Spawn | null;
  /** The place that it keeps to while it knows of no enemy. */
  post: Spawn | null;
  guards: boolean;
  /** Where the rules have sent it. */
  order: Vec3 | null;
  /** It goes at the end of the tick. */
  isLeaving: boolean;
  random: Random;

  /** The `Foe` that it fights, or 0; whether that is in view; and when it will have reacted. */
  enemy: number;
  sees: boolean;
  readyAt: number;
  /** How far up the enemy it has a clear line, as a share of their eye's height. */
  exposed: number;
  /** Where and when it last saw or heard an enemy. */
  clue: Vec3 | null;
  clueAt: number;
  /** Radians by which its aim is off. */
  errorYaw: number;
  errorPitch: number;

  errand: (typeof ERRANDS)[number];
  goal: Vec3;
  planAt: number;
  /** The last pickup that it set out for, which it does not try twice running. */
  fetched: string;
  search: SearchState | null;
  /** It has passed the first place, and is making for the second. */
  route: Waypoint[];
  /** The nearest that it has come to that place, and for how long it has come no nearer. */
  nearest: number;
  stalled: number;
  /** Ticks of backing up for a leap: 0 before, and −1 after. */
  runUp: number;
  /** Where routes have failed. */
  avoid: Vec3[];
  /** A level direction that overrides the route for a moment. */
  dodge: Vec3;
  dodgeUntil: number;
  /** Where it has been since `anchoredAt`. */
  anchor: Vec3;
  anchoredAt: number;
}

/** What a death wipes. */
export function freshMind(tick: number) {
  return {
    enemy: 0,
    sees: false,
    readyAt: 0,
    exposed: 0,
    clue: null,
    clueAt: tick,
    errorYaw: 0,
    errorPitch: 0,
    errand: 'none',
    goal: vec3(),
    planAt: 0,
    fetched: '',
    search: null,
    route: [],
    nearest: 0,
    stalled: 0,
    runUp: 0,
    avoid: [],
    dodge: vec3(),
    dodgeUntil: 0,
    anchor: vec3(),
    anchoredAt: tick,
  } satisfies Partial<BotState>;
}

export function createBotState(
  given: Pick<BotState, 'player' | 'skill' | 'health' | 'start' | 'guards'>,
  seed: number,
): BotState {
  const { player, skill, health, start, guards } = given;
  // Named and not spread, so that V8 gives every bot one hidden class.
  const random = createRandom(seed);
  return { player, skill, health, start, guards, post: null, order: null, isLeaving: false, random, ...freshMind(0) };
}

const count = z.int().min(0);
const number = z.number().min(-1e12).max(1e12);
const vector = z.strictObject({ x: number, y: number, z: number });
const spawn = z.strictObject({ position: vector, yaw: number }).nullable();
const places = count.max(LONGEST_SEARCH);

export const botsSchema: z.ZodType<BotState[]> = z
  .array(
    z.strictObject({
      player: count,
      skill: z.number().min(0).max(1),
      health: number.positive(),
      start: spawn,
      post: spawn,
      guards: z.boolean(),
      order: vector.nullable().default(null),
      isLeaving: z.boolean(),
      random: z.strictObject({ counter: count }),
      enemy: z.int(),
      sees: z.boolean(),
      readyAt: count,
      exposed: number,
      clue: vector.nullable(),
      clueAt: count,
      errorYaw: number,
      errorPitch: number,
      errand: z.enum(ERRANDS),
      goal: vector,
      planAt: count,
      fetched: z.string().max(1000),
      search: z
        .strictObject({ from: vector, near: number, done: places, left: places, min: vector, max: vector })
        .nullable(),
      route: z.array(z.strictObject({ position: vector, gait: count.max(4), isLow: z.boolean() })).max(LONGEST_ROUTE),
      nearest: number,
      stalled: count,
      runUp: z.int(),
      avoid: z.array(vector).max(MOST_AVOIDED),
      dodge: vector,
      dodgeUntil: count,
      anchor: vector,
      anchoredAt: count,
    }),
  )
  .max(MOST_BOTS);
