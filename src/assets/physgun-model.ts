import { rgbFromHex } from '../core/color.ts';
import { atan2, cos, sin, TWO_PI } from '../core/math.ts';
import { multiplyQuat, quat, quatFromAngles } from '../core/quat.ts';
import type { Triple } from '../core/vec3.ts';
import { MeshBuilder } from './mesh-builder.ts';
import { PALETTE } from './palette.ts';
import { addBox, addLathe, addSphere, band, type LathePoint } from './shapes.ts';
import type { Mesh } from './surface.ts';

/** The gun points along −Z. These are places on its axis, in metres. */
export const PHYSGUN_MUZZLE_Z = -0.43;
export const PHYSGUN_CORE_Z = -0.13;

const SIDES = { sides: 32 };

/** A bar beside the axis, `angle` around it from the top, from one distance out and place along it to another. */
function addStrut(
  builder: MeshBuilder,
  angle: number,
  from: LathePoint,
  to: LathePoint,
  width: number,
  thickness: number,
) {
  const [out, along] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.sqrt(out * out + along * along);
  const radius = (from[0] + to[0]) / 2;
  const turn = multiplyQuat(quat(), quatFromAngles(quat(), 0, 0, angle), quatFromAngles(quat(), 0, atan2(out, -along)));
  const middle: Triple = [-radius * sin(angle), radius * cos(angle), (from[1] + to[1]) / 2];
  addBox(builder.place(middle, turn), [width, thickness, length], { bevel: Math.min(width, thickness) * 0.25 });
  builder.place([0, 0, 0]);
}

/** An enamelled breech, an open cage around a glowing core, and three claws that cradle a spark. */
export function physgunMeshes(): Mesh[] {
  const [shell, metal, glow] = [new MeshBuilder(), new MeshBuilder(), new MeshBuilder()];
  const [white, orange, slate, steel, ink] = (['white', 'orange', 'slate', 'steel', 'ink'] as const).map((name) =>
    rgbFromHex(PALETTE[name]),
  );
  const thirds = [0, 1, 2].map((n) => (n * TWO_PI) / 3);

  shell.color = orange;
  addLathe(
    shell,
    [
      [0.066, -0.02],
      [0.078, -0.012],
      [0.083, 0.02],
      [0.083, 0.07],
      [0.078, 0.12],
      [0.066, 0.165],
      [0.05, 0.19],
    ],
    { ...SIDES, smooth: true },
  );
  addLathe(
    shell,
    [
      [0.04, -0.305],
      [0.056, -0.298],
      [0.068, -0.275],
      [0.073, -0.245],
      [0.07, -0.232],
    ],
    { ...SIDES, smooth: true },
  );
  shell.color = white;
  addLathe(shell, band(0.0855, 0.018, 0.042, 0.002), SIDES);
  for (const angle of thirds) {
    addStrut(shell, angle, [0.066, -0.25], [0.108, -0.345], 0.03, 0.02);
    addStrut(shell, angle, [0.074, -0.03], [0.074, -0.085], 0.034, 0.018);
  }

  metal.color = slate;
  addLathe(metal, band(0.072, -0.042, -0.015), SIDES);
  addLathe(metal, band(0.071, -0.234, -0.212), SIDES);
  addLathe(metal, band(0.052, 0.185, 0.3, 0.008), SIDES);
  addLathe(metal, band(0.036, -0.33, -0.3, 0.007), SIDES);
  for (const angle of thirds) {
    addStrut(metal, angle, [0.069, -0.03], [0.069, -0.23], 0.02, 0.012);
    addStrut(metal, angle, [0.108, -0.335], [0.062, -0.45], 0.018, 0.013);
  }
  addStrut(metal, 0, [0.084, 0.135], [0.088, 0.05], 0.046, 0.018);
  metal.color = ink;
  for (const z of [0.06, 0.08, 0.1]) addStrut(metal, 1.15, [0.08, z + 0.005], [0.081, z - 0.005], 0.04, 0.008);
  addBox(metal.place([0, -0.14, 0.13], quatFromAngles(quat(), 0, -0.3)), [0.045, 0.17, 0.06], { bevel: 0.012 });
  metal.place([0, 0, 0]);
  metal.color = steel;
  for (const z of [-0.07, -0.11, -0.15, -0.19]) addLathe(metal, band(0.048, z - 0.004, z + 0.004, 0.002), SIDES);
  for (const angle of thirds) addStrut(metal, angle, [0.108, -0.328], [0.108, -0.354], 0.036, 0.026);

  addLathe(glow, band(0.038, -0.215, -0.04), SIDES);
  addLathe(glow, band(0.022, -0.337, -0.32), SIDES);
  for (const angle of thirds) addStrut(glow, angle, [0.066, -0.44], [0.056, -0.465], 0.014, 0.011);
  for (const z of [0.072, 0.092, 0.112])
    addStrut(glow, 0, [0.097 - (z - 0.05) * 0.047, z + 0.006], [0.097 - (z - 0.05) * 0.047, z - 0.006], 0.024, 0.004);
  glow.color = [4, 1.5, 1.2];
  addSphere(glow.place([0, 0, PHYSGUN_MUZZLE_Z]), 0.013, 16);

  const [red, green, blue] = rgbFromHex(PALETTE.glow);
  return [
    shell.build({ name: 'enamel', shading: 'lit', color: [0.8, 0.8, 0.8], roughness: 0.35 }),
    metal.build({ name: 'metal', shading: 'lit', color: [1, 1, 1], roughness: 0.4, metalness: 0.5 }),
    glow.build({ name: 'glow', shading: 'unlit', color: [red * 1.5, green * 1.5, blue * 1.8] }),
  ];
}
