import { stringify } from 'yaml';
import * as z from 'zod';
import { versionSchema } from '../core/schema.ts';

/** What a weapon can look and sound like. */
const WEAPON_LOOKS = ['pistol', 'rifle', 'shotgun', 'railgun', 'rocket', 'grenade', 'crowbar'] as const;

export type WeaponLook = (typeof WEAPON_LOOKS)[number];

export const MOST_WEAPONS = 256;
export const MOST_ROUNDS = 100_000;
/** In metres. */
export const WIDEST_BLAST = 100;
export const WIDEST_CRATER = 16;

const upTo = (most: number, least = 0) => z.number().min(least).max(most);
const seconds = upTo(600);
const cone = upTo(60);
const damage = upTo(1e6);
const factor = upTo(100);
const rounds = z.int().min(0).max(MOST_ROUNDS);

/** Metres, seconds and degrees. docs/weapons.md says what each key does. */
export const weaponSchema = z.strictObject({
  label: z.string().min(1).max(40),
  kind: z.enum(['hitscan', 'projectile', 'melee']),
  look: z.enum(WEAPON_LOOKS),
  slot: z.int().min(1).max(9),
  automatic: z.boolean(),
  interval: upTo(600, 0.01),
  drawTime: seconds,
  pellets: z.int().min(1).max(64),
  range: upTo(10_000, 0.1),

  damage,
  head: factor,
  chest: factor,
  stomach: factor,
  arms: factor,
  legs: factor,
  falloffStart: upTo(10_000),
  falloffEnd: upTo(10_000),
  falloffShare: upTo(1),
  impulse: upTo(1e5),
  penetration: upTo(10),
  ricochet: upTo(90),

  magazine: rounds,
  reserve: rounds,
  maxReserve: rounds,
  reloadTime: seconds,

  spreadShape: z.enum(['disc', 'gaussian']),
  spread: cone,
  spreadPerShot: cone,
  spreadMax: cone,
  spreadMoving: cone,
  spreadAir: cone,
  spreadCrouched: factor,
  recoil: z
    .array(z.tuple([upTo(90, -90), upTo(90, -90)], { error: 'Expected degrees up and right, such as [1.5, -0.2].' }))
    .max(256),
  recoilScale: upTo(10),
  recovery: seconds,

  speed: upTo(5000, 0.1),
  radius: upTo(2),
  gravity: upTo(1000, -1000),
  drag: upTo(100),
  bounce: upTo(1),
  spin: upTo(1e5, -1e5),
  fuse: upTo(60, 0.01),

  blastRadius: upTo(WIDEST_BLAST),
  blastDamage: damage,
  blastPush: upTo(200),
  selfDamage: factor,
  crater: upTo(WIDEST_CRATER),
});

export type WeaponSettings = z.output<typeof weaponSchema>;

/** A weapon with every key filled in. */
export interface Weapon extends WeaponSettings {
  name: string;
}

export const WEAPON_KEYS = Object.keys(weaponSchema.shape) as (keyof WeaponSettings)[];

const name = z
  .string()
  .regex(/^[a-z][\w-]{0,39}$/i, 'Expected one word of up to 40 letters, digits and dashes, starting with a letter.')
  .transform((text) => text.toLowerCase());

/** A weapon in a world file or in rules. What it leaves out comes from `base`. */
export const inlineWeaponSchema = z.strictObject({ name, base: name.optional(), ...weaponSchema.partial().shape });

/** A `.weapon.yaml` file. Without `name`, it has that of the file. */
export const weaponFileSchema = z.strictObject({
  version: versionSchema,
  ...inlineWeaponSchema.shape,
  name: name.optional(),
});

export type WeaponFile = z.input<typeof inlineWeaponSchema>;

/** The text of a `.weapon.yaml` file that gives exactly this weapon. */
export function weaponToYaml({ name, recoil, ...settings }: Readonly<Weapon>): string {
  const rows = recoil.map(([up, right]) => `\n  - [${up}, ${right}]`).join('');
  return `${stringify({ version: 1, name, ...settings })}recoil:${rows || ' []'}\n`;
}
