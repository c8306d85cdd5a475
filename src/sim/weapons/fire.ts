import { DEGREE } from '../../core/math.ts';
import { vec3 } from '../../core/vec3.ts';
import type { Weapon } from '../../world/weapon-definition.ts';
import { Button, type Command } from '../command.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';
import { eyePosition } from '../view.ts';
import { type BulletPath, traceBlow, traceBullet } from './bullets.ts';
import type { ArmsState, OwnedWeapon } from './combat-state.ts';
import { refocus } from './focus.ts';
import { announce, ownedBy } from './inventory.ts';
import { launch } from './projectiles.ts';
import { aimAngles, shotRandom, spreadDirection, spreadOf } from './spread.ts';
import { strike } from './strike.ts';

/** Seconds. Less than this left on a timer is rounding. */
const SOON = 1e-9;
/** Recoil starts to recover at most this many seconds after a shot. Faster weapons follow their table exactly. */
const HOLD = 0.15;

function shoot(stage: Stage, player: PlayerState, weapon: Readonly<Weapon>): void {
  const { id, arms } = player;
  const { combat, movement } = stage.state;
  const position = eyePosition(vec3(), player);
  const aim = refocus(aimAngles(player), position, stage.sight.focus);
  const cone = spreadOf(weapon, player, movement);
  const paths: BulletPath[] = [];
  for (let pellet = 0; pellet < weapon.pellets; pellet++) {
    const u = shotRandom(combat.seed, id, arms.shots, 2 * pellet);
    const v = shotRandom(combat.seed, id, arms.shots, 2 * pellet + 1);
    const direction = spreadDirection(vec3(), aim, weapon.spreadShape, cone, u, v);
    if (weapon.kind === 'projectile') launch(stage, weapon, id, position, direction);
    else paths.push((weapon.kind === 'melee' ? traceBlow : traceBullet)(stage, weapon, id, position, direction));
  }
  kick(arms, weapon);

  const strikes = paths.flatMap((path) => path.strikes);
  const hit = [...new Set(strikes.flatMap(({ victim }) => victim || []))];
  const corners = paths.flatMap(({ corners }) => (corners.length > 0 ? [corners] : []));
  stage.events.push({ type: 'shot', player: id, weapon: weapon.name, position, paths: corners, hit });
  if (stage.isAuthority) stage.rules.shot?.(stage.game, player, weapon.name);
  for (const { position, normal, material, prop } of paths.flatMap((path) => path.exits))
    stage.events.push({ type: 'pierce', player: id, position, normal, material, prop });
  for (const blow of strikes) strike(stage, blow);
}

/** Moves the aim on to the next row of the recoil table, and widens the spread. */
function kick(
  arms: ArmsState,
  { recoil, recoilScale, spreadPerShot, spreadMax, recovery, interval }: Readonly<Weapon>,
): void {
  const row = Math.round(arms.burst);
  if (row + 1 < recoil.length) {
    arms.kickPitch += (recoil[row + 1][0] - recoil[row][0]) * recoilScale * DEGREE;
    arms.kickYaw -= (recoil[row + 1][1] - recoil[row][1]) * recoilScale * DEGREE;
    arms.burst = row + 1;
  }
  arms.bloom = Math.min(arms.bloom + spreadPerShot, spreadMax);
  arms.settling = recovery + Math.min(interval, HOLD);
  arms.shots++;
}

/** Recoil and bloom wait a moment, then fall evenly to nothing in `recovery` seconds. */
function settle(arms: ArmsState, recovery: number, seconds: number): void {
  if (arms.settling === 0) return;
  const before = Math.min(arms.settling, recovery);
  arms.settling = arms.settling - seconds < SOON ? 0 : arms.settling - seconds;
  if (arms.settling > 0 && arms.settling > recovery - SOON) return;
  const kept = arms.settling === 0 ? 0 : arms.settling / before;
  arms.burst *= kept;
  arms.bloom *= kept;
  arms.kickPitch = arms.kickPitch * kept + 0;
  arms.kickYaw = arms.kickYaw * kept + 0;
}

function reload(
  stage: Stage,
  player: PlayerState,
  weapon: Readonly<Weapon>,
  owned: OwnedWeapon,
  isAsked: boolean,
): void {
  const { arms } = player;
  const wanted = Math.max(0, Math.min(weapon.magazine - owned.loaded, owned.reserve));
  if (arms.reloading > 0) {
    arms.reloading -= stage.world.tick;
    if (arms.reloading > SOON) return;
    arms.reloading = 0;
    owned.loaded += wanted;
    owned.reserve -= wanted;
  } else if (wanted > 0 && (isAsked || (owned.loaded === 0 && arms.cooldown === 0))) {
    arms.reloading = Math.max(weapon.reloadTime, stage.world.tick);
    announce(stage, player, 'reload');
  }
}

/** One command of a player who holds a weapon. `before` has the buttons of their previous one. */
export function useWeapon(
  stage: Stage,
  player: PlayerState,
  weapon: Readonly<Weapon>,
  { buttons }: Readonly<Command>,
  before: number,
): void {
  const { arms } = player;
  const { tick } = stage.world;
  const owned = ownedBy(player, weapon.name);
  if (!owned) return;
  // What a tick overshoots the wait by comes off the next one, so the rate of fire is the same at any tick rate.
  const late = arms.cooldown > 0 ? tick - arms.cooldown : 0;
  arms.cooldown = late < -SOON ? -late : 0;
  reload(stage, player, weapon, owned, (buttons & Button.reload) !== 0);

  const isPulled = (buttons & Button.fire) !== 0;
  if (!isPulled) player.triggerSpent = false;
  const isLoaded = weapon.magazine === 0 || owned.loaded > 0;
  if (isPulled && !player.triggerSpent && isLoaded && arms.cooldown === 0 && arms.reloading === 0) {
    player.triggerSpent = !weapon.automatic;
    arms.cooldown = Math.max(SOON, weapon.interval - Math.max(0, late));
    if (weapon.magazine > 0) owned.loaded--;
    shoot(stage, player, weapon);
    return;
  }
  if (buttons & ~before & Button.fire && !isLoaded && owned.reserve === 0) announce(stage, player, 'empty');
  settle(arms, weapon.recovery, tick);
}
