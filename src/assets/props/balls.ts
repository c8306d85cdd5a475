import { cos, sin, TWO_PI } from '../../core/math.ts';
import { quat, quatFromAngles } from '../../core/quat.ts';
import { type Triple, vec3 } from '../../core/vec3.ts';
import { around } from '../kit.ts';
import { MeshBuilder } from '../mesh-builder.ts';
import type { Model } from '../model.ts';
import { fractalNoise, noise, smoothstep } from '../noise.ts';
import { type Painter, paintTexture } from '../paint.ts';
import { PALETTE } from '../palette.ts';
import { addSphere } from '../shapes.ts';
import type { Mesh } from '../surface.ts';
import { hull, sphere } from './define.ts';

const GORES = [PALETTE.orange, PALETTE.white, PALETTE.teal, PALETTE.white, PALETTE.yellow, PALETTE.white];

/** Panels from pole to pole, like a beach ball's. */
const paintBall: Painter = (texel, u, v) => {
  const toPole = Math.min(v, 1 - v);
  const cap = 1 - smoothstep(0.085, 0.092, toPole);
  const toSeam = Math.abs(u * GORES.length - Math.round(u * GORES.length));
  const seam = Math.max((1 - smoothstep(0.005, 0.03, toSeam)) * (1 - cap), 4 * cap * (1 - cap));
  texel.fill(GORES[Math.floor(u * GORES.length)]).mix(PALETTE.white, cap);
  texel.shade(-0.04 - seam * 0.25);
};

/** Where the three finger holes are, on a ball of radius 1. */
const FINGER_HOLES = [
  [0.2, 0.975, 0.1],
  [-0.2, 0.975, 0.1],
  [0, 0.92, -0.39],
];

const paintBowlingBall: Painter = (texel, u, v) => {
  const girth = sin(v * Math.PI);
  const [x, y, z] = [girth * cos(u * TWO_PI), girth * sin(u * TWO_PI), -cos(v * Math.PI)];
  const swirl = sin(x * 5 + z * 3 + 2.2 * sin(y * 4 + z * 5) + fractalNoise(u, v, 6, 2, 44) * 2 * girth);
  let nearest = -1;
  for (const hole of FINGER_HOLES) nearest = Math.max(nearest, x * hole[0] + y * hole[1] + z * hole[2]);
  texel
    .fill(PALETTE.blue)
    .shade(-0.4)
    .mix(PALETTE.teal, smoothstep(0.1, 1, swirl) * 0.8);
  texel.mix(PALETTE.ice, smoothstep(0.9875, 0.989, nearest)).mix(0x08090c, smoothstep(0.9905, 0.992, nearest));
};

const paintMelon: Painter = (texel, u, v) => {
  const ragged = noise(u, v, 24, 14, 45) * 0.5 + noise(u, v, 60, 40, 46) * 0.35;
  const stripe = smoothstep(-0.25, 0.25, sin(u * TWO_PI * 9) + ragged);
  texel
    .fill(PALETTE.leaf)
    .shade(-0.35)
    .mix(0x9cc065, stripe * 0.85)
    .shade(ragged * 0.08);
  texel.mix(PALETTE.bark, 1 - smoothstep(0.025, 0.04, Math.min(v, 1 - v)));
};

function paintedBall(name: string, radii: Triple, painter: Painter, roughness: number, turn = quat()): () => Mesh[] {
  return () => {
    const builder = new MeshBuilder().place([0, 0, 0], turn, radii);
    addSphere(builder, 1);
    return [builder.build({ name, shading: 'lit', color: [1, 1, 1], texture: paintTexture(256, painter), roughness })];
  };
}

const MELON: Triple = [0.15, 0.15, 0.2];
const melonRings = [0.35, 0.9, 1.57, 2.24, 2.79].flatMap((angle) =>
  around(12).map(({ x, y }): Triple => [MELON[0] * x * sin(angle), MELON[1] * y * sin(angle), MELON[2] * cos(angle)]),
);

export const BALLS: Record<string, Model> = {
  ball: {
    size: vec3(0.6, 0.6, 0.6),
    shapes: [sphere(0.3)],
    material: 'rubber',
    meshes: paintedBall('rubber', [0.3, 0.3, 0.3], paintBall, 0.3, quatFromAngles(quat(), 0.5, -0.8)),
    listing: { label: 'Beach ball', category: 'Toys', tags: ['sphere', 'bounce', 'float'] },
    body: { mass: 2, bounce: 0.6, buoyancy: 6 },
  },
  'bowling-ball': {
    size: vec3(0.3, 0.3, 0.3),
    shapes: [sphere(0.15)],
    material: 'stone',
    meshes: paintedBall('resin', [0.15, 0.15, 0.15], paintBowlingBall, 0.15),
    listing: { label: 'Bowling ball', category: 'Toys', tags: ['sphere', 'heavy'] },
    body: { mass: 16, friction: 0.3, bounce: 0.1, buoyancy: 0.85 },
  },
  melon: {
    size: vec3(...MELON.map((radius) => 2 * radius)),
    shapes: [hull([...melonRings, [0, 0, MELON[2]], [0, 0, -MELON[2]]])],
    material: 'flesh',
    meshes: paintedBall('rind', MELON, paintMelon, 0.4),
    listing: { label: 'Melon', category: 'Toys', tags: ['watermelon', 'fruit', 'food'] },
    body: { mass: 12, bounce: 0.15, buoyancy: 1.3 },
  },
};
