import { BOTH_SIDES, Kit } from './kit.ts';
import type { Mesh } from './surface.ts';

/** Both point along −Z. These are places on their axes, in metres. */
export const CLAY_TOOL_TIP_Z = -0.36;
export const BEAM_TOOL_TIP_Z = -0.3;

const ALONG = { axis: 'z', sides: 24 } as const;

/** A potter's loop: a turned wooden handle, a brass ferrule and a wire hoop with a pellet of clay in it. */
export function clayToolMeshes(): Mesh[] {
  const kit = new Kit();
  const profile = [0, -0.17, 0.026, -0.17, 0.034, -0.1, 0.028, -0.02, 0.042, 0.12, 0.036, 0.24, 0, 0.26];
  kit.use('enamel', 'wood').lathe(profile, undefined, { ...ALONG, smooth: true });
  for (const z of [0.02, 0.05]) kit.use('enamel', 'teal').disc(0.04, 0.014, [0, 0, z], ALONG);
  kit.use('metal', 'yellow').disc(0.031, 0.06, [0, 0, -0.19], ALONG);
  const hoop = Array.from({ length: 17 }, (_, n): [number, number, number] => {
    const way = n / 16;
    const bulge = 4 * way * (1 - way);
    return [0, (way - 0.5) * (0.03 + 0.34 * bulge), -0.22 - 0.22 * bulge * Math.sqrt(bulge)];
  });
  kit.use('metal', 'steel').tube(hoop, 0.007);
  return kit.use('rubber', 'brick').ball(0.04, [0, 0, CLAY_TOOL_TIP_Z]).meshes();
}

/** A gauntlet that holds a glowing orb in three claws. */
export function beamToolMeshes(): Mesh[] {
  const kit = new Kit();
  const cuff = [0, -0.17, 0.05, -0.17, 0.066, -0.12, 0.052, -0.02, 0.064, 0.2, 0.07, 0.42, 0, 0.42];
  kit.use('enamel', 'white').lathe(cuff, undefined, { ...ALONG, smooth: true });
  kit.use('metal', 'slate').disc(0.062, 0.05, [0, 0, -0.02], ALONG);
  for (const [x, y] of [[0, 1], ...BOTH_SIDES.map((side) => [side * 0.87, -0.5])]) {
    const at = (out: number, z: number): [number, number, number] => [x * out, y * out, z];
    kit.use('metal', 'slate').tube([at(0.05, -0.13), at(0.088, -0.22), at(0.075, -0.31), at(0.04, -0.365)], 0.012);
    kit.use('enamel', 'orange').ball(0.019, at(0.088, -0.22));
  }
  for (const z of [0.06, 0.1, 0.14]) kit.use('glow').disc(0.0625, 0.01, [0, 0, z], ALONG);
  return kit
    .use('glow', [3, 1.5, 1.2])
    .ball(0.04, [0, 0, BEAM_TOOL_TIP_Z + 0.04])
    .meshes();
}
