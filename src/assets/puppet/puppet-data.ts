import type { Affine } from '../affine.ts';
import type { Mesh } from '../surface.ts';

/** Numbers in a node's place relative to its parent: a translation, a quaternion and a scale. */
export const LOCAL_SIZE = 10;
export const [TRANSLATION, ROTATION, SCALE] = [0, 3, 7];

export interface Track {
  node: number;
  /** `TRANSLATION`, `ROTATION` or `SCALE`. */
  part: number;
  /** Rising. */
  times: Float32Array;
  values: Float32Array;
  isStepped: boolean;
}

export interface Clip {
  name: string;
  /** The times of its first key, and from there to its last. */
  start: number;
  seconds: number;
  tracks: Track[];
}

/** An animated glTF model as plain data, in its file's own units and axes. */
export interface PuppetData {
  /** A parent is an earlier index, or −1. */
  nodes: { name: string; parent: number }[];
  /** `LOCAL_SIZE` numbers for each node. */
  rest: Float64Array;
  /** What the meshes' `joints` count. */
  bones: { node: number; inverseBind: Affine; isRigid: boolean }[];
  clips: Clip[];
  meshes: Mesh[];
}
