import { findSurfaceKind, type SurfaceKind } from '../../assets/sounds/surface-kinds.ts';
import { clamp, DEGREE, lerp, sin } from '../../core/math.ts';
import { addScaled, cloneVec3, dot, scale, type Vec3, vec3 } from '../../core/vec3.ts';
import type { Weapon } from '../../world/weapon-definition.ts';
import type { Stage } from '../stage.ts';
import type { Mark, Strike } from './combat-types.ts';
import { isInsideSolid, type Meeting, meet, meetSolid } from './sight.ts';

// What a bullet or a blow meets. Nothing here changes the state.

/** How many metres of wood a metre of each is worth. What has no known kind counts as stone. */
const HARDNESS: Record<SurfaceKind, number> = {
  glass: 0.4,
  cloth: 0.3,
  water: 0.5,
  flesh: 1,
  plastic: 0.8,
  wood: 1,
  rubber: 1.5,
  grass: 3,
  dirt: 3,
  stone: 4,
  metal: 8,
};
/** A body stops a bullet as this many metres of wood do. */
const BODY = 0.4;
/** A bullet glances off only what is at least this hard, and keeps this share of its power. */
const GLANCES_OFF = 4;
const GLANCE_KEEPS = 0.5;
const MOST_SURFACES = 6;
/** In metres: the stride of the search for a solid's far side, and how far from a surface a bullet goes on. */
const STRIDE = 0.04;
const CLEAR = 1e-3;

export interface BulletPath {
  /** Where it turned, then where it ended. */
  corners: Vec3[];
  strikes: Strike[];
  /** Where it came out of things. */
  exits: Mark[];
}

function hardnessOf(material: string): number {
  return HARDNESS[findSurfaceKind(material) ?? 'stone'];
}

/** The share of a weapon's damage that is left after that many metres. */
export function falloffAt({ falloffStart, falloffEnd, falloffShare }: Readonly<Weapon>, metres: number): number {
  if (metres <= falloffStart) return 1;
  return lerp(1, falloffShare, clamp((metres - falloffStart) / Math.max(falloffEnd - falloffStart, 1e-9), 0, 1));
}

/** `share` is how much of the weapon's power arrives. */
export function strikeAt(
  { distance: _, ...mark }: Meeting,
  weapon: Readonly<Weapon>,
  attacker: number,
  direction: Readonly<Vec3>,
  share: number,
): Strike {
  const damage = weapon.damage * share * (mark.zone === '' ? 1 : weapon[mark.zone]);
  const impulse = weapon.impulse * share;
  return { ...mark, attacker, weapon: weapon.name, direction: cloneVec3(direction), damage, impulse };
}

/** The far side of what was met, if it is within `most` metres. Its `distance` is the thickness. */
function findExit(stage: Stage, entry: Meeting, direction: Readonly<Vec3>, most: number): Meeting | undefined {
  const from = vec3();
  for (let depth = STRIDE; depth < most + STRIDE; depth += STRIDE) {
    if (isInsideSolid(stage, stage.sight, addScaled(from, entry.position, direction, depth))) continue;
    const exit = meetSolid(stage, stage.sight, { from, direction: scale(vec3(), direction, -1), range: depth });
    // Terrain is a sheet with no far side, and is not to be taken for a thin wall.
    if (!exit || depth - exit.distance < CLEAR / 2) return undefined;
    return { ...exit, distance: depth - exit.distance };
  }
  return undefined;
}

/** Follows one bullet through and off what it meets, until its power or its range is spent. */
export function traceBullet(
  stage: Stage,
  weapon: Readonly<Weapon>,
  attacker: number,
  start: Readonly<Vec3>,
  aim: Readonly<Vec3>,
): BulletPath {
  const path: BulletPath = { corners: [], strikes: [], exits: [] };
  const [from, direction] = [cloneVec3(start), cloneVec3(aim)];
  const passes = [attacker];
  let end = from;
  let flown = 0;
  let power = 1;
  for (let surface = 0; surface < MOST_SURFACES && power > 0 && flown < weapon.range; surface++) {
    const range = weapon.range - flown;
    const met = meet(stage, stage.sight, { from, direction, range, passes });
    end = met?.position ?? addScaled(vec3(), from, direction, range);
    if (!met) break;
    flown += met.distance;
    const strike = strikeAt(met, weapon, attacker, direction, power * falloffAt(weapon, flown));
    path.strikes.push(strike);
    if (met.slime) break;
    if (met.victim) {
      passes.push(met.victim);
      power -= BODY / weapon.penetration;
      addScaled(from, met.position, direction, 0);
      continue;
    }
    const hardness = hardnessOf(met.material);
    const headOn = -dot(direction, met.normal);
    if (hardness >= GLANCES_OFF && headOn > 0 && headOn < sin(weapon.ricochet * DEGREE)) {
      path.corners.push(cloneVec3(met.position));
      addScaled(direction, direction, met.normal, 2 * headOn);
      addScaled(from, met.position, met.normal, CLEAR);
      power *= GLANCE_KEEPS;
      continue;
    }
    const exit = findExit(stage, met, direction, (power * weapon.penetration) / hardness);
    if (!exit) break;
    power -= (exit.distance * Math.max(hardness, hardnessOf(exit.material))) / weapon.penetration;
    if (power <= 0) break;
    path.exits.push(exit);
    flown += exit.distance;
    addScaled(from, exit.position, direction, CLEAR);
  }
  path.corners.push(cloneVec3(end));
  return path;
}

/** A blow lands where it is aimed or, failing that, on a body or a prop within the weapon's `radius` of that line. */
export function traceBlow(
  stage: Stage,
  weapon: Readonly<Weapon>,
  attacker: number,
  from: Readonly<Vec3>,
  direction: Readonly<Vec3>,
): BulletPath {
  const { range, radius } = weapon;
  const line = { from, direction, range, passes: [attacker] };
  let met = meet(stage, stage.sight, line);
  if (!met?.victim && !met?.slime && !met?.prop && radius > 0) {
    const wide = meet(stage, stage.sight, { ...line, radius, range: Math.max(0, (met?.distance ?? range) - radius) });
    if (wide && (wide.victim || wide.slime || wide.prop))
      met = { ...wide, position: addScaled(vec3(), wide.position, wide.normal, -radius) };
  }
  return { corners: [], strikes: met ? [strikeAt(met, weapon, attacker, direction, 1)] : [], exits: [] };
}
