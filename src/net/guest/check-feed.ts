// The wire carries any plain data. These checks say that it is what a server would send.

import * as z from 'zod';
import { LIMITS } from '../../core/limits.ts';
import { isRecord } from '../../core/schema.ts';
import { areRunsSound, countCells } from '../../sim/blocks/edit-cells.ts';
import type { SimulationEvent } from '../../sim/events.ts';
import { playerSchema, propSchema, stateSchema } from '../../sim/save/state-schema.ts';
import type { BlockRuns } from '../../sim/state.ts';
import { POSE_SIZE } from '../prop-pose.ts';
import type { Change, Own, Tree } from '../protocol.ts';
import { damaged } from '../wire/bytes.ts';
import { fits } from './fits.ts';

/** In one snapshot: as many as a save may hold. */
const MOST_CELLS = 16_000_000;

const [number, text, flag] = [z.number(), z.string(), z.boolean()];
const { shape: state } = stateSchema as unknown as z.ZodObject;

const shownPlayer = playerSchema
  .pick({ id: true, nick: true, team: true, model: true, isBot: true, name: true, kind: true, tool: true, grip: true })
  .extend({ groundProp: text, health: number, respawnIn: number, buttons: number, toolMode: text, block: text });

const roomSchema = z.object({
  players: z.array(shownPlayer),
  room: z.object({ cheats: flag, ownership: flag, propLimit: number }),
  members: z.array(z.object({ player: number, ping: number, isAdmin: flag.default(false), isConnected: flag })),
});

const pose = z.tuple(Array(POSE_SIZE).fill(number) as [z.ZodNumber]).nullable();
const hitPose = z.object({ id: number, position: playerSchema.shape.position });
const ownSchema = z.object({
  player: playerSchema,
  ground: pose,
  held: pose,
  verdicts: z.array(
    z.object({
      sequence: number,
      hit: z.array(number),
      poses: z.object({ rewound: hitPose, present: hitPose }).optional(),
    }),
  ),
});

/** By the key that tells them apart. */
const CHANGES = {
  slot: z.object({ slot: number, prop: propSchema.nullable() }),
  edit: z.object({ layer: text, edit: z.object({}) }),
  cells: z.object({ cells: z.object({ layer: text, palette: z.array(text), runs: z.array(number) }) }),
  kind: z.object({ layer: text, kind: text }),
  chat: z.object({ chat: z.object({ player: number, nick: text, text }) }),
};

export function checkTree(tree: unknown, before?: Tree): Tree {
  const isSound =
    fits(roomSchema, tree, before) &&
    Object.entries(tree as Tree).every(
      ([key, value]) =>
        key === 'players' || !Object.hasOwn(state, key) || (key !== 'props' && fits(state[key], value, before?.[key])),
    );
  if (!isSound) throw damaged('it is not the state of a game');
  return tree as Tree;
}

function isCellList(cells: BlockRuns): boolean {
  return (
    cells.runs.every((value) => Number.isInteger(value) && Math.abs(value) <= 2 * LIMITS.coordinate) &&
    areRunsSound(cells, MOST_CELLS)
  );
}

function isChange(change: unknown): boolean {
  if (!isRecord(change)) return false;
  const kinds = Object.entries(CHANGES).filter(([key]) => key in change);
  return kinds.length === 1 && fits(kinds[0][1], change) && (!change.cells || isCellList(change.cells as BlockRuns));
}

export function checkChanges(changes: unknown): Change[] {
  if (!Array.isArray(changes) || !changes.every(isChange)) throw damaged('a change is of no known kind');
  const cells = changes.reduce((sum, change) => sum + countCells(change.cells ?? null), 0);
  if (cells > MOST_CELLS) throw damaged('it changes too many blocks');
  return changes;
}

export function checkEvent(event: unknown): SimulationEvent {
  if (!isRecord(event) || typeof event.type !== 'string') throw damaged('an event is of no known kind');
  return event as SimulationEvent;
}

/** Undefined in a recording, whose record is empty. */
export function checkOwn(own: unknown, before: unknown): Own | undefined {
  if (isRecord(own) && Object.keys(own).length === 0) return undefined;
  if (!fits(ownSchema, own, before)) throw damaged('it is not the state of a player');
  return own as Own;
}
