import * as z from 'zod';
import { Contents } from '../../collision/contents.ts';
import { LIMITS } from '../../core/limits.ts';
import { bodySchema } from '../../world/body-settings.ts';
import { valueSchema, wireSchema } from '../../world/entity-wiring.ts';
import { MOVEMENT_SETTINGS, type MovementKey } from '../../world/movement-settings.ts';
import { createBuilderState, HOTBAR_SLOTS } from '../blocks/builder-state.ts';
import { botsSchema } from '../bots/bot-state.ts';
import { DEVICE_KEYS } from '../command.ts';
import { loosePickupsSchema } from '../entities/loose-pickups.ts';
import { MOST_WIRES } from '../entities/signals.ts';
import { gooEditSchema, gooStateSchema } from '../goo/goo-schema.ts';
import { BUILDER_MODES, PLACE_SLOTS, type SimulationState } from '../state.ts';
import { TOOLGUN_MODES, TOOLGUN_SETTINGS } from '../tools/toolgun-modes.ts';
import {
  armsSchema,
  combatStateSchema,
  createArmsState,
  createCombatState,
  projectilesSchema,
} from '../weapons/combat-state.ts';

// The state as version 1 of a save has it. A field added to the state needs a default here, so that old saves open.

/** Those of entities are on top of the limit. */
const MOST_PROPS = LIMITS.props + LIMITS.entities;

const number = z.number().min(-1e12).max(1e12);
const count = z.int().min(0);
const text = z.string().max(1000);
const vec3 = z.strictObject({ x: number, y: number, z: number });
const extent = z.number().min(1e-6).max(1e6);
const quat = z
  .strictObject({ w: number, x: number, y: number, z: number })
  .refine(
    ({ w, x, y, z }) => Math.abs(w * w + x * x + y * y + z * z - 1) < 0.01,
    'A rotation must have a length of 1.',
  );
const rgb = z.tuple([number, number, number]);
const activator = z.union([count, text]);
const wires = z
  .array(wireSchema)
  .max(MOST_WIRES)
  .default(() => []);
const slot = z.int().min(1).max(PLACE_SLOTS);

export const propSchema = z.strictObject({
  id: text,
  /** That of a prop made of blocks spells them all out. */
  model: z.string().max(40_000),
  role: z.enum(['prop', 'mover', 'pickup']),
  size: z.strictObject({ x: extent, y: extent, z: extent }),
  color: rgb,
  position: vec3,
  rotation: quat,
  velocity: vec3,
  spin: vec3,
  ...bodySchema.shape,
  frozen: z.boolean(),
  frozenBy: count,
  owner: count.default(0),
  health: number.nullable(),
  blocks: count.max(Contents.Solid).default(Contents.Solid),
  hidden: z.boolean().default(false),
  animation: z.strictObject({ sequence: text, startTick: count }).nullable().default(null),
});

const constraint = z
  .strictObject({
    id: text,
    type: z.enum(['weld', 'rope', 'hinge', 'ball']),
    a: text,
    b: text,
    anchorA: vec3,
    anchorB: vec3,
    frameA: quat,
    frameB: quat,
    length: number.min(0),
    limits: z
      .tuple([number, number])
      .refine(([low, high]) => low <= high)
      .nullable(),
    swing: number.min(0).nullable(),
    owner: count.default(0),
    motor: z
      .strictObject({ owner: count, speed: number, torque: number.min(0), side: number, throttle: number })
      .nullable(),
  })
  .refine(({ type, motor }) => !motor || type === 'hinge', 'Only a hinge has a motor.');

const thruster = z.strictObject({
  id: text,
  prop: text,
  anchor: vec3,
  direction: vec3,
  force: number,
  owner: count,
  key: z.enum(DEVICE_KEYS),
  firing: z.boolean(),
});

const blueprint = {
  props: z.array(propSchema).max(MOST_PROPS),
  constraints: z.array(constraint).max(LIMITS.attachments),
  thrusters: z.array(thruster).max(LIMITS.attachments),
};

const edits = z
  .array(
    z.strictObject({
      label: text,
      remove: z.array(text),
      restore: z.strictObject(blueprint),
      paint: z.array(z.strictObject({ prop: text, color: rgb })),
      goo: gooEditSchema,
      blocks: z
        .strictObject({ layer: text, palette: z.array(text), runs: z.array(z.int()) })
        .nullable()
        .default(null),
    }),
  )
  .max(LIMITS.undoSteps);

const toolSettings = Object.entries(TOOLGUN_SETTINGS).map(([name, { default: usual, min = 0, max = 0, choices }]) => {
  const schema =
    typeof usual === 'number'
      ? z.number().min(min).max(max)
      : choices
        ? z.enum(choices)
        : z.string().regex(/^#([0-9a-f]{3}){1,2}$/);
  return [name, (schema as z.ZodType<number | string>).default(usual)] as const;
});

const place = {
  position: vec3,
  velocity: vec3,
  yaw: number,
  pitch: number,
  crouched: z.boolean(),
  eyeHeight: number,
  gravityScale: z.number().min(-100).max(100).default(1),
  name: text.default(''),
  kind: text.default('player'),
  checkpoint: text.default(''),
  slot: slot.default(1),
};

export const playerSchema = z.strictObject({
  ...place,
  mode: z.enum(['walk', 'ladder', 'swim', 'noclip', 'seated']),
  grounded: z.boolean(),
  groundProp: text,
  surfaceNormal: vec3,
  drift: vec3.default(() => ({ x: 0, y: 0, z: 0 })),
  waterLevel: z.literal([0, 1, 2, 3]),
  waterHop: number.min(0),
  buttons: z.int(),
  id: count,
  nick: text.default(''),
  team: text.default(''),
  model: text.default(''),
  arms: armsSchema.default(createArmsState),
  health: number,
  respawnIn: count,
  stride: number,
  tool: text,
  grip: z.strictObject({ prop: text, anchor: vec3, distance: number, rotation: quat }).nullable(),
  triggerSpent: z.boolean(),
  reloadTick: z.int(),
  toolgun: z.strictObject({
    mode: z.enum(Object.keys(TOOLGUN_MODES)),
    pick: z.strictObject({ prop: text, point: vec3, normal: vec3 }).nullable(),
    settings: z.strictObject(Object.fromEntries(toolSettings)),
    clipboard: z.strictObject(blueprint).nullable(),
  }),
  builder: z
    .strictObject({
      mode: z.enum(BUILDER_MODES),
      hotbar: z.array(text).length(HOTBAR_SLOTS),
      slot: count.max(HOTBAR_SLOTS - 1),
      repeatIn: count,
      corners: z.array(vec3).max(2),
      paste: z.strictObject({ file: z.string(), turns: count.max(3), lift: z.int() }).nullable(),
    })
    .default(createBuilderState),
  undo: edits,
  redo: edits,
  wires,
  inside: z
    .array(z.strictObject({ id: text, since: count }))
    .max(LIMITS.entities)
    .default(() => []),
  places: z
    .array(z.strictObject(place))
    .max(PLACE_SLOTS)
    .default(() => []),
  isBot: z.boolean().default(false),
  speedometer: z.boolean().nullable().default(null),
});

const movement = Object.fromEntries(
  Object.entries(MOVEMENT_SETTINGS).map(([key, { min, max, unit }]) => [
    key,
    z
      .number()
      .min(min * unit)
      .max(max * unit),
  ]),
) as Record<MovementKey, z.ZodNumber>;

export const stateSchema: z.ZodType<SimulationState> = z.strictObject({
  tick: count,
  hourShift: number.default(0),
  movement: z.strictObject({ ...movement, byAxis: movement.byAxis.default(0) }),
  players: z.array(playerSchema).max(1000),
  ...blueprint,
  entities: z.array(
    z.strictObject({
      id: text,
      name: text.default(''),
      enabled: z.boolean(),
      removed: z.boolean().default(false),
      wires,
      fired: z.record(text, count),
      data: z.record(text, z.union([z.number(), text, z.array(text)])),
    }),
  ),
  signals: z
    .array(
      z.strictObject({
        due: count,
        to: z.string(),
        input: z.string(),
        only: text.default(''),
        value: valueSchema.nullable(),
        activator,
        caller: activator.default(''),
      }),
    )
    .max(LIMITS.signals),
  game: z.unknown(),
  projectiles: projectilesSchema.default(() => []),
  combat: combatStateSchema.default(() => createCombatState()),
  goo: gooStateSchema,
  pickups: loosePickupsSchema,
  bots: botsSchema.default(() => []),
  random: z.strictObject({ counter: count }),
  nextPlayerId: count,
  nextId: count,
});
