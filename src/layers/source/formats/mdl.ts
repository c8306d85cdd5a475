import type { Affine } from '../../../assets/affine.ts';
import { MOST_BONES } from '../../../assets/rig.ts';
import type { Bounds } from '../../../core/bounds.ts';
import { InputError } from '../../../core/errors.ts';
import { type Quat, quat } from '../../../core/quat.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import { MODEL_LIMITS, type ModelBytes } from './mdl-bytes.ts';

export interface MdlBone {
  /** In lower case. */
  name: string;
  parent: number;
  position: Vec3;
  rotation: Quat;
  /** The same rotation, as the angles that animations add to. */
  angles: Vec3;
  positionScale: Vec3;
  angleScale: Vec3;
  inverseBind: Affine;
}

/** A box in the space of a bone or, with a radius, a capsule from one corner to the other. */
export interface MdlHitbox extends Bounds {
  bone: number;
  /** 1 head, 2 chest, 3 stomach, 4 and 5 arms, 6 and 7 legs. */
  group: number;
  radius: number;
}

export interface MdlAnimation {
  /** Where its record is. */
  at: number;
  fps: number;
  flags: number;
  frames: number;
}

export interface MdlSequence {
  name: string;
  activity: string;
  loops: boolean;
  /** Only a name, kept for an included model to fill. */
  isPlaceholder: boolean;
  /** The first of those that it blends. */
  animation?: MdlAnimation;
}

export interface MdlMesh {
  /** A column of the skin table. */
  material: number;
  /** In the VVD's vertices. */
  firstVertex: number;
}

export interface MdlBodyPart {
  name: string;
  /** What the body number is divided by to choose one of the `models`. */
  base: number;
  models: MdlMesh[][];
}

/** In Source's own units and axes. */
export interface Mdl {
  data: ModelBytes;
  version: number;
  checksum: number;
  isStatic: boolean;
  lightingCenter: Vec3;
  hull: Bounds;
  surface: string;
  mass: number;
  bones: MdlBone[];
  hitboxes: MdlHitbox[];
  animations: MdlAnimation[];
  sequences: MdlSequence[];
  textures: string[];
  textureFolders: string[];
  /** For each skin, the texture in each column. */
  skins: number[][];
  bodyParts: MdlBodyPart[];
  includes: string[];
  aniName: string;
  /** Where each block starts in the `.ani` file. Block 0 is the MDL itself. */
  blocks: number[];
}

const HEADER_BYTES = 408;
const STATIC_PROP = 0x10;
const SEQUENCE = { loops: 1, placeholder: 0x800 };
const VVD_VERTEX_BYTES = 48;

function checkHeader(data: ModelBytes): number {
  const refuse = (what: string) =>
    new InputError(`This is ${what}. Propyard reads Source models for PC, versions 44 to 49.`, { file: data.file });
  const signature = data.signature(0);
  if (signature === 'TSDI') throw refuse('a big-endian console model');
  if (signature === 'IDPO') throw refuse('a Quake model');
  if (signature !== 'IDST') throw refuse('not a model: it does not start with "IDST"');
  const version = data.i32(4);
  if (version === 10) throw refuse('a GoldSrc model (Half-Life 1)');
  if (version < 44 || version > 49) throw refuse(`a model of version ${version}`);
  data.check(0, HEADER_BYTES);
  return version;
}

function readBone(data: ModelBytes, at: number, index: number): MdlBone {
  const parent = data.i32(at + 4);
  if (parent < -1 || parent >= index) throw data.damaged(at, `Bone ${index} has bone ${parent} as its parent.`);
  const { x, y, z } = data.vec(at + 44);
  return {
    name: data.name(at).toLowerCase(),
    parent,
    position: data.vec(at + 32),
    rotation: quat(x, y, z, data.f32(at + 56)),
    angles: data.vec(at + 60),
    positionScale: data.vec(at + 72),
    angleScale: data.vec(at + 84),
    inverseBind: Float64Array.from({ length: 12 }, (_, n) => data.f32(at + 96 + n * 4)),
  };
}

function readBodyPart(data: ModelBytes, at: number): MdlBodyPart {
  const models = data.records(at + data.i32(at + 12), data.count(at, data.i32(at + 4), 'body models'), 148);
  return {
    name: data.name(at),
    base: Math.max(1, data.i32(at + 8)),
    models: models.map((model) =>
      data.list(model + 72, model, 116, 'meshes').map((mesh) => ({
        material: data.i32(mesh),
        firstVertex: Math.floor(data.i32(model + 84) / VVD_VERTEX_BYTES) + data.i32(mesh + 12),
      })),
    ),
  };
}

function readSkins(data: ModelBytes): number[][] {
  const columns = data.count(220, data.i32(220), 'skin columns', 1024);
  return data
    .records(data.i32(228), data.count(224, data.i32(224), 'skins', 1024), columns * 2)
    .map((row) => data.records(row, columns, 2).map((at) => data.i16(at)));
}

/** Those of the first set. A model is still drawn and spawned if they are damaged. */
function readHitboxes(data: ModelBytes, version: number, bones: number): MdlHitbox[] {
  try {
    const [set] = data.list(172, 0, 12, 'hitbox sets');
    const records = set === undefined ? [] : data.list(set + 4, set, 68, 'hitboxes', MOST_BONES);
    return records
      .map((at) => ({
        bone: data.i32(at),
        group: data.i32(at + 4),
        min: data.vec(at + 8),
        max: data.vec(at + 20),
        radius: version < 49 ? 0 : data.f32(at + 48),
      }))
      .filter(({ bone }) => bone >= 0 && bone < bones);
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

export function readMdl(data: ModelBytes): Mdl {
  const version = checkHeader(data);
  const bones = data.list(156, 0, 216, 'bones', MOST_BONES).map((at, index) => readBone(data, at, index));
  if (bones.length === 0) throw data.damaged(156, 'It has no bones.');
  const animations = data.list(180, 0, 100, 'animations').map((at) => ({
    at,
    fps: data.f32(at + 8) > 0 ? data.f32(at + 8) : 30,
    flags: data.i32(at + 12),
    frames: Math.max(1, data.i32(at + 16)),
  }));
  const sequences = data.list(188, 0, 212, 'sequences').map((at) => ({
    name: data.name(at + 4, at),
    activity: data.name(at + 8, at),
    loops: (data.i32(at + 12) & SEQUENCE.loops) !== 0,
    isPlaceholder: (data.i32(at + 12) & SEQUENCE.placeholder) !== 0,
    animation: data.i32(at + 56) > 0 ? animations[data.i16(at + data.i32(at + 60))] : undefined,
  }));
  return {
    data,
    version,
    checksum: data.i32(8),
    isStatic: (data.i32(152) & STATIC_PROP) !== 0,
    lightingCenter: data.vec(92),
    hull: { min: data.vec(104), max: data.vec(116) },
    surface: data.name(308, 0).toLowerCase(),
    mass: data.f32(328),
    bones,
    hitboxes: readHitboxes(data, version, bones.length),
    animations,
    sequences,
    textures: data.list(204, 0, 64, 'textures', 1024).map((at) => data.name(at)),
    textureFolders: data.list(212, 0, 4, 'texture folders', 64).map((at) => data.name(at, 0)),
    skins: readSkins(data),
    bodyParts: data.list(232, 0, 16, 'body parts').map((at) => readBodyPart(data, at)),
    includes: data.list(336, 0, 8, 'include models', MODEL_LIMITS.includes).map((at) => data.name(at + 4, at)),
    aniName: data.name(348, 0),
    blocks: data.list(352, 0, 8, 'animation blocks').map((at) => data.i32(at)),
  };
}
