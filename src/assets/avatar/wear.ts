import { quat, quatBetween } from '../../core/quat.ts';
import { cross, distance, dot, normalize, subtract, type Vec3, vec3 } from '../../core/vec3.ts';
import { type Affine, composeAffine, createAffine, invertAffine, multiplyAffine } from '../affine.ts';
import type { Bone } from '../rig.ts';
import type { Hitbox } from './hitboxes.ts';
import type { AvatarPose } from './pose.ts';
import { ANKLE_HEIGHT, HAND_BONE, HIP_HEIGHT, HIPS, LEFT_ARM, LEFT_LEG, RIGHT_LEG } from './skeleton.ts';

/** What a model needs for a player to wear it. None of it waits for the model to be drawn. */
export interface Skeleton {
  bones: readonly Bone[];
  /** Where the bones are when nothing plays, for a model that faces +X. */
  rest: readonly Affine[];
  hitboxes: readonly Hitbox[];
}

const sided = (parts: string[]) => ['l', 'r'].flatMap((side) => parts.map((part) => `${side}[ _]${part}`));
/** How the name of a biped's bone ends, for each of `AVATAR_BONES`. */
const ENDINGS = [
  'pelvis',
  'spine1?',
  'head1?',
  ...sided(['upperarm', 'forearm', 'hand']),
  ...sided(['thigh', 'calf', 'foot']),
].map((ending) => new RegExp(`(^|[ _.])${ending}$`));

const ORIGIN = vec3();
const DOWN = vec3(0, -1, 0);
/** From the ankle, in a foot that is flat on the ground. */
const TO_TOE = vec3(0, -0.6, -0.8);
/** Turns +X to −Z. */
const FACE_AHEAD = Float64Array.of(0, 0, 1, 0, 0, 1, 0, 0, -1, 0, 0, 0);

const _turn = createAffine();
const placeOf = (bone: Affine) => vec3(bone[3], bone[7], bone[11]);

function setPlace(bone: Affine, x: number, y: number, z: number): Affine {
  bone[3] = x;
  bone[7] = y;
  bone[11] = z;
  return bone;
}

/** Stands a biped's bind pose upright and facing −Z, whichever way it was modelled. */
function uprightOf(bind: readonly Affine[], matches: readonly number[]): Affine {
  const at = (bone: number) => placeOf(bind[matches[bone]]);
  const across = subtract(vec3(), at(RIGHT_LEG), at(LEFT_LEG));
  const rise = subtract(vec3(), at(LEFT_LEG), at(LEFT_LEG + 2));
  // Models stand along an axis, though their legs may slant.
  const axes = [vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1), vec3(-1, 0, 0), DOWN, vec3(0, 0, -1)];
  const up = axes.reduce((best, each) => (dot(each, rise) > dot(best, rise) ? each : best));
  const back = normalize(vec3(), cross(vec3(), across, up));
  const right = cross(vec3(), up, back);
  return Float64Array.of(right.x, right.y, right.z, 0, up.x, up.y, up.z, 0, back.x, back.y, back.z, 0);
}

/**
 * Poses a model's own bones, at their own lengths, from the avatar's pose. So a player model needs no animations,
 * and every host finds the same pose. A model that is not a biped turns and travels in its rest pose.
 */
export class Outfit {
  readonly skeleton: Skeleton;
  /** The model's right hand, or −1. */
  readonly hand: number;
  /** No hitbox is further than this from the feet, in metres. */
  readonly reach: number;
  /** For each bone: the avatar's bone that turns it or −1, its turn from that, and its place in its parent. */
  readonly #leaders: number[];
  readonly #turns: Affine[] = [];
  readonly #locals: Affine[];
  readonly #pelvis: number;
  /** The model's legs, as a share of the avatar's. */
  readonly #scale: number = 1;

  constructor(skeleton: Skeleton) {
    const { bones, rest, hitboxes } = skeleton;
    const matches = ENDINGS.map((ending) => bones.findIndex(({ name }) => ending.test(name)));
    const bind = bones.map(({ inverseBind }) => invertAffine(inverseBind));
    const span = (a: number, b: number) =>
      matches[a] < 0 || matches[b] < 0 ? 0 : distance(placeOf(bind[matches[a]]), placeOf(bind[matches[b]]));
    // Some models have a biped's bones only by name, all in one place.
    const isBiped = matches[HIPS] >= 0 && span(LEFT_LEG, LEFT_LEG + 2) > 0.05 && span(LEFT_LEG, RIGHT_LEG) > 0.005;
    const upright = isBiped ? uprightOf(bind, matches) : FACE_AHEAD;
    const stood = (isBiped ? bind : rest).map((bone) => multiplyAffine(createAffine(), upright, bone));
    this.skeleton = skeleton;
    this.hand = isBiped ? matches[HAND_BONE] : -1;
    this.#pelvis = isBiped ? matches[HIPS] : -1;
    this.#leaders = bones.map((_, bone) => (isBiped ? matches.indexOf(bone) : -1));
    this.#locals = bones.map(({ parent }, bone) =>
      parent < 0 ? stood[bone] : multiplyAffine(createAffine(), invertAffine(stood[parent]), stood[bone]),
    );
    if (isBiped) {
      this.#scale = (stood[matches[HIPS]][7] - stood[matches[LEFT_LEG + 2]][7]) / (HIP_HEIGHT - ANKLE_HEIGHT);
      matches.forEach((bone, leader) => {
        // The avatar's limbs hang straight down at rest. A hand stays in line with its forearm, and a foot stays flat.
        const joint = leader < LEFT_ARM ? -1 : leader % 3;
        if (bone < 0) return;
        if (joint === 2 && leader < LEFT_LEG) this.#leaders[bone] = -1;
        const toe = leader >= LEFT_LEG && joint === 2 ? bones.findIndex(({ parent }) => parent === bone) : -1;
        const next = joint === 0 || joint === 1 ? matches[leader + 1] : toe;
        const along = next < 0 ? DOWN : subtract(vec3(), placeOf(stood[next]), placeOf(stood[bone]));
        const hang = composeAffine(
          createAffine(),
          ORIGIN,
          quatBetween(quat(), normalize(vec3(), along), toe < 0 ? DOWN : TO_TOE),
        );
        this.#turns[bone] = multiplyAffine(hang, hang, stood[bone]);
      });
    }
    // Joints may bend any way, so a bone reaches as far as the chain that it hangs from.
    const chains: number[] = [];
    for (const [bone, { parent }] of bones.entries()) {
      const length = distance(placeOf(this.#locals[bone]), ORIGIN);
      chains.push(bone === this.#pelvis ? 2 * Math.abs(this.#scale) : (chains[parent] ?? 0) + length);
    }
    this.reach = hitboxes.reduce(
      (most, { bone, a, b, radius }) =>
        Math.max(most, chains[bone] + Math.max(distance(a, ORIGIN), distance(b, ORIGIN)) + radius),
      0,
    );
  }

  /** Writes where each bone is, from `feet`, on the world's axes. */
  pose(out: readonly Affine[], avatar: Readonly<AvatarPose>, feet: Readonly<Vec3>): void {
    const { bones } = this.skeleton;
    for (let bone = 0; bone < bones.length; bone++) {
      const { parent } = bones[bone];
      const leader = this.#leaders[bone];
      const posed = out[bone];
      const frame = parent < 0 ? composeAffine(_turn, ORIGIN, avatar.facing) : out[parent];
      multiplyAffine(posed, frame, this.#locals[bone]);
      if (leader < 0) continue;
      const [x, y, z] = [posed[3], posed[7], posed[11]];
      multiplyAffine(posed, composeAffine(_turn, ORIGIN, avatar.rotations[leader]), this.#turns[bone]);
      const hips = avatar.positions[HIPS];
      const scale = this.#scale;
      if (bone !== this.#pelvis) setPlace(posed, x, y, z);
      else setPlace(posed, (hips.x - feet.x) * scale, (hips.y - feet.y) * scale, (hips.z - feet.z) * scale);
    }
  }
}

const outfits = new WeakMap<Skeleton, Outfit>();

export function outfitOf(skeleton: Skeleton): Outfit {
  if (!outfits.has(skeleton)) outfits.set(skeleton, new Outfit(skeleton));
  return outfits.get(skeleton)!;
}
