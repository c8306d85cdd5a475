import * as THREE from 'three';
import type { Blob } from '../../sim/goo/goo-state.ts';

/** A blob between its last two ticks, with numbers of its look that ease from tick to tick. */
export class Track<Item extends Blob> {
  item: Readonly<Item>;
  readonly now = new THREE.Vector3();
  readonly before = new THREE.Vector3();
  readonly look: number[];
  lookBefore: number[];
  /** Seconds since it left the state, or 0. It is drawn for a moment longer, shrinking. */
  goneFor = 0;

  constructor(item: Readonly<Item>, look: number[]) {
    this.item = item;
    this.before.copy(this.now.copy(item.position));
    this.look = look;
    this.lookBefore = [...look];
  }

  /** Puts its place in `out` and gives its look. */
  blend(out: THREE.Vector3, alpha: number): number[] {
    out.lerpVectors(this.before, this.now, alpha);
    return this.look.map((value, n) => THREE.MathUtils.lerp(this.lookBefore[n], value, alpha));
  }
}

export interface Easing<Item extends Blob> {
  /** The look of one that is first seen. `isNew` if that is because it has just been made. */
  start(item: Readonly<Item>, isNew: boolean): number[];
  advance(track: Track<Item>, seconds: number): void;
}

const FADING_SECONDS = 0.25;

/** Follows one list of the state by id. */
export class Tracks<Item extends Blob> {
  readonly all = new Map<number, Track<Item>>();
  readonly #easing: Easing<Item>;

  constructor(easing: Easing<Item>) {
    this.#easing = easing;
  }

  /** Notes the items, `ticks` after the last time. If ticks went by unseen, there is nothing to ease from. */
  record(items: readonly Item[], ticks: number, seconds: number): void {
    const { all } = this;
    if (ticks !== 0 && ticks !== 1) all.clear();
    const present = new Set<number>();
    for (const item of items) {
      present.add(item.id);
      if (!all.has(item.id)) all.set(item.id, new Track<Item>(item, this.#easing.start(item, ticks === 1)));
      all.get(item.id)!.item = item;
    }
    for (const [id, track] of all) {
      const isGone = !present.has(id);
      // While the game is paused, nothing would finish the fade.
      if (isGone && (ticks === 1 ? track.goneFor > FADING_SECONDS : track.goneFor === 0)) all.delete(id);
      if (ticks !== 1) continue;
      track.goneFor = isGone ? track.goneFor + seconds : 0;
      track.before.copy(track.now);
      track.now.copy(track.item.position);
      track.lookBefore = [...track.look];
      this.#easing.advance(track, seconds);
    }
  }
}

/** Moves a value towards its goal, by `rate` of the way each second. */
export function ease(value: number, goal: number, rate: number, seconds: number): number {
  return THREE.MathUtils.damp(value, goal, rate, seconds);
}
