import { Contents } from '../collision/contents.ts';
import { type Collision, createTrace, resetTrace, setBoxShape } from '../collision/trace.ts';
import type { Bounds } from '../core/bounds.ts';
import { SOURCE_UNIT } from '../core/units.ts';
import { copyVec3, setVec3, type Vec3, vec3 } from '../core/vec3.ts';
import type { MovementSettings } from '../world/movement-settings.ts';

/** What a hull walks in. */
export interface NavSpace {
  walls: Collision;
  /** The walls, and what can be stood on but gives way to a player who comes from the side, such as doors. */
  floors: Collision;
  /** Whoever drops below these has fallen out. */
  bounds: Bounds;
  movement: Readonly<MovementSettings>;
  /** Whether the box reaches something that takes a player away, such as a teleport. */
  takesAway?(box: Bounds, isFalling: boolean): boolean;
}

/** How a player gets from one place to the next. */
export const Gait = { Walk: 0, Jump: 1, Climb: 2, Swim: 3, Leap: 4 } as const;

/** `wedged` is at rest between surfaces that are too steep to stand on. */
export type Outcome = 'landed' | 'wedged' | 'blocked' | 'fell' | 'takenAway';

/** The gap that a player keeps from every surface. */
const SKIN = SOURCE_UNIT / 32;
/** Heights are tried this far apart, as a share of the hull's, so that a window is not missed. */
const RISE_SHARE = 0.2;
/** Sideways, as shares of a stride: where a doorway that is barely wider than the hull may be. */
const SIDESTEPS = [0.25, -0.25, 0.49, -0.49];
const LEAP_SEGMENTS = 6;
const LONGEST_SLIDE = 2000;
const TALLEST_CLIMB = 500;

/** Tries moves with the player's crouched hull, which fits wherever the standing one does. */
export class Walker {
  /** The feet, after the last move. */
  readonly at = vec3();
  gait: number = Gait.Walk;
  readonly trace = createTrace();
  /** The highest ledge that a jump reaches, with the legs drawn up. */
  readonly jumpRise: number;
  /** Half the hull's width. */
  readonly stride: number;
  readonly #space: NavSpace;
  readonly #half: Vec3;
  readonly #start = vec3();
  readonly #path: Bounds = { min: vec3(), max: vec3() };
  readonly #point = vec3();

  constructor(space: NavSpace) {
    const { hullWidth, crouchHeight, standHeight, jumpSpeed, gravity, stepHeight } = space.movement;
    this.#space = space;
    this.stride = hullWidth / 2;
    this.#half = vec3(hullWidth / 2, crouchHeight / 2, hullWidth / 2);
    const jump = gravity > 0 ? (jumpSpeed * jumpSpeed) / (2 * gravity) : 0;
    this.jumpRise = Math.max(stepHeight, Math.min(jump + standHeight - crouchHeight, TALLEST_CLIMB));
    setBoxShape(this.trace, this.#half);
    this.trace.mask = Contents.BlocksPlayers;
    this.trace.skin = SKIN;
  }

  /** Moves as far as it can, and says whether that was all the way. */
  sweep(x: number, y: number, z: number, against = this.#space.walls): boolean {
    const { at, trace } = this;
    resetTrace(trace);
    setVec3(trace.from, at.x, at.y + this.#half.y, at.z);
    setVec3(trace.delta, x, y, z);
    against.trace(trace);
    setVec3(at, at.x + x * trace.fraction, at.y + y * trace.fraction, at.z + z * trace.fraction);
    return !trace.hit;
  }

  /** Lets the hull fall and slide from `from` until it rests. */
  drop(from: Readonly<Vec3>): Outcome {
    const { at, trace } = this;
    const { bounds, floors, walls, movement } = this.#space;
    copyVec3(at, from);
    let lowest = Infinity;
    for (let slides = 0, stalls = 0; slides < LONGEST_SLIDE; slides++) {
      const top = at.y;
      const depth = Math.min(bounds.min.y - 1 - top, 0);
      let isFree = this.sweep(0, depth, 0, floors);
      if (trace.depth > 0) {
        at.y = top;
        isFree = this.sweep(0, depth, 0, walls);
      }
      if (this.#isTakenAway(top)) return 'takenAway';
      if (isFree) return 'fell';
      const { x, y, z } = trace.normal;
      if (y >= movement.standableNormal) return 'landed';
      stalls = at.y < lowest - SKIN ? 0 : stalls + 1;
      if (stalls === 2) break;
      lowest = Math.min(lowest, at.y);
      const scale = this.stride / 2 / (Math.sqrt(x * x + z * z) || 1);
      this.sweep(x * scale, 0, z * scale);
    }
    return 'wedged';
  }

  /** Goes to the column at `x` and `z`, a stride away along one axis, by the least effort that gets there. */
  step(from: Readonly<Vec3>, x: number, z: number, isWedged: boolean): Outcome {
    const { at } = this;
    const { stepHeight } = this.#space.movement;
    const start = copyVec3(this.#start, from);
    const increment = this.#half.y * 2 * RISE_SHARE;
    let reach = isWedged ? stepHeight : this.jumpRise;
    let aid: number = Gait.Jump;
    for (let rise = 0, hasRoom = true; ; ) {
      copyVec3(at, start);
      this.gait = rise <= stepHeight ? Gait.Walk : aid;
      if (this.sweep(x - start.x, 0, z - start.z)) return this.drop(at);
      const isLadder = (this.trace.contents & Contents.Ladder) !== 0;
      if (isLadder || this.#isInWater(start)) {
        aid = isLadder ? Gait.Climb : Gait.Swim;
        reach = Math.min(rise + this.jumpRise, TALLEST_CLIMB);
      }
      if (!hasRoom || rise >= reach) break;
      const next = Math.min(rise + increment, rise < stepHeight ? stepHeight : reach);
      copyVec3(at, start);
      hasRoom = this.sweep(0, next - rise, 0);
      start.y = at.y;
      rise = next;
    }
    return this.#squeeze(from, x, z);
  }

  /** Jumps along an axis at a share of the top speed. `x` and `z` are −1, 0 or 1. */
  leap(from: Readonly<Vec3>, x: number, z: number, effort: number): Outcome {
    const { jumpSpeed, gravity, runSpeed, sprintSpeed } = this.#space.movement;
    if (gravity <= 0 || jumpSpeed <= 0) return 'blocked';
    const time = (2 * jumpSpeed) / gravity / LEAP_SEGMENTS;
    const length = Math.max(runSpeed, sprintSpeed) * effort * time;
    copyVec3(this.at, from);
    this.gait = Gait.Leap;
    this.sweep(0, this.jumpRise - (jumpSpeed * jumpSpeed) / (2 * gravity), 0);
    for (let segment = 0; segment < LEAP_SEGMENTS; segment++) {
      const top = this.at.y;
      const isFree = this.sweep(x * length, (jumpSpeed - gravity * time * (segment + 0.5)) * time, z * length);
      if (this.#isTakenAway(top)) return 'takenAway';
      if (!isFree) break;
    }
    return this.drop(this.at);
  }

  #squeeze(from: Readonly<Vec3>, x: number, z: number): Outcome {
    const { at } = this;
    const alongX = Math.abs(x - from.x) > Math.abs(z - from.z);
    const [own, centre] = alongX ? [from.z, z] : [from.x, x];
    this.gait = Gait.Walk;
    for (let attempt = own === centre ? 0 : -1; attempt < SIDESTEPS.length; attempt++) {
      const aside = attempt < 0 ? 0 : centre + SIDESTEPS[attempt] * this.stride - own;
      copyVec3(at, from);
      this.sweep(0, this.#space.movement.stepHeight, 0);
      // A jamb may stop this short, which lines the hull up with the gap.
      this.sweep(alongX ? 0 : aside, 0, alongX ? aside : 0);
      if (this.sweep(alongX ? x - at.x : 0, 0, alongX ? 0 : z - at.z)) return this.drop(at);
    }
    return 'blocked';
  }

  #isInWater({ x, y, z }: Readonly<Vec3>): boolean {
    const waist = setVec3(this.#point, x, y + this.#half.y, z);
    return (this.#space.walls.contentsAt(waist, Contents.Water) & Contents.Water) !== 0;
  }

  /** On the way to where it is, from the height `top`. */
  #isTakenAway(top: number): boolean {
    const { at } = this;
    const { takesAway, movement } = this.#space;
    if (!takesAway) return false;
    setVec3(this.#path.min, at.x - this.#half.x, Math.min(at.y, top), at.z - this.#half.z);
    setVec3(this.#path.max, at.x + this.#half.x, Math.max(at.y, top) + movement.standHeight, at.z + this.#half.z);
    return takesAway(this.#path, top - at.y > this.jumpRise);
  }
}
