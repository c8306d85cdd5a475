import { HALF_PI } from '../../core/math.ts';
import { quat, quatFromAngles } from '../../core/quat.ts';
import { vec3 } from '../../core/vec3.ts';
import { FOUR_CORNERS } from '../kit.ts';
import type { Assembly, AssemblyJoint } from '../model.ts';

/** It steers by driving its sides against each other, which takes a wide track and a short wheelbase. */
const TRACK = 1.48;
const WHEELBASE = 1.1;
const AXLE_HEIGHT = -0.3;

const hubs = FOUR_CORNERS.map(([x, z]) => vec3((x * TRACK) / 2, AXLE_HEIGHT, (z * WHEELBASE) / 2));

export const CART: Assembly = {
  listing: { label: 'Cart', category: 'Contraptions', tags: ['car', 'vehicle', 'drive', 'buggy'] },
  parts: [
    { model: 'plate', at: vec3(0, AXLE_HEIGHT, 0), mass: 60 },
    { model: 'seat', at: vec3(0, AXLE_HEIGHT + 0.49, 0.2) },
    ...hubs.map((at) => ({ model: 'wheel', at, rotation: quatFromAngles(quat(), 0, 0, -Math.sign(at.x) * HALF_PI) })),
  ],
  joints: [
    { type: 'weld', a: 1, b: 0, at: vec3(0, AXLE_HEIGHT + 0.04, 0.2) },
    // Turning right-handed about −X rolls a wheel towards −Z, which is forward.
    ...hubs.map(
      (at, n): AssemblyJoint => ({
        type: 'hinge',
        a: 2 + n,
        b: 0,
        at,
        axis: vec3(-1, 0, 0),
        motor: { speed: 22, torque: 120 },
      }),
    ),
  ],
};
