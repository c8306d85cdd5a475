import { BOTH_SIDES, Kit } from './kit.ts';
import type { Mesh } from './surface.ts';

/** The gun points along −Z. These are places on its axis, in metres. */
export const TOOLGUN_MUZZLE_Z = -0.4;
export const TOOLGUN_CORE_Z = -0.22;

const ALONG = { axis: 'z', sides: 28 } as const;

/** A teal power tool with a stack of insulators down its barrel, a forked tip and a screen that faces its user. */
export function toolgunMeshes(): Mesh[] {
  const kit = new Kit();
  kit.use('enamel', 'teal').rounded([0.115, 0.125, 0.3], 0.035, [0, 0, 0.03]);
  kit.lathe([0.034, -0.165, 0.05, -0.15, 0.057, -0.11], undefined, { ...ALONG, smooth: true });
  kit.use('enamel', 'white').rounded([0.122, 0.132, 0.3], 0.037, [0, 0, -0.055], { stretch: [1, 1, 0.1] });
  for (const [n, z] of [-0.19, -0.23, -0.27].entries()) kit.disc(0.05 - n * 0.006, 0.013, [0, 0, z], ALONG);
  kit.use('enamel', 'yellow').lathe([0.016, -0.335, 0.028, -0.325, 0.032, -0.295, 0, -0.295], undefined, ALONG);
  for (const side of BOTH_SIDES) kit.disc(0.03, 0.016, [side * 0.062, 0, 0.01], { axis: 'x' });

  kit.use('metal', 'steel').rod([0, 0, -0.3], [0, 0, -0.375], 0.012, 0.005);
  for (const side of BOTH_SIDES) {
    kit.tube(
      [
        [side * 0.02, 0, -0.31],
        [side * 0.042, 0, -0.35],
        [side * 0.024, 0, -0.41],
      ],
      0.006,
    );
    kit.box([0.008, 0.01, 0.046], [side * 0.072, 0, 0.01], { turn: [0, 0.6, 0] });
  }
  const tilt = { turn: [0, -0.5, 0] } as const;
  kit.use('metal', 'slate').rounded([0.125, 0.095, 0.026], 0.012, [0, 0.102, 0.06], tilt);
  kit.box([0.05, 0.05, 0.07], [0, 0.07, 0.04]).disc(0.046, 0.04, [0, 0, 0.19], ALONG);
  kit.use('metal', 'ink').box([0.105, 0.075, 0.004], [0, 0.108, 0.071], tilt);
  kit.rounded([0.048, 0.19, 0.064], 0.018, [0, -0.135, 0.13], { turn: [0, -0.3, 0] });
  kit.tube(
    [
      [0, -0.06, 0.02],
      [0, -0.115, 0.035],
      [0, -0.125, 0.1],
    ],
    0.006,
  );
  for (const z of [0.075, 0.098, 0.121]) kit.box([0.119, 0.044, 0.009], [0, 0, z]);

  kit.use('glow').disc(0.024, 0.14, [0, 0, -0.228], ALONG);
  for (const [row, width] of [0.08, 0.05, 0.065].entries()) {
    const up = (1 - row) * 0.021;
    kit.box([width, 0.011, 0.002], [width / 2 - 0.04, 0.1093 + up * 0.878, 0.0735 - up * 0.479], tilt);
  }
  return kit.use('glow', [4, 1.5, 1.2]).ball(0.009, [0, 0, TOOLGUN_MUZZLE_Z]).meshes();
}
