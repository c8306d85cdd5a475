import type { WeaponSettings } from '../../world/weapon-definition.ts';

type NumberKey = {
  [Key in keyof WeaponSettings]: WeaponSettings[Key] extends number ? Key : never;
}[keyof WeaponSettings];

/** A slider covers the range that plays well. The console takes more. */
export type Dial = readonly [key: NumberKey, label: string, min: number, max: number, step: number, unit?: string];

export interface DialGroup {
  title: string;
  /** The kinds of weapon that it is for; all if left out. */
  kinds?: readonly WeaponSettings['kind'][];
  dials: readonly Dial[];
}

// biome-ignore format: a table
export const DIAL_GROUPS: readonly DialGroup[] = [
  { title: 'Firing', dials: [
    ['damage', 'Damage', 0, 200, 1], ['interval', 'Between shots', 0.02, 2, 0.01, ' s'],
    ['pellets', 'Pellets', 1, 32, 1], ['drawTime', 'Draw', 0, 2, 0.05, ' s'],
    ['magazine', 'Magazine', 0, 100, 1], ['reloadTime', 'Reload', 0, 5, 0.1, ' s'],
    ['reserve', 'Spare rounds', 0, 300, 1], ['impulse', 'Push on props', 0, 200, 1, ' N s'],
  ] },
  { title: 'Spread and recoil', kinds: ['hitscan', 'projectile'], dials: [
    ['spread', 'First shot', 0, 10, 0.05, '°'], ['spreadPerShot', 'Each shot adds', 0, 2, 0.01, '°'],
    ['spreadMax', 'Shots add at most', 0, 10, 0.1, '°'], ['spreadMoving', 'Running adds', 0, 10, 0.1, '°'],
    ['spreadAir', 'Jumping adds', 0, 10, 0.1, '°'], ['spreadCrouched', 'Crouched', 0, 2, 0.05, ' ×'],
    ['recoilScale', 'Recoil', 0, 3, 0.05, ' ×'], ['recovery', 'Recovery', 0, 2, 0.05, ' s'],
  ] },
  { title: 'Bullet', kinds: ['hitscan'], dials: [
    ['penetration', 'Pierces, of wood', 0, 3, 0.01, ' m'], ['ricochet', 'Glances off below', 0, 45, 1, '°'],
    ['falloffStart', 'Weakens from', 0, 200, 1, ' m'], ['falloffEnd', 'Weakest at', 0, 300, 1, ' m'],
    ['falloffShare', 'Share left there', 0, 1, 0.05], ['range', 'Range', 1, 1000, 1, ' m'],
  ] },
  { title: 'Blow', kinds: ['melee'], dials: [['range', 'Reach', 0.5, 6, 0.1, ' m'], ['radius', 'Leeway', 0, 1, 0.01, ' m']] },
  { title: 'Projectile', kinds: ['projectile'], dials: [
    ['speed', 'Speed', 1, 150, 1, ' m/s'], ['gravity', 'Gravity', 0, 40, 0.5, ' m/s²'],
    ['drag', 'Drag', 0, 2, 0.01], ['bounce', 'Bounce', 0, 1, 0.05],
    ['radius', 'Radius', 0, 0.5, 0.01, ' m'], ['fuse', 'Fuse', 0.1, 15, 0.1, ' s'],
  ] },
  { title: 'Blast', kinds: ['projectile'], dials: [
    ['blastRadius', 'Blast radius', 0, 15, 0.1, ' m'], ['blastDamage', 'Blast damage', 0, 300, 1],
    ['blastPush', 'Blast push', 0, 40, 0.5, ' m/s'], ['selfDamage', 'To its owner', 0, 2, 0.05, ' ×'],
    ['crater', 'Crater', 0, 8, 0.1, ' m'],
  ] },
  { title: 'Zones', dials: [
    ['head', 'Head', 0, 8, 0.05, ' ×'], ['chest', 'Chest', 0, 4, 0.05, ' ×'], ['stomach', 'Stomach', 0, 4, 0.05, ' ×'],
    ['arms', 'Arms', 0, 4, 0.05, ' ×'], ['legs', 'Legs', 0, 4, 0.05, ' ×'],
  ] },
];
