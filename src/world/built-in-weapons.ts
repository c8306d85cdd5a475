import type { WeaponSettings } from './weapon-definition.ts';

/** What a weapon with no `base` starts from: an exact gun that never runs out. */
export const PLAIN_WEAPON: Readonly<WeaponSettings> = {
  label: 'Weapon',
  kind: 'hitscan',
  look: 'pistol',
  slot: 2,
  automatic: false,
  interval: 0.25,
  drawTime: 0.3,
  pellets: 1,
  range: 300,
  damage: 20,
  head: 4,
  chest: 1,
  stomach: 1.25,
  arms: 1,
  legs: 0.75,
  falloffStart: 0,
  falloffEnd: 0,
  falloffShare: 1,
  impulse: 10,
  penetration: 0,
  ricochet: 0,
  magazine: 0,
  reserve: 0,
  maxReserve: 999,
  reloadTime: 1.5,
  spreadShape: 'gaussian',
  spread: 0,
  spreadPerShot: 0,
  spreadMax: 10,
  spreadMoving: 0,
  spreadAir: 0,
  spreadCrouched: 0.7,
  recoil: [],
  recoilScale: 1,
  recovery: 0.35,
  speed: 30,
  radius: 0.05,
  gravity: 0,
  drag: 0,
  bounce: 0,
  spin: 0,
  fuse: 10,
  blastRadius: 0,
  blastDamage: 0,
  blastPush: 0,
  selfDamage: 0.5,
  crater: 0,
};

const EVEN = { head: 1, stomach: 1, legs: 1 };

/** Nine shots climb, seven swing right, nine swing left, and five come back. */
// biome-ignore format: a row is a phase
const RIFLE_RECOIL: [number, number][] = [
  [0, 0], [0.35, 0.02], [0.9, -0.04], [1.65, 0.03], [2.5, 0.12], [3.35, 0.05], [4.1, -0.15], [4.7, -0.35], [5.15, -0.3],
  [5.4, 0.2], [5.55, 0.85], [5.7, 1.45], [5.75, 1.9], [5.9, 2.15], [6, 2.05], [6, 1.55],
  [6.05, 0.8], [6.1, 0], [6.2, -0.75], [6.2, -1.4], [6.3, -1.9], [6.4, -2.2], [6.4, -2.3], [6.5, -2.05], [6.55, -1.55],
  [6.55, -0.85], [6.6, -0.1], [6.65, 0.6], [6.65, 1.15], [6.7, 1.45],
];

/** A first shot that is true, and then a climb of so many degrees a shot. */
const climb = (degrees: number, shots: number) =>
  Array.from({ length: shots + 1 }, (_, shot): [number, number] => [shot * degrees, 0]);

// biome-ignore format: a row is a topic
const CHANGES: Record<string, Partial<WeaponSettings>> = {
  crowbar: {
    label: 'Crowbar', kind: 'melee', look: 'crowbar', slot: 1, automatic: true, interval: 0.45, drawTime: 0.2,
    range: 1.9, radius: 0.15, damage: 35, ...EVEN, head: 2, impulse: 45,
  },
  pistol: {
    label: 'Pistol', interval: 0.15, drawTime: 0.25,
    damage: 22, falloffStart: 15, falloffEnd: 60, falloffShare: 0.55, penetration: 0.15, ricochet: 12,
    magazine: 12, reserve: 48, maxReserve: 120, reloadTime: 1.3,
    spread: 0.15, spreadPerShot: 0.7, spreadMax: 3, spreadMoving: 1, spreadAir: 2.5,
    recoil: climb(0.75, 6), recovery: 0.25,
  },
  rifle: {
    label: 'Rifle', look: 'rifle', slot: 3, automatic: true, interval: 0.1, drawTime: 0.4,
    damage: 26, falloffStart: 30, falloffEnd: 150, falloffShare: 0.6, impulse: 14, penetration: 0.5, ricochet: 15,
    magazine: 30, reserve: 90, maxReserve: 240, reloadTime: 2.1,
    spread: 0.05, spreadPerShot: 0.14, spreadMax: 1.3, spreadMoving: 2.4, spreadAir: 4.5,
    recoil: RIFLE_RECOIL, recovery: 0.4,
  },
  shotgun: {
    label: 'Shotgun', look: 'shotgun', slot: 4, interval: 0.85, drawTime: 0.4, pellets: 9, range: 80,
    damage: 12, head: 1.5, stomach: 1, falloffStart: 6, falloffEnd: 30, falloffShare: 0.3, impulse: 7, penetration: 0.06,
    magazine: 6, reserve: 18, maxReserve: 48, reloadTime: 2.2,
    spreadShape: 'disc', spread: 3.5, spreadMoving: 0.5, spreadAir: 1, spreadCrouched: 1,
    recoil: climb(2.5, 1), recovery: 0.45,
  },
  railgun: {
    label: 'Railgun', look: 'railgun', slot: 5, interval: 1.4, drawTime: 0.5, range: 1000,
    damage: 85, head: 2, stomach: 1, impulse: 90, penetration: 2.5,
    magazine: 4, reserve: 8, maxReserve: 24, reloadTime: 2.4,
    recoil: climb(2, 1), recovery: 0.6,
  },
  rocket: {
    label: 'Rocket launcher', kind: 'projectile', look: 'rocket', slot: 6, interval: 0.8, drawTime: 0.45,
    damage: 20, ...EVEN, impulse: 30,
    magazine: 4, reserve: 8, maxReserve: 20, reloadTime: 2.2,
    recoil: climb(1.5, 1), recovery: 0.4,
    speed: 23, radius: 0.08, spin: 720,
    blastRadius: 4, blastDamage: 95, blastPush: 12, selfDamage: 0.4, crater: 2,
  },
  grenade: {
    label: 'Grenade', kind: 'projectile', look: 'grenade', slot: 7, interval: 0.4,
    damage: 5, ...EVEN, impulse: 4,
    magazine: 1, reserve: 4, maxReserve: 8, reloadTime: 0.6,
    speed: 17, radius: 0.06, gravity: 12, drag: 0.05, bounce: 0.45, spin: 540, fuse: 2.2,
    blastRadius: 5.5, blastDamage: 125, blastPush: 12, selfDamage: 0.7, crater: 2.4,
  },
};

export const BUILT_IN_WEAPONS: ReadonlyMap<string, Readonly<WeaponSettings & { name: string }>> = new Map(
  Object.entries(CHANGES).map(([name, changes]) => [name, { name, ...PLAIN_WEAPON, ...changes }]),
);
