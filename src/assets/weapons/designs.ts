import { HALF_PI } from '../../core/math.ts';
import type { Triple } from '../../core/vec3.ts';
import { around, BOTH_SIDES, type Kit } from '../kit.ts';

/** A weapon that points along −Z, with the origin in the middle of its grip. In metres. */
export interface WeaponDesign {
  min: Triple;
  max: Triple;
  muzzle: Triple;
  /** Where the other hand holds it, if it does. */
  support?: Triple;
  body(kit: Kit): void;
  /** What moves when it is reloaded. */
  part?(kit: Kit): void;
}

const ALONG = { axis: 'z', sides: 20 } as const;
const RAKED = { turn: [0, -0.25, 0] } as const;

function grip(kit: Kit): void {
  kit.use('enamel', 'ink').rounded([0.036, 0.125, 0.054], 0.014, [0, 0, 0], RAKED);
  // biome-ignore format: a path
  kit.use('metal', 'slate').tube([[0, 0.05, -0.085], [0, 0.012, -0.075], [0, 0.008, -0.02]], 0.004);
  kit.use('enamel', 'yellow').box([0.008, 0.03, 0.008], [0, 0.038, -0.05], { turn: [0, 0.3, 0] });
}

/** A notch at the back and a lit post at the front, with their feet at height `y`. */
function sights(kit: Kit, y: number, back: number, front: number): void {
  kit.use('enamel', 'ink').box([0.008, 0.018, 0.014], [0, y + 0.008, front]);
  for (const side of BOTH_SIDES) kit.box([0.009, 0.016, 0.012], [side * 0.011, y + 0.007, back]);
  kit.use('glow').box([0.005, 0.005, 0.003], [0, y + 0.013, front + 0.007]);
}

function barrel(kit: Kit, y: number, from: number, to: number, radius: number, x = 0): void {
  kit.use('metal', 'steel').rod([x, y, from], [x, y, to], radius);
  kit.use('enamel', 'ink').disc(radius * 0.65, 0.004, [x, y, to], ALONG);
}

const pistol: WeaponDesign = {
  min: [-0.025, -0.08, -0.225],
  max: [0.025, 0.135, 0.05],
  muzzle: [0, 0.092, -0.225],
  body(kit) {
    grip(kit);
    kit.use('enamel', 'slate').rounded([0.04, 0.03, 0.215], 0.008, [0, 0.06, -0.08]);
    kit.use('enamel', 'white').rounded([0.044, 0.046, 0.23], 0.012, [0, 0.093, -0.08]);
    kit.use('enamel', 'orange').rounded([0.047, 0.049, 0.05], 0.013, [0, 0.093, -0.18]);
    kit.use('enamel', 'slate');
    for (const z of [-0.015, 0, 0.015]) kit.box([0.047, 0.028, 0.006], [0, 0.092, z]);
    barrel(kit, 0.092, -0.2, -0.222, 0.012);
    sights(kit, 0.116, 0.022, -0.185);
  },
  part(kit) {
    kit.use('metal', 'steel').box([0.024, 0.11, 0.036], [0, -0.008, 0.002], RAKED);
    kit.use('enamel', 'orange').rounded([0.04, 0.016, 0.06], 0.006, [0, -0.065, 0.016], RAKED);
  },
};

const rifle: WeaponDesign = {
  min: [-0.035, -0.134, -0.62],
  max: [0.044, 0.165, 0.26],
  muzzle: [0, 0.1, -0.62],
  support: [0, 0.05, -0.33],
  body(kit) {
    grip(kit);
    kit.use('enamel', 'slate').rounded([0.056, 0.085, 0.3], 0.014, [0, 0.092, -0.08]);
    kit.rod([0, 0.1, 0.06], [0, 0.1, 0.17], 0.018);
    kit.use('enamel', 'white').rounded([0.062, 0.04, 0.24], 0.014, [0, 0.12, -0.07]);
    kit.rounded([0.046, 0.1, 0.11], 0.018, [0, 0.075, 0.19]);
    kit.use('enamel', 'orange').rounded([0.068, 0.074, 0.22], 0.022, [0, 0.096, -0.335]);
    kit.use('enamel', 'ink').rounded([0.05, 0.115, 0.02], 0.008, [0, 0.072, 0.248]);
    for (const z of [-0.27, -0.31, -0.35, -0.39]) kit.box([0.07, 0.014, 0.024], [0, 0.106, z]);
    kit.box([0.022, 0.01, 0.46], [0, 0.142, -0.2]);
    kit.use('metal', 'steel').rod([0.02, 0.1, -0.1], [0.044, 0.1, -0.1], 0.007);
    barrel(kit, 0.1, -0.44, -0.617, 0.012);
    kit.use('metal', 'slate').disc(0.019, 0.06, [0, 0.1, -0.583], ALONG);
    kit.use('enamel', 'teal').box([0.058, 0.012, 0.09], [0, 0.075, -0.02]);
    sights(kit, 0.147, 0.015, -0.415);
  },
  part(kit) {
    kit.use('enamel', 'teal').rounded([0.034, 0.11, 0.066], 0.008, [0, 0.01, -0.155], { turn: [0, 0.1, 0] });
    kit.rounded([0.033, 0.1, 0.066], 0.008, [0, -0.07, -0.175], { turn: [0, 0.38, 0] });
    kit.use('enamel', 'ink').box([0.038, 0.012, 0.072], [0, -0.115, -0.193], { turn: [0, 0.38, 0] });
  },
};

const shotgun: WeaponDesign = {
  min: [-0.047, -0.07, -0.6],
  max: [0.04, 0.15, 0.27],
  muzzle: [0, 0.108, -0.6],
  support: [0, 0.025, -0.35],
  body(kit) {
    grip(kit);
    kit.use('enamel', 'slate').rounded([0.06, 0.09, 0.24], 0.018, [0, 0.09, -0.06]);
    kit.use('enamel', 'wood').rounded([0.046, 0.085, 0.21], 0.02, [0, 0.062, 0.15], { turn: [0, 0.16, 0] });
    kit.use('enamel', 'ink').rounded([0.05, 0.105, 0.02], 0.008, [0, 0.044, 0.252], { turn: [0, 0.16, 0] });
    barrel(kit, 0.108, -0.17, -0.597, 0.021);
    kit.use('metal', 'slate').rod([0, 0.064, -0.17], [0, 0.064, -0.56], 0.016);
    kit.use('enamel', 'yellow').rounded([0.05, 0.09, 0.024], 0.011, [0, 0.088, -0.53]);
    for (const z of [-0.03, -0.06, -0.09, -0.12]) {
      kit.use('enamel', 'red').disc(0.011, 0.046, [-0.035, 0.088, z]);
      kit.use('metal', 'yellow').disc(0.012, 0.012, [-0.035, 0.116, z]);
    }
    sights(kit, 0.131, 0.03, -0.53);
  },
  part(kit) {
    kit.use('enamel', 'wood').rounded([0.066, 0.058, 0.18], 0.024, [0, 0.058, -0.36]);
    kit.use('enamel', 'bark');
    for (const z of [-0.31, -0.343, -0.376, -0.41])
      kit.rounded([0.069, 0.061, 0.06], 0.025, [0, 0.058, z], { stretch: [1, 1, 0.12] });
  },
};

const railgun: WeaponDesign = {
  min: [-0.058, -0.07, -0.72],
  max: [0.058, 0.205, 0.22],
  muzzle: [0, 0.1, -0.72],
  support: [0, 0.03, -0.27],
  body(kit) {
    grip(kit);
    kit.use('enamel', 'white').rounded([0.08, 0.11, 0.38], 0.03, [0, 0.098, -0.07]);
    kit.use('enamel', 'blue').rounded([0.086, 0.04, 0.3], 0.016, [0, 0.098, -0.06]);
    kit.rounded([0.05, 0.11, 0.11], 0.02, [0, 0.08, 0.165]);
    kit.use('metal', 'slate');
    for (const side of BOTH_SIDES) kit.box([0.014, 0.04, 0.47], [side * 0.028, 0.1, -0.485]);
    kit.disc(0.021, 0.17, [0, 0.182, -0.08], ALONG).box([0.016, 0.03, 0.08], [0, 0.16, -0.08]);
    for (const z of [-0.31, -0.39, -0.47, -0.55]) {
      kit.use('enamel', 'ink').ring(0.045, 0.012, [0, 0.1, z], ALONG);
      kit.use('glow').ring(0.044, 0.005, [0, 0.1, z + 0.017], ALONG);
    }
    kit.rod([0, 0.1, -0.25], [0, 0.1, -0.68], 0.008).disc(0.015, 0.004, [0, 0.182, 0.005], ALONG);
  },
  part(kit) {
    kit.use('enamel', 'slate').disc(0.03, 0.1, [0, 0.022, -0.165], ALONG);
    kit.use('glow').disc(0.032, 0.04, [0, 0.022, -0.165], ALONG);
  },
};

/** Around `at`, pointing along −Z. */
export function addRocket(kit: Kit, [x, y, z]: Triple): void {
  kit
    .use('enamel', 'red')
    .lathe([0, -0.16, 0.03, -0.125, 0.05, -0.07, 0.052, -0.04], [x, y, z], { ...ALONG, smooth: true });
  kit.use('enamel', 'white').lathe([0.052, -0.04, 0.048, 0.1, 0.03, 0.15, 0, 0.15], [x, y, z], ALONG);
  kit.use('enamel', 'slate');
  for (const roll of [0, HALF_PI]) kit.box([0.125, 0.006, 0.06], [x, y, z + 0.12], { turn: [0, 0, roll] });
}

const rocket: WeaponDesign = {
  min: [-0.118, -0.065, -0.62],
  max: [0.09, 0.225, 0.3],
  muzzle: [0, 0.135, -0.55],
  support: [0, 0.005, -0.27],
  body(kit) {
    grip(kit);
    const axis: Triple = [0, 0.135, 0];
    kit.use('enamel', 'leaf', 1.2).disc(0.068, 0.7, [0, 0.135, -0.11], ALONG);
    kit.use('enamel', 'slate').lathe([0.06, -0.52, 0.084, -0.52, 0.084, -0.47, 0.068, -0.43], axis, ALONG);
    kit.lathe([0.068, 0.2, 0.088, 0.3, 0.07, 0.3, 0.04, 0.245, 0, 0.245], axis, ALONG);
    kit.box([0.04, 0.03, 0.36], [0, 0.062, -0.13]).rounded([0.045, 0.06, 0.09], 0.012, [-0.095, 0.165, -0.2]);
    kit.use('enamel', 'ink').rounded([0.034, 0.1, 0.044], 0.014, [0, 0.005, -0.27]);
    kit.disc(0.061, 0.004, [0, 0.135, -0.5], ALONG);
    kit.use('enamel', 'yellow');
    for (const z of [-0.37, -0.33, 0.08]) kit.disc(0.071, 0.022, [0, 0.135, z], ALONG);
    kit.use('glow').box([0.03, 0.04, 0.004], [-0.095, 0.165, -0.154]);
  },
  part: (kit) => addRocket(kit, [0, 0.135, -0.46]),
};

export function addGrenade(kit: Kit, [x, y, z]: Triple): void {
  kit.use('enamel', 'leaf', 1.2).ball([0.05, 0.06, 0.05], [x, y, z]);
  kit.use('enamel', 'yellow').disc(0.052, 0.016, [x, y, z]);
  kit.use('enamel', 'ink');
  for (const each of around(6)) kit.box([0.008, 0.06, 0.008], [x + each.x * 0.044, y, z + each.y * 0.044]);
  kit
    .use('metal', 'steel')
    .disc(0.018, 0.03, [x, y + 0.065, z])
    .ring(0.015, 0.0025, [x - 0.032, y + 0.068, z], { axis: 'z' });
  // biome-ignore format: a path
  kit.tube([[x, y + 0.08, z], [x + 0.04, y + 0.062, z], [x + 0.058, y, z]], 0.005);
  kit.use('glow', [16, 0.15, 0.05]).ball(0.009, [x, y + 0.086, z]);
}

const grenade: WeaponDesign = {
  min: [-0.055, -0.03, -0.075],
  max: [0.065, 0.125, 0.035],
  muzzle: [0, 0.03, -0.02],
  body: (kit) => addGrenade(kit, [0, 0.03, -0.02]),
};

const crowbar: WeaponDesign = {
  min: [-0.02, -0.196, -0.255],
  max: [0.02, 0.487, 0.048],
  muzzle: [0, 0.42, -0.24],
  body(kit) {
    kit.use('enamel', 'teal');
    // biome-ignore format: a path
    kit.tube([[0, -0.13, 0.033], [0, 0.41, -0.105], [0, 0.462, -0.14], [0, 0.472, -0.185], [0, 0.445, -0.222]], 0.014);
    kit.use('metal', 'steel').rod([0, -0.13, 0.033], [0, -0.195, 0.025], 0.014, 0.004);
    for (const side of BOTH_SIDES) kit.rod([side * 0.004, 0.449, -0.218], [side * 0.013, 0.385, -0.252], 0.011, 0.003);
    kit.use('enamel', 'ink').rod([0, -0.09, 0.023], [0, 0.09, -0.023], 0.019);
    kit.use('enamel', 'yellow').rod([0, 0.09, -0.023], [0, 0.11, -0.028], 0.019);
  },
};

export const WEAPON_DESIGNS = { pistol, rifle, shotgun, railgun, rocket, grenade, crowbar };
