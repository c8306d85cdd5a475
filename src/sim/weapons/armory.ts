import { InputError } from '../../core/errors.ts';
import { checkValue } from '../../core/schema.ts';
import { describeUnknown } from '../../core/suggest.ts';
import { BUILT_IN_WEAPONS } from '../../world/built-in-weapons.ts';
import { type Weapon, type WeaponSettings, weaponSchema } from '../../world/weapon-definition.ts';
import type { World } from '../../world/world.ts';
import type { SimulationState } from '../state.ts';
import { worldOrigins } from '../world-origin.ts';

/** A simulation, or the stage inside one. */
export interface Armed {
  readonly world: World;
  readonly state: Readonly<Pick<SimulationState, 'combat'>>;
}

const definedIn = (world: World) => worldOrigins.get(world)?.weapons ?? BUILT_IN_WEAPONS;
const changesSchema = weaponSchema.partial();

export function weaponNames({ world }: Pick<Armed, 'world'>): string[] {
  return [...definedIn(world).keys()];
}

/** A weapon as it is now, with any changes made in play. Undefined for a name such as `physgun`. */
export function findWeapon({ world, state }: Armed, name: string): Readonly<Weapon> | undefined {
  const weapon = definedIn(world).get(name);
  const { tuning } = state.combat;
  return weapon && Object.hasOwn(tuning, name) ? { ...weapon, ...tuning[name] } : weapon;
}

/** The same for a name that someone typed. Throws `InputError`. */
export function getWeapon(armed: Armed, written: string): Readonly<Weapon> {
  const weapon = findWeapon(armed, written.trim().toLowerCase());
  if (!weapon) throw new InputError(describeUnknown('weapon', written, weaponNames(armed)));
  return weapon;
}

/** Changes some of a weapon's keys or, with null, puts them all back. */
export function tuneWeapon(armed: Armed, written: string, changes: Partial<WeaponSettings> | null): void {
  const { name } = getWeapon(armed, written);
  const { tuning } = armed.state.combat;
  if (!changes) return void delete tuning[name];
  const checked = checkValue(changesSchema, changes);
  if (!checked.ok) throw new InputError(`${checked.path.join('.')}: ${checked.problem}`);
  const given = Object.entries(checked.value).filter(([, value]) => value !== undefined);
  tuning[name] = { ...(Object.hasOwn(tuning, name) && tuning[name]), ...Object.fromEntries(given) };
}
