import { InputError } from '../../core/errors.ts';
import { atan2, clamp, DEGREE, wrapAngle } from '../../core/math.ts';
import { quat, quatFromAngles } from '../../core/quat.ts';
import { length, type Vec3, vec3 } from '../../core/vec3.ts';
import { type Affine, composeAffine, createAffine, multiplyAffine, transformPoint } from '../affine.ts';
import type { Hitbox, Zone } from '../avatar/hitboxes.ts';
import type { AvatarState } from '../avatar/stance.ts';
import { smoothstep } from '../noise.ts';
import { fitHitboxes } from './fit-hitboxes.ts';
import { AVATAR_CLIPS, type AvatarClip, findNamed, findRightHand, matchClips } from './names.ts';
import { loopShare, Puppet } from './puppet.ts';
import { type Clip, type PuppetData, TRANSLATION } from './puppet-data.ts';

export interface AvatarSettings {
  clips: Partial<Record<AvatarClip, string | false>>;
  zones: Record<string, Zone | 'none'>;
  hand?: string;
  height: number;
  /** Degrees to the left, for a model that does not face +Z. */
  turn: number;
  /** The world's, standing and crouched. */
  eyeHeights: readonly [number, number];
}

/** What is drawn but has no bearing on hitboxes: the clock, and how far a shot and a reload have gone, from 0 to 1. */
export interface Flourish {
  time: number;
  fire: number;
  reload: number;
}

const STILL: Flourish = { time: 0, fire: 1, reload: 0 };
const GAITS = ['walk', 'run', 'crouchWalk', 'swim', 'climb'] as const;
/** In m/s: where standing has become walking, and where walking becomes running. */
const WALKING = 1;
const RUNNING = [2.4, 3.8] as const;
/** Radians from ahead: the legs turn no further towards the way that it goes, and then they walk backwards. */
const MOST_TWIST = 60 * DEGREE;
const BACKWARDS = [100 * DEGREE, 125 * DEGREE] as const;
/** The share of the view's pitch that the upper body follows. */
const LEAN = 0.55;
/** Poses in each clip that are tried for how far the hitboxes reach, and the metres allowed for mixtures of them. */
const REACH_SAMPLES = 8;
const REACH_MARGIN = 0.6;
const ORIGIN = vec3();

const _frame = createAffine();
const _move = createAffine();
const _turn = quat();
const _pivot = vec3();

/** A walk that was exported with its travel would run ahead of the player. */
function inPlace(clip: Clip | undefined): Clip | undefined {
  if (!clip || clip.seconds === 0) return clip;
  const tracks = clip.tracks.map((track) => {
    if (track.part !== TRANSLATION) return track;
    const { times, values } = track;
    const drift = (axis: number) => (values[values.length - 3 + axis] - values[axis]) / clip.seconds;
    return {
      ...track,
      values: values.map((value, n) => value - drift(n % 3) * (times[Math.floor(n / 3)] - clip.start)),
    };
  });
  return { ...clip, tracks };
}

function turnAbout(out: Affine, pivot: Readonly<Vec3>, yaw: number, pitch: number): Affine {
  composeAffine(out, ORIGIN, quatFromAngles(_turn, yaw, pitch));
  const moved = transformPoint(vec3(), out, pivot);
  out[3] = pivot.x - moved.x;
  out[7] = pivot.y - moved.y;
  out[11] = pivot.z - moved.z;
  return out;
}

/** A game's own avatar. Its pose is a function of a player's state alone, so a server finds the one that was drawn. */
export class OwnAvatar {
  readonly puppet: Puppet;
  readonly clips: Partial<Record<AvatarClip, Clip>>;
  /** On the puppet's nodes. */
  readonly hitboxes: readonly Hitbox[];
  /** No hitbox is further than this from the feet, in metres. */
  readonly reach: number;
  /** Where a tool is held, in a node's space. */
  readonly grip: { node: number; at: Vec3 } | undefined;
  readonly #settings: AvatarSettings;
  /** Stands the model on the origin, facing −Z, in metres. */
  readonly #upright = createAffine();
  readonly #upper: Uint8Array;
  /** The lowest node of the upper body and the first of the lower, or −1. */
  readonly #waist: number;
  readonly #hips: number;
  readonly #hipHeight: number;

  /** Throws `InputError` for a clip or a bone that the model lacks. */
  constructor(data: PuppetData, settings: AvatarSettings) {
    const puppet = new Puppet(data);
    this.puppet = puppet;
    this.#settings = settings;
    this.clips = matchClips(data.clips, AVATAR_CLIPS, settings.clips);
    for (const gait of GAITS) this.clips[gait] = inPlace(this.clips[gait]);
    this.#standUp();

    const chosen = Object.entries(settings.zones).map(
      ([bone, zone]) => [findNamed(data.nodes, 'bone', bone), zone] as const,
    );
    const { hitboxes, zones } = fitHitboxes(puppet, settings.height, new Map(chosen));
    if (hitboxes.length === 0) throw new InputError('No part of the model is thick enough to be hit.');
    this.hitboxes = hitboxes;
    this.#upper = Uint8Array.from(zones, (zone) => Number(zone === 'head' || zone === 'chest' || zone === 'arms'));
    // A body that is all of one piece does not bend.
    const first = (...wanted: Zone[]) =>
      zones.findIndex((zone, node) => zone && wanted.includes(zone) && hitboxes.some(({ bone }) => bone === node));
    this.#hips = first('stomach', 'legs');
    this.#waist = this.#hips < 0 ? -1 : first('chest');
    this.#hipHeight = puppet.places[this.#hips]?.[7] ?? 0;
    this.grip = this.#findGrip();
    this.reach = this.#measureReach();
    if (!Number.isFinite(this.reach))
      throw new InputError('The model is damaged: a bone has no place that can be measured.');
  }

  /** Leaves the puppet's places as the player's bones are, from their feet, on the world's axes. */
  pose(state: Readonly<AvatarState>, { time, fire, reload }: Readonly<Flourish> = STILL): void {
    const { puppet, clips } = this;
    const { velocity, mode, stride } = state;
    const [standing, ducked] = this.#settings.eyeHeights;
    const low = standing > ducked ? clamp((standing - state.eyeHeight) / (standing - ducked), 0, 1) : 0;
    const speed = Math.sqrt(velocity.x * velocity.x + velocity.z * velocity.z);
    const isAfoot = mode === 'walk' && state.grounded;
    const moving = isAfoot ? smoothstep(0.1, WALKING, speed) : 0;
    const heading = wrapAngle(atan2(-velocity.x, -velocity.z) - state.yaw);
    const back = smoothstep(...BACKWARDS, Math.abs(heading));
    const towards = (angle: number) => clamp(wrapAngle(angle), -MOST_TWIST, MOST_TWIST);
    const twist = this.#waist < 0 ? 0 : moving * ((1 - back) * towards(heading) + back * towards(heading + Math.PI));
    // A clip is two steps long.
    const phase = stride / 2 - Math.floor(stride / 2);
    const loop = (clip: Clip | undefined, weight = 1, mask?: Uint8Array) =>
      clip && puppet.play(clip, loopShare(clip, time), weight, mask);
    const step = (clip: Clip | undefined, weight: number) => {
      if (back < 1) puppet.play(clip, phase, (weight * (1 - back)) / (1 - weight * back));
      puppet.play(clip, 1 - phase, weight * back);
    };

    puppet.reset();
    loop(clips.idle);
    if (mode === 'seated') loop(clips.sit ?? clips.crouch);
    else if (mode === 'swim') puppet.play(clips.swim ?? clips.walk, phase);
    else if (mode === 'ladder') puppet.play(clips.climb ?? clips.walk, phase);
    else if (mode === 'walk' && !isAfoot) {
      // A jump's clip begins and ends on the ground.
      puppet.play(clips.jump, clamp(0.5 - velocity.y / 30, 0.35, 0.65));
      loop(clips.fall, clips.jump ? smoothstep(1, 4, -velocity.y) : 1);
    }
    const running = clips.run && clips.walk ? smoothstep(...RUNNING, speed) : 0;
    if (running < 1) step(clips.walk ?? clips.run, moving);
    step(clips.run, running * moving);
    loop(clips.crouch, low);
    step(clips.crouchWalk, low * moving);
    if (this.#waist >= 0 && state.tool !== 'hands') loop(clips.aim, 1, this.#upper);
    const mask = this.#waist < 0 ? undefined : this.#upper;
    if (reload > 0) puppet.play(clips.reload, reload, 8 * Math.min(reload, 1 - reload), mask);
    else if (fire < 1) puppet.play(clips.fire, fire, 5 * (1 - fire), mask);

    const squash = clips.crouch ? 1 : 1 - low * (1 - ducked / standing);
    composeAffine(_frame, ORIGIN, quatFromAngles(_turn, state.yaw + twist))[5] = squash;
    puppet.solve(multiplyAffine(_frame, _frame, this.#upright));
    if (mode === 'walk' && !isAfoot && this.#hips >= 0) this.#holdDown();
    if (this.#waist < 0) return;
    puppet.placeOf(_pivot, this.#waist);
    turnAbout(_move, _pivot, state.yaw, state.pitch * LEAN);
    multiplyAffine(_move, _move, turnAbout(_frame, _pivot, -state.yaw - twist, 0));
    for (const [node, place] of puppet.places.entries()) if (this.#upper[node]) multiplyAffine(place, _move, place);
  }

  /** The same for a body, that many seconds after it died. Without a clip for that, it topples backwards. */
  poseDead(yaw: number, seconds: number): void {
    const { puppet, clips } = this;
    puppet.reset();
    puppet.play(clips.idle, 0);
    puppet.play(clips.death, seconds / (clips.death?.seconds || 1e-3), 8 * seconds);
    const fallen = clips.death ? 0 : clamp(4 * seconds * seconds, 0, 1);
    composeAffine(_frame, vec3(0, 0.12 * fallen, 0), quatFromAngles(_turn, yaw, (fallen * Math.PI) / 2));
    puppet.solve(multiplyAffine(_frame, _frame, this.#upright));
  }

  /** The player's own jump lifts the body, so the clip's must not lift it again. */
  #holdDown(): void {
    const { places } = this.puppet;
    const excess = Math.max(0, places[this.#hips][7] - this.#hipHeight);
    for (const place of places) place[7] -= excess;
  }

  #standUp(): void {
    const { puppet } = this;
    const upright = composeAffine(this.#upright, ORIGIN, quatFromAngles(_turn, Math.PI + this.#settings.turn * DEGREE));
    puppet.play(this.clips.idle, 0);
    puppet.solve(upright);
    let [lowest, highest] = [Infinity, -Infinity];
    for (const positions of puppet.vertices()) {
      for (let at = 1; at < positions.length; at += 3) {
        lowest = Math.min(lowest, positions[at]);
        highest = Math.max(highest, positions[at]);
      }
    }
    const factor = this.#settings.height / (highest - lowest);
    if (!(factor > 0 && factor < Infinity)) throw new InputError('The model has no height that can be measured.');
    upright[7] = -lowest;
    for (const [n, value] of upright.entries()) upright[n] = value * factor;
    puppet.solve(upright);
  }

  #findGrip(): OwnAvatar['grip'] {
    const { puppet } = this;
    const { nodes } = puppet.data;
    const { hand } = this.#settings;
    const node = hand === undefined ? findRightHand(puppet.data) : findNamed(nodes, 'bone', hand);
    if (node < 0) return undefined;
    const own = this.hitboxes.find(({ bone }) => bone === node);
    if (hand !== undefined || !own || /hand|wrist/i.test(nodes[node].name)) return { node, at: vec3() };
    // An arm that has no hand holds things at its far end.
    return { node, at: length(own.a) > length(own.b) ? own.a : own.b };
  }

  #measureReach(): number {
    const { puppet } = this;
    let reach = 0;
    for (const clip of [undefined, ...Object.values(this.clips)]) {
      for (let sample = 0; sample <= REACH_SAMPLES; sample++) {
        puppet.reset();
        puppet.play(clip, sample / REACH_SAMPLES);
        puppet.solve(this.#upright);
        for (const { bone, a, b, radius } of this.hitboxes)
          for (const end of [a, b])
            reach = Math.max(reach, length(transformPoint(_pivot, puppet.places[bone], end)) + radius);
      }
    }
    return reach + REACH_MARGIN;
  }
}
