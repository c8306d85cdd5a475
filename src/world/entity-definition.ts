import * as z from 'zod';
import { MATERIAL_NAMES } from '../assets/built-in-materials.ts';
import { colorSchema, idSchema, sizeSchema, vectorSchema } from '../core/schema.ts';
import type { Triple, Vec3 } from '../core/vec3.ts';
import { connectionSchema, nameSchema, seconds, USER_SIGNALS } from './entity-wiring.ts';
import { beamKeys, dripKeys, lavaKeys, slimeKeys, smokeKeys, snowKeys } from './goo-definition.ts';
import { propSchema } from './prop-definition.ts';

const speed = z.number().min(0.001).max(1000);
const degrees = z.number().min(-1e9).max(1e9);
const amount = z.number().min(-1e9).max(1e9);
const on = z.boolean().default(true);
const off = z.boolean().default(false);
const interval = z.number().min(0.05).max(1e6);
const axis = vectorSchema.refine((parts) => parts.some(Boolean), 'An axis cannot be zero.').default([0, 1, 0]);
const path = z.array(vectorSchema).max(1000).default([]);

export const MOST_CONNECTIONS = 1000;
export const CHOICE_OUTPUTS = Array.from({ length: 16 }, (_, index) => `case${index + 1}` as const);

const connections = z.array(connectionSchema).max(MOST_CONNECTIONS).optional();

function entity<const Type extends string, const Output extends string, Shape extends z.ZodRawShape>(
  type: Type,
  outputs: readonly Output[],
  shape: Shape,
) {
  type Outputs = Record<Output | (typeof USER_SIGNALS)[number], typeof connections>;
  const wired = Object.fromEntries([...outputs, ...USER_SIGNALS].map((name) => [name, connections])) as Outputs;
  return z.strictObject({
    type: z.enum([type]),
    id: idSchema.optional(),
    /** Unlike an id, many may share it. */
    name: nameSchema.optional(),
    enabled: on,
    /** If not, it is out of the world until it gets `reset`. */
    present: on,
    /** The id or name of what carries it along. */
    parent: nameSchema.optional(),
    ...shape,
    on: z.strictObject(wired).optional(),
  });
}

/** `at` is the centre. It is a slab of `material`, unless it names a `model`. */
const solid = {
  at: vectorSchema,
  size: sizeSchema,
  yaw: degrees.default(0),
  /** Degrees about X, Y and Z, in place of `yaw`. */
  rotate: vectorSchema.optional(),
  material: z.enum(MATERIAL_NAMES).default('metal'),
  model: z.string().optional(),
  color: colorSchema.optional(),
  visible: on,
  blocks: z.array(z.enum(['players', 'props', 'rays'])).default(['players', 'props', 'rays']),
  /** A sequence of its model. */
  animation: nameSchema.optional(),
  /** It makes none of the built-in noises. */
  quiet: off,
  /** Damage in each tick to a player who is in its way. */
  crush: amount.default(0),
};

/** A way from shut to open: along `path`, and by `turn` degrees about the line along `axis` through `pivot`. */
const stroke = {
  path,
  turn: degrees.default(0),
  axis,
  pivot: vectorSchema.optional(),
  usable: on,
  /** A player who touches it sets it off. */
  touchable: off,
  locked: off,
};

/** A box, less what lies outside any of its `cuts`: planes, as an outward normal and the distance along it. */
const brush = z.strictObject({
  min: vectorSchema,
  max: vectorSchema,
  cuts: z
    .array(z.tuple([amount, amount, amount, amount]))
    .max(1000)
    .default([]),
});

const teleport = z
  .strictObject({
    at: vectorSchema.optional(),
    /** The id or name of an entity, or `!checkpoint`. */
    to: nameSchema.optional(),
    yaw: degrees.optional(),
    /** What enters arrives as far from the destination as it was from this entity. */
    landmark: nameSchema.optional(),
    keepVelocity: off,
    keepView: off,
    /** Seconds that a player may stay first. */
    after: seconds.default(0),
  })
  .refine(({ at, to }) => (at === undefined) !== (to === undefined), 'Give either "at" or "to".');

export const entitySchema = z.discriminatedUnion('type', [
  entity('platform', ['blocked'], {
    ...solid,
    /** The places that it visits after `at`. */
    path,
    loop: off,
    speed: speed.default(2),
    wait: seconds.default(1),
    /** Degrees per second about Y. */
    spin: z.number().min(-1440).max(1440).default(0),
    running: on,
  }),
  entity('door', ['opening', 'opened', 'closing', 'closed', 'blocked', 'refused'], {
    ...solid,
    ...stroke,
    /** Seconds to open. */
    time: z.number().min(0.001).max(1e6).default(1),
    /** Seconds until it closes by itself; never if left out. */
    wait: seconds.optional(),
    /** How far open it starts, from 0 to 1. */
    ajar: z.number().min(0).max(1).default(0),
    /** The far end of its way is where it is shut. */
    reversed: off,
    /** It turns whichever way is away from who opens it. */
    twoWay: off,
    /** Using it while it is open shuts it. */
    toggles: on,
    /** It goes back when blocked, and does not keep pressing. */
    yields: on,
  }),
  entity('button', ['pressed', 'in', 'out', 'refused'], {
    ...solid,
    ...stroke,
    size: sizeSchema.default([0.3, 0.3, 0.3]),
    time: seconds.default(0),
    wait: seconds.default(1),
    /** It stays in: for ever or, if it `toggles`, until it is pressed again. */
    stays: off,
    toggles: off,
  }),
  entity('rotor', ['blocked'], {
    ...solid,
    axis,
    pivot: vectorSchema.optional(),
    /** Degrees per second. */
    speed: degrees.default(90),
    /** Seconds to reach that from rest. */
    windup: seconds.default(0),
    running: on,
  }),
  entity('train', ['started', 'blocked'], {
    ...solid,
    /** The waypoint that it starts at. */
    track: nameSchema,
    /** The point of it that follows the track. */
    pivot: vectorSchema.optional(),
    speed: speed.default(2),
    /** The share of `speed` that it starts with. */
    throttle: z.number().min(-1).max(1).default(1),
    /** Whether its +X side turns to face the track `lookAhead` metres on. */
    steers: z.enum(['never', 'level', 'fully']).default('never'),
    lookAhead: speed.default(1),
  }),
  entity('waypoint', ['passed'], {
    at: vectorSchema,
    next: nameSchema.optional(),
    /** Taken in place of `next` once switched. */
    branch: nameSchema.optional(),
    /** What a train that passes takes as its speed, and how long it stays. */
    speed: speed.optional(),
    wait: seconds.default(0),
    /** Trains jump here from the waypoint before. */
    jump: off,
  }),
  entity('fixture', ['broken', 'damaged'], {
    ...solid,
    health: amount.positive().optional(),
    /** `use` strikes it. */
    usable: off,
    /** Seconds that it holds once a player has touched it, and once one has stood on it. */
    bearsTouch: seconds.optional(),
    bearsWeight: seconds.optional(),
    /** The velocity at which it carries those who stand on it. */
    conveys: vectorSchema.optional(),
  }),
  entity('body', ['broken', 'damaged', 'used'], { prop: propSchema }),
  entity('trigger', ['enter', 'leave', 'touch', 'occupied', 'empty'], {
    min: vectorSchema,
    max: vectorSchema,
    /** Its true shape, within that box. */
    brushes: z.array(brush).optional(),
    senses: z.enum(['players', 'props', 'all', 'nothing']).default('players'),
    filter: nameSchema.optional(),
    once: off,
    /** Seconds between `touch` outputs. */
    wait: seconds.default(0),
    /** Damage per second, given on entry and then every `pulse` seconds. */
    hurt: amount.default(0),
    pulse: seconds.default(0),
    /** The velocity given to whatever enters, apart from the part that it `keeps`. */
    launch: vectorSchema.optional(),
    keeps: z.enum(['nothing', 'level', 'upright', 'all']).default('nothing'),
    /** A current, in m/s. Its upright part is an acceleration. */
    push: vectorSchema.optional(),
    /** The multiple of gravity that a player has from then on. */
    gravity: z.number().min(-100).max(100).optional(),
    /** The entity that `!checkpoint` means for a player from then on. */
    checkpoint: nameSchema.optional(),
    teleport: teleport.optional(),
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
  entity('marker', [], { at: vectorSchema, yaw: degrees.optional(), pitch: degrees.default(0) }),
  entity('filter', ['passed', 'failed'], {
    named: nameSchema.optional(),
    kind: nameSchema.optional(),
    /** Other filters. */
    all: z.array(nameSchema).max(16).default([]),
    any: z.array(nameSchema).max(16).default([]),
    negate: off,
  }),
  entity('relay', ['fired', 'started'], {
    /** Seconds after firing in which it does not fire again. */
    wait: seconds.default(0),
  }),
  entity('timer', ['fired'], {
    interval: z.number().min(0.001).max(1e6),
    /** With this, each interval is a random one up to it. */
    longest: seconds.optional(),
  }),
  entity('counter', ['reached', 'emptied', 'changed', 'reported'], {
    start: amount.default(0),
    goal: amount.optional(),
    floor: amount.optional(),
    /** The count stays between `floor` and `goal`. */
    clamps: off,
  }),
  entity('choice', [...CHOICE_OUTPUTS, 'other'], {
    cases: z
      .array(z.union([amount, z.string(), z.null()]))
      .max(CHOICE_OUTPUTS.length)
      .default([]),
  }),
  entity('comparison', ['less', 'equal', 'unequal', 'greater'], { value: amount.default(0), limit: amount.default(0) }),
  entity('message', [], { text: z.string().max(1000), everyone: off }),
  entity('light', [], {
    /** Which of its layer's baked light styles it switches. */
    style: z.int().min(0).max(255),
    pattern: z.string().max(1000).default(''),
  }),
  entity('slime', ['died'], {
    ...slimeKeys,
    /** There is no slime until it gets `spawn`. */
    waits: off,
  }),
  entity('spout', [], { ...dripKeys, interval: interval.default(0.5) }),
  entity('lava', [], lavaKeys),
  entity('smoke', [], { ...smokeKeys, interval: interval.default(0.8) }),
  entity('snow', [], snowKeys),
  entity('beam', [], beamKeys),
  entity('sound', [], {
    /** A WAV or MP3 file. */
    sound: z.string().min(1).max(1000),
    /** Without it, it is heard everywhere. */
    at: vectorSchema.optional(),
    /** Metres at which it has died away. */
    range: z.number().min(0.1).max(1e6).default(40),
    volume: z.number().min(0).max(1).default(1),
    pitch: z.number().min(0.01).max(4).default(1),
    /** `marked` loops if the file has a loop point. */
    loop: z.union([z.boolean(), z.literal('marked')]).default(false),
    playing: off,
  }),
]);

/** An entity as a world file writes it. */
export type EntityFile = z.input<typeof entitySchema>;

type Checked = z.output<typeof entitySchema>;

export type EntityType = Checked['type'];

/** The same, once checked and named. */
export type EntityDefinition<Type extends EntityType = EntityType> = Checked & { type: Type; id: string };

/** The types that are kinematic props. */
export type SolidType = 'platform' | 'door' | 'button' | 'rotor' | 'train' | 'fixture';

export function isSolidEntity(entity: EntityDefinition): entity is EntityDefinition<SolidType> {
  return 'size' in entity;
}

/** The entity with every place in it moved by `offset`. */
export function moveEntity<Entity extends Checked>(entity: Entity, { x, y, z }: Readonly<Vec3>): Entity {
  if (x === 0 && y === 0 && z === 0) return entity;
  const move = (point: Triple): Triple => [point[0] + x, point[1] + y, point[2] + z];
  const moved: Record<string, unknown> = { ...entity };
  for (const key of ['at', 'to', 'min', 'max', 'pivot']) if (moved[key]) moved[key] = move(moved[key] as Triple);
  if ('path' in entity) moved.path = entity.path.map(move);
  if ('prop' in entity) moved.prop = { ...entity.prop, at: move(entity.prop.at) };
  if ('teleport' in entity && entity.teleport?.at)
    moved.teleport = { ...entity.teleport, at: move(entity.teleport.at) };
  if ('brushes' in entity) {
    moved.brushes = entity.brushes?.map(({ min, max, cuts }) => ({
      min: move(min),
      max: move(max),
      cuts: cuts.map(([a, b, c, d]) => [a, b, c, d + a * x + b * y + c * z]),
    }));
  }
  // A place that is sent to a player is in the layer's coordinates too.
  const moveSent = <Sent extends { input: string; value?: unknown }>(sent: Sent): Sent => {
    const { input, value } = sent;
    if (input === 'teleport' && Array.isArray(value)) return { ...sent, value: move(value as unknown as Triple) };
    return input === 'connect' && typeof value === 'object' ? { ...sent, value: moveSent(value as Sent) } : sent;
  };
  moved.on = Object.fromEntries(Object.entries(entity.on ?? {}).map(([output, list]) => [output, list?.map(moveSent)]));
  return moved as Entity;
}

export const pickupModel = (item: string) => (item === 'health' ? 'medkit' : 'coin');

/** The name in the catalog of what a solid entity or a pickup looks like. */
export function entityModel(entity: EntityDefinition<SolidType | 'pickup'>): string {
  if (entity.model !== undefined) return entity.model;
  if (entity.type === 'pickup') return pickupModel(entity.item);
  return `slab ${entity.material} ${entity.size.join(' ')}`;
}

/** Whether a solid entity may stop being in the way: by moving, breaking or being switched off. */
export function givesWay(entity: EntityDefinition<SolidType>): boolean {
  return entity.type !== 'fixture' || entity.health !== undefined || (entity.name ?? entity.parent) !== undefined;
}
