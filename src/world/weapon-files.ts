import { check, type Document, documentOf, readYaml } from '../core/document.ts';
import { type ByteSource, baseName } from '../core/files.ts';
import type { KeyPath } from '../core/schema.ts';
import { describeUnknown } from '../core/suggest.ts';
import { BUILT_IN_WEAPONS, PLAIN_WEAPON } from './built-in-weapons.ts';
import { inlineWeaponSchema, type Weapon, type WeaponFile, weaponFileSchema } from './weapon-definition.ts';
import { TOOLS, type WorldDefinition } from './world-file.ts';

/** A checked weapon that has yet to take on its base, and where it was written. */
export interface WrittenWeapon {
  weapon: WeaponFile;
  document: Document;
  path: KeyPath;
}

/** `give` and pickups use these for something else. */
const TAKEN = [...TOOLS, 'health', 'ammo', 'all', 'next', 'previous', 'last'];

export async function readWeaponFile(source: ByteSource): Promise<WrittenWeapon> {
  const document = await readYaml(source);
  const { version: _, name, ...settings } = check(document, weaponFileSchema);
  const fromFile = baseName(source.name)
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/(\.weapon)?\.\w+\s*$/i, '');
  const weapon = {
    ...settings,
    name: name ?? check(document, inlineWeaponSchema.shape.name, fromFile.replace(/[ .]+/g, '-'), ['name']),
  };
  return { weapon, document, path: [] };
}

export function checkRulesWeapons(weapons: readonly WeaponFile[] = []): WrittenWeapon[] {
  const document = documentOf({ weapons }, 'rules');
  return weapons.map((written, index) => {
    const path = ['weapons', index];
    return { weapon: check(document, inlineWeaponSchema, written, path), document, path };
  });
}

/** The built-in weapons, then each of `written`. One with no `base` changes the weapon of its name, if there is one. */
export function resolveWeapons(written: readonly WrittenWeapon[]): Map<string, Weapon> {
  const weapons = new Map<string, Weapon>(BUILT_IN_WEAPONS);
  for (const { weapon, document, path } of written) {
    const { name, base, ...own } = weapon;
    if (TAKEN.includes(name)) throw document.error([...path, 'name'], `"${name}" is taken. Choose another name.`);
    if (base !== undefined && !weapons.has(base)) {
      const isLater = written.some((other) => other.weapon.name === base);
      const problem = isLater
        ? `"${base}" must be listed before the weapons that are based on it.`
        : describeUnknown('weapon', base, [...weapons.keys()]);
      throw document.error([...path, 'base'], problem);
    }
    const label = weapons.get(name)?.label ?? name[0].toUpperCase() + name.slice(1).replace(/[-_]/g, ' ');
    const given = Object.fromEntries(Object.entries(own).filter(([, value]) => value !== undefined));
    weapons.set(name, { ...(weapons.get(base ?? name) ?? PLAIN_WEAPON), label, ...given, name });
  }
  return weapons;
}

/** Those of a world file, in order. `read` gives a file's, or undefined to leave it out. */
export async function weaponsIn(
  document: Document,
  { weapons }: WorldDefinition,
  read: (file: string, path: KeyPath) => Promise<WrittenWeapon | undefined>,
): Promise<WrittenWeapon[]> {
  const written: WrittenWeapon[] = [];
  for (const [index, weapon] of weapons.entries()) {
    const path = ['weapons', index];
    const found = typeof weapon === 'string' ? await read(weapon, path) : { weapon, document, path };
    if (found) written.push(found);
  }
  return written;
}

/** Checks that what players start with exists. */
export function checkLoadout(
  document: Document,
  { tool, loadout }: WorldDefinition,
  weapons: readonly string[],
  ownTools: readonly string[] = [],
): void {
  const held = [...TOOLS, ...ownTools.map((name) => name.toLowerCase()), ...weapons];
  if (!held.includes(tool)) throw document.error(['tool'], describeUnknown('value', tool, held));
  for (const [index, name] of loadout.entries())
    if (!weapons.includes(name)) throw document.error(['loadout', index], describeUnknown('weapon', name, weapons));
}
