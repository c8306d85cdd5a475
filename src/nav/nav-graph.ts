import type { Bounds } from '../core/bounds.ts';
import { setVec3, type Vec3, vec3 } from '../core/vec3.ts';
import { type NavSpace, type Outcome, Walker } from './walker.ts';

/** Where a link leads, if not to a node. */
export const Lead = { Nowhere: -1, Blocked: -2, Fall: -3, TakenAway: -4 } as const;

/** X and Z. Link `i` of a node is a step this way, and link `i + 4` a leap. */
export const DIRECTIONS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
] as const;
export const LINKS = 8;

const LEADS = { blocked: Lead.Blocked, fell: Lead.Fall, takenAway: Lead.TakenAway };
const LEAP_EFFORTS = [0.4, 0.7, 1];
const TILE_BITS = 5;
const TILE_SIDE = 1 << TILE_BITS;
/** Tiles along an axis that have keys of their own: more than the coordinate limit needs. */
const TILE_ROW = 67_108_864;
const Flag = { Linked: 1, Wedged: 2, Gone: 4, Measured: 8, Low: 16 } as const;
/** An exact graph rounds places to this many parts of a metre, which is far inside the gap kept from surfaces. */
const GRAIN = 8192;
/** The longest link of an exact graph, in metres, however weak the gravity. */
const LONGEST_LINK = 16;

export interface NavGraphOptions {
  /**
   * Keeps apart places that differ at all. Otherwise the first found in a column stands for the rest, which makes a
   * smaller graph, but one whose links depend on the order in which it was asked.
   */
  isExact?: boolean;
}

function doubled<Numbers extends Float64Array | Int32Array | Uint8Array>(numbers: Numbers): Numbers {
  const larger = new (numbers.constructor as new (length: number) => Numbers)(numbers.length * 2);
  larger.set(numbers);
  return larger;
}

/**
 * The places where a player can stand, half a hull apart, and the ways between them. It grows as it is asked: a node's
 * links are found when they are first needed, so it serves endless worlds too. Nodes are numbered from 0.
 */
export class NavGraph {
  /** Metres between columns. */
  readonly spacing: number;
  /** How far from a node, level, anything can bear on its links. */
  readonly reach: number;
  count = 0;
  readonly #isExact: boolean;
  readonly #space: NavSpace;
  readonly #walker: Walker;
  /** Per column of a tile, its newest node. */
  readonly #tiles = new Map<number, Int32Array>();
  #positions = new Float64Array(3 * 1024);
  #links = new Int32Array(LINKS * 1024);
  #gaits = new Uint8Array(LINKS * 1024);
  #flags = new Uint8Array(1024);
  #nextInColumn = new Int32Array(1024);
  readonly #from = vec3();

  constructor(space: NavSpace, { isExact = false }: NavGraphOptions = {}) {
    const { jumpSpeed, gravity, runSpeed, sprintSpeed, hullWidth } = space.movement;
    const leap = gravity > 0 ? (Math.max(runSpeed, sprintSpeed) * 2 * jumpSpeed) / gravity : 0;
    this.reach = isExact ? 3 * hullWidth + Math.min(leap, LONGEST_LINK) : hullWidth + leap;
    this.#isExact = isExact;
    this.#space = space;
    this.#walker = new Walker(space);
    this.spacing = this.#walker.stride;
  }

  /** The node where a player let go at `feet` comes to rest, or a `Lead`. */
  nodeBelow(feet: Readonly<Vec3>): number {
    return this.#reach(this.#walker.drop(feet));
  }

  /** The same for a player who stands at `feet`, but in the middle of the column if they can step there. */
  nodeNear(feet: Readonly<Vec3>): number {
    const walker = this.#walker;
    const [x, z] = [this.#column(feet.x) * this.spacing, this.#column(feet.z) * this.spacing];
    const from = setVec3(this.#from, feet.x, feet.y + 0.01, feet.z);
    const isLevel = walker.step(from, x, z, true) === 'landed' && Math.abs(walker.at.y - feet.y) < this.spacing;
    return this.#reach(isLevel ? 'landed' : walker.drop(from));
  }

  /** Whether there is room there only to crouch. */
  isLow(node: number): boolean {
    if (!(this.#flags[node] & Flag.Measured)) {
      const { standHeight, crouchHeight } = this.#space.movement;
      this.position(this.#walker.at, node);
      const isLow = !this.#walker.sweep(0, Math.max(0, standHeight - crouchHeight), 0);
      this.#flags[node] |= Flag.Measured | (isLow ? Flag.Low : 0);
    }
    return (this.#flags[node] & Flag.Low) !== 0;
  }

  /** The feet. */
  position(out: Vec3, node: number): Vec3 {
    return setVec3(out, this.#positions[node * 3], this.#positions[node * 3 + 1], this.#positions[node * 3 + 2]);
  }

  /** Whether a player hangs there between steep surfaces, and cannot jump. */
  isWedged(node: number): boolean {
    return (this.#flags[node] & Flag.Wedged) !== 0;
  }

  /** The node that a link leads to, or a `Lead`. */
  follow(node: number, link: number): number {
    const target = this.#links[node * LINKS + link];
    if (!(this.#flags[node] & Flag.Linked) || (target >= 0 && this.#flags[target] & Flag.Gone)) this.#link(node);
    return this.#links[node * LINKS + link];
  }

  /** The `Gait` of a link that has been followed. */
  gait(node: number, link: number): number {
    return this.#gaits[node * LINKS + link];
  }

  /**
   * Forgets the tiles whose ways may pass through a box that has changed. Their nodes must not be used again, unless the
   * graph is exact: then a node is only a place, and just its links are forgotten.
   */
  invalidate({ min, max }: Bounds): void {
    const margin = this.reach;
    const forget = (node: number) => {
      const [x, z] = [this.#positions[node * 3], this.#positions[node * 3 + 2]];
      if (!this.#isExact) this.#flags[node] |= Flag.Gone;
      else if (Math.max(min.x - x, x - max.x, min.z - z, z - max.z) <= margin) this.#flags[node] &= Flag.Wedged;
    };
    const tileOf = (metres: number) => this.#column(metres) >> TILE_BITS;
    for (let x = tileOf(min.x - margin); x <= tileOf(max.x + margin); x++) {
      for (let z = tileOf(min.z - margin); z <= tileOf(max.z + margin); z++) {
        for (const newest of this.#tiles.get(x * TILE_ROW + z) ?? []) {
          for (let node = newest; node >= 0; node = this.#nextInColumn[node]) forget(node);
        }
        if (!this.#isExact) this.#tiles.delete(x * TILE_ROW + z);
      }
    }
  }

  #column(metres: number): number {
    return Math.round(metres / this.spacing);
  }

  #link(node: number): void {
    const walker = this.#walker;
    const from = this.position(this.#from, node);
    const isWedged = this.isWedged(node);
    for (let link = 0; link < DIRECTIONS.length; link++) {
      const [x, z] = DIRECTIONS[link];
      const [toX, toZ] = [(this.#column(from.x) + x) * this.spacing, (this.#column(from.z) + z) * this.spacing];
      const outcome = walker.step(from, toX, toZ, isWedged);
      this.#setLink(node, link, this.#reach(outcome));
      const bottom = outcome === 'landed' || outcome === 'wedged' ? walker.at.y : -Infinity;
      const isEdge = outcome !== 'blocked' && !isWedged && bottom < from.y - walker.jumpRise;
      const crosses = (effort: number) =>
        walker.leap(from, x, z, effort) === 'landed' && walker.at.y > bottom + walker.jumpRise;
      this.#setLink(node, link + 4, isEdge && LEAP_EFFORTS.some(crosses) ? this.#reach('landed') : Lead.Nowhere);
    }
    this.#flags[node] |= Flag.Linked;
  }

  #setLink(node: number, link: number, target: number): void {
    // A long slide ends where an edit would not be noticed.
    const isTooFar = this.#isExact && target >= 0 && this.#levelGap(node, target) > this.reach - 2 * this.spacing;
    this.#links[node * LINKS + link] = isTooFar ? Lead.Nowhere : target;
    this.#gaits[node * LINKS + link] = this.#walker.gait;
  }

  /** Along the axis on which it is larger. */
  #levelGap(a: number, b: number): number {
    const places = this.#positions;
    return Math.max(Math.abs(places[a * 3] - places[b * 3]), Math.abs(places[a * 3 + 2] - places[b * 3 + 2]));
  }

  /** The node where the walker stopped, made if it is new. */
  #reach(outcome: Outcome): number {
    if (outcome !== 'landed' && outcome !== 'wedged') return LEADS[outcome];
    const { at } = this.#walker;
    const x = this.#isExact ? Math.round(at.x * GRAIN) / GRAIN + 0 : at.x;
    const y = this.#isExact ? Math.round(at.y * GRAIN) / GRAIN + 0 : at.y;
    const z = this.#isExact ? Math.round(at.z * GRAIN) / GRAIN + 0 : at.z;
    const [columnX, columnZ] = [this.#column(x), this.#column(z)];
    const key = (columnX >> TILE_BITS) * TILE_ROW + (columnZ >> TILE_BITS);
    let tile = this.#tiles.get(key);
    if (!tile) {
      tile = new Int32Array(TILE_SIDE * TILE_SIDE).fill(-1);
      this.#tiles.set(key, tile);
    }
    const column = ((columnX & (TILE_SIDE - 1)) << TILE_BITS) | (columnZ & (TILE_SIDE - 1));
    for (let node = tile[column]; node >= 0; node = this.#nextInColumn[node]) {
      const rise = Math.abs(this.#positions[node * 3 + 1] - y);
      const isSame = this.#isExact
        ? rise === 0 &&
          this.#positions[node * 3] === x &&
          this.#positions[node * 3 + 2] === z &&
          this.isWedged(node) === (outcome === 'wedged')
        : rise < this.#space.movement.stepHeight;
      if (isSame) return node;
    }

    if (this.count === this.#flags.length) this.#grow();
    const node = this.count++;
    this.#positions.set([x, y, z], node * 3);
    this.#flags[node] = outcome === 'wedged' ? Flag.Wedged : 0;
    this.#nextInColumn[node] = tile[column];
    tile[column] = node;
    return node;
  }

  #grow(): void {
    this.#positions = doubled(this.#positions);
    this.#links = doubled(this.#links);
    this.#gaits = doubled(this.#gaits);
    this.#flags = doubled(this.#flags);
    this.#nextInColumn = doubled(this.#nextInColumn);
  }
}
