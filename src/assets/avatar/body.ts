import { rgbFromHex } from '../../core/color.ts';
import type { Triple } from '../../core/vec3.ts';
import { BOTH_SIDES, Kit } from '../kit.ts';
import { PALETTE } from '../palette.ts';
import type { Mesh } from '../surface.ts';
import { FOREARM, SHIN, THIGH, UPPER_ARM } from './skeleton.ts';

/** Builds one part of the robot. `at` gives a place measured from the joint that the part hangs by. */
export type PartBuilder = (kit: Kit, at: (x: number, y: number, z: number) => Triple, side: number) => void;

const SMOOTH = { smooth: true, sides: 16 };
const ACROSS = { axis: 'x', sides: 16 } as const;

const hips: PartBuilder = (kit, at) => {
  kit.use('enamel', 'orange').rounded([0.31, 0.15, 0.22], 0.06, at(0, 0.035, 0));
  kit.rounded([0.1, 0.12, 0.17], 0.04, at(0, -0.02, 0));
  kit.use('enamel', 'slate').rounded([0.32, 0.04, 0.23], 0.02, at(0, 0.09, 0));
  kit.use('enamel', 'yellow').box([0.07, 0.05, 0.02], at(0, 0.09, -0.11));
  kit.use('enamel', 'ink').disc(0.105, 0.04, at(0, 0.12, 0));
};

const chest: PartBuilder = (kit, at) => {
  kit
    .use('enamel', 'ink')
    .ball([0.11, 0.06, 0.1], at(0, 0.02, 0))
    .ring(0.098, 0.018, at(0, 0.035, 0));
  kit.rod(at(-0.24, 0.31, 0), at(0.24, 0.31, 0), 0.04).disc(0.05, 0.06, at(0, 0.39, 0));
  kit.use('enamel', 'white').rounded([0.42, 0.27, 0.28], 0.09, at(0, 0.245, 0));
  kit.use('enamel', 'orange').rounded([0.33, 0.16, 0.25], 0.07, at(0, 0.125, 0));
  kit.rounded([0.2, 0.17, 0.05], 0.022, at(0, 0.2, -0.125));
  for (const side of BOTH_SIDES) kit.rounded([0.045, 0.2, 0.292], 0.022, at(side * 0.095, 0.286, 0));
  kit.use('enamel', 'ink').disc(0.048, 0.02, at(0, 0.21, -0.146), { axis: 'z' });
  kit.use('enamel', 'teal').rounded([0.27, 0.27, 0.11], 0.04, at(0, 0.225, 0.17));
  kit.use('enamel', 'slate');
  for (const y of [0.15, 0.185]) kit.box([0.17, 0.016, 0.012], at(0, y, 0.224));
  kit.use('glow').disc(0.03, 0.02, at(0, 0.21, -0.15), { axis: 'z', sides: 16 });
  for (const x of [-0.055, 0, 0.055]) kit.box([0.036, 0.06, 0.012], at(x, 0.275, 0.224));
};

const head: PartBuilder = (kit, at) => {
  kit.use('enamel', 'white').rounded([0.35, 0.28, 0.3], 0.095, at(0, 0.15, 0));
  kit
    .use('enamel', 'ink')
    .rounded([0.27, 0.175, 0.12], 0.045, at(0, 0.14, -0.108))
    .ball(0.045, at(0, 0.02, 0));
  kit
    .use('enamel', 'yellow')
    .rounded([0.362, 0.12, 0.312], 0.058, at(0, 0.252, 0))
    .rounded([0.28, 0.024, 0.14], 0.012, at(0, 0.238, -0.14));
  kit.rounded([0.07, 0.05, 0.27], 0.022, at(0, 0.3, 0));
  kit.use('enamel', 'teal').disc(0.062, 0.4, at(0, 0.135, 0), ACROSS);
  kit
    .use('enamel', 'slate')
    .disc(0.03, 0.42, at(0, 0.135, 0), ACROSS)
    .rod(at(0.198, 0.16, 0), at(0.198, 0.34, 0.04), 0.006);
  kit.use('glow').ball(0.018, at(0.198, 0.352, 0.042));
  for (const side of BOTH_SIDES) kit.ball([0.023, 0.034, 0.008], at(side * 0.06, 0.158, -0.168));
  kit.tube(
    [at(-0.036, 0.106, -0.167), at(-0.014, 0.093, -0.166), at(0.014, 0.093, -0.166), at(0.036, 0.106, -0.167)],
    0.0055,
  );
};

const upperArm: PartBuilder = (kit, at) => {
  kit.use('enamel', 'orange').ball(0.074, at(0, -0.005, 0), { sides: 16 });
  kit
    .use('enamel', 'white')
    .lathe([0, -0.225, 0.04, -0.225, 0.05, -0.2, 0.055, -0.1, 0.05, -0.04], at(0, 0, 0), SMOOTH);
  kit.use('enamel', 'ink').rod(at(0, -0.2, 0), at(0, -UPPER_ARM, 0), 0.028);
};

const forearm: PartBuilder = (kit, at) => {
  kit
    .use('enamel', 'slate')
    .disc(0.044, 0.085, at(0, 0, 0), ACROSS)
    .rod(at(0, -0.2, 0), at(0, -FOREARM, 0), 0.026);
  kit
    .use('enamel', 'white')
    .lathe([0.062, -0.2, 0.061, -0.14, 0.05, -0.06, 0.036, -0.035, 0, -0.035], at(0, 0, 0), SMOOTH);
  kit.use('enamel', 'teal').disc(0.067, 0.04, at(0, -0.21, 0), { sides: 16 });
};

const hand: PartBuilder = (kit, at, side) => {
  kit
    .use('enamel', 'slate')
    .ball(0.034, at(0, 0, 0))
    .rounded([0.06, 0.095, 0.1], 0.026, at(0, -0.045, 0));
  kit.use('enamel', 'ink').rod(at(-side * 0.01, -0.03, -0.04), at(-side * 0.03, -0.08, -0.062), 0.017, 0.014);
  for (const z of [-0.032, 0, 0.032])
    kit.tube([at(side * 0.008, -0.08, z), at(0, -0.118, z), at(-side * 0.028, -0.124, z)], 0.015);
};

const thigh: PartBuilder = (kit, at) => {
  kit
    .use('enamel', 'ink')
    .ball(0.066, at(0, -0.02, 0), { sides: 12 })
    .rod(at(0, -0.3, 0), at(0, -THIGH, 0), 0.036);
  kit
    .use('enamel', 'orange')
    .lathe([0, -0.335, 0.052, -0.335, 0.066, -0.3, 0.082, -0.13, 0.078, -0.07, 0.05, -0.045], at(0, 0, 0), SMOOTH);
};

const shin: PartBuilder = (kit, at) => {
  kit
    .use('enamel', 'slate')
    .disc(0.054, 0.11, at(0, 0, 0), ACROSS)
    .rod(at(0, -0.3, 0), at(0, -SHIN, 0), 0.034);
  kit.use('enamel', 'teal').rounded([0.095, 0.11, 0.05], 0.024, at(0, -0.015, -0.05));
  kit
    .use('enamel', 'white')
    .lathe([0, -0.335, 0.07, -0.335, 0.08, -0.31, 0.072, -0.18, 0.056, -0.07, 0.04, -0.04], at(0, 0, 0), SMOOTH);
};

const foot: PartBuilder = (kit, at) => {
  kit.use('enamel', 'slate').rounded([0.14, 0.115, 0.17], 0.045, at(0, -0.025, 0));
  kit.use('enamel', 'yellow').rounded([0.144, 0.085, 0.14], 0.04, at(0, -0.045, -0.11));
  kit.use('enamel', 'ink').rounded([0.152, 0.032, 0.28], 0.015, at(0, -0.084, -0.048));
};

export const BODY_PARTS = { hips, chest, head, upperArm, forearm, hand, thigh, shin, foot };

/** Adds a part to the kit with its joint at `joint`. `side` is −1 for the left and 1 for the right. */
export function addPart(kit: Kit, part: PartBuilder, joint: Triple, side = 0): Kit {
  part(kit, (x, y, z) => [joint[0] + x, joint[1] + y, joint[2] + z], side);
  return kit;
}

/** Gives the overalls, the hat and the trim one colour. */
function paint(mesh: Mesh, color: number): Mesh {
  const accents = [PALETTE.orange, PALETTE.yellow, PALETTE.teal].map(rgbFromHex);
  const { colors = new Float32Array() } = mesh;
  for (let at = 0; at < colors.length; at += 3) {
    if (accents.some((accent) => accent.every((value, n) => Math.abs(value - colors[at + n]) < 1e-4)))
      colors.set(rgbFromHex(color), at);
  }
  return mesh;
}

/** For each of `AVATAR_BONES`, rigid meshes around that bone's joint. `color` is a team's, as 0xRRGGBB. */
export function avatarMeshes(color?: number): Mesh[][] {
  const build = (part: PartBuilder, side = 0) =>
    addPart(new Kit(), part, [0, 0, 0], side)
      .meshes()
      .map((mesh) => (color === undefined ? mesh : paint(mesh, color)));
  const limbs = [
    [upperArm, forearm, hand],
    [thigh, shin, foot],
  ];
  return [
    ...[hips, chest, head].map((part) => build(part)),
    ...limbs.flatMap((limb) => BOTH_SIDES.flatMap((side) => limb.map((part) => build(part, side)))),
  ];
}
