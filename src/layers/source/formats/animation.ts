import { copyQuat, multiplyQuat, type Quat, quat } from '../../../core/quat.ts';
import { add, copyVec3, setVec3, type Vec3, vec3 } from '../../../core/vec3.ts';
import {
  quatFromEuler,
  readHalfVector,
  readQuat48,
  readQuat48Smallest,
  readQuat64,
  readTrack,
} from './animation-values.ts';
import type { Mdl, MdlAnimation, MdlBone } from './mdl.ts';
import type { ModelBytes } from './mdl-bytes.ts';

/** A bone relative to its parent, in Source's units and axes. */
export interface BonePose {
  position: Vec3;
  rotation: Quat;
}

const ANIMATION = { delta: 4, allZeros: 0x20, byFrame: 0x40 };
const RUNS = { halfPosition: 1, quat48: 2, positionTracks: 4, angleTracks: 8, delta: 0x10, quat64: 0x20 };
/** A bone's flags for what is constant, and for what each frame has. */
const CONSTANT = { quat48: 2, smallest: 0x40, half: 1, full: 0x20 };
const VARYING = { quat48: 8, smallest: 0x80, half: 4, full: 0x10 };
const NO_BONE = 255;

const ZERO = vec3();
const UNTURNED = quat();
const _value = vec3();

export function createBonePoses(bones: readonly MdlBone[]): BonePose[] {
  return bones.map(() => ({ position: vec3(), rotation: quat() }));
}

function readTracks(data: ModelBytes, at: number, frame: number, scale: Vec3, base: Readonly<Vec3>): Vec3 {
  return setVec3(
    _value,
    base.x + readTrack(data, at, 0, frame) * scale.x,
    base.y + readTrack(data, at, 1, frame) * scale.y,
    base.z + readTrack(data, at, 2, frame) * scale.z,
  );
}

function readRuns(out: BonePose[], bones: MdlBone[], data: ModelBytes, start: number, frame: number): void {
  for (let record = start, next = 1; next > 0 && data.u8(record) !== NO_BONE; record += next) {
    const bone = bones[data.u8(record)];
    if (!bone) throw data.damaged(record, `An animation moves bone ${data.u8(record)} of ${bones.length}.`);
    const { position, rotation } = out[data.u8(record)];
    const flags = data.u8(record + 1);
    const isDelta = flags & RUNS.delta;
    next = data.i16(record + 2);
    let at = record + 4;
    if (flags & RUNS.quat48) readQuat48(rotation, data, at);
    else if (flags & RUNS.quat64) readQuat64(rotation, data, at);
    else if (flags & RUNS.angleTracks) {
      const { x, y, z } = readTracks(data, at, frame, bone.angleScale, isDelta ? ZERO : bone.angles);
      quatFromEuler(rotation, x, y, z);
    }
    at += flags & RUNS.quat64 ? 8 : flags & (RUNS.quat48 | RUNS.angleTracks) ? 6 : 0;
    if (flags & RUNS.halfPosition) readHalfVector(position, data, at);
    else if (flags & RUNS.positionTracks)
      copyVec3(position, readTracks(data, at, frame, bone.positionScale, isDelta ? ZERO : bone.position));
  }
}

function readValues(out: BonePose[], data: ModelBytes, flagsAt: number, start: number, bits: typeof CONSTANT): void {
  let at = start;
  out.forEach(({ position, rotation }, bone) => {
    const flags = data.u8(flagsAt + bone);
    if (flags & bits.quat48) readQuat48(rotation, data, at);
    else if (flags & bits.smallest) readQuat48Smallest(rotation, data, at);
    if (flags & (bits.quat48 | bits.smallest)) at += 6;
    if (flags & bits.half) readHalfVector(position, data, at);
    else if (flags & bits.full) copyVec3(position, data.vec(at));
    at += flags & bits.half ? 6 : flags & bits.full ? 12 : 0;
  });
}

/** Long animations are cut into sections, each of which is in the MDL or in a block of the `.ani` file. */
function findSection({ data }: Mdl, { at, frames }: MdlAnimation, frame: number) {
  const length = data.i32(at + 84);
  if (length <= 0) return { block: data.i32(at + 52), offset: data.i32(at + 56), frame };
  const isLast = frames > length && frame === frames - 1;
  const section = isLast ? Math.floor(frames / length) + 1 : Math.floor(frame / length);
  const entry = at + data.i32(at + 80) + section * 8;
  return { block: data.i32(entry), offset: data.i32(entry + 4), frame: isLast ? 0 : frame % length };
}

export function startsInAni(mdl: Mdl, animation: MdlAnimation): boolean {
  return findSection(mdl, animation, 0).block > 0;
}

/** Without the `.ani` file that a frame is in, it is the bind pose. A delta animation is laid over the bind pose. */
export function readFrame(
  out: BonePose[],
  mdl: Mdl,
  ani: ModelBytes | undefined,
  animation: MdlAnimation,
  wanted: number,
): void {
  const { bones } = mdl;
  const isDelta = animation.flags & ANIMATION.delta;
  bones.forEach(({ position, rotation }, bone) => {
    copyVec3(out[bone].position, isDelta ? ZERO : position);
    copyQuat(out[bone].rotation, isDelta ? UNTURNED : rotation);
  });
  const { block, offset, frame } = findSection(mdl, animation, wanted);
  const data = block === 0 ? mdl.data : ani;
  const base = block === 0 ? animation.at : mdl.blocks[block];
  if (data && base !== undefined && !(animation.flags & ANIMATION.allZeros)) {
    const at = base + offset;
    if (animation.flags & ANIMATION.byFrame) {
      readValues(out, data, at + 24, at + data.i32(at), CONSTANT);
      readValues(out, data, at + 24, at + data.i32(at + 4) + frame * data.i32(at + 8), VARYING);
    } else {
      readRuns(out, bones, data, at, frame);
    }
  }
  if (!isDelta) return;
  out.forEach(({ position, rotation }, bone) => {
    add(position, position, bones[bone].position);
    multiplyQuat(rotation, bones[bone].rotation, rotation);
  });
}
