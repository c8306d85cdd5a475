import { clamp } from '../../core/math.ts';
import { vec3 } from '../../core/vec3.ts';
import type { Weapon } from '../../world/weapon-definition.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';
import { eyePosition } from '../view.ts';
import { findWeapon } from './armory.ts';
import type { OwnedWeapon } from './combat-state.ts';

export function ownedBy({ arms }: Readonly<PlayerState>, name: string): OwnedWeapon | undefined {
  return arms.owned.find((owned) => owned.name === name);
}

export function announce(stage: Stage, player: PlayerState, type: 'draw' | 'reload' | 'empty'): void {
  stage.events.push({ type, player: player.id, weapon: player.tool, position: eyePosition(vec3(), player) });
}

/** Adds rounds to what a player carries for a weapon that they own, up to its limit. Gives how many fitted. */
export function giveAmmo(player: PlayerState, weapon: Readonly<Weapon>, rounds: number): number {
  const owned = ownedBy(player, weapon.name);
  if (!owned || weapon.magazine === 0 || Number.isNaN(rounds)) return 0;
  const before = owned.reserve;
  owned.reserve = clamp(before + Math.trunc(rounds), 0, Math.max(weapon.maxReserve, weapon.reserve, before));
  return owned.reserve - before;
}

/** Makes a weapon the player's, loaded. One that they have gets back the spare rounds that it came with. */
export function addWeapon(stage: Stage, player: PlayerState, { name, magazine, reserve }: Readonly<Weapon>): void {
  const owned = ownedBy(player, name);
  if (owned) {
    owned.reserve = Math.max(owned.reserve, reserve + magazine - owned.loaded);
    return;
  }
  const slotOf = (each: OwnedWeapon) => findWeapon(stage, each.name)?.slot ?? 0;
  player.arms.owned.push({ name, loaded: magazine, reserve });
  player.arms.owned.sort((a, b) => slotOf(a) - slotOf(b));
}

/** After any change of what is in hand. A switch never shortens the wait after a shot. */
export function drawWeapon(stage: Stage, player: PlayerState): void {
  const { arms } = player;
  const weapon = findWeapon(stage, player.tool);
  arms.reloading = arms.burst = arms.kickPitch = arms.kickYaw = arms.bloom = arms.settling = 0;
  if (!weapon) return;
  arms.cooldown = Math.max(arms.cooldown, weapon.drawTime);
  announce(stage, player, 'draw');
}

/** A player comes back to life with what they owned, full. */
export function restock(stage: Stage, player: PlayerState): void {
  for (const owned of player.arms.owned) {
    const weapon = findWeapon(stage, owned.name);
    owned.loaded = weapon?.magazine ?? 0;
    owned.reserve = weapon?.reserve ?? 0;
  }
  player.arms.cooldown = 0;
  drawWeapon(stage, player);
}

/** The owned weapon that many places on from the one in hand. */
export function weaponBeside({ arms: { owned }, tool }: Readonly<PlayerState>, steps: number): string | undefined {
  const index = owned.findIndex(({ name }) => name === tool);
  return owned.at((index < 0 ? Math.min(steps, 0) : index + steps) % owned.length)?.name;
}

/** The owned weapon that a number key picks. Pressed again, it picks the next in that slot. */
export function weaponInSlot(stage: Stage, { arms, tool }: Readonly<PlayerState>, slot: number): string | undefined {
  const names = arms.owned.flatMap(({ name }) => (findWeapon(stage, name)?.slot === slot ? name : []));
  return names[(names.indexOf(tool) + 1) % names.length];
}
