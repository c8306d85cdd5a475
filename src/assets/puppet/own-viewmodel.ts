import { DEGREE } from '../../core/math.ts';
import { quat, quatFromAngles } from '../../core/quat.ts';
import { copyVec3, fromTriple, readVec3, type Triple, type Vec3, vec3 } from '../../core/vec3.ts';
import { type Affine, composeAffine, createAffine } from '../affine.ts';
import { matchClips, VIEWMODEL_CLIPS, type ViewmodelClip, wordsOf } from './names.ts';
import { Puppet } from './puppet.ts';
import type { Clip, PuppetData } from './puppet-data.ts';

export interface ViewmodelSettings {
  clips: Partial<Record<ViewmodelClip, string | false>>;
  at?: Triple;
  /** Degrees about X, Y and Z. */
  rotate: Triple;
  scale: number;
}

/** Where a thing that was modelled around its own grip is held, from the eye. */
const IN_HAND: Triple = [0.2, -0.2, -0.55];

/** A model that is held, in metres from an origin that looks along −Z. */
export class HeldPuppet {
  readonly puppet: Puppet;
  readonly clips: Partial<Record<ViewmodelClip, Clip>>;
  readonly #frame: Affine;
  /** The node named for it, or else the foremost point at rest. */
  readonly #muzzle: number | Vec3;

  /** Throws `InputError` for a clip that the model lacks. */
  constructor(data: PuppetData, { clips, at, rotate: [pitch, yaw, roll], scale }: ViewmodelSettings) {
    const puppet = new Puppet(data);
    const turn = quatFromAngles(quat(), yaw * DEGREE, pitch * DEGREE, roll * DEGREE);
    this.puppet = puppet;
    this.clips = matchClips(data.clips, VIEWMODEL_CLIPS, clips);
    this.#frame = composeAffine(createAffine(), vec3(), turn).map((value) => value * scale);
    this.pose(this.clips.idle, 0);

    const [front, point] = [vec3(0, 0, Infinity), vec3()];
    let [top, back] = [-Infinity, -Infinity];
    for (const positions of puppet.vertices()) {
      for (let n = 0; n < positions.length; n += 3) {
        if (readVec3(point, positions, n).z < front.z) readVec3(front, positions, n);
        top = Math.max(top, point.y);
        back = Math.max(back, point.z);
      }
    }
    // Arms that were modelled for a camera lie below it, or before it.
    const { x, y, z } = fromTriple(at ?? (top >= 0 && back >= 0 ? IN_HAND : [0, 0, 0]));
    [this.#frame[3], this.#frame[7], this.#frame[11]] = [x, y, z];
    const named = data.nodes.findIndex(({ name }) => /\bmuzzle\b/.test(wordsOf(name)));
    this.#muzzle = named >= 0 ? named : vec3(front.x + x, front.y + y, front.z + z);
  }

  /** `share` of the way through a clip. Without one, it is as its idle begins. */
  pose(clip: Clip | undefined, share: number): void {
    this.puppet.reset();
    this.puppet.play(clip ?? this.clips.idle, clip ? share : 0);
    this.puppet.solve(this.#frame);
  }

  /** As of the last `pose`. */
  muzzle(out: Vec3): Vec3 {
    const muzzle = this.#muzzle;
    return typeof muzzle === 'number' ? this.puppet.placeOf(out, muzzle) : copyVec3(out, muzzle);
  }
}

/** What a weapon or a tool looks like before the eye and, if it has a model for that, in an avatar's hand. */
export interface OwnViewmodel {
  firstPerson: HeldPuppet;
  held?: HeldPuppet;
}
