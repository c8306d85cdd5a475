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
const Flag = { Linked: 1, Wedged: 2, Gone: 4 } as const;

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
  count = 0;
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

  constructor(space: NavSpace) {
    this.#space = space;
    this.#walker = new Walker(space);
    this.spacing = this.#walker.stride;
  }

  /** The node where a player let go at `feet` comes to rest, or a `Lead`. */
  nodeBelow(feet: Readonly<Vec3>): number {
    return this.#reach(this.#walker.drop(feet));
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

  /** Forgets the tiles whose ways may pass through a box that has changed. Their nodes must not be used again. */
  invalidate({ min, max }: Bounds): void {
    const { jumpSpeed, gravity, runSpeed, sprintSpeed, hullWidth } = this.#space.movement;
    const margin = hullWidth + (gravity > 0 ? (Math.max(runSpeed, sprintSpeed) * 2 * jumpSpeed) / gravity : 0);
    const tileOf = (metres: number) => this.#column(metres) >> TILE_BITS;
    for (let x = tileOf(min.x - margin); x <= tileOf(max.x + margin); x++) {
      for (let z = tileOf(min.z - margin); z <= tileOf(max.z + margin); z++) {
        for (const newest of this.#tiles.get(x * TILE_ROW + z) ?? []) {
          for (let node = newest; node >= 0; node = this.#nextInColumn[node]) this.#flags[node] |= Flag.Gone;
        }
        this.#tiles.delete(x * TILE_ROW + z);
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
    this.#links[node * LINKS + link] = target;
    this.#gaits[node * LINKS + link] = this.#walker.gait;
  }

  /** The node where the walker stopped, made if it is new. */
  #reach(outcome: Outcome): number {
    if (outcome !== 'landed' && outcome !== 'wedged') return LEADS[outcome];
    const { x, y, z } = this.#walker.at;
    const [columnX, columnZ] = [this.#column(x), this.#column(z)];
    const key = (columnX >> TILE_BITS) * TILE_ROW + (columnZ >> TILE_BITS);
    let tile = this.#tiles.get(key);
    if (!tile) {
      tile = new Int32Array(TILE_SIDE * TILE_SIDE).fill(-1);
      this.#tiles.set(key, tile);
    }
    const column = ((columnX & (TILE_SIDE - 1)) << TILE_BITS) | (columnZ & (TILE_SIDE - 1));
    for (let node = tile[column]; node >= 0; node = this.#nextInColumn[node]) {
      if (Math.abs(this.#positions[node * 3 + 1] - y) < this.#space.movement.stepHeight) return node;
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
