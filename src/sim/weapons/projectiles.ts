import { Contents } from '../../collision/contents.ts';
import { exp } from '../../core/math.ts';
import { addScaled, cloneVec3, copyVec3, dot, length, normalize, scale, type Vec3, vec3 } from '../../core/vec3.ts';
import type { Weapon } from '../../world/weapon-definition.ts';
import type { Stage } from '../stage.ts';
import { findWeapon } from './armory.ts';
import { blast } from './blast.ts';
import { strikeAt } from './bullets.ts';
import { MOST_PROJECTILES, type ProjectileState } from './combat-state.ts';
import { type Meeting, meet } from './sight.ts';
import { strike } from './strike.ts';

/** The gap kept from a surface, in metres. With none, the next sweep could start inside it. */
const SKIN = 0.002;
/** Surfaces met in one tick. The rest of the tick is then lost, which never takes it through anything. */
const MOST_BOUNCES = 4;
/** In m/s: a slower contact is rolling, and neither bounces nor hurts. */
const ROLLING = 1;
/** How much of a contact's push rubs off speed along the surface. */
const FRICTION = 0.35;
const MASK = Contents.BlocksRays | Contents.BlocksProps;

const _pace = vec3();

/** Sends a weapon's projectile along a unit direction. Past the limit, the oldest in flight is dropped. */
export function launch(
  { state, isAuthority }: Stage,
  weapon: Readonly<Weapon>,
  owner: number,
  from: Readonly<Vec3>,
  direction: Readonly<Vec3>,
): void {
  if (!isAuthority) return;
  if (state.projectiles.length >= MOST_PROJECTILES) state.projectiles.shift();
  state.projectiles.push({
    id: state.combat.nextProjectileId++,
    weapon: weapon.name,
    owner,
    position: cloneVec3(from),
    velocity: scale(vec3(), direction, weapon.speed),
    born: state.tick,
  });
}

function explode(stage: Stage, weapon: Readonly<Weapon>, { owner, position }: ProjectileState): void {
  const { name, blastRadius: radius, blastDamage: damage, blastPush: push, crater, selfDamage } = weapon;
  if (radius > 0)
    blast(stage, { center: position, radius, damage, push, crater, selfDamage, attacker: owner, weapon: name });
}

function rebound(velocity: Vec3, normal: Readonly<Vec3>, bounce: number): void {
  const into = Math.max(0, -dot(velocity, normal));
  addScaled(velocity, velocity, normal, into);
  const along = length(velocity);
  if (along > 0) scale(velocity, velocity, Math.max(0, along - FRICTION * into) / along);
  if (into > ROLLING) addScaled(velocity, velocity, normal, into * bounce);
}

function land(stage: Stage, weapon: Readonly<Weapon>, owner: number, met: Meeting, way: Vec3, share: number): void {
  const position = addScaled(vec3(), met.position, met.normal, -weapon.radius - SKIN);
  strike(stage, strikeAt({ ...met, position }, weapon, owner, way, share));
}

/** Moves it by one tick, and says whether it is still in flight. */
function fly(stage: Stage, weapon: Readonly<Weapon>, { position, velocity, owner }: ProjectileState): boolean {
  const { name, radius, gravity, bounce } = weapon;
  const live = { players: stage.state.players, props: stage.props };
  let left = stage.world.tick;
  scale(velocity, velocity, exp(-weapon.drag * left));
  // Its first sweep is the chord of the exact arc, so that the path is the same at any tick rate.
  copyVec3(_pace, velocity).y -= (gravity * left) / 2;
  velocity.y -= gravity * left;
  for (let n = 0; n < MOST_BOUNCES; n++) {
    const range = length(_pace) * left;
    if (range === 0) break;
    const direction = normalize(vec3(), _pace);
    const met = meet(stage, live, {
      from: position,
      direction,
      range,
      radius,
      mask: MASK,
      skin: SKIN,
      passes: [owner],
    });
    addScaled(position, position, direction, met?.distance ?? range);
    if (!met) break;
    if (bounce === 0) {
      land(stage, weapon, owner, met, direction, 1);
      return false;
    }
    const speed = -dot(velocity, met.normal);
    if (speed > ROLLING) {
      const { material } = met;
      stage.events.push({ type: 'bounce', player: owner, weapon: name, position: met.position, material, speed });
      if (met.victim || met.prop || met.slime)
        land(stage, weapon, owner, met, direction, Math.min(1, speed / weapon.speed));
    }
    rebound(velocity, met.normal, bounce);
    copyVec3(_pace, velocity);
    left *= 1 - met.distance / range;
  }
  return true;
}

export function stepProjectiles(stage: Stage): void {
  const { state } = stage;
  if (state.projectiles.length === 0) return;
  // A copy, since rules may launch or clear projectiles as one lands.
  for (const projectile of [...state.projectiles]) {
    const weapon = findWeapon(stage, projectile.weapon);
    if (weapon && fly(stage, weapon, projectile) && state.tick + 1 - projectile.born < stage.ticksIn(weapon.fuse))
      continue;
    const index = state.projectiles.indexOf(projectile);
    if (index >= 0) state.projectiles.splice(index, 1);
    if (weapon) explode(stage, weapon, projectile);
  }
}
