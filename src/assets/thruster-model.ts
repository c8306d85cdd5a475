import { around, Kit } from './kit.ts';
import type { Mesh } from './surface.ts';

/** Where the flame starts, in metres up the thruster's axis, and how wide the nozzle is there. */
export const THRUSTER_NOZZLE = { y: 0.26, radius: 0.085 };

/** A finned can under a bell. Its base is at the origin and its nozzle points along +Y. */
export function thrusterMeshes(): Mesh[] {
  const { y: lip, radius } = THRUSTER_NOZZLE;
  const kit = new Kit().use('metal', 'slate').disc(0.115, 0.024, [0, 0.012, 0]);
  kit.lathe([0.045, 0.14, 0.052, 0.17, 0.076, 0.21, radius + 0.008, lip], undefined, { smooth: true });
  kit.use('metal', 'ink').lathe([radius, lip, 0.068, 0.21, 0.04, 0.18], undefined, { smooth: true });
  kit.use('metal', 'steel').ring(radius + 0.004, 0.007, [0, lip, 0]);
  kit
    .use('enamel', 'orange')
    .lathe([0.084, 0.02, 0.088, 0.07, 0.084, 0.115, 0.066, 0.145, 0.04, 0.155], undefined, { smooth: true });
  kit.use('enamel', 'white').disc(0.091, 0.022, [0, 0.075, 0]);
  for (const { angle, x, y } of around(4)) {
    kit.prism(
      [
        [-0.02, -0.04],
        [0.026, -0.04],
        [0.02, 0],
        [-0.02, 0.07],
      ],
      0.014,
      [x * 0.092, 0.062, -y * 0.092],
      { turn: [angle, 0, 0] },
    );
  }
  return kit.use('glow').disc(0.046, 0.008, [0, 0.186, 0]).meshes();
}
