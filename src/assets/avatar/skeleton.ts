import type { Triple } from '../../core/vec3.ts';

export interface AvatarBone {
  name: string;
  /** An earlier index, or −1. */
  parent: number;
  /** Where the bone's joint is when the avatar stands at the origin facing −Z, with its arms hanging. */
  rest: Triple;
}

export const HIPS = 0;
export const CHEST = 1;
export const HEAD = 2;
/** The first bone of each limb; the two that hang from it follow. */
export const LEFT_ARM = 3;
export const RIGHT_ARM = 6;
export const LEFT_LEG = 9;
export const RIGHT_LEG = 12;
/** The right hand. While a tool is held, this bone's −Z is the line of sight and its +Y is up. */
export const HAND_BONE = RIGHT_ARM + 2;

/** Metres from joint to joint. */
export const UPPER_ARM = 0.28;
export const FOREARM = 0.26;
export const THIGH = 0.4;
export const SHIN = 0.38;
/** Metres above the soles. */
export const ANKLE_HEIGHT = 0.1;
export const HIP_HEIGHT = ANKLE_HEIGHT + SHIN + THIGH;
const SHOULDER_HEIGHT = 1.33;

function arm(side: string, x: number, first: number): AvatarBone[] {
  return [
    { name: `${side}-upper-arm`, parent: CHEST, rest: [x, SHOULDER_HEIGHT, 0] },
    { name: `${side}-forearm`, parent: first, rest: [x, SHOULDER_HEIGHT - UPPER_ARM, 0] },
    { name: `${side}-hand`, parent: first + 1, rest: [x, SHOULDER_HEIGHT - UPPER_ARM - FOREARM, 0] },
  ];
}

function leg(side: string, x: number, first: number): AvatarBone[] {
  return [
    { name: `${side}-thigh`, parent: HIPS, rest: [x, HIP_HEIGHT, 0] },
    { name: `${side}-shin`, parent: first, rest: [x, ANKLE_HEIGHT + SHIN, 0] },
    { name: `${side}-foot`, parent: first + 1, rest: [x, ANKLE_HEIGHT, 0] },
  ];
}

export const AVATAR_BONES: readonly AvatarBone[] = [
  { name: 'hips', parent: -1, rest: [0, HIP_HEIGHT, 0] },
  { name: 'chest', parent: HIPS, rest: [0, 1.02, 0] },
  { name: 'head', parent: CHEST, rest: [0, 1.43, 0] },
  ...arm('left', -0.28, LEFT_ARM),
  ...arm('right', 0.28, RIGHT_ARM),
  ...leg('left', -0.11, LEFT_LEG),
  ...leg('right', 0.11, RIGHT_LEG),
];
