import type { Weapon } from '../../world/weapon-definition.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';
import { takeInHand } from '../tools/tools.ts';
import { findWeapon } from './armory.ts';
import { addWeapon, giveAmmo, ownedBy } from './inventory.ts';

// A pickup's `item` may be a weapon's name, `ammo` for every weapon owned, or such as `rifle-ammo` for one.

function weaponOf(stage: Stage, item: string): Readonly<Weapon> | undefined {
  return findWeapon(stage, item.toLowerCase());
}

/** The weapons that an item has rounds for. Undefined for an item that is nothing to do with weapons. */
function weaponsFed(stage: Stage, item: string, player?: PlayerState): Readonly<Weapon>[] | undefined {
  if (item.toLowerCase() === 'ammo')
    return player?.arms.owned.flatMap(({ name }) => findWeapon(stage, name) ?? []) ?? [];
  const weapon = weaponOf(stage, item) ?? weaponOf(stage, item.replace(/-ammo$/i, ''));
  return weapon && [weapon];
}

export function armsModel(stage: Stage, item: string): string | undefined {
  const weapon = weaponOf(stage, item);
  return weapon ? `weapon-${weapon.look}` : weaponsFed(stage, item) && 'ammo-box';
}

/** False if the item is a weapon or ammunition that the player has no room for. */
export function hasRoomFor(stage: Stage, player: PlayerState, item: string): boolean {
  const isWanted = (weapon: Readonly<Weapon>) => {
    const owned = ownedBy(player, weapon.name);
    return owned ? weapon.magazine > 0 && owned.reserve < weapon.maxReserve : weapon.name === item.toLowerCase();
  };
  return weaponsFed(stage, item, player)?.some(isWanted) ?? true;
}

/** `amount` counts magazines. A new weapon goes to the hand if that holds nothing, or a weapon of a lower slot. */
export function takeArms(stage: Stage, player: PlayerState, item: string, amount: number): void {
  const weapon = weaponOf(stage, item);
  if (!weapon || ownedBy(player, weapon.name)) {
    for (const fed of weaponsFed(stage, item, player) ?? []) giveAmmo(player, fed, Math.ceil(amount * fed.magazine));
    return;
  }
  addWeapon(stage, player, weapon);
  const held = findWeapon(stage, player.tool);
  if (player.tool === 'hands' || (held && held.slot < weapon.slot)) takeInHand(stage, player, weapon.name);
}
