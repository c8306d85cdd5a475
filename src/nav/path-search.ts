import { type Bounds, emptyBounds, growBounds } from '../core/bounds.ts';
import { distance, type Vec3, vec3 } from '../core/vec3.ts';
import { LINKS, type NavGraph } from './nav-graph.ts';
import { Gait } from './walker.ts';

export interface PathQuery {
  from: Readonly<Vec3>;
  /** The search ends at a place within `near` metres of `to`. */
  to: Readonly<Vec3>;
  near: number;
  /** Places to keep clear of, if there is another way. */
  avoid: readonly Readonly<Vec3>[];
}

/** A place on a path: the feet, the `Gait` that gets there, and whether there is room only to crouch. */
export interface Waypoint {
  position: Vec3;
  gait: number;
  isLow: boolean;
}

interface Visit {
  node: number;
  before: Visit | undefined;
  gait: number;
  cost: number;
  /** The cost so far and the guess at the rest. Ties go to the earlier `order`, never by the node's number. */
  rank: number;
  order: number;
  isDone: boolean;
}

/** Links run along the axes, so more than √2 heads straight for the goal where nothing is in the way. */
const EAGERNESS = 1.6;
/** In metres of walking, by `Gait`. */
const GAIT_COSTS = [0, 1.2, 1, 1, 4];
const CRAWL_COST = 3;
const AVOID_COST = 15;
const AVOID_RADIUS = 0.9;

const isBefore = (a: Visit, b: Visit) => a.rank < b.rank || (a.rank === b.rank && a.order < b.order);

/** A* that can be run a few places at a time. On an exact graph, the same query and count give the same path. */
export class PathSearch {
  /** Places looked at so far, and the box around them. */
  count = 0;
  readonly bounds: Bounds = emptyBounds();
  status: 'searching' | 'found' | 'exhausted' = 'searching';
  readonly #graph: NavGraph;
  readonly #query: PathQuery;
  readonly #visits = new Map<number, Visit>();
  readonly #heap: Visit[] = [];
  #made = 0;
  #nearest: Visit | undefined;
  #nearestGap = Infinity;
  readonly #here = vec3();
  readonly #there = vec3();

  constructor(graph: NavGraph, query: PathQuery) {
    this.#graph = graph;
    this.#query = query;
    growBounds(this.bounds, query.from);
    const start = graph.nodeNear(query.from);
    if (start >= 0) this.#offer(start, undefined, Gait.Walk, 0);
  }

  /** Looks at up to that many more places. */
  run(places: number): void {
    for (const end = this.count + places; this.count < end && this.status === 'searching'; ) {
      const visit = this.#take();
      if (!visit) this.status = 'exhausted';
      else if (!visit.isDone) this.#expand(visit);
    }
  }

  /** To the goal or, failing that, to the nearest place so far. */
  path(): Waypoint[] {
    const path: Waypoint[] = [];
    for (let visit = this.#nearest; visit; visit = visit.before) {
      const { node, gait } = visit;
      path.push({ position: this.#graph.position(vec3(), node), gait, isLow: this.#graph.isLow(node) });
    }
    return path.reverse();
  }

  #expand(visit: Visit): void {
    const graph = this.#graph;
    const { to, near, avoid } = this.#query;
    const here = graph.position(this.#here, visit.node);
    visit.isDone = true;
    this.count++;
    growBounds(this.bounds, here);
    const gap = distance(here, to);
    if (gap < this.#nearestGap) [this.#nearest, this.#nearestGap] = [visit, gap];
    if (gap <= near) {
      this.status = 'found';
      return;
    }
    for (let link = 0; link < LINKS; link++) {
      const node = graph.follow(visit.node, link);
      if (node < 0 || this.#visits.get(node)?.isDone || graph.isWedged(node)) continue;
      const there = graph.position(this.#there, node);
      const gait = graph.gait(visit.node, link);
      let cost = visit.cost + distance(here, there) * (graph.isLow(node) ? CRAWL_COST : 1) + GAIT_COSTS[gait];
      for (const place of avoid) if (distance(place, there) < AVOID_RADIUS) cost += AVOID_COST;
      this.#offer(node, visit, gait, cost);
    }
  }

  #offer(node: number, before: Visit | undefined, gait: number, cost: number): void {
    const known = this.#visits.get(node);
    if (known && known.cost <= cost + 1e-6) return;
    if (known) known.isDone = true;
    const rank = cost + EAGERNESS * distance(this.#graph.position(this.#there, node), this.#query.to);
    const visit = { node, before, gait, cost, rank, order: this.#made++, isDone: false };
    this.#visits.set(node, visit);
    const heap = this.#heap;
    let at = heap.length;
    for (; at > 0 && isBefore(visit, heap[(at - 1) >> 1]); at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1];
    heap[at] = visit;
  }

  #take(): Visit | undefined {
    const heap = this.#heap;
    const first = heap[0];
    const last = heap.pop();
    if (!last || last === first) return last;
    let at = 0;
    for (let child = 1; child < heap.length; child = 2 * at + 1) {
      if (child + 1 < heap.length && isBefore(heap[child + 1], heap[child])) child++;
      if (!isBefore(heap[child], last)) break;
      heap[at] = heap[child];
      at = child;
    }
    heap[at] = last;
    return first;
  }
}
