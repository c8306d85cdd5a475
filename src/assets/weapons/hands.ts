import type { Kit } from '../kit.ts';

// The avatar's hands as their owner sees them, each around the origin with its forearm running back out of sight.

function forearm(kit: Kit, [x, y, z]: readonly number[], [dx, dy, dz]: readonly number[]): void {
  const at = (way: number) => [x + dx * way, y + dy * way, z + dz * way] as const;
  kit.use('enamel', 'slate').ball(0.028, at(0)).rod(at(0), at(0.06), 0.022);
  kit.use('enamel', 'teal').rod(at(0.05), at(0.085), 0.041);
  kit.use('enamel', 'white').rod(at(0.085), at(0.6), 0.038, 0.05);
}

/** Closed around an upright grip. */
export function addGripHand(kit: Kit): void {
  kit.use('enamel', 'slate').rounded([0.034, 0.085, 0.075], 0.016, [0.026, -0.008, 0.018], { turn: [0, -0.25, 0] });
  kit.use('enamel', 'steel');
  for (const y of [0.004, -0.021, -0.046]) {
    const z = -0.037 - y * 0.25;
    // biome-ignore format: a path
    kit.tube([[0.03, y, z + 0.02], [0.018, y, z], [-0.016, y, z], [-0.026, y, z + 0.022]], 0.0115);
  }
  // biome-ignore format: a path
  kit.tube([[0.016, 0.022, 0.04], [-0.02, 0.032, 0.026], [-0.029, 0.03, -0.016]], 0.012);
}

/** From the grip to the wrist. */
export const WRIST = [0.022, -0.028, 0.06] as const;

/** Around the wrist, since the hand may turn without it. */
export function addGripArm(kit: Kit): void {
  forearm(kit, [0, 0, 0], [0.3, -0.45, 0.84]);
}

/** Cupped under a barrel. */
export function addSupportHand(kit: Kit): void {
  kit.use('enamel', 'slate').rounded([0.07, 0.028, 0.088], 0.013, [-0.006, -0.008, 0]);
  kit.use('enamel', 'steel');
  for (const z of [-0.03, -0.004, 0.022])
    kit.tube(
      [
        [0.02, -0.006, z],
        [0.043, 0.012, z],
        [0.044, 0.045, z - 0.004],
      ],
      0.0115,
    );
  // biome-ignore format: a path
  kit.tube([[-0.03, -0.004, 0.025], [-0.045, 0.02, 0.005], [-0.044, 0.045, -0.025]], 0.0125);
  forearm(kit, [-0.025, -0.028, 0.04], [-0.42, -0.6, 0.68]);
}
