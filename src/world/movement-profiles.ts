import * as z from 'zod';
import { SOURCE_UNIT } from '../core/units.ts';
import { MOVEMENT_KEYS, MOVEMENT_SETTINGS, type MovementKey, type MovementSettings } from './movement-settings.ts';

// Profiles are written in Source's units, as their players know them.

const HL2: Record<MovementKey, number> = {
  gravity: 600,
  walkSpeed: 150,
  runSpeed: 190,
  sprintSpeed: 320,
  crouchScale: 1 / 3,
  jumpSpeed: 160,
  jumpBoost: 0,
  autoJump: 0,
  accelerate: 10,
  airAccelerate: 10,
  airWishSpeed: 30,
  friction: 4,
  stopSpeed: 100,
  arcade: 0,
  brake: 0,
  byAxis: 0,
  waterAccelerate: 10,
  waterFriction: 4,
  swimScale: 0.8,
  ladderSpeed: 200,
  maxVelocity: 3500,
  stepHeight: 18,
  standableNormal: 0.7,
  noclipScale: 5,
  crouchTime: 0.4,
  standTime: 0.2,
  hullWidth: 32,
  standHeight: 72,
  crouchHeight: 36,
  standEyeHeight: 64,
  crouchEyeHeight: 28,
};

const CSS = {
  ...HL2,
  gravity: 800,
  walkSpeed: 130,
  runSpeed: 250,
  sprintSpeed: 250,
  jumpSpeed: 302,
  accelerate: 5,
  stopSpeed: 75,
};

const SURF = { ...CSS, runSpeed: 260, sprintSpeed: 260, airAccelerate: 150 };

const PROFILES = {
  gmod: {
    ...HL2,
    walkSpeed: 100,
    runSpeed: 200,
    sprintSpeed: 400,
    crouchScale: 0.3,
    jumpSpeed: 200,
    jumpBoost: 0.5,
    friction: 8,
    stopSpeed: 10,
    waterFriction: 8,
    crouchTime: 0.1,
    standTime: 0.1,
  },
  hl2: HL2,
  css: CSS,
  surf: SURF,
  bhop: { ...SURF, airAccelerate: 1000, maxVelocity: 100_000, autoJump: 1 },
  // It keeps Source's hull, so that it fits the same maps.
  quake3: {
    ...HL2,
    gravity: 800,
    walkSpeed: 160,
    runSpeed: 320,
    sprintSpeed: 320,
    crouchScale: 0.25,
    jumpSpeed: 270,
    airAccelerate: 1,
    airWishSpeed: 320,
    friction: 6,
    crouchTime: 0.1,
    standTime: 0.1,
  },
  // Known in metres: acceleration 80 against friction 12, gravity 30 and a jump of 15.
  arcade: {
    ...HL2,
    arcade: 1,
    gravity: 30 / SOURCE_UNIT,
    walkSpeed: 40 / 12 / SOURCE_UNIT,
    runSpeed: 80 / 12 / SOURCE_UNIT,
    sprintSpeed: 80 / 12 / SOURCE_UNIT,
    jumpSpeed: 15 / SOURCE_UNIT,
    friction: 12,
    brake: 80 / SOURCE_UNIT,
    crouchTime: 0.1,
    standTime: 0.1,
  },
  // Known in metres. A jump rises 1.25, which clears one block and, even with the legs drawn up, not two.
  voxel: {
    ...HL2,
    arcade: 1,
    byAxis: 1,
    autoJump: 1,
    gravity: 32 / SOURCE_UNIT,
    walkSpeed: 2 / SOURCE_UNIT,
    runSpeed: 4.4 / SOURCE_UNIT,
    sprintSpeed: 6.6 / SOURCE_UNIT,
    jumpSpeed: Math.sqrt(2 * 32 * 1.25) / SOURCE_UNIT,
    friction: 14,
    brake: 40 / SOURCE_UNIT,
    swimScale: 0.7,
    stepHeight: 0.6 / SOURCE_UNIT,
    crouchTime: 0.1,
    standTime: 0.1,
    hullWidth: 0.6 / SOURCE_UNIT,
    standHeight: 1.8 / SOURCE_UNIT,
    crouchHeight: 1.45 / SOURCE_UNIT,
    standEyeHeight: 1.62 / SOURCE_UNIT,
    crouchEyeHeight: 1.27 / SOURCE_UNIT,
  },
};

export type MovementProfile = keyof typeof PROFILES;

export const MOVEMENT_PROFILES = Object.keys(PROFILES) as MovementProfile[];

export function isMovementProfile(name: string): name is MovementProfile {
  return Object.hasOwn(PROFILES, name);
}

/** A fresh copy of a profile's numbers, in metres and seconds. */
export function movementProfile(name: MovementProfile): MovementSettings {
  const entries = MOVEMENT_KEYS.map((key) => [key, PROFILES[name][key] * MOVEMENT_SETTINGS[key].unit]);
  return Object.fromEntries(entries);
}

function overrideShape(): Record<string, z.ZodOptional<z.ZodType<number, number | boolean>>> {
  const within = (min: number, max: number) =>
    z
      .preprocess(
        (value: number | boolean) => (typeof value === 'boolean' ? Number(value) : value),
        z.number().min(min).max(max),
      )
      .optional();
  return Object.fromEntries(
    Object.entries(MOVEMENT_SETTINGS).flatMap(([key, { variable, unit, min, max }]) => [
      [key, within(min * unit, max * unit)],
      [variable, within(min, max)],
    ]),
  );
}

/** A profile's name, or overrides: each by its key in metres, or by its console name in Source's units. */
export type MovementChoice =
  MovementProfile | ({ base?: MovementProfile } & { [Key in MovementKey | `sv_${string}`]?: number | boolean });

const profileSchema = z.enum(MOVEMENT_PROFILES);

export const movementSchema = z.union(
  [profileSchema, z.strictObject({ ...overrideShape(), base: profileSchema.optional() })],
  { error: 'Expected the name of a profile, such as gmod, or numbers such as { base: css, gravity: 10 }.' },
) as z.ZodType<MovementChoice, MovementChoice>;

/** Overrides with no `base` change the `fallback`. */
export function resolveMovement(
  choice: string | MovementChoice | undefined,
  fallback: string | MovementChoice = 'gmod',
): MovementSettings {
  if (choice === undefined) return resolveMovement(fallback);
  if (typeof choice !== 'object') return movementProfile(isMovementProfile(choice) ? choice : 'gmod');
  const settings = resolveMovement(choice.base ?? fallback);
  for (const key of MOVEMENT_KEYS) {
    const { variable, unit } = MOVEMENT_SETTINGS[key];
    const inSourceUnits = choice[variable as `sv_${string}`];
    if (inSourceUnits !== undefined) settings[key] = Number(inSourceUnits) * unit;
    if (choice[key] !== undefined) settings[key] = Number(choice[key]);
  }
  return settings;
}
