import { fromTriple, type Triple, type Vec3 } from '../../core/vec3.ts';
import {
  CHEST,
  FOREARM,
  HEAD,
  HIPS,
  LEFT_ARM,
  LEFT_LEG,
  RIGHT_ARM,
  RIGHT_LEG,
  SHIN,
  THIGH,
  UPPER_ARM,
} from './skeleton.ts';

export const ZONES = ['head', 'chest', 'stomach', 'arms', 'legs'] as const;

export type Zone = (typeof ZONES)[number];

/** A capsule in the space of a bone. */
export interface Hitbox {
  bone: number;
  zone: Zone;
  a: Vec3;
  b: Vec3;
  radius: number;
}

function hitbox(bone: number, zone: Zone, a: Triple, b: Triple, radius: number): Hitbox {
  return { bone, zone, a: fromTriple(a), b: fromTriple(b), radius };
}

const JOINT: Triple = [0, 0, 0];

/** On `AVATAR_BONES`. */
export const AVATAR_HITBOXES: readonly Hitbox[] = [
  hitbox(HEAD, 'head', [-0.025, 0.16, 0], [0.025, 0.16, 0], 0.17),
  hitbox(CHEST, 'chest', [-0.07, 0.24, 0.02], [0.07, 0.24, 0.02], 0.175),
  hitbox(CHEST, 'stomach', [-0.04, 0.06, 0], [0.04, 0.06, 0], 0.125),
  hitbox(HIPS, 'stomach', [-0.05, 0.03, 0], [0.05, 0.03, 0], 0.12),
  ...[LEFT_ARM, RIGHT_ARM].flatMap((arm) => [
    hitbox(arm, 'arms', JOINT, [0, -UPPER_ARM, 0], 0.07),
    hitbox(arm + 1, 'arms', JOINT, [0, -FOREARM - 0.06, 0], 0.065),
  ]),
  ...[LEFT_LEG, RIGHT_LEG].flatMap((leg) => [
    hitbox(leg, 'legs', [0, -0.05, 0], [0, -THIGH, 0], 0.085),
    hitbox(leg + 1, 'legs', JOINT, [0, -SHIN, 0], 0.08),
    hitbox(leg + 2, 'legs', [0, -0.035, 0.02], [0, -0.04, -0.12], 0.07),
  ]),
];
