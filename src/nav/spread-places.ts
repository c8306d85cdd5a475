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

/** Where spawns are perches with no way back, the main ground is looked for at these shares of the flood. */
const SAMPLES = [0.2, 0.4, 0.6, 0.8];

/** The nodes that can be reached from the starts, nearest first, each with those that lead to it. */
function flood(graph: NavGraph, starts: readonly number[], within: number): Map<number, number[]> {
  const sources = new Map<number, number[]>(starts.map((node) => [node, []]));
  const centres = starts.map((node) => graph.position(vec3(), node));
  const point = vec3();
  for (const node of sources.keys()) {
    for (let link = 0; link < LINKS; link++) {
      const next = graph.follow(node, link);
      if (next < 0 || sources.get(next)?.push(node) || sources.size >= MOST_PLACES) continue;
      graph.position(point, next);
      if (centres.some((centre) => distance(centre, point) <= within)) sources.set(next, [node]);
    }
  }
  return sources;
}

/** Of the places that the starts lead to, those that lead back: to a start or, failing that, to the main ground. */
function floodBothWays(graph: NavGraph, { from, within }: PlacesQuery): number[] {
  const starts = from.map((feet) => graph.nodeNear(feet)).filter((node) => node >= 0);
  const sources = flood(graph, starts, within);
  const all = [...sources.keys()];
  const leadingTo = (ends: readonly number[]) => {
    const found = new Set(ends);
    for (const node of found) for (const source of sources.get(node)!) found.add(source);
    return found;
  };
  const home = leadingTo(starts);
  if (home.size >= all.length / 8) return all.filter((node) => home.has(node));
  const areaAround = (middle: number) => {
    const [leads, area] = [leadingTo([middle]), new Set([middle])];
    for (const node of area) {
      for (let link = 0; link < LINKS; link++)
        if (leads.has(graph.follow(node, link))) area.add(graph.follow(node, link));
    }
    return all.filter((node) => area.has(node));
  };
  const areas = SAMPLES.map((share) => areaAround(all[Math.floor(all.length * share)]));
  return areas.reduce((largest, area) => (area.length > largest.length ? area : largest));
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
