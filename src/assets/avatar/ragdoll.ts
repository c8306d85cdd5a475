import { fromTriple, type Triple, vec3 } from '../../core/vec3.ts';
import { BOTH_SIDES } from '../kit.ts';
import type { Assembly, AssemblyJoint, Model, ModelShape } from '../model.ts';
import { box, defineProp } from '../props/define.ts';
import { addPart, BODY_PARTS, type PartBuilder } from './body.ts';
import {
  AVATAR_BONES,
  CHEST,
  FOREARM,
  HEAD,
  HIPS,
  LEFT_ARM,
  LEFT_LEG,
  RIGHT_ARM,
  RIGHT_LEG,
  SHIN,
} from './skeleton.ts';

/** One body of the ragdoll. Places are measured from the joint that it hangs by. */
interface Piece {
  min: Triple;
  max: Triple;
  mass: number;
  build: PartBuilder;
  /** Boxes, as a size and a centre. They stop short of the joints, so that bent limbs do not press on each other. */
  boxes: [Triple, Triple][];
}

const { hips, chest, head, upperArm, forearm, hand, thigh, shin, foot } = BODY_PARTS;

/** A limb's last two bones are one rigid piece. */
function joined(upper: PartBuilder, lower: PartBuilder, length: number, side: number): PartBuilder {
  return (kit, at) => {
    upper(kit, at, side);
    addPart(kit, lower, at(0, -length, 0), side);
  };
}

function forearmPiece(side: number): Piece {
  return {
    min: [-0.067, -0.399, -0.073],
    max: [0.067, 0.044, 0.067],
    mass: 3,
    build: joined(forearm, hand, FOREARM, side),
    boxes: [
      [
        [0.11, 0.4, 0.11],
        [0, -0.195, 0],
      ],
    ],
  };
}

const PIECES = {
  hips: {
    min: [-0.16, -0.08, -0.12],
    max: [0.16, 0.14, 0.115],
    mass: 10,
    build: hips,
    boxes: [
      [
        [0.31, 0.16, 0.22],
        [0, 0.04, 0],
      ],
    ],
  },
  chest: {
    min: [-0.24, -0.04, -0.16],
    max: [0.24, 0.42, 0.23],
    mass: 14,
    build: chest,
    boxes: [
      [
        [0.36, 0.34, 0.34],
        [0, 0.21, 0.05],
      ],
    ],
  },
  head: {
    min: [-0.21, -0.025, -0.21],
    max: [0.216, 0.37, 0.156],
    mass: 5,
    build: head,
    boxes: [
      [
        [0.37, 0.3, 0.32],
        [0, 0.165, -0.005],
      ],
    ],
  },
  'upper-arm': {
    min: [-0.074, -0.28, -0.074],
    max: [0.074, 0.069, 0.074],
    mass: 3.5,
    build: upperArm,
    boxes: [
      [
        [0.11, 0.31, 0.11],
        [0, -0.095, 0],
      ],
    ],
  },
  'left-forearm': forearmPiece(-1),
  'right-forearm': forearmPiece(1),
  thigh: {
    min: [-0.082, -0.4, -0.082],
    max: [0.082, 0.046, 0.082],
    mass: 6,
    build: thigh,
    boxes: [
      [
        [0.14, 0.33, 0.14],
        [0, -0.205, 0],
      ],
    ],
  },
  shin: {
    min: [-0.08, -0.48, -0.188],
    max: [0.08, 0.054, 0.092],
    mass: 5,
    build: joined(shin, foot, SHIN, 0),
    boxes: [
      [
        [0.13, 0.4, 0.13],
        [0, -0.18, 0],
      ],
      [
        [0.15, 0.1, 0.28],
        [0, -0.43, -0.048],
      ],
    ],
  },
} satisfies Record<string, Piece>;

function middleOf({ min, max }: Piece): Triple {
  return [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, (min[2] + max[2]) / 2];
}

function pieceModel(piece: Piece): Model {
  const { min, max, mass, build, boxes } = piece;
  const [x, y, z] = middleOf(piece);
  return defineProp({
    size: [max[0] - min[0], max[1] - min[1], max[2] - min[2]],
    shapes: boxes.map(([size, at]): ModelShape => box(size, [at[0] - x, at[1] - y, at[2] - z])),
    material: 'plastic',
    body: { mass, friction: 0.8, bounce: 0, buoyancy: 1.3 },
    build: (kit) => addPart(kit, build, [-x, -y, -z]),
  });
}

export const RAGDOLL_MODELS: Record<string, Model> = Object.fromEntries(
  Object.entries(PIECES).map(([name, piece]) => [`ragdoll-${name}`, pieceModel(piece)]),
);

/** The origin is this far above the soles. */
const MIDDLE = 0.9;
const UP = vec3(0, 1, 0);
/** Turning right-handed about +X swings a hanging limb forward. */
const ACROSS = vec3(1, 0, 0);

const LINKS: { bone: number; piece: keyof typeof PIECES; joint?: Omit<AssemblyJoint, 'a' | 'b' | 'at'> }[] = [
  { bone: HIPS, piece: 'hips' },
  { bone: CHEST, piece: 'chest', joint: { type: 'ball', axis: UP, swing: 0.5, limits: [-0.5, 0.5] } },
  { bone: HEAD, piece: 'head', joint: { type: 'ball', axis: UP, swing: 0.55, limits: [-1, 1] } },
];
for (const side of BOTH_SIDES) {
  const [arm, leg] = side < 0 ? [LEFT_ARM, LEFT_LEG] : [RIGHT_ARM, RIGHT_LEG];
  LINKS.push(
    { bone: arm, piece: 'upper-arm', joint: { type: 'ball', axis: UP, swing: 1.7, limits: [-0.9, 0.9] } },
    {
      bone: arm + 1,
      piece: side < 0 ? 'left-forearm' : 'right-forearm',
      joint: { type: 'hinge', axis: ACROSS, limits: [0, 2.3] },
    },
    { bone: leg, piece: 'thigh', joint: { type: 'ball', axis: UP, swing: 1.2, limits: [-0.5, 0.5] } },
    { bone: leg + 1, piece: 'shin', joint: { type: 'hinge', axis: ACROSS, limits: [-2.2, 0] } },
  );
}

function fromJoint(bone: number, [x, y, z]: Triple = [0, 0, 0]) {
  const { rest } = AVATAR_BONES[bone];
  return fromTriple([rest[0] + x, rest[1] + y - MIDDLE, rest[2] + z]);
}

/** The avatar, gone limp. */
export const RAGDOLL: Assembly = {
  listing: { label: 'Ragdoll', category: 'Contraptions', tags: ['robot', 'dummy', 'person', 'body'] },
  parts: LINKS.map(({ bone, piece }) => ({ model: `ragdoll-${piece}`, at: fromJoint(bone, middleOf(PIECES[piece])) })),
  joints: LINKS.flatMap(({ bone, joint }, a) => {
    const b = LINKS.findIndex((link) => link.bone === AVATAR_BONES[bone].parent);
    return joint ? [{ ...joint, a, b, at: fromJoint(bone) }] : [];
  }),
};
