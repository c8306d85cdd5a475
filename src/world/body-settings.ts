import * as z from 'zod';

const COLLISION_MODES = ['discrete', 'continuous', 'continuous-dynamic'] as const;
export const LOCKS = ['x', 'y', 'z', 'spin-x', 'spin-y', 'spin-z'] as const;

/** How a prop's body behaves. */
export interface BodySettings {
  /** Kilograms. */
  mass: number;
  /** Shares of speed lost per second. `levelDrag` is extra, and leaves rising and falling alone. */
  linearDrag: number;
  levelDrag: number;
  angularDrag: number;
  /** A multiple of the world's gravity. */
  gravityScale: number;
  bounce: number;
  friction: number;
  /** Water's lift when fully under, as a multiple of its weight: above 1 it floats. */
  buoyancy: number;
  /** World axes that it cannot move along, or spin about. */
  lock: readonly (typeof LOCKS)[number][];
  /** What it never passes through at speed: layers; also slower bodies; also other fast bodies. */
  collision: (typeof COLLISION_MODES)[number];
}

const CRATE: BodySettings = {
  mass: 10,
  linearDrag: 0.1,
  levelDrag: 0,
  angularDrag: 0.1,
  gravityScale: 1,
  bounce: 0.1,
  friction: 0.6,
  buoyancy: 2.2,
  lock: [],
  collision: 'discrete',
};

export const BODY_PRESETS = {
  projectile: {
    ...CRATE,
    mass: 0.02,
    linearDrag: 0.01,
    angularDrag: 0,
    gravityScale: 0,
    bounce: 0.3,
    buoyancy: 0.2,
    collision: 'continuous-dynamic',
  },
  character: {
    ...CRATE,
    mass: 70,
    linearDrag: 0,
    levelDrag: 4,
    angularDrag: 10,
    bounce: 0,
    buoyancy: 1.15,
    lock: ['spin-x', 'spin-z'],
  },
  crate: CRATE,
  boulder: { ...CRATE, mass: 500, linearDrag: 0.5, angularDrag: 0.5, bounce: 0, friction: 0.9, buoyancy: 0.35 },
  feather: { ...CRATE, mass: 0.001, linearDrag: 12, angularDrag: 10, bounce: 0, buoyancy: 3 },
} satisfies Record<string, BodySettings>;

export type BodyPreset = keyof typeof BODY_PRESETS;

const drag = z.number().min(0).max(1000);

export const bodySchema = z.strictObject({
  mass: z.number().min(1e-6).max(1e9),
  linearDrag: drag,
  levelDrag: drag,
  angularDrag: drag,
  gravityScale: z.number().min(-100).max(100),
  bounce: z.number().min(0).max(1),
  friction: z.number().min(0).max(100),
  buoyancy: z.number().min(0).max(10),
  lock: z.array(z.enum(LOCKS)).max(LOCKS.length),
  collision: z.enum(COLLISION_MODES),
});
