import { copyQuat, multiplyQuat, type Quat, quat, quatBetween, rotate } from '../../core/quat.ts';
import {
  add,
  addScaled,
  cloneVec3,
  copyVec3,
  cross,
  distance,
  dot,
  fromTriple,
  length,
  normalize,
  scale,
  subtract,
  type Vec3,
  vec3,
} from '../../core/vec3.ts';
import { type AvatarPose, attach, createAvatarPose } from './pose.ts';
import { AVATAR_BONES, CHEST, HEAD, HIPS, LEFT_ARM, LEFT_LEG, RIGHT_ARM, RIGHT_LEG } from './skeleton.ts';

/** Gives the first surface that a ball meets, if any. */
export type BallCast = (cast: {
  from: Readonly<Vec3>;
  direction: Readonly<Vec3>;
  maxDistance: number;
  radius: number;
}) => { distance: number; normal: Readonly<Vec3>; startedInside: boolean } | undefined;

const LIMBS = [LEFT_ARM, RIGHT_ARM, LEFT_LEG, RIGHT_LEG];
/** A ball at each joint of each limb, named by its bone, and one in the middle of the head. */
const BALLS = [HEAD, ...LIMBS.flatMap((limb) => [limb, limb + 1, limb + 2])];
const HEAD_MIDDLE = vec3(0, 0.16, 0);
const radiusOf = (bone: number) => (bone === HEAD ? 0.17 : LIMBS.includes(bone) ? 0.14 : 0.07);
const restOf = (bone: number) =>
  addScaled(vec3(), fromTriple(AVATAR_BONES[bone].rest), HEAD_MIDDLE, bone === HEAD ? 1 : 0);

/** Two balls that stay between these shares of their distance at rest. */
function link(a: number, b: number, least = 1, most = 1) {
  const span = distance(restOf(a), restOf(b));
  return { a, b, least: span * least, most: span * most };
}

const LINKS = [
  ...LIMBS.flatMap((limb, n) => LIMBS.slice(n + 1).map((other) => link(limb, other))),
  ...LIMBS.flatMap((limb) => [link(limb, limb + 1), link(limb + 1, limb + 2), link(limb, limb + 2, 0.55)]),
  ...LIMBS.map((limb) => link(HEAD, limb, 0.96)),
  // No knee passes the other or reaches the chest, and no hand sinks into the body.
  link(LEFT_LEG + 1, RIGHT_LEG + 1, 0.9, 3.5),
  link(LEFT_LEG + 2, RIGHT_LEG + 2, 0.8, 6),
  link(LEFT_LEG + 1, LEFT_ARM, 0.8),
  link(RIGHT_LEG + 1, RIGHT_ARM, 0.8),
  link(LEFT_ARM + 1, RIGHT_ARM, 0.8, 2),
  link(RIGHT_ARM + 1, LEFT_ARM, 0.8, 2),
];

const GRAVITY = 12;
const PASSES = 5;
/** In metres: the gap kept from surfaces, and how far ahead of straight a knee stays. */
const SKIN = 0.003;
const KNEE = 0.03;
/** Per second: how fast a ball that touches something loses its speed. */
const FRICTION = 22;
/** It lies still once no ball is faster than this, in m/s, or at the latest this many seconds after a push. */
const STILL = 0.06;
const LONGEST = 5;
const [UP, DOWN, RIGHT] = [vec3(0, 1, 0), vec3(0, -1, 0), vec3(1, 0, 0)];

const _way = vec3();
const _other = vec3();
const _turn = quat();

/** Turns `from` the shortest way that points its `axis` along `way`. */
function swing(out: Quat, from: Readonly<Quat>, axis: Readonly<Vec3>, way: Vec3): void {
  multiplyQuat(out, quatBetween(_turn, rotate(_other, axis, from), normalize(way, way)), from);
}

/** The avatar gone limp: a few balls on links. It is only for show, so it is no prop and is in no state. */
export class LimpBody {
  readonly pose = createAvatarPose();
  /** Seconds for which it may still move; 0 once it lies still. */
  awake = LONGEST;
  readonly #places: Vec3[] = [];
  readonly #before: Vec3[] = [];
  readonly #velocities: Vec3[] = [];

  /** `push` goes mostly to the upper body, which topples it. */
  constructor({ positions, rotations, facing }: Readonly<AvatarPose>, velocity: Readonly<Vec3>, push: Readonly<Vec3>) {
    const back = rotate(vec3(), vec3(0, 0, 0.8), facing);
    for (const bone of BALLS) {
      const place = bone === HEAD ? rotate(vec3(), HEAD_MIDDLE, rotations[HEAD]) : vec3();
      const share = bone < LEFT_LEG ? 1 : bone === LEFT_LEG || bone === RIGHT_LEG ? 0.5 : 0;
      this.#places[bone] = add(place, place, positions[bone]);
      this.#before[bone] = cloneVec3(place);
      this.#velocities[bone] = addScaled(vec3(), velocity, length(push) > 0.8 ? push : back, share);
    }
    copyQuat(this.pose.rotations[HIPS], rotations[HIPS]);
    this.#fitBones();
  }

  /** Throws it away from an explosion. */
  blow(center: Readonly<Vec3>, radius: number, speed: number): void {
    for (const bone of BALLS) {
      const share = 1 - length(subtract(_way, this.#places[bone], center)) / radius;
      if (share <= 0) continue;
      normalize(_way, _way).y += 0.6;
      addScaled(this.#velocities[bone], this.#velocities[bone], _way, speed * share);
      this.awake = LONGEST;
    }
  }

  step(seconds: number, cast: BallCast): void {
    if (this.awake === 0) return;
    const places = this.#places;
    for (const bone of BALLS) {
      this.#velocities[bone].y -= GRAVITY * seconds;
      addScaled(places[bone], copyVec3(this.#before[bone], places[bone]), this.#velocities[bone], seconds);
    }
    for (let pass = 0; pass < PASSES; pass++) {
      for (const { a, b, least, most } of LINKS) {
        const span = length(subtract(_way, places[b], places[a])) || 1e-9;
        const slack = (span - Math.min(Math.max(span, least), most)) / span / 2;
        addScaled(places[a], places[a], _way, slack);
        addScaled(places[b], places[b], _way, -slack);
      }
      for (const leg of [LEFT_LEG, RIGHT_LEG]) this.#bendKnee(leg);
    }
    let fastest = 0;
    for (const bone of BALLS) {
      const hasTouched = this.#sweep(bone, cast);
      const velocity = subtract(this.#velocities[bone], places[bone], this.#before[bone]);
      fastest = Math.max(fastest, length(velocity) / seconds);
      scale(velocity, velocity, (hasTouched ? 1 / (1 + FRICTION * seconds) : 1) / seconds);
    }
    this.awake = fastest < STILL && this.awake < LONGEST - 1 ? 0 : Math.max(0, this.awake - seconds);
    this.#fitBones();
  }

  /** A knee folds one way only. */
  #bendKnee(leg: number): void {
    const [hip, knee, ankle] = this.#places.slice(leg, leg + 3);
    const across = subtract(vec3(), this.#places[RIGHT_LEG], this.#places[LEFT_LEG]);
    const ahead = normalize(_way, cross(_way, across, subtract(_other, ankle, hip)));
    const short = KNEE - dot(subtract(_other, knee, hip), ahead);
    if (short <= 0) return;
    addScaled(knee, knee, ahead, short / 2);
    for (const end of [hip, ankle]) addScaled(end, end, ahead, -short / 4);
  }

  /** Takes a ball from where it was towards where it would be, sliding on what it meets. */
  #sweep(bone: number, cast: BallCast): boolean {
    const from = cloneVec3(this.#before[bone]);
    const direction = subtract(vec3(), this.#places[bone], from);
    let hasTouched = false;
    for (let n = 0; n < 3 && length(direction) > 1e-6; n++) {
      const maxDistance = length(direction);
      // One that began in a wall is let out as a point, which still cannot pass through.
      let hit = cast({ from, direction, maxDistance, radius: radiusOf(bone) });
      if (hit?.startedInside) hit = cast({ from, direction, maxDistance, radius: 0.02 });
      const share = hit ? hit.distance / maxDistance : 1;
      addScaled(from, from, direction, share);
      if (!hit) break;
      hasTouched = true;
      addScaled(from, from, hit.normal, SKIN / (hit.startedInside ? 1 : 30));
      scale(direction, direction, 1 - share);
      addScaled(direction, direction, hit.normal, -dot(direction, hit.normal));
    }
    copyVec3(this.#places[bone], from);
    return hasTouched;
  }

  #fitBones(): void {
    const { pose } = this;
    const { positions, rotations } = pose;
    const places = this.#places;
    const middle = (left: number, right: number) => scale(vec3(), add(_way, places[left], places[right]), 0.5);
    const up = subtract(vec3(), middle(LEFT_ARM, RIGHT_ARM), copyVec3(positions[HIPS], middle(LEFT_LEG, RIGHT_LEG)));
    swing(rotations[HIPS], rotations[HIPS], UP, up);
    subtract(_way, places[RIGHT_ARM], places[LEFT_ARM]);
    swing(rotations[HIPS], rotations[HIPS], RIGHT, addScaled(_way, _way, up, -dot(_way, up)));
    copyQuat(pose.facing, rotations[HIPS]);
    for (let bone = CHEST; bone < AVATAR_BONES.length; bone++) {
      const parent = rotations[AVATAR_BONES[bone].parent];
      attach(pose, bone);
      if (bone === HEAD) swing(rotations[bone], parent, UP, subtract(_way, places[HEAD], positions[HEAD]));
      else if (bone === CHEST || bone % 3 === 2) copyQuat(rotations[bone], parent);
      else swing(rotations[bone], parent, DOWN, subtract(_way, places[bone + 1], positions[bone]));
    }
  }
}
