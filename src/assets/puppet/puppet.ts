import { clamp } from '../../core/math.ts';
import { normalizeQuat, quat } from '../../core/quat.ts';
import { readVec3, type Vec3, vec3 } from '../../core/vec3.ts';
import { type Affine, composeAffine, createAffine, multiplyAffine } from '../affine.ts';
import { skinVertices } from '../rig.ts';
import { type Clip, LOCAL_SIZE, type PuppetData, ROTATION, SCALE, type Track } from './puppet-data.ts';

const _value = new Float64Array(4);
const _place = vec3();
const _turn = quat();

/** Moves `size` numbers towards others. Quaternions go the short way round, and stay of unit length. */
function mix(out: Float64Array, at: number, to: ArrayLike<number>, from: number, size: number, share: number): void {
  let along = 0;
  for (let n = 0; size === 4 && n < 4; n++) along += out[at + n] * to[from + n];
  const sign = along < 0 ? -1 : 1;
  let square = 0;
  for (let n = 0; n < size; n++) {
    out[at + n] += (sign * to[from + n] - out[at + n]) * share;
    square += out[at + n] * out[at + n];
  }
  for (let n = 0; size === 4 && square > 0 && n < 4; n++) out[at + n] /= Math.sqrt(square);
}

function sample({ times, values, part, isStepped }: Track, time: number): number {
  const size = part === ROTATION ? 4 : 3;
  let [low, high] = [0, times.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (times[middle] <= time) low = middle;
    else high = middle - 1;
  }
  for (let n = 0; n < size; n++) _value[n] = values[low * size + n];
  const gap = low + 1 < times.length ? times[low + 1] - times[low] : 0;
  if (gap > 0 && !isStepped) mix(_value, 0, values, (low + 1) * size, size, clamp((time - times[low]) / gap, 0, 1));
  return size;
}

/** How far through a looping clip that many seconds are. */
export function loopShare({ seconds }: Clip, time: number): number {
  return seconds > 0 ? time / seconds - Math.floor(time / seconds) : 0;
}

/** Poses a model: `reset`, `play` any clips over one another, then `solve`. Every host gets the same bits. */
export class Puppet {
  readonly data: PuppetData;
  /** Where each node is, as of the last `solve`. */
  readonly places: Affine[];
  readonly #locals: Float64Array;
  readonly #clip: Float64Array;
  readonly #skinning: Affine[];

  constructor(data: PuppetData) {
    this.data = data;
    this.places = data.nodes.map(createAffine);
    this.#locals = data.rest.slice();
    this.#clip = data.rest.slice();
    this.#skinning = data.bones.map(createAffine);
  }

  reset(): void {
    this.#locals.set(this.data.rest);
  }

  /** Blends towards a clip, `share` of the way through it, by `weight`: all nodes, or those that `mask` has. */
  play(clip: Clip | undefined, share: number, weight = 1, mask?: Uint8Array): void {
    if (!clip || !(weight > 0)) return;
    const time = clip.start + clamp(share, 0, 1) * clip.seconds;
    // What a clip does not move is at rest in it.
    this.#clip.set(this.data.rest);
    for (const track of clip.tracks) {
      const size = sample(track, time);
      for (let n = 0; n < size; n++) this.#clip[track.node * LOCAL_SIZE + track.part + n] = _value[n];
    }
    const part = Math.min(weight, 1);
    for (let node = 0; node < this.places.length; node++) {
      if (mask && !mask[node]) continue;
      const at = node * LOCAL_SIZE;
      mix(this.#locals, at, this.#clip, at, 3, part);
      mix(this.#locals, at + ROTATION, this.#clip, at + ROTATION, 4, part);
      mix(this.#locals, at + SCALE, this.#clip, at + SCALE, 3, part);
    }
  }

  /** Fills `places`, for a model that is put where `frame` says. */
  solve(frame: Affine): void {
    const locals = this.#locals;
    this.data.nodes.forEach(({ parent }, node) => {
      const at = node * LOCAL_SIZE + ROTATION;
      _turn.x = locals[at];
      _turn.y = locals[at + 1];
      _turn.z = locals[at + 2];
      _turn.w = locals[at + 3];
      const place = this.places[node];
      composeAffine(place, readVec3(_place, locals, node * LOCAL_SIZE), normalizeQuat(_turn, _turn));
      for (let n = 0; n < 11; n++) if ((n & 3) < 3) place[n] *= locals[node * LOCAL_SIZE + SCALE + (n & 3)];
      multiplyAffine(place, parent < 0 ? frame : this.places[parent], place);
    });
  }

  /** For each bone, what takes a vertex of the meshes to where it now is. The list is reused. */
  skinning(): Affine[] {
    this.data.bones.forEach(({ node, inverseBind }, bone) => {
      multiplyAffine(this.#skinning[bone], this.places[node], inverseBind);
    });
    return this.#skinning;
  }

  /** For each mesh, its vertices as they now are. */
  vertices(): Float32Array[] {
    const skinning = this.skinning();
    return this.data.meshes.map((mesh) => skinVertices(mesh, skinning).positions);
  }

  placeOf(out: Vec3, node: number): Vec3 {
    const place = this.places[node];
    out.x = place[3];
    out.y = place[7];
    out.z = place[11];
    return out;
  }
}
