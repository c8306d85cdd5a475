import * as z from 'zod';
import { check, documentOf } from '../../core/document.ts';
import { LIMITS } from '../../core/limits.ts';
import { isZero, normalize, type Vec3, vec3 } from '../../core/vec3.ts';
import { type Weapon, type WeaponSettings, WIDEST_BLAST, WIDEST_CRATER } from '../../world/weapon-definition.ts';
import { type CombatSettings, combatSchema } from '../../world/world-file.ts';
import { findPlayer } from '../players.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';
import { takeInHand } from '../tools/tools.ts';
import { findWeapon, getWeapon, tuneWeapon, weaponNames } from './armory.ts';
import { blast } from './blast.ts';
import { traceBullet } from './bullets.ts';
import type { ProjectileState } from './combat-state.ts';
import type { Blast, Mark } from './combat-types.ts';
import { setIdentity } from './identity.ts';
import { giveAmmo } from './inventory.ts';
import { launch } from './projectiles.ts';
import { meet } from './sight.ts';
import { strike } from './strike.ts';

type Player = Readonly<PlayerState>;

interface Aimed {
  from: Readonly<Vec3>;
  /** Of any length but zero. */
  direction: Readonly<Vec3>;
  /** A player's id. They are passed through, and credited. */
  attacker?: number;
}

/** The part of `Game` that is about fighting. */
export interface CombatGame {
  readonly projectiles: readonly Readonly<ProjectileState>[];
  /** Every weapon's name. */
  readonly weapons: readonly string[];
  /** As it is now. Undefined for a tool that is no weapon. */
  weapon(name: string): Readonly<Weapon> | undefined;
  /** Changes some of a weapon's keys or, with null, puts them all back. */
  tuneWeapon(name: string, changes: Partial<WeaponSettings> | null): void;
  setCombat(settings: Partial<CombatSettings>): void;
  /** Adds spare rounds for a weapon that the player owns, or takes them if negative. Gives how many fitted. */
  giveAmmo(player: Player, weapon: string, rounds: number): number;
  /** Takes a weapon away or, without a name, all of them. */
  take(player: Player, weapon?: string): void;
  /** `''` is no team, no name, and the built-in avatar. A model is one of the game's `avatars`, or among the world's `models`. */
  setPlayer(player: Player, fields: Partial<Pick<PlayerState, 'team' | 'nick' | 'model'>>): void;
  /** The first player, slime, prop or layer on a line. It changes nothing. */
  castShot(line: Aimed & { range?: number }): (Mark & { distance: number }) | undefined;
  /** Deals one blow to the first thing on a line, and says what that was. */
  strike(blow: Aimed & { damage: number; range?: number; impulse?: number; weapon?: string }): Mark | undefined;
  /** One bullet or projectile of a weapon, with no spread and no ammunition: for turrets and traps. */
  fire(weapon: string, line: Aimed): void;
  blast(blast: Blast): void;
}

const number = z.number().min(-LIMITS.coordinate).max(LIMITS.coordinate);
const amount = z.number().min(0).max(1e9);
const point = z.object({ x: number, y: number, z: number });
const credit = { attacker: z.int().min(0).default(0), weapon: z.string().max(100).optional() };
const lineSchema = z.strictObject({
  from: point,
  direction: point.refine((way) => !isZero(way), 'It must not be zero.').transform((way) => normalize(vec3(), way)),
  range: amount.max(10_000).default(10_000),
  damage: amount.default(0),
  impulse: amount.default(0),
  ...credit,
});
const blastSchema = z.strictObject({
  center: point,
  radius: z.number().positive().max(WIDEST_BLAST),
  damage: amount,
  push: amount.max(200).optional(),
  crater: amount.max(WIDEST_CRATER).optional(),
  selfDamage: amount.optional(),
  ...credit,
});

export function createCombatGame(stage: Stage): CombatGame {
  const { state } = stage;
  const readLine = (written: unknown, name: string) => check(documentOf(written, name), lineSchema);
  const cast = (line: z.output<typeof lineSchema>) => meet(stage, stage.sight, { ...line, passes: [line.attacker] });
  return {
    projectiles: state.projectiles,
    weapons: weaponNames(stage),
    weapon: (name) => findWeapon(stage, name),
    tuneWeapon: (name, changes) => tuneWeapon(stage, name, changes),
    setCombat(settings) {
      const { tuning: _, nextProjectileId: __, ...current } = state.combat;
      Object.assign(state.combat, check(documentOf({ ...current, ...settings }, 'setCombat'), combatSchema));
    },
    giveAmmo: ({ id }, name, rounds) => giveAmmo(findPlayer(stage, id), getWeapon(stage, name), rounds),
    take({ id }, written) {
      const player = findPlayer(stage, id);
      const name = written === undefined ? undefined : getWeapon(stage, written).name;
      const { arms } = player;
      arms.owned = arms.owned.filter((owned) => name !== undefined && owned.name !== name);
      if (findWeapon(stage, player.tool) && (name ?? player.tool) === player.tool)
        takeInHand(stage, player, arms.owned.at(-1)?.name ?? 'hands');
    },
    setPlayer: ({ id }, fields) => setIdentity(stage, findPlayer(stage, id), fields),
    castShot: (written) => cast(readLine(written, 'castShot')),
    strike(written) {
      const line = readLine(written, 'strike');
      const { attacker, weapon = '', direction, damage, impulse } = line;
      const met = cast(line);
      if (met) strike(stage, { ...met, attacker, weapon, direction, damage, impulse });
      return met;
    },
    fire(name, written) {
      const weapon = getWeapon(stage, name);
      const { from, direction, attacker } = readLine(written, 'fire');
      const path = weapon.kind === 'projectile' ? undefined : traceBullet(stage, weapon, attacker, from, direction);
      const hit = path?.strikes.flatMap(({ victim }) => victim || []) ?? [];
      const paths = path ? [path.corners] : [];
      stage.events.push({ type: 'shot', player: 0, weapon: weapon.name, position: from, paths, hit });
      if (!path) launch(stage, weapon, attacker, from, direction);
      for (const blow of path?.strikes ?? []) strike(stage, blow);
    },
    blast: (written) => blast(stage, check(documentOf(written, 'blast'), blastSchema)),
  };
}
