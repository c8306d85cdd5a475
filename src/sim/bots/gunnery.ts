import { clamp, DEGREE, wrapAngle } from '../../core/math.ts';
import { randomBetween } from '../../core/random.ts';
import { addScaled, distance, dot, normalize, scale, subtract, type Vec3, vec3 } from '../../core/vec3.ts';
import type { Weapon } from '../../world/weapon-definition.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';
import { anglesAlong, eyePosition } from '../view.ts';
import { findWeapon } from '../weapons/armory.ts';
import { falloffAt } from '../weapons/bullets.ts';
import { solveIntercept } from '../weapons/intercept.ts';
import { ownedBy } from '../weapons/inventory.ts';
import { meetSolid } from '../weapons/sight.ts';
import type { BotState } from './bot-state.ts';
import { type Foe, isEnemy } from './foes.ts';
import { isClear } from './senses.ts';
import { aimError, clickTime, leadShare, recoilShare } from './skill.ts';

/** About a body's half width, in metres. */
const TARGET = 0.35;
/** Weapons are compared by what they do in this many seconds. */
const EXCHANGE = 0.3;
/** Another weapon must be this much better to be worth drawing. */
const LOYALTY = 1.25;

export interface Shot {
  /** Where to look. */
  yaw: number;
  pitch: number;
  /** Radians that the view may be off and still fire. Below 0, it holds its fire. */
  leeway: number;
}

/** The cone of a shot in the middle of a fight, in radians. */
const usualCone = (weapon: Readonly<Weapon>) =>
  (weapon.spread + Math.min(weapon.spreadMax, 2 * weapon.spreadPerShot) + weapon.spreadMoving / 2) * DEGREE;

/** The distance that a bot closes to. */
export function bestRange(weapon: Readonly<Weapon>): number {
  if (weapon.kind === 'melee') return weapon.range * 0.7;
  const range = weapon.kind === 'projectile' ? weapon.speed * 0.7 : (1.6 * TARGET) / (usualCone(weapon) + 1e-6);
  return Math.min(range, weapon.range * 0.8, 35);
}

/** The damage to be expected of it at that distance. It is never quite 0 for a weapon that could be brought nearer. */
function worth(weapon: Readonly<Weapon>, metres: number): number {
  const { kind, damage, pellets, interval, blastRadius, blastDamage, speed, gravity, bounce } = weapon;
  const shots = Math.max(1, EXCHANGE / Math.max(interval, 0.02)) * pellets;
  if (kind !== 'projectile' && metres > weapon.range) return 1e-3;
  if (kind === 'melee') return damage * shots * 0.7;
  const share = Math.min(1, TARGET / (metres * usualCone(weapon) + 1e-6));
  if (kind === 'hitscan') return damage * shots * falloffAt(weapon, metres) * share * share;
  if (metres < blastRadius || metres * gravity > speed * speed) return 1e-4;
  return ((damage + blastDamage) * shots * (bounce > 0 ? 0.5 : 1.3)) / (1 + metres / speed);
}

/** The owned weapon to have in hand for an enemy that far away. */
export function chooseWeapon(stage: Stage, player: PlayerState, metres: number): string | undefined {
  let [best, most]: [string | undefined, number] = [undefined, -1];
  for (const { name, loaded, reserve } of player.arms.owned) {
    const weapon = findWeapon(stage, name);
    if (!weapon || (weapon.magazine > 0 && loaded + reserve === 0)) continue;
    const readiness = weapon.magazine > 1 && loaded === 0 ? 0.4 : 1;
    const value = worth(weapon, metres) * readiness * (name === player.tool ? LOYALTY : 1);
    if (value > most) [best, most] = [name, value];
  }
  return best;
}

export function wantsReload(player: PlayerState, weapon: Readonly<Weapon>): boolean {
  const owned = ownedBy(player, weapon.name);
  return owned !== undefined && owned.reserve > 0 && owned.loaded < weapon.magazine * 0.7;
}

export function shakeAim(bot: BotState): void {
  const most = aimError(bot.skill);
  bot.errorYaw = randomBetween(bot.random, -most, most);
  bot.errorPitch = randomBetween(bot.random, -most, most) / 2;
}

function isFriendInLine(stage: Stage, player: PlayerState, from: Vec3, direction: Vec3, range: number): boolean {
  if (player.team === '') return false;
  return stage.state.players.some((other) => {
    if (other === player || other.respawnIn > 0 || isEnemy(player, other)) return false;
    const offset = subtract(vec3(), other.position, from);
    offset.y += other.eyeHeight * 0.7;
    const along = dot(offset, direction);
    return along > 0 && along < range && dot(offset, offset) - along * along < 4 * TARGET * TARGET;
  });
}

/** Where to aim at an enemy who is in view, as well as this bot can. */
export function planShot(
  stage: Stage,
  bot: BotState,
  player: PlayerState,
  enemy: Foe,
  weapon: Readonly<Weapon> | undefined,
): Shot {
  const { arms } = player;
  // The shot leaves after this tick's move.
  const from = eyePosition(vec3(), player);
  addScaled(from, from, player.velocity, stage.world.tick);
  const target = vec3(enemy.position.x, enemy.position.y + enemy.eyeHeight * bot.exposed, enemy.position.z);
  const range = distance(from, target);
  let direction = normalize(vec3(), subtract(vec3(), target, from));
  let mayFire = weapon !== undefined && (weapon.kind === 'projectile' || range < weapon.range + TARGET);

  if (weapon?.kind === 'projectile') {
    const { speed, gravity, blastRadius } = weapon;
    const feet = vec3(target.x, enemy.position.y + 0.2, target.z);
    // A blast at the feet hurts even when it misses.
    const aimed = blastRadius > 0 && enemy.grounded && isClear(stage, from, feet) ? feet : target;
    const velocity = scale(vec3(), enemy.velocity, leadShare(bot.skill));
    // A jump will have ended by the time that the shot arrives.
    if (enemy.mode === 'walk') velocity.y = 0;
    const intercept = solveIntercept({ from, target: aimed, velocity, speed, gravity });
    direction = intercept?.direction ?? direction;
    const line = { from, direction, range: blastRadius * 0.6, radius: weapon.radius };
    const wouldHurtSelf = blastRadius > 0 && (range < blastRadius * 0.6 || meetSolid(stage, stage, line) !== undefined);
    mayFire = intercept !== undefined && !wouldHurtSelf;
  }

  // Far off, it fires in bursts, and lets the spread settle between them.
  const isSprayed = arms.cooldown === 0 && arms.bloom * DEGREE * range > 1.5 * TARGET;
  const isClickDue = (stage.state.tick + bot.player) % Math.max(2, stage.ticksIn(clickTime(bot.skill))) === 0;
  mayFire &&= !isSprayed && (weapon!.automatic || isClickDue) && !isFriendInLine(stage, player, from, direction, range);
  const { yaw, pitch } = anglesAlong(direction);
  const control = recoilShare(bot.skill);
  return {
    yaw: wrapAngle(yaw + bot.errorYaw - arms.kickYaw * control),
    pitch: pitch + bot.errorPitch - arms.kickPitch * control,
    leeway: mayFire ? clamp(TARGET / range, 0.2 * DEGREE, 20 * DEGREE) : -1,
  };
}
