import { distance, type Vec3, vec3 } from '../core/vec3.ts';
import { DIRECTIONS, LINKS, type NavGraph } from './nav-graph.ts';
import { Gait } from './walker.ts';

export interface PlacesQuery {
  count: number;
  from: readonly Readonly<Vec3>[];
  /** Metres from the nearest of `from`. */
  within: number;
  suits(feet: Readonly<Vec3>): boolean;
}

/** About 3,000 m² for a Source player. */
const MOST_PLACES = 20_000;

/** The nodes that can be reached from the starts and that lead back to one, nearest first. */
function floodBothWays(graph: NavGraph, { from, within }: PlacesQuery): number[] {
  const starts = new Set(from.map((feet) => graph.nodeNear(feet)).filter((node) => node >= 0));
  const sources = new Map<number, number[]>([...starts].map((node) => [node, []]));
  const point = vec3();
  for (const node of sources.keys()) {
    for (let link = 0; link < LINKS; link++) {
      const next = graph.follow(node, link);
      if (next < 0 || sources.get(next)?.push(node) || sources.size >= MOST_PLACES) continue;
      graph.position(point, next);
      if (from.some((start) => distance(start, point) <= within)) sources.set(next, [node]);
    }
  }
  // A start need not lie on the lattice, so nothing may lead back to the very node: its neighbours stand for it.
  const home = new Set(starts);
  for (const node of starts) {
    const { y } = graph.position(point, node);
    for (let link = 0; link < DIRECTIONS.length; link++) {
      const next = graph.follow(node, link);
      if (sources.has(next) && Math.abs(graph.position(point, next).y - y) < graph.spacing) home.add(next);
    }
  }
  for (const node of home) for (const source of sources.get(node)!) home.add(source);
  return [...sources.keys()].filter((node) => home.has(node));
}

/** With room to stand, and level floor on every side. */
function isOpen(graph: NavGraph, node: number): boolean {
  const [here, there] = [graph.position(vec3(), node), vec3()];
  const isFloor = (_: unknown, link: number) => {
    const next = graph.follow(node, link);
    return next >= 0 && graph.gait(node, link) === Gait.Walk && distance(here, graph.position(there, next)) < 0.7;
  };
  return !graph.isLow(node) && !graph.isWedged(node) && DIRECTIONS.every(isFloor);
}

/** Places to stand, each as far as can be from the starts and from those before it. */
export function spreadPlaces(graph: NavGraph, query: PlacesQuery): Vec3[] {
  const places = floodBothWays(graph, query).flatMap((node) =>
    isOpen(graph, node) ? graph.position(vec3(), node) : [],
  );
  const gaps = places.map((place) => query.from.reduce((least, start) => Math.min(least, distance(start, place)), 1e9));
  const chosen: Vec3[] = [];
  while (chosen.length < query.count) {
    const best = gaps.reduce((widest, gap, index) => (gap > gaps[widest] ? index : widest), 0);
    if (!(gaps[best] > 0)) break;
    const place = places[best];
    const suits = query.suits(place);
    if (suits) chosen.push(place);
    for (let index = 0; index < places.length; index++) {
      const gap = distance(places[index], place);
      if (suits) gaps[index] = Math.min(gaps[index], gap);
      else if (gap < 1) gaps[index] = 0;
    }
  }
  return chosen;
}
