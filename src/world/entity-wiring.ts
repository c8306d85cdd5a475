import * as z from 'zod';
import { vectorSchema } from '../core/schema.ts';

export const seconds = z.number().min(0).max(1e6);
export const nameSchema = z.string().min(1).max(200);

const VALUE_HINT = { error: 'Expected a number, text or three numbers.' };
const plainValues = [z.number().min(-1e12).max(1e12), z.string().max(1000), vectorSchema] as const;

const route = {
  /** An id, a name, the start of names followed by `*`, or one of `SPECIAL_TARGETS`. */
  to: nameSchema,
  /** Of those that `to` finds, only entities of this type. */
  only: z.string().max(100).optional(),
  input: nameSchema,
  delay: seconds.default(0),
  times: z.int().min(1).optional(),
};

/** A connection that is made in play, by the input `connect`. */
export const wireSchema = z.strictObject({
  output: nameSchema,
  ...route,
  value: z.union(plainValues, VALUE_HINT).optional(),
});

export const valueSchema = z.union([...plainValues, wireSchema], VALUE_HINT);

/** What an output does: it sends `input` to `to`. With no `value`, it sends the output's own. */
export const connectionSchema = z.strictObject({ ...route, value: valueSchema.optional() });

export type Wire = z.output<typeof wireSchema>;
export type Value = z.output<typeof valueSchema>;
export type Connection = z.output<typeof connectionSchema>;

/** Whoever set the chain off, the sender (by two names), and every player. */
export const SPECIAL_TARGETS = ['!activator', '!self', '!caller', '!player'];

/** Each is an input of every entity and player, and the output that it fires. */
export const USER_SIGNALS = ['user1', 'user2', 'user3', 'user4'] as const;

/** `flip` enables what is disabled, and the other way round. `reset` makes it as it was in a new game. */
const COMMON_INPUTS = ['enable', 'disable', 'flip', 'remove', 'reset', 'rename', 'connect', ...USER_SIGNALS] as const;

const LOOKS = ['show', 'hide', 'paint', 'animate', 'setsolid'] as const;
const LOCKS = ['lock', 'unlock'] as const;
const DRIVE = ['start', 'stop', 'toggle', 'forward', 'backward', 'reverse', 'setthrottle'] as const;
const DAMAGE = ['break', 'hurt', 'heal', 'sethealth'] as const;

/** The inputs that each type takes besides the common ones. */
export const ENTITY_INPUTS = {
  platform: ['start', 'stop', 'toggle', ...LOOKS],
  door: ['open', 'close', 'toggle', 'setposition', 'setspeed', ...LOCKS, ...LOOKS],
  button: ['press', 'release', ...LOCKS, ...LOOKS],
  rotor: [...DRIVE, ...LOOKS],
  train: [...DRIVE, ...LOOKS],
  fixture: ['reverse', ...DAMAGE, ...LOOKS],
  body: ['freeze', 'unfreeze', ...DAMAGE, ...LOOKS],
  trigger: ['settarget', 'sethurt'],
  pickup: ['restore'],
  marker: [],
  waypoint: ['setbranch', 'switch'],
  filter: ['test'],
  relay: ['fire', 'cancel'],
  timer: ['fire', 'restart', 'setinterval'],
  counter: ['add', 'subtract', 'multiply', 'divide', 'set', 'setquietly', 'setgoal', 'setfloor', 'report'],
  choice: ['match', 'pick', 'shuffle'],
  comparison: ['set', 'setlimit', 'toggle', 'test', 'testwith', 'toggletest'],
  message: ['show', 'settext'],
  light: ['setpattern'],
  slime: ['spawn'],
  spout: [],
  lava: [],
  smoke: [],
  snow: [],
  beam: [],
  sound: ['play', 'stop', 'toggle', 'setvolume', 'setpitch'],
} as const satisfies Record<string, readonly string[]>;

export const PLAYER_INPUTS = [
  'hurt',
  'heal',
  'sethealth',
  'respawn',
  'say',
  'teleport',
  'boost',
  'setgravity',
  'setkind',
  'checkpoint',
  'rename',
  'connect',
  ...USER_SIGNALS,
] as const;

export function inputsOf(type: keyof typeof ENTITY_INPUTS): readonly string[] {
  return [...ENTITY_INPUTS[type], ...COMMON_INPUTS];
}

/** Whether a name is the pattern, or starts with what comes before its final `*`. */
export function matchesName(pattern: string, name: string): boolean {
  return pattern.endsWith('*') ? name !== '' && name.startsWith(pattern.slice(0, -1)) : name === pattern;
}
