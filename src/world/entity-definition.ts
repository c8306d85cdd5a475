import * as z from 'zod';
import { MATERIAL_NAMES } from '../assets/built-in-materials.ts';
import { colorSchema, idSchema, sizeSchema, vectorSchema } from '../core/schema.ts';
import type { Triple, Vec3 } from '../core/vec3.ts';

const seconds = z.number().min(0).max(1e6);
const speed = z.number().min(0.001).max(1000);
const degrees = z.number().min(-1e6).max(1e6);

/** What an output does: it sends `input` to the entity `to`, or to `!activator`, the player who set it off. */
const connectionSchema = z.strictObject({
  to: z.string().min(1),
  input: z.string().min(1),
  value: z.union([z.number(), z.string()], { error: 'Expected a number or text.' }).optional(),
  delay: seconds.default(0),
  times: z.int().min(1).optional(),
});

export type Connection = z.output<typeof connectionSchema>;

const connections = z.array(connectionSchema).max(100).optional();

function entity<const Type extends string, const Output extends string, Shape extends z.ZodRawShape>(
  type: Type,
  outputs: readonly Output[],
  shape: Shape,
) {
  const on = Object.fromEntries(outputs.map((name) => [name, connections])) as Record<Output, typeof connections>;
  return z.strictObject({
    type: z.enum([type]),
    id: idSchema.optional(),
    enabled: z.boolean().default(true),
    ...shape,
    on: z.strictObject(on).optional(),
  });
}

/** `at` is the centre. It is a slab of `material`, unless it names a `model`. */
const solid = {
  at: vectorSchema,
  size: sizeSchema,
  yaw: degrees.default(0),
  material: z.enum(MATERIAL_NAMES).default('metal'),
  model: z.string().optional(),
  color: colorSchema.optional(),
};

export const entitySchema = z.discriminatedUnion('type', [
  entity('platform', ['blocked'], {
    ...solid,
    /** The places that it visits after `at`. */
    path: z.array(vectorSchema).max(1000).default([]),
    loop: z.boolean().default(false),
    speed: speed.default(2),
    wait: seconds.default(1),
    /** Degrees per second about Y. */
    spin: z.number().min(-1440).max(1440).default(0),
    running: z.boolean().default(true),
  }),
  entity('door', ['opening', 'opened', 'closing', 'closed', 'blocked'], {
    ...solid,
    /** The places that it passes as it opens, after `at`. */
    path: z.array(vectorSchema).max(1000).default([]),
    /** Degrees that it swings about the upright line through `pivot`. */
    turn: z.number().min(-360).max(360).default(0),
    pivot: vectorSchema.optional(),
    /** Seconds to open. */
    time: z.number().min(0.01).max(1e4).default(1),
    /** Seconds until it closes by itself; never if left out. */
    wait: seconds.optional(),
    usable: z.boolean().default(true),
  }),
  entity('button', ['pressed'], { ...solid, size: sizeSchema.default([0.3, 0.3, 0.3]), wait: seconds.default(1) }),
  entity('trigger', ['enter', 'leave'], {
    min: vectorSchema,
    max: vectorSchema,
    senses: z.enum(['players', 'props', 'all']).default('players'),
    once: z.boolean().default(false),
    /** Damage per second. */
    hurt: z.number().min(-1e9).max(1e9).default(0),
    /** The velocity given to whatever enters. */
    launch: vectorSchema.optional(),
    teleport: z.strictObject({ at: vectorSchema, yaw: degrees.optional() }).optional(),
  }),
  entity('pickup', ['taken'], {
    at: vectorSchema,
    item: z.string().min(1).max(100).default('health'),
    amount: z.number().min(0).max(1e9).optional(),
    model: z.string().optional(),
    color: colorSchema.optional(),
    /** Seconds until it is back; never if left out. */
    respawn: seconds.optional(),
  }),
  entity('relay', ['fired'], {}),
  entity('timer', ['fired'], { interval: z.number().min(0.001).max(1e6) }),
  entity('counter', ['reached'], { goal: z.number().positive().max(1e9) }),
]);

/** An entity as a world file writes it. */
export type EntityFile = z.input<typeof entitySchema>;

type Checked = z.output<typeof entitySchema>;

/** The same, once checked and named. */
export type EntityDefinition<Type extends Checked['type'] = Checked['type']> = Checked & { type: Type; id: string };

const SWITCHES = ['enable', 'disable'] as const;

/** The inputs that each type takes. `!activator` is a player. */
export const ENTITY_INPUTS = {
  platform: ['start', 'stop', 'toggle', ...SWITCHES],
  door: ['open', 'close', 'toggle', ...SWITCHES],
  button: ['press', ...SWITCHES],
  trigger: SWITCHES,
  pickup: ['restore', ...SWITCHES],
  relay: ['fire', ...SWITCHES],
  timer: SWITCHES,
  counter: ['add', 'reset', ...SWITCHES],
  '!activator': ['hurt', 'heal', 'respawn', 'say'],
} as const satisfies Record<string, readonly string[]>;

/** The entity with every place in it moved by `offset`. */
export function moveEntity<Entity extends Checked>(entity: Entity, { x, y, z }: Readonly<Vec3>): Entity {
  const move = (point: Triple): Triple => [point[0] + x, point[1] + y, point[2] + z];
  const moved: Record<string, unknown> = { ...entity };
  for (const key of ['at', 'min', 'max', 'pivot']) if (moved[key]) moved[key] = move(moved[key] as Triple);
  if ('path' in entity) moved.path = entity.path.map(move);
  if ('teleport' in entity && entity.teleport) moved.teleport = { ...entity.teleport, at: move(entity.teleport.at) };
  return moved as Entity;
}

/** The name in the catalog of what a solid entity or a pickup looks like. */
export function entityModel(entity: EntityDefinition<'platform' | 'door' | 'button' | 'pickup'>): string {
  if (entity.model !== undefined) return entity.model;
  if (entity.type === 'pickup') return entity.item === 'health' ? 'medkit' : 'coin';
  return `slab ${entity.material} ${entity.size.join(' ')}`;
}
