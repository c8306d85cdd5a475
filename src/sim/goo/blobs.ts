import { Contents } from '../../collision/contents.ts';
import { createTrace, resetTrace, setRayShape, setSphereShape, type Trace } from '../../collision/trace.ts';
import type { Rgb } from '../../core/color.ts';
import { hashCell } from '../../core/hash.ts';
import { clamp, lerp, pow } from '../../core/math.ts';
import { copyVec3, setVec3, type Vec3, vec3 } from '../../core/vec3.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';
import { BLOB_LISTS, type Blob, type Blobs, emptyBlobs, MOST_BLOBS } from './goo-state.ts';

/** How far below every layer a blob is gone for good, in metres. */
const ABYSS = 50;

const _trace = createTrace();
const _nearest = vec3();

export function newBlobId({ state }: Stage): number {
  return state.goo.nextId++;
}

/** In [0, 1). It leaves the rules' own random numbers alone. */
export function chance({ state }: Stage, id: number, channel: number): number {
  return hashCell(id, state.tick, 0, channel);
}

export const cube = (radius: number) => radius * radius * radius;

export const cubeRoot = (volume: number) => pow(volume, 1 / 3);

export function mixColors(a: Rgb, b: Rgb, share: number): Rgb {
  return [lerp(a[0], b[0], share), lerp(a[1], b[1], share), lerp(a[2], b[2], share)];
}

export function removeBlobs<Item>(list: Item[], isGone: (item: Item) => boolean): Item[] {
  const gone: Item[] = [];
  let kept = 0;
  for (const item of list) {
    if (isGone(item)) gone.push(item);
    else list[kept++] = item;
  }
  list.length = kept;
  return gone;
}

/** Takes away all that came of one command or entity, and gives it back. */
export function removeOrigin({ state: { goo } }: Stage, origin: number): Blobs {
  const taken = emptyBlobs();
  for (const key of BLOB_LISTS) (taken[key] as Blob[]) = removeBlobs<Blob>(goo[key], (blob) => blob.origin === origin);
  return taken;
}

/** Puts back as many as there is room for. */
export function restoreBlobs({ state: { goo } }: Stage, blobs: Blobs): void {
  for (const key of BLOB_LISTS) (goo[key] as Blob[]).push(...blobs[key].slice(0, MOST_BLOBS[key] - goo[key].length));
}

export function hasFallen({ world }: Stage, { position }: Blob): boolean {
  return position.y < world.bounds.min.y - ABYSS;
}

/** Sweeps a ball, or with a radius of 0 a ray, against layers and props. The answer is reused. */
export function sweep(stage: Stage, from: Readonly<Vec3>, delta: Readonly<Vec3>, radius: number): Trace {
  resetTrace(_trace);
  if (radius > 0) setSphereShape(_trace, radius);
  else setRayShape(_trace);
  copyVec3(_trace.from, from);
  copyVec3(_trace.delta, delta);
  _trace.mask = Contents.BlocksProps;
  _trace.skin = 0.002;
  stage.world.trace(_trace);
  stage.props.trace(_trace);
  return _trace;
}

/** The point of a player's hull that is nearest to another. It is reused. */
export function nearestOfPlayer({ state: { movement } }: Stage, player: PlayerState, to: Readonly<Vec3>): Vec3 {
  const { x, y, z } = player.position;
  const half = movement.hullWidth / 2;
  const top = y + (player.crouched ? movement.crouchHeight : movement.standHeight);
  return setVec3(_nearest, clamp(to.x, x - half, x + half), clamp(to.y, y, top), clamp(to.z, z - half, z + half));
}

export function canBeTouched({ respawnIn, mode }: PlayerState): boolean {
  return respawnIn === 0 && mode !== 'noclip';
}
